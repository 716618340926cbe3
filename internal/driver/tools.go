package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"gangway/internal/translate"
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

// Translate gives the generated source, fit to be read, for the one file on a compiler command line.
func Translate(ctx context.Context, compilerArgs []string) (result *translate.Result, err error) {
	err = withOneSource(ctx, compilerArgs, func(b *build, in *input) error {
		result, err = b.translateReadably(in)
		if err == nil && (result == nil || result.Host == nil) {
			return fmt.Errorf("'%s' has no OpenACC directives, so it is compiled as it is", in.path)
		}
		return err
	})
	return result, err
}

func (b *build) translateReadably(in *input) (*translate.Result, error) {
	if in.language.isFortran() {
		_, result, err := b.translateFortran(in, b.scratch, true)
		return result, err
	}
	text, err := b.textWithDirectives(in, nil)
	if text == nil {
		return nil, err
	}
	return b.translate(in, text, true)
}

func (inv *invocation) toolFamily() *family {
	if inv.hasFortran() {
		return fortranFamily
	}
	return cFamily
}

// parseToolArguments reads a command line for a tool that chooses the output itself.
func parseToolArguments(args []string) (*invocation, error) {
	inv, err := parse(args)
	switch {
	case err != nil:
		return nil, err
	case len(inv.inputs()) == 0:
		return nil, errors.New("no input files")
	case inv.stage != toProgram || inv.output != "" || inv.has("-shared", "-r") || inv.hasRole(query),
		inv.stop != noStop || inv.dry || inv.showsSettings:
		return nil, errors.New("options that choose the output, such as -c and -o, are for gangcc")
	}
	return inv, nil
}

// ProbeDevices returns what the runtime's device probe prints.
func ProbeDevices(ctx context.Context) (listing string, err error) {
	err = withBuild(ctx, cFamily, &invocation{}, func(b *build) error {
		if err := b.prepare(); err != nil {
			return err
		}
		probe, err := b.deviceProbe()
		if err != nil {
			return err
		}
		cmd := exec.CommandContext(ctx, probe)
		cmd.Stderr = os.Stderr
		text, err := cmd.Output()
		if err != nil {
			return fmt.Errorf("cannot list the devices: %w", err)
		}
		listing = string(text)
		return nil
	})
	return listing, err
}
