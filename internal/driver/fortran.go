package driver

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/translate"
)

// gfortran is surprised by the renamed intrinsics that generated code calls, and by its assumed-size arguments.
var gfortranFalseAlarms = []string{"-Wno-surprising", "-Wno-use-without-only"}

// compileFortran is compile for a Fortran source. Even one with no directives is translated, since it may
// allocate what another declares, or define a module that regions use.
func (b *build) compileFortran(in *input, folder string, plain step, dependencyFlags []string) (parts []string, err error) {
	result, err := b.translateFortran(in, folder, false)
	if err != nil {
		return nil, err
	}
	waiting := waitingFlags(result)
	err = b.withModules(in, result, func() error {
		if result.Host == nil {
			return plain.with(waiting...).with(dependencyFlags...).reading(in).run()
		}
		host, err := b.fortranHost(in, folder, result)
		if err == nil {
			parts, err = b.compileParts(in, folder, host.with(waiting...), result)
		}
		if err == nil && len(dependencyFlags) > 0 {
			err = b.listFortranDependencies(in, folder, dependencyFlags)
		}
		return err
	})
	return parts, err
}

// waitingFlags keeps a source that waits for queues from reading stale values afterwards. gfortran promises
// its optimiser that no callee keeps an argument's address, though one that starts an async copy does. Only
// points-to analysis uses that promise, so it is turned off, in these sources alone.
func waitingFlags(result *translate.Result) []string {
	if result.Waits {
		return []string{"-fno-tree-pta"}
	}
	return nil
}

// describingModules runs a step that compiles nothing. For Fortran it still writes module files, which make
// would then take as ready, so their side files must be there too.
func (b *build) describingModules(in *input, work func() error) error {
	if !in.language.isFortran() {
		return work()
	}
	folder, err := b.newFolder()
	if err = errors.Join(err, in.drainPipe(b.ctx)); err != nil {
		return err
	}
	result, err := b.translateFortran(in, folder, false)
	if err != nil {
		return err
	}
	return b.withModules(in, result, work)
}

func (b *build) translateFortran(in *input, folder string, readable bool) (*translate.Result, error) {
	source, warnings, mended, err := b.fortranText(in)
	if err != nil {
		return nil, err
	}
	if err := b.keep(in, "pp", source); err != nil {
		return nil, err
	}
	language, err := b.fortranOptions(in)
	if err != nil {
		return nil, err
	}
	refused := b.refusedForFortran(language)
	language.LeavesCalls = refused != ""
	options := translate.Options{Readable: readable, GPU: b.targets, OpenMP: b.enabled("openmp"), Disabled: b.disabledPasses(), Checked: b.checked}
	options.Wraps = b.meaning().WrapsIntegers
	options.DumpsIR, options.FrontEndOnly = b.keepsAll, b.stop == afterFrontEnd
	result, err := b.runTranslator(in, b.fortranCheck(in, folder).with("-w"), func(log *diag.Log) *translate.Result {
		return translate.Fortran(in.path, source, language, options, log)
	})
	if err == nil && result.Host == nil && mended { // gfortran could not read the original
		result.Host = source
	}
	if err != nil || result.Host == nil {
		return result, err
	}
	if refused != "" {
		return nil, b.reject(in, "OpenACC directives cannot be compiled with %s", refused)
	}
	show(warnings)
	return result, nil
}

// indentedDirective matches a preprocessor line that NVIDIA's compiler takes, and gfortran does not. In
// column 6 a # may mark a continuation.
var indentedDirective = regexp.MustCompile(`(?m)^(?: {1,4}| {6,}|[ \t]*\t *)(#[ \t]*(?:if|ifdef|ifndef|elif|else|endif|define|undef|include|error)\b)`)

// fortranText preprocesses a source that needs it, and holds back the warnings as preprocess does. It
// reports whether it had to mend the source for that.
func (b *build) fortranText(in *input) (text, warnings []byte, mended bool, err error) {
	if text, err = in.read(); err != nil {
		// gfortran has its own words for a file that it cannot read.
		return nil, nil, false, errors.Join(b.compiler("-fsyntax-only").reading(in).run(), err)
	} else if !in.language.needsPreprocessing() {
		return text, nil, false, nil
	}
	preprocessor := b.compiler(b.sourceFlags(in, textForm|auxiliary)...).with("-E")
	if mended = indentedDirective.Match(text); mended {
		form := map[bool]string{false: "-ffree-form", true: "-ffixed-form"}[b.isFixedForm(in)]
		preprocessor = preprocessor.with("-I", filepath.Dir(in.path), form, "-x", "f95-cpp-input", "-")
		name := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(in.path)
		preprocessor.stdin = slices.Concat([]byte("#line 1 \""+name+"\"\n"), indentedDirective.ReplaceAll(text, []byte("$1")))
	} else {
		preprocessor = preprocessor.reading(in)
	}
	if text, warnings, err = preprocessor.capture(); err != nil {
		show(warnings)
	}
	return text, warnings, mended, err
}

// fortranCheck has gfortran read the user's own text, and write its module files where nothing finds them.
func (b *build) fortranCheck(in *input, folder string) step {
	return b.compiler(b.sourceFlags(in, auxiliary|moduleOutput)...).
		with("-fsyntax-only", "-I", b.moduleFolder(), "-J", folder)
}

// listFortranDependencies asks about the user's own text, as the translation has lost its includes.
func (b *build) listFortranDependencies(in *input, folder string, dependencyFlags []string) error {
	if err := b.fortranCheck(in, folder).with("-w").with(dependencyFlags...).reading(in).run(); err != nil {
		return err
	}
	if b.dependencies.alongside == "" || b.dry {
		return nil
	}
	rules, err := os.ReadFile(dependencyDraft(folder))
	if err != nil {
		return err
	}
	modules := ""
	if b.hasRole(moduleOutput) {
		modules = strings.TrimSuffix(b.moduleFolder(), "/") + "/"
	}
	forMake := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$").Replace
	mended := strings.ReplaceAll(string(rules), forMake(folder+"/"), forMake(modules))
	return os.WriteFile(dependencyDraft(folder), []byte(mended), 0o600)
}

// fortranHost gives the step that compiles a translation's host text.
func (b *build) fortranHost(in *input, folder string, result *translate.Result) (step, error) {
	name := in.stem() + ".f90"
	if b.isFixedForm(in) {
		name = in.stem() + ".f"
	}
	source := filepath.Join(folder, name)
	host := b.compiler(b.modules.flag(), wholeLines, "-I", filepath.Dir(in.path)).with(b.flags(preprocessor)...).
		with(gfortranFalseAlarms...).with(b.checkingFlags(in)...)
	if matches(b.last("-std=*"), "-std=f95", "-std=f2003") {
		host = host.with("-std=f2008") // generated code has block constructs
	}
	// With -fpreprocessed the first line marker names the unit, so debug information has no temporary path.
	// gfortran then loses a character unless the second line is a marker too.
	marker := result.Host[:bytes.IndexByte(result.Host, '\n')+1]
	err := os.WriteFile(source, slices.Concat(marker, result.Host), 0o600)
	return host.with("-fpreprocessed", "-fno-lto", b.partStage().flag(), source), err
}
