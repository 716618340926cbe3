package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// standardNote holds the path of gfortran's own modules and include files.
const standardNote = "standard.txt"

// Modules is the cache's folder of the module files and include files that Gangway offers to Fortran.
type Modules string

// Flag puts the folder ahead of gfortran's own, which also has an openacc module.
func (m Modules) Flag() string { return "-fintrinsic-modules-path=" + string(m) }

// StandardFolder gives the folder of gfortran's own modules and include files.
func (m Modules) StandardFolder() (string, error) {
	text, err := os.ReadFile(filepath.Join(string(m), standardNote))
	return strings.TrimSpace(string(text)), err
}

// BuildModules compiles the modules on their first use with this toolchain and default integer. They only
// declare what the runtime defines, so there is no object.
func (c *Compiler) BuildModules(defaultInteger8, promotedInteger bool) (Modules, error) {
	var hostFlags, apiFlags []string
	if defaultInteger8 || promotedInteger {
		hostFlags = []string{"-fdefault-integer-8"}
		apiFlags = []string{"-fdefault-integer-8"}
	}
	if promotedInteger {
		apiFlags = append(apiFlags, "-finteger-4-integer-8")
	}
	const name = "modules"
	key := slices.Concat(c.identity, apiFlags, []string{c.Runtime.Name()})
	path, err := c.cached(name, key, func(entry string) error {
		folder := filepath.Join(entry, name)
		if err := os.CopyFS(folder, os.DirFS(c.Runtime.path("fortran"))); err != nil {
			return err
		}
		compile := c.OwnStep("-w", "-fsyntax-only", "-ffree-line-length-none", "-J", folder)
		compile.folder = folder // gfortran would prefer any module of the same name in the user's
		for source, flags := range map[string][]string{"gangway_host.F90": hostFlags, "openacc.f90": apiFlags} {
			if _, err := compile.With(flags...).With(source).Require("build Gangway's Fortran modules"); err != nil {
				return err
			}
		}
		standard, err := c.OwnStep("-print-file-name=finclude").Require("name the folder of its modules")
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, standardNote), standard, 0o666)
	})
	return Modules(path), err
}
