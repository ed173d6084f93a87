package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/thetakit/thetakit/limits"
)

// progress keeps one line of status on a terminal, once work has lasted a second.
type progress struct {
	mu      sync.Mutex
	out     io.Writer
	start   time.Time
	line    string
	timer   *time.Timer // nil on a pipe, and after stop
	visible bool
}

func showProgress(ctx context.Context, stderr io.Writer) (context.Context, *progress) {
	p := &progress{out: stderr, start: time.Now(), line: "working"}
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return ctx, p
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(time.Second, p.draw)
	return limits.WithProgress(ctx, func(line string) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.line = line
	}), p
}

const eraseLine = "\r\x1b[K"

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	columns, _, err := term.GetSize(int(os.Stderr.Fd()))
	if err != nil || columns < 2 {
		columns = 80
	}
	// A line that wraps could not be erased.
	fmt.Fprintf(p.out, "%s%.*s", eraseLine, columns-1, fmt.Sprintf("[%s] %s", time.Since(p.start).Truncate(time.Second), p.line))
	p.visible = true
	p.timer.Reset(200 * time.Millisecond)
}

func (p *progress) erase() {
	if p.visible {
		fmt.Fprint(p.out, eraseLine)
		p.visible = false
	}
}

// above prints a line that stays.
func (p *progress) above(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	fmt.Fprintln(p.out, line)
}

func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
}
