package driver

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// standardNote holds the path of gfortran's own modules and include files.
const standardNote = "standard.txt"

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
