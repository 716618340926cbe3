package driver

import (
	"context"
	"errors"
	"fmt"
	"io"

	"gangway/internal/driver/flags"
	"gangway/internal/driver/toolchain"
	"gangway/internal/translate"
)

// Translate gives the generated source, fit to be read, for the one file on a compiler command line.
// What --dump-ir and --time-passes print goes to trace.
func Translate(ctx context.Context, compilerArgs []string, trace io.Writer) (result *translate.Result, err error) {
	err = withOneSource(ctx, compilerArgs, func(b *build, in *flags.Input) error {
		b.command.Trace.Out = trace
		result, err = b.translateReadably(in)
		if err == nil && (result == nil || result.Host == nil) {
			return fmt.Errorf("'%s' has no OpenACC directives, so it is compiled as it is", in.Path)
		}
		return err
	})
	return result, err
}

func withOneSource(ctx context.Context, compilerArgs []string, work func(*build, *flags.Input) error) error {
	command, err := parseToolArguments(compilerArgs)
	if err != nil {
		return err
	}
	in := command.Inputs()[0]
	isC := in.Language == flags.CSource || in.Language == flags.CPreprocessed
	if len(command.Inputs()) > 1 || !isC && !in.Language.IsFortran() {
		return errors.New("give one C or Fortran source file")
	}
	return withBuild(ctx, toolFamily(command), command, func(b *build) error {
		if err := errors.Join(in.DrainPipe(ctx), b.prepare()); err != nil {
			return err
		}
		return work(b, in)
	})
}

func (b *build) translateReadably(in *flags.Input) (*translate.Result, error) {
	if in.Language.IsFortran() {
		result, err := b.translateFortran(in, b.workspace.Scratch, true)
		return result, err
	}
	text, err := b.textWithDirectives(in, nil)
	if text == nil {
		return nil, err
	}
	return b.translate(in, text, true)
}

func toolFamily(command *flags.Command) *toolchain.Family {
	if command.HasFortran() {
		return toolchain.Fortran
	}
	return toolchain.C
}

// parseToolArguments reads a command line for a tool that chooses the output itself.
func parseToolArguments(args []string) (*flags.Command, error) {
	command, err := flags.Parse(args)
	if err != nil {
		return nil, err
	}
	if len(command.Inputs()) == 0 {
		return nil, errors.New("no input files")
	}
	linking := command.Linking()
	choosesOutput := command.Stage != flags.ToProgram || command.Output != "" || linking.Shared || linking.Partial
	buildsNoProgram := command.HasRole(flags.Query) || command.Stop != flags.NoStop || command.Dry ||
		command.ShowsSettings
	if choosesOutput || buildsNoProgram {
		return nil, errors.New("options that choose the output, such as -c and -o, are for gangcc")
	}
	return command, nil
}
