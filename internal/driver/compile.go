package driver

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"

	"gangway/internal/diag"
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
func (b *build) compileAlone(in *input) error {
	folder, err := b.newFolder()
	if err != nil {
		return err
	}
	plain := b.compiler(b.sourceFlags(in, 0)...).with(b.stage.flag())
	if b.output != "" {
		plain = plain.with("-o", b.output)
	}
	parts, err := b.compile(in, folder, plain)
	if err != nil || parts == nil || b.stage == toDiagnostics || b.stage == toAssembly && b.dry {
		return err
	}
	var content []byte
	if b.stage == toAssembly {
		content, err = joinAssemblyFiles(parts)
	} else {
		content, err = b.mergeObjects(parts, folder)
	}
	if err != nil {
		return err
	}
	return b.deliver(b.outputFor(in), content)
}

// compile builds a source with directives into temporary files, the host's part first. It gives any
// other source to the plain step, and returns no files.
func (b *build) compile(in *input, folder string, plain step) (parts []string, err error) {
	if err := in.drainPipe(b.ctx); err != nil {
		return nil, err
	}
	err = b.withDependencyFile(in, folder, func(dependencyFlags []string) error {
		if in.language.isFortran() {
			parts, err = b.compileFortran(in, folder, plain, dependencyFlags)
			return err
		}
		text, err := b.textWithDirectives(in, dependencyFlags)
		if err != nil {
			return err
		}
		if text == nil {
			return plain.with(dependencyFlags...).reading(in).run()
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
func (b *build) textWithDirectives(in *input, dependencyFlags []string) ([]byte, error) {
	isCxx := in.language == cxxSource || in.language == cxxPreprocessed
	if !isCxx && in.language != cSource && in.language != cPreprocessed {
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
		return nil, b.reject(in, "OpenACC directives in C++ are not supported; move the regions to a C file")
	}
	show(warnings)
	return text, nil
}

func (b *build) warnOfNearMisses(text []byte) error {
	var log diag.Log
	var messages bytes.Buffer
	translate.WarnOfNearMisses(text, &log)
	err := log.Print(&messages, diag.Show{Warnings: !b.has("-w")})
	show(messages.Bytes())
	return err
}

func (b *build) compileTranslation(in *input, folder string, result *translate.Result) ([]string, error) {
	source := filepath.Join(folder, in.stem()+".i")
	if err := os.WriteFile(source, result.Host, 0o600); err != nil {
		return nil, err
	}
	host := b.quietCompiler(b.flags(preprocessor|fortranOnly)...).with(b.checkingFlags(in)...).with("-fno-lto", b.partStage().flag(), source)
	if b.toolchain.clang {
		host = host.with(clangFalseAlarms...).with("-undef") // or it would replace names such as linux again
	} else {
		host = host.with(gccFalseAlarms...)
	}
	return b.compileParts(in, folder, host, result)
}

// compileParts compiles the host text and the kernels at the same time. The host text keeps the
// user's code, so if both fail, its errors are the ones to read.
func (b *build) compileParts(in *input, folder string, host step, result *translate.Result) ([]string, error) {
	if b.stage == toDiagnostics {
		return nil, host.run()
	}
	awaitKernels, err := b.startKernels(in, folder, result)
	if err != nil {
		return nil, err
	}
	draft := b.draftFor(in, folder)
	hostErr := host.with("-o", draft).run()
	kernels, messages, kernelErr := awaitKernels()
	if hostErr != nil {
		return nil, hostErr
	}
	if debugging() {
		show(messages)
	}
	if kernelErr != nil {
		ours := internalError("the host compiler failed on the kernels: " + kernelErr.Error())
		return nil, b.reject(in, "%v", cmp.Or(b.exhaustion(messages), ours))
	}
	return append([]string{draft}, kernels...), nil
}

// partStage is how far the parts of one source are taken before they are joined.
func (inv *invocation) partStage() stage { return max(inv.stage, toObject) }

func (b *build) mergeObjects(parts []string, folder string) ([]byte, error) {
	merged := parts[0]
	if len(parts) > 1 {
		merged = filepath.Join(folder, "merged.o")
		linker, err := b.bareLinker()
		if err == nil {
			_, err = linker.with("-r", "-o", merged).with(parts...).unlessDry().require("merge the kernels into the object file")
		}
		if err != nil {
			return nil, err
		}
	}
	if b.dry {
		return nil, nil
	}
	return os.ReadFile(merged)
}

// bareLinker runs the host compiler's linker directly. A wrapper such as mpicc would add its libraries.
func (b *build) bareLinker() (step, error) {
	const name = "linker.txt"
	note, err := b.cache.file(b.ctx, name, b.toolchain.identity, func(folder string) error {
		program, err := b.ownCompiler("-print-prog-name=ld").require("name its linker")
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, name), bytes.TrimSpace(program), 0o666)
	})
	if err != nil {
		return step{}, err
	}
	program, err := os.ReadFile(note)
	linker := &build{job: b.job, command: []string{string(program)}}
	return linker.compiler(), err
}
