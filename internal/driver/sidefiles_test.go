package driver

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gangway/internal/front/fortran/sidefile"
)

func TestSideFiles(t *testing.T) {
	folder := t.TempDir()
	module, side := filepath.Join(folder, "m.mod"), filepath.Join(folder, "m"+sidefile.Suffix)
	longAgo, failure := time.Unix(1, 0), errors.New("refused")
	// a gzip header
	if err := os.WriteFile(module, []byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03"), 0o600); err != nil {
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
		if touched := info.ModTime().After(longAgo); !errors.Is(err, step.outcome) ||
			string(early) != string(step.content) ||
			string(kept) != step.kept || touched != step.touched {
			t.Errorf("%+v: got %v, %q while compiling, %q after, and touched %v", step, err, early, kept, touched)
		}
	}
}
