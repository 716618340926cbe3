package toolchain

import "testing"

func TestStandard(t *testing.T) {
	for version, want := range map[string]int{
		"199409L": 1989, "199901L": 1999, "201112L": 2011, "201710L": 2017, "202000L": 2023, "202311L": 2023,
	} {
		if got := Macros("#define __STDC__ 1\n#define __STDC_VERSION__ " + version + "\n").Standard(); got != want {
			t.Errorf("%s: got %d, want %d", version, got, want)
		}
	}
	if got := Macros("#define __STDC__ 1\n").Standard(); got != 1989 {
		t.Errorf("with no version: got %d", got)
	}
}
