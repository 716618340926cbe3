package driver

import (
	"bytes"
	"os"
	"path/filepath"

	"gangway/internal/diag"
	"gangway/internal/driver/flags"
	"gangway/internal/driver/kernels"
	"gangway/internal/driver/process"
	"gangway/internal/driver/relink"
	"gangway/internal/driver/toolchain"
	"gangway/internal/translate"
)

// Compilers excuse some code for a comment beside it or for coming from a macro, and preprocessed
// text shows neither. Clang also objects to line markers, and repeats the preprocessor's messages.
var (
	gccFalseAlarms = []string{
		"-Wno-implicit-fallthrough", "-Wno-tautological-compare", "-Wno-address", "-Wno-logical-op",
		"-Wno-int-in-bool-context",
	}
	clangFalseAlarms = []string{
		"-Wno-unknown-warning-option", "-Wno-gnu-line-marker", "-Wno-#pragma-messages", "-Wno-parentheses-equality",
		"-Wno-self-assign", "-Wno-constant-logical-operand", "-Wno-tautological-compare", "-Wno-unused-value",
		"-Wno-extra-semi-stmt", "-Wno-pointer-bool-conversion", "-Wno-unreachable-code",
		"-Wno-bitwise-op-parentheses", "-Wno-logical-op-parentheses",
	}
)

// compileAlone serves -c, -S and -fsyntax-only.
func (b *build) compileAlone(in *flags.Input) error {
	folder, err := b.workspace.NewFolder()
	if err != nil {
		return err
	}
	plain := b.compiler.Step(b.sourceFlags(in, 0)...).With(b.command.Stage.Flag())
	if b.command.Output != "" {
		plain = plain.With("-o", b.command.Output)
	}
	parts, err := b.compile(in, folder, plain)
	writesNothing := b.command.Stage == flags.ToDiagnostics || b.command.Stage == flags.ToAssembly && b.command.Dry
	if err != nil || parts == nil || writesNothing {
		return err
	}
	var content []byte
	if b.command.Stage == flags.ToAssembly {
		content, err = joinAssemblyFiles(parts)
	} else {
		content, err = b.mergeObjects(parts, folder)
	}
	if err != nil {
		return err
	}
	return b.deliver(b.command.OutputFor(in), content)
}

// compile builds a source with directives into temporary files, the host's part first. It gives any
// other source to the plain step, and returns no files.
func (b *build) compile(in *flags.Input, folder string, plain toolchain.Step) (parts []string, err error) {
	if err := in.DrainPipe(b.workspace.Context); err != nil {
		return nil, err
	}
	err = b.withDependencyFile(in, folder, func(dependencyFlags []string) error {
		if in.Language.IsFortran() {
			parts, err = b.compileFortran(in, folder, plain, dependencyFlags)
			return err
		}
		text, err := b.textWithDirectives(in, dependencyFlags)
		if err != nil {
			return err
		}
		if text == nil {
			return plain.With(dependencyFlags...).Reading(in).Run()
		}
		result, err := b.translate(in, text, false)
		if err == nil {
			parts, err = b.compileTranslation(in, folder, result)
		}
		return err
	})
	return parts, err
}

// textWithDirectives gives the preprocessed text of an input that needs translating, and otherwise nil.
func (b *build) textWithDirectives(in *flags.Input, dependencyFlags []string) ([]byte, error) {
	isCxx := in.Language == flags.CxxSource || in.Language == flags.CxxPreprocessed
	if !isCxx && in.Language != flags.CSource && in.Language != flags.CPreprocessed {
		return nil, nil
	}
	text, warnings, err := b.preprocess(in, dependencyFlags)
	if err == nil {
		err = b.keep(in, "pp", text)
	}
	if err == nil {
		err = b.warnOfNearMisses(text)
	}
	if err != nil || !translate.HasDirectives(text) {
		return nil, err
	}
	if isCxx {
		return nil,
			b.workspace.Reject(in.Path, "OpenACC directives in C++ are not supported; move the regions to a C file")
	}
	process.Show(warnings)
	return text, nil
}

func (b *build) warnOfNearMisses(text []byte) error {
	var log diag.Log
	var messages bytes.Buffer
	translate.WarnOfNearMisses(text, &log)
	err := log.Print(&messages, diag.Show{Warnings: !b.command.Quiet()})
	process.Show(messages.Bytes())
	return err
}

func (b *build) compileTranslation(in *flags.Input, folder string, result *translate.Result) ([]string, error) {
	source := filepath.Join(folder, in.Stem()+".i")
	if err := os.WriteFile(source, result.Host, 0o600); err != nil {
		return nil, err
	}
	host := b.compiler.QuietStep(b.command.Flags(flags.Preprocessor | flags.FortranOnly)...)
	host = host.With(b.checkingFlags(in)...).With("-fno-lto", b.partStage().Flag(), source)
	if b.compiler.Clang {
		host = host.With(clangFalseAlarms...).With("-undef") // or it would replace names such as linux again
	} else {
		host = host.With(gccFalseAlarms...)
	}
	return b.compileParts(in, folder, host, result)
}

// compileParts compiles the host text and the kernels at the same time. The host text keeps the
// user's code, so if both fail, its errors are the ones to read.
func (b *build) compileParts(in *flags.Input, folder string, host toolchain.Step,
	result *translate.Result) ([]string, error) {
	if b.command.Stage == flags.ToDiagnostics {
		return nil, host.Run()
	}
	settings := b.command.KernelSettings(in.Language)
	if result.Stored != nil {
		record, err := relink.Carry(in.Path, result.Stored, settings, b.command.Remarks)
		if err != nil {
			return nil, b.workspace.Reject(in.Path, "%v", process.InternalError(err.Error()))
		}
		result.CPU = append(result.CPU, record...)
	}
	running, err := kernels.Start(b.compiler, kernels.Unit{
		Source:   in.Path,
		Code:     result,
		Settings: settings,
		Folder:   folder,
		Assembly: b.command.Stage == flags.ToAssembly,
	})
	if err != nil {
		return nil, err
	}
	draft := b.draftFor(in, folder)
	if err := host.With("-o", draft).Run(); err != nil {
		running.Abandon()
		return nil, err
	}
	outputs, err := running.Wait()
	if err != nil {
		return nil, err
	}
	return append([]string{draft}, outputs...), nil
}

// partStage is how far the parts of one source are taken before they are joined.
func (b *build) partStage() flags.Stage { return max(b.command.Stage, flags.ToObject) }

func (b *build) mergeObjects(parts []string, folder string) ([]byte, error) {
	merged := parts[0]
	if len(parts) > 1 {
		merged = filepath.Join(folder, "merged.o")
		linker, err := b.compiler.BareLinker()
		if err == nil {
			linker = linker.With("-r", "-o", merged).With(parts...)
			_, err = linker.UnlessDry().Require("merge the kernels into the object file")
		}
		if err != nil {
			return nil, err
		}
	}
	if b.command.Dry {
		return nil, nil
	}
	return os.ReadFile(merged)
}
