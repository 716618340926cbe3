package driver

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"gangway/internal/driver/flags"
	"gangway/internal/driver/process"
	"gangway/internal/translate"
)

// flatName spells an input's whole path as one name, as two sources may share a base name.
func flatName(in *flags.Input) string { return url.PathEscape(filepath.Clean(in.Path)) }

// keep saves one intermediate form of an input, if all are wanted.
func (b *build) keep(in *flags.Input, form string, text []byte) error {
	if !b.command.KeepsAll || b.command.Dry || text == nil {
		return nil
	}
	if err := os.MkdirAll(flags.KeptName, 0o777); err != nil {
		return fmt.Errorf("cannot keep the intermediate files: %w", err)
	}
	return writeOutput(filepath.Join(flags.KeptName, flatName(in)+"."+form), text)
}

// keepTranslation names each form as gangway translate --emit does.
func (b *build) keepTranslation(in *flags.Input, result *translate.Result) error {
	forms := map[string][]byte{"host": result.Host, "cpu": result.CPU}
	for platform, text := range result.GPU {
		forms[strings.ToLower(platform.String())] = text
	}
	err := b.keep(in, "ir", result.IR)
	for form, text := range forms {
		if err == nil {
			err = b.keep(in, form, text)
		}
		if err == nil && b.command.KeepsBeside && text != nil {
			err = b.deliver(strings.TrimSuffix(flags.KeptName+flatName(in)+"."+form, ".host"), text)
		}
	}
	return err
}

// stopEarly takes an input no further than translation. A Fortran source's modules are still written,
// since the next source may need them.
func (b *build) stopEarly(in *flags.Input) error {
	if in.Language.IsFortran() && b.command.Stop != flags.AfterPreprocessing {
		check := b.compiler.Step(b.sourceFlags(in, flags.Auxiliary)...).With("-w", "-fsyntax-only").Reading(in)
		return b.describingModules(in, check.Run)
	}
	if err := in.DrainPipe(b.workspace.Context); err != nil {
		return err
	}
	if in.Language.IsFortran() {
		text, _, _, err := b.fortranText(in)
		if err != nil {
			return err
		}
		return b.keep(in, "pp", text)
	}
	text, err := b.textWithDirectives(in, nil)
	if text != nil && b.command.Stop != flags.AfterPreprocessing {
		_, err = b.translate(in, text, false)
	}
	return err
}

// deliver is writeOutput, except in a dry run.
func (b *build) deliver(path string, content []byte) error {
	if b.command.Dry {
		return nil
	}
	return writeOutput(path, content)
}

// withModules has compile write a source's modules, with their side files. A dry run writes them in its
// temporary folder instead, for the sources that follow.
func (b *build) withModules(in *flags.Input, result *translate.Result, compile func() error) error {
	if !b.command.Dry {
		return withSideFiles(b.command.ModuleFolder(), result.SideFiles, compile)
	}
	return errors.Join(withSideFiles(b.workspace.Scratch, result.SideFiles, func() error {
		_, messages, err := b.fortranCheck(in, b.workspace.Scratch).With("-w").Reading(in).Capture()
		process.Show(messages)
		return err
	}), compile())
}
