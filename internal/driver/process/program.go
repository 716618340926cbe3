package process

import (
	"context"
	"fmt"
	"os"
	"syscall"
)

// Run runs a user's program on our own standard streams. Its failure comes back as an ExitStatus.
func Run(ctx context.Context, path string, args []string) error {
	cmd := Command(ctx, path, args)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	err := cmd.Run()
	if cmd.ProcessState == nil {
		return err
	}
	status := cmd.ProcessState.Sys().(syscall.WaitStatus)
	switch {
	case status.Signaled():
		if ctx.Err() == nil && status.Signal() != syscall.SIGPIPE && status.Signal() != syscall.SIGINT {
			fmt.Fprintf(os.Stderr, "gangway: the program was ended by a signal: %v\n", status.Signal())
		}
		return ExitStatus(signalStatus + int(status.Signal()))
	case status.ExitStatus() != 0:
		return ExitStatus(status.ExitStatus())
	}
	return nil
}
