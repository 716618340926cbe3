package cli

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDeviceTable(t *testing.T) {
	types, err := parseDevices("discrete\t16\t\tfirst one\tsecond\npezy\t17\tno driver\n")
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if err := printDevices(&got, types); err != nil {
		t.Fatal(err)
	}
	const want = `TYPE      NUMBER  DEVICES
discrete  16      0: first one
                  1: second
pezy      17      none: no driver
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestDamagedListing(t *testing.T) {
	for _, listing := range []string{"host\t2\n", "host\ttwo\t\n"} {
		if _, err := parseDevices(listing); err == nil {
			t.Errorf("%q was accepted", listing)
		}
	}
}
