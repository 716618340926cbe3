package driver

import (
	"slices"

	"gangway/internal/driver/flags"
	"gangway/internal/driver/process"
	"gangway/internal/driver/toolchain"
	"gangway/internal/translate"
)

// openACCVersion is that of OpenACC 3.3.
const openACCVersion = "202211"

// sourceFlags are the user's flags, less those with some roles, after the ones that switch OpenACC on.
// As a system folder ours comes before GCC's own, and raises no warnings.
func (b *build) sourceFlags(in *flags.Input, without flags.Role) []string {
	var ours []string
	if in.Language.NeedsPreprocessing() {
		ours = []string{"-U_OPENACC", "-D_OPENACC=" + openACCVersion}
	}
	if in.Language.IsFortran() {
		ours = append(ours, b.modules.Flag(), wholeLines)
	} else if ours != nil {
		ours = append(ours, "-isystem", b.compiler.Runtime.Headers())
	}
	if !in.Language.IsFortran() {
		without |= flags.FortranOnly
	}
	options := slices.Concat(ours, b.command.Flags(without), b.checkingPreprocessorFlags(in))
	if without&flags.TextForm != 0 {
		return options
	}
	return append(options, b.checkingFlags(in)...)
}

// expandingPreprocessor replaces macros inside acc pragmas, which neither compiler does unasked.
func (b *build) expandingPreprocessor(in *flags.Input, without flags.Role) toolchain.Step {
	expand := "-fopenacc"
	if b.compiler.Clang {
		expand = "-fms-extensions"
	}
	return b.compiler.QuietStep(b.sourceFlags(in, without)...).With("-E", expand).Reading(in)
}

// preprocess gives the text that the translator reads, with line markers. The warnings are held back,
// because a file with no directives is compiled from its source, which repeats them.
func (b *build) preprocess(in *flags.Input, dependencyFlags []string) (text, warnings []byte, err error) {
	if !in.Language.NeedsPreprocessing() {
		text, err = in.Read()
		return text, nil, err
	}
	preprocessor := b.expandingPreprocessor(in, flags.TextForm|flags.Auxiliary)
	text, warnings, err = preprocessor.With(dependencyFlags...).Capture()
	if err != nil {
		process.Show(warnings)
		return nil, nil, err
	}
	if in.Language == flags.CSource {
		text, err = b.expandUnknownDirectives(in, text, preprocessor)
	}
	return text, warnings, err
}

// printPreprocessed serves -E. Macros in directives are replaced too, or the text could not be
// compiled later.
func (b *build) printPreprocessed(in *flags.Input) error {
	if err := in.DrainPipe(b.workspace.Context); err != nil {
		return err
	}
	folder, err := b.workspace.NewFolder()
	if err != nil {
		return err
	}
	return b.withDependencyFile(in, folder, func(dependencyFlags []string) error {
		text, err := b.compiler.Step(b.sourceFlags(in, 0)...).With(dependencyFlags...).With("-E").Reading(in).Output()
		if err == nil && in.Language == flags.CSource && translate.HasDirectives(text) {
			preprocessor := b.expandingPreprocessor(in, flags.Auxiliary).With("-w")
			text, err = preprocessor.Require("expand the macros in directives")
			if err == nil {
				text, err = b.expandUnknownDirectives(in, text, preprocessor)
			}
		}
		if err != nil {
			// Probes read what came before the error, which is harmless outside a file.
			if b.command.OutputFor(in) == "-" {
				_ = writeOutput("-", text)
			}
			return err
		}
		return b.deliver(b.command.OutputFor(in), text)
	})
}
