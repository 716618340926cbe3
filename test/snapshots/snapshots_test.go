// Package snapshots keeps the generated code of a few small programs, so that every change to it is
// seen and read. `go test ./test/snapshots -update` refreshes them.
package snapshots

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gangway/internal/diag"
	"gangway/internal/translate"
)

var update = flag.Bool("update", false, "rewrite the snapshots")

// unitID is a hash of the source, which would make every line of a diff noise.
var unitID = regexp.MustCompile(`_[0-9a-f]{16}`)

func TestSnapshots(t *testing.T) {
	sources, err := filepath.Glob("testdata/*.c")
	if err != nil || len(sources) == 0 {
		t.Fatalf("no sources in testdata: %v", err)
	}
	for _, source := range sources {
		t.Run(filepath.Base(source), func(t *testing.T) {
			got, path := render(t, source), strings.TrimSuffix(source, ".c")+".txt"
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("the generated code has changed (-want +got):\n%s", diff)
			}
		})
	}
}

// render needs no preprocessor, because the sources have no macros or headers.
func render(t *testing.T, source string) string {
	text, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	var log diag.Log
	result := translate.C(append([]byte("# 1 \""+source+"\"\n"), text...), translate.Options{Standard: 2017, Readable: true}, &log)
	var out bytes.Buffer
	if err := log.Print(&out, diag.Show{Warnings: true, Remarks: true}); err != nil || result == nil {
		t.Fatalf("no translation: %v\n%s", err, &out)
	}
	return unitID.ReplaceAllString(out.String()+"\n==== host\n"+string(result.Host)+"\n==== cpu\n"+string(result.CPU), "_ID")
}
