package doctor

import (
	"fmt"
	"os"
	"strings"

	"gangway/internal/driver"
)

const oldestGCC = 12

type language struct {
	name, variable, sample string
	install                string // what to install for a compiler
}

var (
	c       = language{"C", "GANGWAY_CC", "sample.c", "GCC 12 or later, or Clang (Debian and Fedora: gcc)"}
	fortran = language{"Fortran", "GANGWAY_FC", "sample.f90", "gfortran 12 or later (Debian: gfortran; Fedora: gcc-gfortran)"}
)

// examineLanguage reports whether programs in it build and run.
func (e *examination) examineLanguage(l language) bool {
	subject, cure := l.name+" compiler", fmt.Sprintf("install %s, or name one in %s", l.install, l.variable)
	found, err := driver.ExamineCompiler(e.ctx, l == fortran)
	switch {
	case err != nil && l == fortran && os.Getenv(l.variable) == "":
		e.report(absent, subject, withoutAdvice(err), cure)
	case err != nil:
		e.report(broken, subject, withoutAdvice(err), cure)
	case !found.Clang && found.Major < oldestGCC:
		e.report(broken, subject, describe(found), cure)
	case found.NoLibrary != nil:
		e.report(broken, subject, found.NoLibrary.Error(),
			"install the linker and the C library's headers (Debian: build-essential; Fedora: gcc glibc-devel)")
	default:
		e.report(sound, subject, describe(found), "")
		return e.examineOpenMP(l, found) && e.examineRegion(l.name+" programs", l, "host", "a region ran on host")
	}
	return false
}

func (e *examination) examineOpenMP(l language, found driver.HostCompiler) bool {
	subject, library, cure := "OpenMP for "+l.name, "libgomp", "install the libgomp and omp.h of this GCC, or use one that was built with them"
	if found.Clang {
		library = "libomp"
		cure = fmt.Sprintf("install Clang's OpenMP runtime (Debian: libomp-%d-dev; Fedora: libomp-devel)", found.Major)
	}
	if found.NoOpenMP != nil {
		e.report(broken, subject, found.NoOpenMP.Error(), cure)
		return false
	}
	e.report(sound, subject, "a program links with "+library, "")
	return true
}

func describe(found driver.HostCompiler) string {
	maker := "GCC"
	if found.Clang {
		maker = "Clang"
	}
	return fmt.Sprintf("%s is %s %d", found.Command, maker, found.Major)
}

// withoutAdvice drops the end of the driver's message, which is a shorter cure than ours.
func withoutAdvice(err error) string {
	finding, _, _ := strings.Cut(err.Error(), "; ")
	return finding
}
