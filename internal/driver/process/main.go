// Package process holds what the other parts of the driver share about being a Unix command: signals, exit
// statuses, child processes, and the quoting of words.
//
// Each command runs inside [Main], which turns a signal into a cancelled context. [Command] passes that signal
// on to a child, and [Interruptibly] abandons work that cannot watch a context. A failure that has already been
// explained to the user travels up as an [ExitStatus], and Main then prints nothing more.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// signalStatus plus a signal's number is the status that shells give a process that it ended.
const signalStatus = 128

// An ExitStatus is a failure that has already been explained to the user.
type ExitStatus int

func (s ExitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// ErrReported is the failure of a command that has printed its own errors.
const ErrReported = ExitStatus(1)

var interruptingSignals = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// An interruption is the cause of a context that a signal cancelled.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return i.signal.String() }

// Main runs the command called name and returns its exit status. A signal cancels the context, and
// ends the process once the command has tidied up.
func Main(name string, command func(context.Context) error) int {
	// A compiler keeps most of what it makes, and soon ends, so collecting less often saves time for little memory.
	debug.SetGCPercent(300)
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
	if status, ok := errors.AsType[ExitStatus](err); ok {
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

// AwaitInterruption follows a child's death by a signal. Ctrl-C reaches the whole process group, and the
// child may be gone before we have seen it.
func AwaitInterruption(ctx context.Context, s syscall.Signal) {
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
			if Debugging() {
				debug.PrintStack()
			}
			err = InternalError(fmt.Sprint(cause))
		}
	}()
	return work()
}

// Interruptibly abandons work, which cannot watch ctx itself, when ctx is cancelled.
func Interruptibly[T any](ctx context.Context, work func() (T, error)) (T, error) {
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

// Command passes on the signal that cancels ctx, so that the child can tidy up too.
func Command(ctx context.Context, program string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin = os.Stdin
	cmd.Cancel = func() error {
		if stop, ok := errors.AsType[interruption](context.Cause(ctx)); ok {
			return cmd.Process.Signal(stop.signal)
		}
		return cmd.Process.Signal(syscall.SIGTERM)
	}
	return cmd
}
