package driver

import (
	"context"
	"path/filepath"

	"gangway/internal/driver/process"
)

// Run builds a program from a compiler command line, at -O2 unless that says otherwise, and runs it.
// process.Main passes on the program's exit status.
func Run(ctx context.Context, compilerArgs, programArgs []string) error {
	command, err := parseToolArguments(append([]string{"-O2"}, compilerArgs...))
	if err != nil {
		return err
	}
	return withBuild(ctx, toolFamily(command), command, func(b *build) error {
		folder, err := b.workspace.NewFolder()
		if err != nil {
			return err
		}
		b.command.Output = filepath.Join(folder, filepath.Base(b.command.Inputs()[0].Path)+".out")
		if b.command.HasFortran() {
			b.command.SetModuleFolder(folder)
		}
		if err := b.makeOutputs(); err != nil {
			return err
		}
		return process.Run(ctx, b.command.Output, programArgs)
	})
}

// Check is Run with -fsanitize=acc.
func Check(ctx context.Context, compilerArgs, programArgs []string) error {
	return Run(ctx, append([]string{"-fsanitize=acc"}, compilerArgs...), programArgs)
}
