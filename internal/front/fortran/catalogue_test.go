package fortran

import "testing"

// An intrinsic that is lowered but not listed would be taken for an external procedure.
func TestLoweredIntrinsicsAreListed(t *testing.T) {
	fromModules := map[string]bool{
		"acc_on_device": true, "c_sizeof": true, "ieee_is_finite": true, "ieee_is_nan": true,
		"ieee_selected_real_kind": true,
	}
	for name := range intrinsics {
		listed := fromModules[name]
		for _, c := range []catalogue{standardIntrinsics, laterIntrinsics, gnuIntrinsics} {
			listed = listed || c.has(name, true)
		}
		if !listed {
			t.Errorf("no catalogue has %q", name)
		}
	}
}
