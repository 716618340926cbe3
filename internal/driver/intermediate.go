package driver

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"gangway/internal/translate"
)

// keptName is Omni's, which its users' makefiles already clean away.
const keptName = "__omni_tmp__"

// A stop ends a build early, to show its intermediate files. Of several, the earliest wins.
type stop int

const (
	noStop stop = iota
	afterCompiling
	afterTranslation
	afterFrontEnd
	afterPreprocessing
)

// inspection is what the command line asks to see of a build.
type inspection struct {
	stop          stop
	keepsAll      bool // in the folder keptName
	keepsBeside   bool // the translation, in files whose names start with keptName
	dry           bool
	showsSettings bool
}

// settleStop makes a command that would link stop at its objects.
func (inv *invocation) settleStop() {
	if inv.stop == afterCompiling && inv.stage == toProgram {
		inv.stage, inv.output = toObject, ""
	}
}

// flatName spells an input's whole path as one name, as two sources may share a base name.
func (in *input) flatName() string { return url.PathEscape(filepath.Clean(in.path)) }

// keep saves one intermediate form of an input, if all are wanted.
func (b *build) keep(in *input, form string, text []byte) error {
	if !b.keepsAll || b.dry || text == nil {
		return nil
	}
	if err := os.MkdirAll(keptName, 0o777); err != nil {
		return fmt.Errorf("cannot keep the intermediate files: %w", err)
	}
	return writeOutput(filepath.Join(keptName, in.flatName()+"."+form), text)
}

// keepTranslation names each form as gangway translate --emit does.
func (b *build) keepTranslation(in *input, result *translate.Result) error {
	forms := map[string][]byte{"host": result.Host, "cpu": result.CPU}
	for platform, text := range result.GPU {
		forms[strings.ToLower(platform.String())] = text
	}
	err := b.keep(in, "ir", result.IR)
	for form, text := range forms {
		if err == nil {
			err = b.keep(in, form, text)
		}
		if err == nil && b.keepsBeside && text != nil {
			err = b.deliver(strings.TrimSuffix(keptName+in.flatName()+"."+form, ".host"), text)
		}
	}
	return err
}

// stopEarly takes an input no further than translation. A Fortran source's modules are still written,
// since the next source may need them.
func (b *build) stopEarly(in *input) error {
	if in.language.isFortran() && b.stop != afterPreprocessing {
		return b.describingModules(in, b.compiler(b.sourceFlags(in, auxiliary)...).with("-w", "-fsyntax-only").reading(in).run)
	}
	if err := in.drainPipe(b.ctx); err != nil {
		return err
	}
	if in.language.isFortran() {
		text, _, _, err := b.fortranText(in)
		if err != nil {
			return err
		}
		return b.keep(in, "pp", text)
	}
	text, err := b.textWithDirectives(in, nil)
	if text != nil && b.stop != afterPreprocessing {
		_, err = b.translate(in, text, false)
	}
	return err
}

// deliver is writeOutput, except in a dry run.
func (b *build) deliver(path string, content []byte) error {
	if b.dry {
		return nil
	}
	return writeOutput(path, content)
}

// withModules has compile write a source's modules, with their side files. A dry run writes them in its
// temporary folder instead, for the sources that follow.
func (b *build) withModules(in *input, result *translate.Result, compile func() error) error {
	if !b.dry {
		return withSideFiles(b.moduleFolder(), result.SideFiles, compile)
	}
	return errors.Join(withSideFiles(b.scratch, result.SideFiles, func() error {
		_, messages, err := b.fortranCheck(in, b.scratch).with("-w").reading(in).capture()
		show(messages)
		return err
	}), compile())
}
