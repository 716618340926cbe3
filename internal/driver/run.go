package driver

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// Run builds a program from a compiler command line, at -O2 unless that says otherwise, and runs it.
// Main passes on the program's exit status.
func Run(ctx context.Context, compilerArgs, programArgs []string) error {
	inv, err := parseToolArguments(append([]string{"-O2"}, compilerArgs...))
	if err != nil {
		return err
	}
	return withBuild(ctx, inv.toolFamily(), inv, func(b *build) error {
		folder, err := b.newFolder()
		if err != nil {
			return err
		}
		b.output = filepath.Join(folder, filepath.Base(b.inputs()[0].path)+".out")
		if b.hasFortran() && !b.hasRole(moduleOutput) {
			b.addOption("-J", folder)
		}
		if err := b.makeOutputs(); err != nil {
			return err
		}
		return runProgram(ctx, b.output, programArgs)
	})
}

// Check is Run with -fsanitize=acc.
func Check(ctx context.Context, compilerArgs, programArgs []string) error {
	return Run(ctx, append([]string{"-fsanitize=acc"}, compilerArgs...), programArgs)
}

// RunBuilt runs a program as Run does, without building it.
func RunBuilt(ctx context.Context, path string, args []string) error {
	return runProgram(ctx, path, args)
}

func runProgram(ctx context.Context, path string, args []string) error {
	cmd := interruptibleCommand(ctx, path, args)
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
		return exitStatus(signalStatus + int(status.Signal()))
	case status.ExitStatus() != 0:
		return exitStatus(status.ExitStatus())
	}
	return nil
}
