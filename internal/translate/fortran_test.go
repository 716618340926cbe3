package translate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/sidefile"
	"gangway/internal/translate"
)

// Users keep side files, so the first version's text must stay readable.
func TestSideFiles(t *testing.T) {
	const first = `{"version": 1, "routines": {"__m_MOD_s": {"levels": {"0": 1}}}, "declared": {"m g": true}}`
	for side, want := range map[string]string{
		first:                           `"__m_MOD_s"`,
		`{"version": 2, "routines": 7}`: "from a newer Gangway; compile the module 'm' again",
		first[:len(first)/2]:            "is damaged; compile the module 'm' again",
		"":                              "is damaged",
		"{}":                            "is damaged",
	} {
		folder := t.TempDir()
		for name, text := range map[string]string{"m.mod": "", "m" + sidefile.Suffix: side} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		var log diag.Log
		var got string
		if result := translate.Fortran("user.f90", []byte("module user\nuse m\nend\n"), fortranOptions(folder),
			translate.Options{}, &log); result != nil {
			got = string(result.SideFiles["user"]) // which hands on what it knows
		} else {
			got = log.Sorted()[0].Message
		}
		if !strings.Contains(got, want) {
			t.Errorf("the side file %q gave %q, without %q", side, got, want)
		}
	}
}
