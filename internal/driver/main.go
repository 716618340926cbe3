package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// signalStatus plus a signal's number is the status that shells give a process that it ended.
const signalStatus = 128

// An exitStatus is a failure that has already been explained to the user.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

const errReported = exitStatus(1)

var interruptingSignals = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// An interruption is the cause of a context that a signal cancelled.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return i.signal.String() }

// Main runs the command called name and returns its exit status. A signal cancels the context, and
// ends the process once the command has tidied up.
func Main(name string, command func(context.Context) error) int {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	signals := make(chan os.Signal, 1)
	for _, s := range interruptingSignals {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	// Go would otherwise exit at a closed pipe, and leave the temporary files behind.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() { cancel(interruption{(<-signals).(syscall.Signal)}) }()

	err := recovering(func() error { return command(ctx) })
	if err == nil {
		return 0
	}
	if stop, ok := errors.AsType[interruption](context.Cause(ctx)); ok {
		return dieBy(stop.signal)
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if errors.Is(err, syscall.EPIPE) {
		return signalStatus + int(syscall.SIGPIPE)
	}
	fmt.Fprintf(os.Stderr, "%s: error: %v\n", name, err)
	return 1
}

// dieBy ends the process by a signal, since a shell stops its script only for a child that died so.
func dieBy(s syscall.Signal) int {
	if s != syscall.SIGQUIT { // for which Go would print its stacks
		signal.Reset(s)
		_ = syscall.Kill(os.Getpid(), s)
		time.Sleep(time.Second) // another thread may be the one that takes it
	}
	return signalStatus + int(s)
}

// awaitInterruption follows a child's death by a signal. Ctrl-C reaches the whole process group, and the
// child may be gone before we have seen it.
func awaitInterruption(ctx context.Context, s syscall.Signal) {
	if slices.Contains(interruptingSignals, s) {
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

// recovering turns a panic into an error of one line.
func recovering(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if debugging() {
				debug.PrintStack()
			}
			err = internalError(fmt.Sprint(cause))
		}
	}()
	return work()
}

// interruptibly abandons work, which cannot watch ctx itself, when ctx is cancelled.
func interruptibly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		done <- recovering(func() (err error) {
			value, err = work()
			return err
		})
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}
