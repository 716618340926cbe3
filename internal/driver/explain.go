package driver

import (
	"context"

	"gangway/internal/diag"
	"gangway/internal/driver/flags"
)

// Explain translates the one file on a compiler command line, and gives every decision. Errors are printed
// too. The log is nil if they came before the translator had its say.
func Explain(ctx context.Context, compilerArgs []string) (*diag.Log, error) {
	log := &diag.Log{Explains: true}
	err := withOneSource(ctx, compilerArgs, func(b *build, in *flags.Input) error {
		b.explanation = log
		_, err := b.translateReadably(in)
		return err
	})
	if err != nil && (ctx.Err() != nil || log.Errors() == 0) {
		return nil, err
	}
	return log, err
}
