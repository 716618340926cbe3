package driver

import (
	"bytes"

	"gangway/internal/diag"
	"gangway/internal/driver/flags"
	"gangway/internal/driver/process"
	"gangway/internal/driver/toolchain"
	"gangway/internal/translate"
)

// translate runs the translator on the preprocessed text of an input, and prints its diagnostics.
func (b *build) translate(in *flags.Input, text []byte, readable bool) (*translate.Result, error) {
	options, err := b.translationOptions(in)
	if err != nil {
		return nil, err
	}
	options.Readable = readable
	check := b.compiler.QuietStep(b.sourceFlags(in, flags.Auxiliary)...).With("-w", "-fsyntax-only")
	if !b.compiler.Clang {
		check = check.With("-pthread") // -fopenacc implied it when preprocessing
	}
	return b.runTranslator(in, check, func(log *diag.Log) *translate.Result { return translate.C(text, options, log) })
}

// runTranslator prints a translator's diagnostics. For an error in the base language, check first lets the
// host compiler explain it. That step has its warnings off, as it cannot see what the directives use.
func (b *build) runTranslator(in *flags.Input, check toolchain.Step,
	translator func(*diag.Log) *translate.Result) (*translate.Result, error) {
	log := &diag.Log{}
	shown := diag.Show{Warnings: !b.command.Quiet(), Remarks: b.command.Remarks}
	if b.explanation != nil {
		log = b.explanation
		shown = diag.Show{}
	}
	var messages bytes.Buffer
	result, err := process.Interruptibly(b.workspace.Context, func() (*translate.Result, error) {
		result := translator(log)
		return result, log.Print(&messages, shown)
	})
	if err != nil {
		return nil, b.workspace.Reject(in.Path, "%v", err)
	}
	if log.HasLanguageError() {
		if err := check.Reading(in).Run(); err != nil {
			return nil, err
		}
	}
	process.Show(messages.Bytes())
	if result == nil {
		return nil, process.ErrReported
	}
	return result, b.keepTranslation(in, result)
}

// translationOptions gives those for a C source, from the command line and the compiler's own macros.
func (b *build) translationOptions(in *flags.Input) (translate.Options, error) {
	defined, err := b.compiler.Macros(b.command.FlagsFor(flags.Dialect))
	if err != nil {
		return translate.Options{}, err
	}
	if refused := b.command.RefusedForC(b.compiler.Pointers64); refused != "" {
		return translate.Options{},
			b.workspace.Reject(in.Path, "OpenACC directives cannot be compiled with %s", refused)
	}
	options := b.command.TranslationOptions(in.Language, b.compiler.AMD64)
	options.UnsignedChar = defined.Has("__CHAR_UNSIGNED__")
	options.Standard = defined.Standard()
	options.OpenMP = defined.Has("_OPENMP")
	options.FloatConstants = options.FloatConstants && !b.compiler.Clang // which ignores the flag
	return options, nil
}
