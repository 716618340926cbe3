package driver

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"gangway/internal/front/fortran"
	"gangway/internal/translate"
)

func parsed(t *testing.T, line string) *invocation {
	t.Helper()
	inv, err := parse(strings.Fields(line))
	if err != nil {
		t.Fatal(err)
	}
	return inv
}

func TestKindOptions(t *testing.T) {
	for line, want := range map[string]translate.FortranOptions{
		"":                                     {IntegerKind: 4, RealKind: 4, DoubleKind: 8},
		"-fdefault-real-8 -fdefault-integer-8": {IntegerKind: 8, RealKind: 8, DoubleKind: 16},
		"-fdefault-real-10 -fdefault-double-8": {IntegerKind: 4, RealKind: 10, DoubleKind: 8},
		"-freal-8-real-16 -freal-8-real-4":     {IntegerKind: 4, RealKind: 4, DoubleKind: 8, Promoted: map[int]int{8: 4}},
		"-finteger-4-integer-8":                {IntegerKind: 4, RealKind: 4, DoubleKind: 8, PromotedInteger: true},
	} {
		if diff := cmp.Diff(want, parsed(t, line).kindOptions()); diff != "" {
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
		inv := parsed(t, line)
		in := inv.inputs()[0]
		if !in.language.isFortran() || inv.isFixedForm(in) != want.fixed || in.language.needsPreprocessing() != want.preprocessed {
			t.Errorf("%q: got language %d and fixed form %v, want %+v", line, in.language, inv.isFixedForm(in), want)
		}
	}
}

func TestSideFiles(t *testing.T) {
	folder := t.TempDir()
	module, side := filepath.Join(folder, "m.mod"), filepath.Join(folder, "m"+fortran.SideSuffix)
	longAgo, failure := time.Unix(1, 0), errors.New("refused")
	if err := os.WriteFile(module, []byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03"), 0o600); err != nil { // a gzip header
		t.Fatal(err)
	}
	for _, step := range []struct {
		content []byte
		outcome error
		kept    string
		touched bool
	}{
		{[]byte("one"), nil, "one", true},
		{[]byte("one"), nil, "one", false},
		{[]byte("two"), failure, "one", false},
		{nil, nil, "", true},
		{nil, nil, "", false},
	} {
		if err := os.Chtimes(module, longAgo, longAgo); err != nil {
			t.Fatal(err)
		}
		var early []byte
		err := withSideFiles(folder, map[string][]byte{"m": step.content}, func() error {
			early, _ = os.ReadFile(side)
			return step.outcome
		})
		kept, _ := os.ReadFile(side)
		info, statErr := os.Stat(module)
		if statErr != nil {
			t.Fatal(statErr)
		}
		if touched := info.ModTime().After(longAgo); !errors.Is(err, step.outcome) || string(early) != string(step.content) ||
			string(kept) != step.kept || touched != step.touched {
			t.Errorf("%+v: got %v, %q while compiling, %q after, and touched %v", step, err, early, kept, touched)
		}
	}
}
