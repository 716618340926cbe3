package driver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// dependencyOptions are the -M family. We name the file and the target ourselves, because the host
// compiler would derive them from our temporary files.
type dependencyOptions struct {
	only      string   // -M or -MM
	alongside string   // -MD or -MMD
	direct    bool     // given through -Wp, which GCC's driver does not see
	file      string   // -MF
	flags     []string // -MT, -MQ, -MP and -MG
	hasTarget bool
}

// accept records an option, if it is one of the family.
func (d *dependencyOptions) accept(words []string) bool {
	switch words[0] {
	case "-M", "-MM":
		d.only = words[0]
	case "-MD", "-MMD":
		d.alongside = words[0]
	case "-MF":
		d.file = words[1]
	case "-MT", "-MQ":
		d.flags, d.hasTarget = append(d.flags, words...), true
	case "-MP", "-MG":
		d.flags = append(d.flags, words...)
	default:
		return false
	}
	return true
}

// listDependencies serves -M and -MM.
func (b *build) listDependencies(in *input) error {
	d := b.dependencies
	var rules []byte
	err := b.describingModules(in, func() (err error) {
		rules, err = b.compiler(b.sourceFlags(in, 0)...).with(d.only).with(d.flags...).reading(in).output()
		return err
	})
	if err != nil {
		return err
	}
	destination := d.file
	if destination == "" {
		destination = b.outputFor(in)
	}
	return b.deliver(destination, []byte(b.withoutCache(string(rules))))
}

// withDependencyFile serves -MD and -MMD. It gives work the flags for the steps that preprocess, and
// delivers the rules even if the source has errors, as cc does.
func (b *build) withDependencyFile(in *input, folder string, work func(flags []string) error) error {
	d := b.dependencies
	if d.alongside == "" {
		if d.file != "" {
			return work(append([]string{"-MF", d.file}, d.flags...))
		}
		return work(d.flags)
	}
	draft := dependencyDraft(folder)
	flags := append([]string{d.alongside, "-MF", draft}, d.flags...)
	// gfortran adds its own target to ours, and it is the same unless there is an -o.
	if !d.hasTarget && (!in.language.isFortran() || b.output != "") {
		flags = append(flags, "-MQ", b.dependencyTarget(in))
	}
	failure := work(flags)
	rules, err := os.ReadFile(draft)
	if err == nil {
		err = b.deliver(b.dependencyFile(in), []byte(b.withoutCache(string(rules))))
	}
	if failure != nil || errors.Is(err, fs.ErrNotExist) && rules == nil {
		return failure
	}
	return err
}

func dependencyDraft(folder string) string { return filepath.Join(folder, "dependencies") }

func (b *build) withoutCache(rules string) string {
	if b.modules != "" {
		rules = withoutFolder(rules, filepath.Base(filepath.Dir(string(b.modules))))
	}
	return withoutFolder(rules, b.runtime.name())
}

func (b *build) dependencyTarget(in *input) string {
	ignoresOutput := !b.toolchain.clang && (b.dependencies.direct || b.stage == toPreprocessed)
	if b.output == "" || ignoresOutput {
		return in.stem() + ".o"
	}
	return b.output
}

func (b *build) dependencyFile(in *input) string {
	switch {
	case b.dependencies.file != "":
		return b.dependencies.file
	case b.output != "":
		return withoutSuffix(b.output) + ".d"
	case b.toolchain.clang:
		return in.stem() + ".d"
	}
	return b.auxiliaryStem(in) + ".d"
}

var (
	makeRule = regexp.MustCompile(`(?s)(?:\\.|[^\\\n])*\n`)
	makeWord = regexp.MustCompile(`(?:\\.|[^\\\s])+`)
)

// withoutFolder drops the files below a folder of that name from make's rules, so that builds
// outlive the cache.
func withoutFolder(rules, name string) string {
	inFolder := func(text string) bool { return strings.Contains(text, name+"/") }
	return makeRule.ReplaceAllStringFunc(rules, func(rule string) string {
		if !inFolder(rule) {
			return rule
		}
		words := makeWord.FindAllString(rule, -1)
		if inFolder(words[0]) {
			return ""
		}
		words = slices.DeleteFunc(words, inFolder)
		return strings.Replace(strings.Join(words, " \\\n "), " \\\n ", " ", 1) + "\n"
	})
}
