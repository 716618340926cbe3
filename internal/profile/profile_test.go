package profile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Programs keep writing the version that they were linked with, so this text must stay readable.
const firstVersion = `gangway-profile 1
process 42 -1 1700000000000000000 "solver"
tally 1 0 10 "parallel" "" "" "caf\xe9.c" "step" "nvidia 0"
tally 2 1 0 "launch" "step_1" "" "" "" "nvidia 0"
tally 3 1 0 "upload" "s[k].u[0:n]" "clause" "" "" "nvidia 0"
tally 4 0 20 "update" "" "" "caf\xe9.c" "main" "nvidia 0"
tally 5 4 0 "download" "v[0:n]" "update" "" "" "nvidia 0"
add 1 4 0 0 200000000 200000000 0 0 0 0 0 0
add 2 8 0 0 0 0 0 16 8 1 32 8
add 3 4 3 4000000 100000000 0 0 0 0 0 0 0
time 300000000 0
add 1 6 0 0 300000000 300000000 0 0 0 0 0 0
add 2 12 0 0 0 0 0 16 8 1 32 8
add 3 6 6 6000000 150000000 0 0 0 0 0 0 0
add 4 10 0 0 400000000 1000000 0 0 0 0 0 0
add 5 10 9 999600 400000000 0 0 0 0 0 0 0
span 5 1 2 1000 2000 99960
time 1000000000 1
add 1 half a li`

const firstReport = `
Profile of solver: 1.00 s on nvidia 0

    TIME     %  CALLS  COPYING  TO DEVICE  TO HOST                          LAUNCH  DIRECTIVE
  500 ms  50.0     10   250 ms    10.0 MB           16x8 blocks of 32x8, 2 kernels  café.c:10 parallel in step
  400 ms  40.0     10   400 ms             1.00 MB                                  café.c:20 update in main
  499 ms  49.9                                                                      host code outside directives

café.c:10: 's[k].u' was copied 10 times: 10.0 MB in all, 25% of the time.
  Put a data region around the loop that repeats this, in 'step' or a caller:
      #pragma acc data copyin(s[k].u[0:n])
  Host code inside it that uses the data then needs an 'update'.

café.c:20: 'v' was copied 10 times: 1.00 MB in all, 40% of the time.
  Update only the part that the other side reads, and only when it reads it.
`

func readText(t *testing.T, text string) ([]*Process, error) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "record"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(folder)
}

func TestFirstVersion(t *testing.T) {
	processes, err := readText(t, firstVersion)
	if err != nil {
		t.Fatal(err)
	}
	var report strings.Builder
	if err := Report(&report, processes, false); err != nil || report.String() != firstReport {
		t.Errorf("got %v\n%s\nwant\n%s", err, &report, firstReport)
	}
}

func TestRecordsThatCannotBeRead(t *testing.T) {
	for _, c := range []struct{ right, wrong, complaint string }{
		{"profile 1", "profile 2", "version 2"},
		{"gangway-profile", "something else", "line 1"},
		{"tally 2 1", "tally 2 2", "line 4"},
		{"add 1 4", "add 9 4", "line 8"},
		{"add 1 4 0", "add 1 4", "line 8"},
		{"time 3", "tick 3", "line 11"},
	} {
		if _, err := readText(t, strings.Replace(firstVersion, c.right, c.wrong, 1)); err == nil || !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%q gave %v, without %q", c.wrong, err, c.complaint)
		}
	}
}
