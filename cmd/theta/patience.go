package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/thetakit/thetakit/limits"
)

// How long a halted run waits, in all, for the readers of its answer and of its messages.
const (
	answerPatience  = 750 * time.Millisecond
	messagePatience = 250 * time.Millisecond
)

// patience lets a run end although a write to a full pipe cannot be interrupted. Until the run is
// halted it waits for as long as the reader likes.
type patience struct {
	halted context.Context
	mu     sync.Mutex
	left   time.Duration
}

func newPatience(halted context.Context, allowed time.Duration) *patience {
	return &patience{halted: halted, left: allowed}
}

// await runs a write, and leaves it behind once the patience has run out. No later write is begun.
func (p *patience) await(write func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.left <= 0 {
		return p.exhausted()
	}
	done := make(chan error, 1)
	go func() { done <- write() }()
	select {
	case err := <-done:
		return err
	case <-p.halted.Done():
	}
	start := time.Now()
	select {
	case err := <-done:
		p.left = max(p.left-time.Since(start), time.Nanosecond)
		return err
	case <-time.After(p.left):
		p.left = 0
		return p.exhausted()
	}
}

func (p *patience) exhausted() error {
	return fmt.Errorf("%w before the output was read, so that is cut short", limits.Err(p.halted))
}

type patientWriter struct {
	*patience
	out io.Writer
}

func (w patientWriter) Write(data []byte) (int, error) {
	err := w.await(func() error {
		_, err := w.out.Write(data)
		return err
	})
	if err != nil {
		return 0, err
	}
	return len(data), nil
}

// stream returns the writer for standard output or standard error.
func (a *app) stream(file *os.File, allowed time.Duration) io.Writer {
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		// A file has no reader to wait for, and must not be cut short because its disk is slow.
		a.used.add(info, "the command's standard output or standard error goes there")
		return file
	}
	return patientWriter{newPatience(a.halted, allowed), file}
}
