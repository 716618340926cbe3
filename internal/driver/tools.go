package driver

import (
	"context"
	"errors"
	"fmt"

	"gangway/internal/translate"
)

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

func withOneSource(ctx context.Context, compilerArgs []string, work func(*build, *input) error) error {
	inv, err := parseToolArguments(compilerArgs)
	if err != nil {
		return err
	}
	in := inv.inputs()[0]
	if len(inv.inputs()) > 1 || in.language != cSource && in.language != cPreprocessed && !in.language.isFortran() {
		return errors.New("give one C or Fortran source file")
	}
	return withBuild(ctx, inv.toolFamily(), inv, func(b *build) error {
		if err := errors.Join(in.drainPipe(ctx), b.prepare()); err != nil {
			return err
		}
		return work(b, in)
	})
}

func (b *build) translateReadably(in *input) (*translate.Result, error) {
	if in.language.isFortran() {
		result, err := b.translateFortran(in, b.scratch, true)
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
