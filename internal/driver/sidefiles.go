package driver

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"

	"gangway/internal/front/fortran/sidefile"
)

var moduleSuffixes = []string{".mod", ".smod"}

// A sideChange is a side file that has been replaced, with what it takes to undo that.
type sideChange struct {
	stem    string
	old     []byte
	modules map[string]fs.FileInfo // by path; nil for one that did not exist
}

// withSideFiles brings the files beside some modules up to date, and then has compile write the modules
// themselves, so that whoever finds a module finds its side file. If that fails the old ones come back, for
// the next try to notice the change too.
func withSideFiles(folder string, files map[string][]byte, compile func() error) (err error) {
	var changes []sideChange
	defer func() {
		if err == nil {
			return
		}
		for _, change := range changes {
			change.undo()
		}
		for name := range files {
			for _, suffix := range moduleSuffixes {
				_ = os.Remove(filepath.Join(folder, name+suffix+"0")) // gfortran's draft, which a full disk leaves
			}
		}
	}()
	for name, content := range files {
		change := sideChange{stem: filepath.Join(folder, name), modules: map[string]fs.FileInfo{}}
		change.old, _ = os.ReadFile(change.stem + sidefile.Suffix)
		if bytes.Equal(change.old, content) {
			continue
		}
		for _, suffix := range moduleSuffixes {
			change.modules[change.stem+suffix], _ = os.Stat(change.stem + suffix)
		}
		if err := setSideFile(change.stem, content); err != nil {
			return err
		}
		changes = append(changes, change)
	}
	if err := compile(); err != nil {
		return err
	}
	for name, content := range files {
		for _, suffix := range moduleSuffixes {
			err := stampModule(filepath.Join(folder, name+suffix), content)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("cannot mark a module as changed: %w", err)
			}
		}
	}
	return nil
}

// stampModule makes a module file change with its side file, so that its users are built again: make looks at
// its time, and CMake at its bytes. The stamp is the time in its gzip header, which gfortran sets to 0 and never reads.
func stampModule(path string, side []byte) error {
	const start, end = 4, 8
	module, err := os.ReadFile(path)
	stamp := binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(side))
	if err != nil || len(module) < end || bytes.Equal(module[start:end], stamp) {
		return err
	}
	copy(module[start:end], stamp)
	return writeOutput(path, module)
}

// undo also removes a module that was written meanwhile, which the old side file does not describe.
func (c sideChange) undo() {
	for path, before := range c.modules {
		if now, err := os.Stat(path); err == nil && !os.SameFile(before, now) {
			_ = os.Remove(path)
		}
	}
	_ = setSideFile(c.stem, c.old)
}

func setSideFile(stem string, content []byte) error {
	if content == nil {
		return os.Remove(stem + sidefile.Suffix)
	}
	return writeOutput(stem+sidefile.Suffix, content)
}
