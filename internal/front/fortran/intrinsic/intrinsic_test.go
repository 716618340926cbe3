package intrinsic

import (
	"testing"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/modfile"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
)

// An intrinsic that is lowered but not listed would be taken for an external procedure.
func TestLoweredIntrinsicsAreListed(t *testing.T) {
	fromModules := map[string]bool{"acc_on_device": true}
	for _, module := range []string{"iso_c_binding", "ieee_arithmetic"} {
		for name := range modfile.Intrinsic(module).Entities {
			fromModules[name] = true
		}
	}
	source := sema.NewSource(&syntax.File{}, sema.Options{}, &diag.Log{})
	for name := range intrinsics {
		if !fromModules[name] && !source.Procedures.IsIntrinsic(name, nil, true) {
			t.Errorf("no catalogue has %q", name)
		}
	}
}
