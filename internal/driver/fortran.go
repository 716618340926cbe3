package driver

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/driver/flags"
	"gangway/internal/driver/process"
	"gangway/internal/driver/toolchain"
	"gangway/internal/translate"
)

// gfortran is surprised by the renamed intrinsics that generated code calls, and by its assumed-size arguments.
var gfortranFalseAlarms = []string{"-Wno-surprising", "-Wno-use-without-only"}

// compileFortran is compile for a Fortran source. Even one with no directives is translated, since it may
// allocate what another declares, or define a module that regions use.
func (b *build) compileFortran(in *flags.Input, folder string, plain toolchain.Step,
	dependencyFlags []string) (parts []string, err error) {
	result, err := b.translateFortran(in, folder, false)
	if err != nil {
		return nil, err
	}
	waiting := waitingFlags(result)
	err = b.withModules(in, result, func() error {
		if result.Host == nil {
			return plain.With(waiting...).With(dependencyFlags...).Reading(in).Run()
		}
		host, err := b.fortranHost(in, folder, result)
		if err == nil {
			parts, err = b.compileParts(in, folder, host.With(waiting...), result)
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
func (b *build) describingModules(in *flags.Input, work func() error) error {
	if !in.Language.IsFortran() {
		return work()
	}
	folder, err := b.workspace.NewFolder()
	if err = errors.Join(err, in.DrainPipe(b.workspace.Context)); err != nil {
		return err
	}
	result, err := b.translateFortran(in, folder, false)
	if err != nil {
		return err
	}
	return b.withModules(in, result, work)
}

func (b *build) translateFortran(in *flags.Input, folder string, readable bool) (*translate.Result, error) {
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
	refused := b.command.RefusedForFortran(language, b.compiler.Pointers64)
	language.LeavesCalls = refused != ""
	options := b.command.TranslationOptions(in.Language, b.compiler.AMD64)
	options.Readable = readable
	result, err := b.runTranslator(in, b.fortranCheck(in, folder).With("-w"), func(log *diag.Log) *translate.Result {
		return translate.Fortran(in.Path, source, language, options, log)
	})
	if err == nil && result.Host == nil && mended { // gfortran could not read the original
		result.Host = source
	}
	if err != nil || result.Host == nil {
		return result, err
	}
	if refused != "" {
		return nil, b.workspace.Reject(in.Path, "OpenACC directives cannot be compiled with %s", refused)
	}
	process.Show(warnings)
	return result, nil
}

// fortranText preprocesses a source that needs it, and holds back the warnings as preprocess does. It
// reports whether it had to mend the source for that.
func (b *build) fortranText(in *flags.Input) (text, warnings []byte, mended bool, err error) {
	if text, err = in.Read(); err != nil {
		// gfortran has its own words for a file that it cannot read.
		return nil, nil, false, errors.Join(b.compiler.Step("-fsyntax-only").Reading(in).Run(), err)
	} else if !in.Language.NeedsPreprocessing() {
		return text, nil, false, nil
	}
	preprocessor := b.compiler.Step(b.sourceFlags(in, flags.TextForm|flags.Auxiliary)...).With("-E")
	readable := mendForPreprocessor(text)
	mended = !bytes.Equal(readable, text)
	if mended {
		form := "-ffree-form"
		if b.command.IsFixedForm(in) {
			form = "-ffixed-form"
		}
		preprocessor = preprocessor.With("-I", filepath.Dir(in.Path), form, "-x", "f95-cpp-input", "-")
		name := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(in.Path)
		marker := []byte("#line 1 \"" + name + "\"\n")
		preprocessor = preprocessor.Feeding(slices.Concat(marker, readable))
	} else {
		preprocessor = preprocessor.Reading(in)
	}
	if text, warnings, err = preprocessor.Capture(); err != nil {
		process.Show(warnings)
	}
	return text, warnings, mended, err
}

// fortranCheck has gfortran read the user's own text, and write its module files where nothing finds them.
func (b *build) fortranCheck(in *flags.Input, folder string) toolchain.Step {
	return b.compiler.Step(b.sourceFlags(in, flags.Auxiliary|flags.ModuleOutput)...).
		With("-fsyntax-only", "-I", b.command.ModuleFolder(), "-J", folder)
}

// listFortranDependencies asks about the user's own text, as the translation has lost its includes.
func (b *build) listFortranDependencies(in *flags.Input, folder string, dependencyFlags []string) error {
	if err := b.fortranCheck(in, folder).With("-w").With(dependencyFlags...).Reading(in).Run(); err != nil {
		return err
	}
	if b.command.Dependencies.Alongside == "" || b.command.Dry {
		return nil
	}
	rules, err := os.ReadFile(dependencyDraft(folder))
	if err != nil {
		return err
	}
	modules := ""
	if b.command.HasRole(flags.ModuleOutput) {
		modules = strings.TrimSuffix(b.command.ModuleFolder(), "/") + "/"
	}
	forMake := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$").Replace
	mended := strings.ReplaceAll(string(rules), forMake(folder+"/"), forMake(modules))
	return os.WriteFile(dependencyDraft(folder), []byte(mended), 0o600)
}

// fortranHost gives the step that compiles a translation's host text.
func (b *build) fortranHost(in *flags.Input, folder string, result *translate.Result) (toolchain.Step, error) {
	name := in.Stem() + ".f90"
	if b.command.IsFixedForm(in) {
		name = in.Stem() + ".f"
	}
	source := filepath.Join(folder, name)
	host := b.compiler.Step(b.modules.Flag(), wholeLines, "-I", filepath.Dir(in.Path))
	if result.HasKernels {
		host = host.With(launchingFlags...) // the user's own come later, and win
	}
	host = host.With(b.command.Flags(flags.Preprocessor)...).With(gfortranFalseAlarms...).With(b.checkingFlags(in)...)
	if b.command.LacksBlocks() {
		host = host.With("-std=f2008") // generated code has block constructs
	}
	// With -fpreprocessed the first line marker names the unit, so debug information has no temporary path.
	// gfortran then loses a character unless the second line is a marker too.
	marker := result.Host[:bytes.IndexByte(result.Host, '\n')+1]
	err := os.WriteFile(source, slices.Concat(marker, result.Host), 0o600)
	return host.With("-fpreprocessed", "-fno-lto", b.partStage().Flag(), source), err
}

// launchingFlags halve gfortran's time on a source with regions. Each launch stores dozens of words, and the optimiser
// would walk back over all of those for every load, and for the place of every variable in the debug information.
var launchingFlags = []string{
	"-fno-var-tracking-assignments",
	"--param=ipa-max-aa-steps=1000", "--param=sccvn-max-alias-queries-per-access=64", "--param=dse-max-alias-queries-per-store=16",
}

// wholeLines has gfortran read all of a free-form line, as the translator does. Before version 14 it would stop at
// column 132, and under -w in silence. The user's own limit comes later, and wins.
const wholeLines = "-ffree-line-length-none"

// firstWithLocality is the version of gfortran that learnt the locality specifiers of do concurrent.
const firstWithLocality = 15

// fortranOptions reads the flags that change the meaning of a source, and says where its modules and included
// files are.
func (b *build) fortranOptions(in *flags.Input) (translate.FortranOptions, error) {
	standard, err := b.modules.StandardFolder()
	if err != nil {
		return translate.FortranOptions{}, err
	}
	folders := b.command.FortranFolders(in, string(b.modules), standard)
	options := b.command.FortranOptions(in)
	options.LacksLocality = b.compiler.Major < firstWithLocality
	options.ModuleFolders = append([]string{"."}, folders...)
	if b.command.Dry {
		options.ModuleFolders = slices.Insert(options.ModuleFolders, 0, b.workspace.Scratch)
	}
	options.Include = func(name, _ string) (string, []byte, error) { return readIncluded(name, folders) }
	return options, nil
}

// readIncluded searches as gfortran does, which is the same from whichever file the line is in.
func readIncluded(name string, folders []string) (string, []byte, error) {
	if filepath.IsAbs(name) {
		text, err := os.ReadFile(name)
		return name, text, err
	}
	for _, folder := range folders {
		path := strings.TrimPrefix(folder+"/"+name, "./")
		if text, err := os.ReadFile(path); err == nil {
			return path, text, nil
		}
	}
	return "", nil, fmt.Errorf("cannot find the included file '%s'", name)
}
