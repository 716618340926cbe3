package driver

import (
	"context"
	"errors"

	"gangway/internal/diag"
)

// Explain translates the one file on a compiler command line, and gives every decision. Errors are printed
// too. The log is nil if they came before the translator had its say.
func Explain(ctx context.Context, compilerArgs []string) (*diag.Log, error) {
	log := &diag.Log{Explains: true}
	err := withOneSource(ctx, compilerArgs, func(b *build, in *input) error {
		b.explanation = log
		_, err := b.translateReadably(in)
		return err
	})
	if err != nil && (ctx.Err() != nil || log.Errors() == 0) {
		return nil, err
	}
	return log, err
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
