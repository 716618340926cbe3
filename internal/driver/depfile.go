package driver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gangway/internal/driver/flags"
)

// listDependencies serves -M and -MM.
func (b *build) listDependencies(in *flags.Input) error {
	d := b.command.Dependencies
	var rules []byte
	err := b.describingModules(in, func() (err error) {
		rules, err = b.compiler.Step(b.sourceFlags(in, 0)...).With(d.Only).With(d.Flags...).Reading(in).Output()
		return err
	})
	if err != nil {
		return err
	}
	destination := d.File
	if destination == "" {
		destination = b.command.OutputFor(in)
	}
	return b.deliver(destination, []byte(b.withoutCache(string(rules))))
}

// withDependencyFile serves -MD and -MMD. It gives work the flags for the steps that preprocess, and
// delivers the rules even if the source has errors, as cc does.
func (b *build) withDependencyFile(in *flags.Input, folder string, work func(options []string) error) error {
	d := b.command.Dependencies
	if d.Alongside == "" {
		if d.File != "" {
			return work(append([]string{"-MF", d.File}, d.Flags...))
		}
		return work(d.Flags)
	}
	draft := dependencyDraft(folder)
	options := append([]string{d.Alongside, "-MF", draft}, d.Flags...)
	// gfortran adds its own target to ours, and it is the same unless there is an -o.
	if !d.HasTarget && (!in.Language.IsFortran() || b.command.Output != "") {
		options = append(options, "-MQ", b.dependencyTarget(in))
	}
	failure := work(options)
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
	return withoutFolder(rules, b.compiler.Runtime.Name())
}

func (b *build) dependencyTarget(in *flags.Input) string {
	ignoresOutput := !b.compiler.Clang && (b.command.Dependencies.Direct || b.command.Stage == flags.ToPreprocessed)
	if b.command.Output == "" || ignoresOutput {
		return in.Stem() + ".o"
	}
	return b.command.Output
}

func (b *build) dependencyFile(in *flags.Input) string {
	switch {
	case b.command.Dependencies.File != "":
		return b.command.Dependencies.File
	case b.command.Output != "":
		return withoutSuffix(b.command.Output) + ".d"
	case b.compiler.Clang:
		return in.Stem() + ".d"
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
