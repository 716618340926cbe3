package translatetest

import (
	"strings"
	"testing"

	"gangway/internal/diag"
	"gangway/internal/translate"
)

// FortranIR is IR for free-form Fortran, and for the CPU alone.
func FortranIR(t *testing.T, source, pass string, disabled ...string) string {
	t.Helper()
	var dump strings.Builder
	options := translate.Options{Disabled: disabled, Trace: translate.Trace{Dumps: []string{pass}, Out: &dump}}
	kinds := translate.FortranOptions{IntegerKind: 4, RealKind: 4, DoubleKind: 8}
	log := &diag.Log{}
	if translate.Fortran("test.f90", []byte(source), kinds, options, log) == nil {
		t.Fatal(log.Sorted())
	}
	return dump.String()
}

// LastBody gives the part of a dump that follows its last heading. Regions come after routines.
func LastBody(dump string) string {
	dump = strings.TrimSpace(dump)
	return dump[strings.LastIndex(dump, "\n\n")+1:] + "\n"
}
