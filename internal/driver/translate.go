package driver

import (
	"bytes"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/translate"
)

// translate runs the translator on the preprocessed text of an input, and prints its diagnostics.
func (b *build) translate(in *input, text []byte, readable bool) (*translate.Result, error) {
	options, err := b.translationOptions(in)
	if err != nil {
		return nil, err
	}
	options.Readable, options.DumpsIR, options.FrontEndOnly = readable, b.keepsAll, b.stop == afterFrontEnd
	check := b.quietCompiler(b.sourceFlags(in, auxiliary)...).with("-w", "-fsyntax-only")
	if !b.toolchain.clang {
		check = check.with("-pthread") // -fopenacc implied it when preprocessing
	}
	return b.runTranslator(in, check, func(log *diag.Log) *translate.Result { return translate.C(text, options, log) })
}

// runTranslator prints a translator's diagnostics. For an error in the base language, check first lets the
// host compiler explain it. That step has its warnings off, as it cannot see what the directives use.
func (b *build) runTranslator(in *input, check step, translator func(*diag.Log) *translate.Result) (*translate.Result, error) {
	log, shown := &diag.Log{}, diag.Show{Warnings: !b.has("-w"), Remarks: b.remarks}
	if b.explanation != nil {
		log, shown = b.explanation, diag.Show{}
	}
	var messages bytes.Buffer
	result, err := interruptibly(b.ctx, func() (*translate.Result, error) {
		result := translator(log)
		return result, log.Print(&messages, shown)
	})
	if err != nil {
		return nil, b.reject(in, "%v", err)
	}
	if log.HasLanguageError() {
		if err := check.reading(in).run(); err != nil {
			return nil, err
		}
	}
	show(messages.Bytes())
	if result == nil {
		return nil, errReported
	}
	return result, b.keepTranslation(in, result)
}

const narrowPointers = "a target without 64-bit pointers (-m32, -mx32)"

func (b *build) translationOptions(in *input) (translate.Options, error) {
	defined, err := b.predefinedMacros(slices.Concat(b.toolchain.targetFlags, b.flagsFor(dialect)))
	if err != nil {
		return translate.Options{}, err
	}
	refused := b.refusedForC()
	if !b.toolchain.pointers64 {
		refused = narrowPointers
	}
	if refused != "" {
		return translate.Options{}, b.reject(in, "OpenACC directives cannot be compiled with %s", refused)
	}
	return translate.Options{
		UnsignedChar:   defined.has("__CHAR_UNSIGNED__"),
		ShortEnums:     b.enabled("short-enums"),
		MixesTypes:     b.disabled("strict-aliasing"),
		Wraps:          b.meaning().WrapsIntegers,
		FloatConstants: b.enabled("single-precision-constant") && !b.toolchain.clang, // which ignores the flag
		ZeroLocals:     b.last("-ftrivial-auto-var-init=*") == "-ftrivial-auto-var-init=zero",
		Standard:       defined.standard(),
		OpenMP:         defined.has("_OPENMP"),
		GPU:            b.targets,
		Disabled:       b.disabledPasses(),
		Checked:        b.checked,
	}, nil
}
