package driver

import (
	"slices"

	"gangway/internal/translate"
)

// openACCVersion is that of OpenACC 3.3.
const openACCVersion = "202211"

// sourceFlags are the user's flags, less those with some roles, after the ones that switch OpenACC on.
// As a system folder ours comes before GCC's own, and raises no warnings.
func (b *build) sourceFlags(in *input, without role) []string {
	var ours []string
	if in.language.needsPreprocessing() {
		ours = []string{"-U_OPENACC", "-D_OPENACC=" + openACCVersion}
	}
	if in.language.isFortran() {
		ours = append(ours, b.modules.flag(), wholeLines)
	} else if ours != nil {
		ours = append(ours, "-isystem", b.runtime.path("include"))
	}
	if !in.language.isFortran() {
		without |= fortranOnly
	}
	flags := slices.Concat(ours, b.flags(without), b.checkingPreprocessorFlags(in))
	if without&textForm != 0 {
		return flags
	}
	return append(flags, b.checkingFlags(in)...)
}

// expandingPreprocessor replaces macros inside acc pragmas, which neither compiler does unasked.
func (b *build) expandingPreprocessor(in *input, without role) step {
	expand := "-fopenacc"
	if b.toolchain.clang {
		expand = "-fms-extensions"
	}
	return b.quietCompiler(b.sourceFlags(in, without)...).with("-E", expand).reading(in)
}

// preprocess gives the text that the translator reads, with line markers. The warnings are held back,
// because a file with no directives is compiled from its source, which repeats them.
func (b *build) preprocess(in *input, dependencyFlags []string) (text, warnings []byte, err error) {
	if !in.language.needsPreprocessing() {
		text, err = in.read()
		return text, nil, err
	}
	preprocessor := b.expandingPreprocessor(in, textForm|auxiliary)
	text, warnings, err = preprocessor.with(dependencyFlags...).capture()
	if err != nil {
		show(warnings)
		return nil, nil, err
	}
	if in.language == cSource {
		text, err = b.expandUnknownDirectives(text, preprocessor)
	}
	return text, warnings, err
}

// printPreprocessed serves -E. Macros in directives are replaced too, or the text could not be
// compiled later.
func (b *build) printPreprocessed(in *input) error {
	if err := in.drainPipe(b.ctx); err != nil {
		return err
	}
	folder, err := b.newFolder()
	if err != nil {
		return err
	}
	return b.withDependencyFile(in, folder, func(dependencyFlags []string) error {
		text, err := b.compiler(b.sourceFlags(in, 0)...).with(dependencyFlags...).with("-E").reading(in).output()
		if err == nil && in.language == cSource && translate.HasDirectives(text) {
			preprocessor := b.expandingPreprocessor(in, auxiliary).with("-w")
			if text, err = preprocessor.require("expand the macros in directives"); err == nil {
				text, err = b.expandUnknownDirectives(text, preprocessor)
			}
		}
		if err != nil {
			// Probes read what came before the error, which is harmless outside a file.
			if b.outputFor(in) == "-" {
				_ = writeOutput("-", text)
			}
			return err
		}
		return b.deliver(b.outputFor(in), text)
	})
}
