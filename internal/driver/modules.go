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
	"slices"
	"strings"

	"gangway/internal/front/fortran"
)

const (
	routinesHeader = "gangway_routines.h"
	// standardNote holds the path of gfortran's own modules and include files.
	standardNote = "standard.txt"
)

// ownModules is the cache's folder of the module files and include files that Gangway offers to Fortran.
type ownModules string

// flag puts the folder ahead of gfortran's own, which also has an openacc module.
func (m ownModules) flag() string { return "-fintrinsic-modules-path=" + string(m) }

func (m ownModules) standardFolder() (string, error) {
	text, err := os.ReadFile(filepath.Join(string(m), standardNote))
	return strings.TrimSpace(string(text)), err
}

// buildModules compiles the modules on their first use with this toolchain and default integer. They only
// declare what the runtime defines, so there is no object.
func (b *build) buildModules() (ownModules, error) {
	var hostFlags, apiFlags []string
	kinds := b.kindOptions()
	if kinds.IntegerKind == 8 || kinds.PromotedInteger {
		hostFlags, apiFlags = []string{"-fdefault-integer-8"}, []string{"-fdefault-integer-8"}
	}
	if kinds.PromotedInteger {
		apiFlags = append(apiFlags, "-finteger-4-integer-8")
	}
	const name = "modules"
	key := slices.Concat(b.toolchain.identity, apiFlags, []string{b.runtime.name()})
	path, err := b.cache.file(b.ctx, name, key, func(entry string) error {
		folder := filepath.Join(entry, name)
		if err := os.CopyFS(folder, os.DirFS(b.runtime.path("fortran"))); err != nil {
			return err
		}
		compile := b.ownCompiler("-w", "-fsyntax-only", "-ffree-line-length-none", "-J", folder)
		compile.folder = folder // gfortran would prefer any module of the same name in the user's
		for source, flags := range map[string][]string{"gangway_host.F90": hostFlags, "openacc.f90": apiFlags} {
			if _, err := compile.with(flags...).with(source).require("build Gangway's Fortran modules"); err != nil {
				return err
			}
		}
		standard, err := b.ownCompiler("-print-file-name=finclude").require("name the folder of its modules")
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, standardNote), standard, 0o666)
	})
	return ownModules(path), err
}

// withSideFiles brings the files beside some modules up to date, and then has compile write the modules
// themselves, so that whoever finds a module finds its side file. If that fails the old ones come back, for
// the next try to notice the change too.
func withSideFiles(folder string, files map[string][]byte, compile func() error) (err error) {
	replaced := map[string][]byte{}
	defer func() {
		for stem, old := range replaced {
			if err != nil {
				_ = setSideFile(stem, old)
			}
		}
	}()
	for name, content := range files {
		stem := filepath.Join(folder, name)
		old, _ := os.ReadFile(stem + fortran.SideSuffix)
		if bytes.Equal(old, content) {
			continue
		}
		if err := setSideFile(stem, content); err != nil {
			return err
		}
		replaced[stem] = old
	}
	if err := compile(); err != nil {
		return err
	}
	for name, content := range files {
		for _, suffix := range []string{".mod", ".smod"} {
			if err := stampModule(filepath.Join(folder, name+suffix), content); err != nil && !errors.Is(err, fs.ErrNotExist) {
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

func setSideFile(stem string, content []byte) error {
	if content == nil {
		return os.Remove(stem + fortran.SideSuffix)
	}
	return writeOutput(stem+fortran.SideSuffix, content)
}
