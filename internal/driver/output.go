package driver

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// outputFor gives the file that the command makes from an input: "-" for standard output, and "" for none.
func (inv *invocation) outputFor(in *input) string {
	switch inv.stage {
	case toProgram:
		return cmp.Or(inv.output, "a.out")
	case toObject:
		return cmp.Or(inv.output, in.stem()+".o")
	case toAssembly:
		return cmp.Or(inv.output, in.stem()+".s")
	case toDiagnostics:
		return ""
	default:
		return cmp.Or(inv.output, "-")
	}
}

// checkOutputs refuses to overwrite an input. The host compiler cannot, as it sees our temporary files.
func (inv *invocation) checkOutputs() error {
	outputs := map[string]bool{inv.dependencies.file: true}
	for _, in := range inv.inputs() {
		unused := inv.stage != toProgram && in.language == objectCode ||
			inv.stage == toAssembly && in.language == otherPreprocessed
		if !unused {
			outputs[inv.outputFor(in)] = true
		}
	}
	for output := range outputs {
		written, err := os.Stat(output)
		if err != nil || !written.Mode().IsRegular() {
			continue
		}
		for _, in := range inv.inputs() {
			if read, err := os.Stat(in.path); err == nil && os.SameFile(read, written) {
				return fmt.Errorf("input file '%s' is the same as the output file", in.path)
			}
		}
	}
	return nil
}

// auxiliaryStem is what cc would call the coverage notes, split debug information and dumps of an
// input, less their suffix.
func (b *build) auxiliaryStem(in *input) string {
	output := b.output
	if output == "-" || output == os.DevNull {
		output = ""
	}
	if b.stage != toProgram {
		return cmp.Or(withoutSuffix(output), in.stem())
	}
	program := cmp.Or(output, "a")
	if !b.toolchain.clang && len(b.inputs()) == 1 && filepath.Base(program) == in.stem() {
		return program
	}
	return program + "-" + in.stem()
}

// draftFor names a temporary output for the user's own code. Both compilers name auxiliary files by
// replacing the output's suffix, so where there are any, the draft lies where they belong.
func (b *build) draftFor(in *input, folder string) string {
	if !b.hasRole(auxiliary) {
		return filepath.Join(folder, "host.o")
	}
	draft := b.auxiliaryStem(in) + "." + temporaryName()
	b.strays = append(b.strays, draft)
	if matches(draft, "-*", "@*") {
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
