package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/thetakit/thetakit/limits"
)

type exitCode int

const (
	exitYes       exitCode = iota // answered, or the claim holds
	exitNo                        // the claim does not hold, or no such object exists
	exitBadInput                  // bad input or usage
	exitUndecided                 // a limit or an interrupt
)

// exitFor is the exit code of a claim.
func exitFor(holds bool) exitCode {
	if holds {
		return exitYes
	}
	return exitNo
}

// app is the state of one run: the global flags, the output and the exit code.
type app struct {
	json    bool
	timeout time.Duration
	memory  byteSize

	code     exitCode
	stdout   *bufio.Writer
	progress *progress
	// words are the arguments and flag values of the run, any of which may name a file.
	words []string

	// writing is held from the first byte of output on, so that a run is never abandoned half-way through it.
	writing     sync.Mutex
	startOutput sync.Once
	answered    bool
}

func newApp() *app {
	return &app{memory: limits.DefaultMemory, stdout: bufio.NewWriterSize(os.Stdout, 1<<16)}
}

func (a *app) addGlobalFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print one JSON value")
	flags.DurationVar(&a.timeout, "timeout", 0, "stop after this long, such as 30s, and print what is known (default none)")
	flags.Var(&a.memory, "memory", "stop at this much memory, and print what is known")
	root.SetFlagErrorFunc(usageError)
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s\nRun '%s --help' for more", err, cmd.UseLine(), cmd.CommandPath())
}

// files checks the number of file arguments, and shows the usage if it is wrong.
func files(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError(cmd, errors.New("an argument is missing"))
		case len(args) > most:
			return usageError(cmd, fmt.Errorf("unexpected argument %q", args[most]))
		}
		return nil
	}
}

// grace is how long a stopped command has to begin its answer. It can only run out in a call
// that takes no context, such as a read from a terminal.
const grace = 800 * time.Millisecond

// run adapts the body of a command to cobra, and gives it a context with the run's limits.
// An error for which limits.Stopped is true ends in exit code 3, and any other in 2.
func (a *app) run(body func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if a.timeout < 0 {
			return usageError(cmd, errors.New("--timeout is negative"))
		}
		a.words = append(a.words, args...)
		cmd.Flags().Visit(func(f *pflag.Flag) { a.words = append(a.words, f.Value.String()) })
		ctx, cancel := a.limited(cmd.Context())
		defer cancel()
		ctx, a.progress = showProgress(ctx)
		defer a.progress.stop()

		done := make(chan error, 1)
		go func() { done <- body(ctx, args) }()
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
		}
		select {
		case err := <-done:
			return err
		case <-time.After(grace):
		}
		if a.writing.TryLock() {
			return limits.Err(ctx)
		}
		return <-done
	}
}

func (a *app) limited(parent context.Context) (context.Context, context.CancelFunc) {
	// Runs are short and the limit is explicit, so memory is traded for fewer collections.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(int64(a.memory))
	ctx, release := limits.WithMemory(parent, int64(a.memory))
	ctx, stop := context.WithCancelCause(ctx)
	var expired <-chan time.Time
	if a.timeout > 0 {
		expired = time.After(a.timeout)
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		defer signal.Stop(signals) // a second Ctrl-C ends the process at once
		select {
		case <-signals:
			stop(limits.Exceeded("interrupted"))
		case <-expired:
			stop(limits.Exceeded("the time limit of %s was reached", a.timeout))
		case <-ctx.Done():
		}
	}()
	return ctx, release
}

// finish reports the error of a run, if any, flushes the output and returns the exit code.
func (a *app) finish(err error) exitCode {
	if limits.Stopped(err) {
		a.code = exitUndecided
		if a.answered {
			fmt.Fprintln(os.Stderr, "undecided:", err)
			err = nil
		} else {
			err = a.print(undecided{Status: "undecided", Reason: err.Error()})
		}
	}
	if flushErr := a.stdout.Flush(); err == nil && flushErr != nil {
		err = fmt.Errorf("cannot write the answer: %w", flushErr)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return exitBadInput
	}
	return a.code
}

// byteSize is a flag such as 4GiB.
type byteSize int64

func (b *byteSize) String() string { return humanize.IBytes(uint64(*b)) }
func (*byteSize) Type() string     { return "size" }

func (b *byteSize) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n < 1<<20 || n > 1<<60 {
		return errors.New("give a size of at least 1MiB with its unit, such as 512MiB or 4GiB")
	}
	*b = byteSize(n)
	return nil
}
