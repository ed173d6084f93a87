package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/internal/input"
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
	stderr   io.Writer
	progress *progress

	// halted ends at the time limit or an interrupt. It outlasts the work, since printing can block too.
	halted context.Context
	halt   context.CancelCauseFunc

	used usedFiles
	// unwritten has an error for each output file that could not be written.
	unwritten []error

	// writing is held from the first byte of output on, so that a run is never abandoned half-way through it.
	writing     sync.Mutex
	startOutput sync.Once
	answered    bool
}

func newApp() *app {
	a := &app{memory: limits.DefaultMemory}
	a.halted, a.halt = context.WithCancelCause(context.Background())
	a.stdout, a.stderr = bufio.NewWriterSize(a.stream(os.Stdout, answerPatience), 1<<16), a.stream(os.Stderr, messagePatience)
	return a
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
		input.Observe(func(file fs.FileInfo) {
			a.used.add(file, "the command has read that file, and never replaces its input")
		})
		cmd.Flags().Visit(a.guardSolver)
		ctx, cancel := a.limited()
		defer cancel()
		ctx, a.progress = showProgress(ctx, a.stderr)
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

func (a *app) limited() (context.Context, context.CancelFunc) {
	// Runs are short and the limit is explicit, so memory is traded for fewer collections.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(int64(a.memory))
	// Decision diagrams recurse once for each predicate, which near their limit takes more than Go's default.
	debug.SetMaxStack(2_000_000_000)
	if a.timeout > 0 {
		time.AfterFunc(a.timeout, func() { a.halt(limits.Exceeded("the time limit of %s was reached", a.timeout)) })
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		defer signal.Stop(signals) // a second Ctrl-C ends the process at once
		select {
		case <-signals:
			a.halt(limits.Exceeded("interrupted"))
		case <-a.halted.Done():
		}
	}()
	return limits.WithMemory(a.halted, int64(a.memory))
}

// finish flushes the output, reports all that went wrong, and returns the exit code.
func (a *app) finish(err error) exitCode {
	var stop error
	if limits.Stopped(err) {
		stop, err = err, nil
		a.complain(stop)
		if !a.answered {
			err = a.print(undecided{Status: "undecided", Reason: withFlags(stop.Error())})
		}
	}
	// A failed write sticks to the buffer, so the command may have returned this very error.
	unflushed := a.stdout.Flush()
	if unflushed != nil && !errors.Is(err, unflushed) && !errors.Is(stop, unflushed) {
		a.complain(fmt.Errorf("cannot write the answer: %w", unflushed))
	}
	for _, failure := range append(a.unwritten, err) {
		if failure != nil {
			a.complain(failure)
		}
	}
	return a.code
}

// complain reports a stop or a fault. A fault decides the exit code, whichever comes first.
func (a *app) complain(err error) {
	if !limits.Stopped(err) {
		a.code = exitBadInput
		fmt.Fprintln(a.stderr, withFlags(err.Error()))
		return
	}
	if a.code != exitBadInput {
		a.code = exitUndecided
	}
	fmt.Fprintln(a.stderr, "undecided:", withFlags(err.Error()))
}

// byteSize is a flag such as 4GiB.
type byteSize int64

func (b *byteSize) String() string { return humanize.IBytes(uint64(*b)) }
func (*byteSize) Type() string     { return "size" }

func (b *byteSize) Set(text string) error {
	if strings.Contains(text, ",") {
		return errors.New("a comma may mark decimals or thousands; write 1.5GB or 1500MB")
	}
	n, err := humanize.ParseBytes(text)
	if err != nil || n < 1<<20 || n > 1<<60 {
		return errors.New("give a size of at least 1MiB with its unit, such as 512MiB or 4GiB")
	}
	*b = byteSize(n)
	return nil
}
