package driver

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gangway/internal/driver/flags"
)

// auxiliaryStem is what cc would call the coverage notes, split debug information and dumps of an
// input, less their suffix.
func (b *build) auxiliaryStem(in *flags.Input) string {
	output := b.command.Output
	if output == "-" || output == os.DevNull {
		output = ""
	}
	if b.command.Stage != flags.ToProgram {
		return cmp.Or(withoutSuffix(output), in.Stem())
	}
	program := cmp.Or(output, "a")
	if !b.compiler.Clang && len(b.command.Inputs()) == 1 && filepath.Base(program) == in.Stem() {
		return program
	}
	return program + "-" + in.Stem()
}

// draftFor names a temporary output for the user's own code. Both compilers name auxiliary files by
// replacing the output's suffix, so where there are any, the draft lies where they belong.
func (b *build) draftFor(in *flags.Input, folder string) string {
	if !b.command.HasRole(flags.Auxiliary) {
		return filepath.Join(folder, "host.o")
	}
	draft := b.auxiliaryStem(in) + "." + temporaryName()
	b.workspace.RemoveAtClose(draft)
	if strings.HasPrefix(draft, "-") || strings.HasPrefix(draft, "@") {
		return "./" + draft
	}
	return draft
}

func temporaryName() string { return "gangway-" + rand.Text()[:10] }

// writeOutput replaces a file whole or not at all. Devices, pipes and links are written through.
func writeOutput(path string, content []byte) error {
	if path == "-" {
		_, err := os.Stdout.Write(content)
		return err
	}
	var err error
	if info, statErr := os.Lstat(path); statErr == nil && !info.Mode().IsRegular() {
		err = os.WriteFile(path, content, 0o666)
	} else {
		err = replaceFile(path, content)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write '%s': %w", path, cause.Err)
	}
	return err
}

func replaceFile(path string, content []byte) error {
	folder, _ := filepath.Split(path)
	draft := folder + "." + temporaryName()
	err := os.WriteFile(draft, content, 0o666)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}

// removeRegular spares devices and links.
func removeRegular(path string) {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		_ = os.Remove(path)
	}
}

func withoutSuffix(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
