package flags

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"gangway/internal/translate"
)

func TestKindOptions(t *testing.T) {
	for line, want := range map[string]translate.FortranOptions{
		"":                                     {IntegerKind: 4, RealKind: 4, DoubleKind: 8},
		"-fdefault-real-8 -fdefault-integer-8": {IntegerKind: 8, RealKind: 8, DoubleKind: 16},
		"-fdefault-real-10 -fdefault-double-8": {IntegerKind: 4, RealKind: 10, DoubleKind: 8},
		"-freal-8-real-16 -freal-8-real-4": {IntegerKind: 4, RealKind: 4, DoubleKind: 8,
			Promoted: map[int]int{8: 4}},
		"-finteger-4-integer-8": {IntegerKind: 4, RealKind: 4, DoubleKind: 8, PromotedInteger: true},
	} {
		if diff := cmp.Diff(want, mustParse(t, line).KindOptions()); diff != "" {
			t.Errorf("%q (-want +got):\n%s", line, diff)
		}
	}
}

func TestSourceForm(t *testing.T) {
	for line, want := range map[string]struct{ fixed, preprocessed bool }{
		"a.f90":                       {false, false},
		"a.FOR":                       {true, true},
		"a.fpp -nocpp":                {true, false},
		"-cpp a.f -ffree-form":        {false, true},
		"-ffixed-form a.F08":          {true, true},
		"-x f77-cpp-input a.txt":      {true, true},
		"-J mods -x f95 a.F90 -Iincs": {false, false},
	} {
		c := mustParse(t, line)
		in := c.Inputs()[0]
		if !in.Language.IsFortran() || c.IsFixedForm(in) != want.fixed ||
			in.Language.NeedsPreprocessing() != want.preprocessed {
			t.Errorf("%q: got language %d and fixed form %v, want %+v", line, in.Language, c.IsFixedForm(in), want)
		}
	}
}
