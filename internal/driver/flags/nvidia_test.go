package flags

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"gangway/test/harness"
)

func TestNvidiaFlags(t *testing.T) {
	for _, test := range []struct{ line, all, c string }{
		{"-fast -Mnofma -Kpic", "-O3 -ffp-contract=off -fPIC", ""},
		{"-tp skylake-64 -tp=zen2", "-march=znver2", ""},
		{"-tp=znver2 -pc 64 -Minform,warn -alias=ansi", "-march=znver2", ""},
		{"-g -Minfo a.f90 -fno-cray-pointer", "-g -fno-cray-pointer -fallow-argument-mismatch -fallow-invalid-boz -fdec-format-defaults",
			"-g -fno-cray-pointer"},
		{"-g -fopenacc a.f90", "-g", ""},
		{"-tp haswell -tp px", "", ""},
		{"-tp=haswell,zen", "", ""},
		{"-march=znver1 -tp host", "-march=znver1", ""},
		{"-module a,b -Ja,b", "-J a,b -J a,b", "-J a,b"},
		{"-g -i8 -C", "-g -fdefault-integer-8 -fcheck=bounds", "-g"},
		{"-E -C", "-C", ""},
		{"-Ktrap=inv,unf", "-ftrapping-math -ffpe-trap=invalid,underflow", "-ftrapping-math"},
		{"-I -fast -Xlinker -module", "-I -fast -Xlinker -module", ""},
	} {
		command := mustParse(t, test.line)
		if test.c == "" {
			test.c = test.all
		}
		all := strings.Join(command.Flags(0), " ")
		c := strings.Join(command.Flags(FortranOnly), " ")
		if all != test.all || c != test.c {
			t.Errorf("%s: got %q, and %q for C", test.line, all, c)
		}
	}
}

func TestNoSwitchHidesAnother(t *testing.T) {
	for i, s := range nvidiaSwitches {
		for pattern := range strings.FieldsSeq(s.patterns) {
			for _, earlier := range nvidiaSwitches[:i] {
				if matches(strings.TrimSuffix(pattern, "*"), strings.Fields(earlier.patterns)...) {
					t.Errorf("%s is taken by %s", pattern, earlier.patterns)
				}
			}
		}
	}
}

func TestHostCompilersKnowEveryTranslation(t *testing.T) {
	var c, fortran []string
	for _, s := range nvidiaSwitches {
		c = append(c, mustParse(t, s.all).Flags(0)...)
		fortran = append(fortran, strings.Fields(s.fortran)...)
	}
	accepts := func(t *testing.T, compiler, language string, flags ...string) {
		command := exec.CommandContext(t.Context(), compiler, append(flags, "-fsyntax-only", "-x", language, "-")...)
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("%v: %v\n%s", flags, err, output)
		}
	}
	accepts(t, harness.Require(t, "gfortran"), "f95", fortran...)
	harness.EachCompiler(t, func(t *testing.T, compiler string) {
		accepts(t, compiler, "c", c...)
		for _, option := range processors {
			if forArm := matches(option, "-mcpu=*", "-march=arm*"); option != "" &&
				forArm == (runtime.GOARCH == "arm64") {
				accepts(t, compiler, "c", option)
			}
		}
	})
}
