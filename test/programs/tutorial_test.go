package programs

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")
	// measured matches what differs from one run or machine to the next: a time, with its share in a table.
	measured = regexp.MustCompile(`[\d.]+ [µm]?s\b(?: +\d+\.\d )?|\d+% of the time`)
)

func steady(line string) string {
	return strings.Join(strings.Fields(measured.ReplaceAllString(line, " TIME ")), " ")
}

// TestTutorial runs the commands of each `console` block, which must print the lines that follow them. A block
// of source names its file, which must hold it.
func TestTutorial(t *testing.T) {
	t.Parallel()
	harness.Require(t, "gcc")
	harness.Require(t, "gfortran")
	folder := t.TempDir()
	text, err := os.ReadFile("../../docs/tutorial.md")
	if err = errors.Join(err, os.CopyFS(folder, os.DirFS("../../examples/tutorial"))); err != nil {
		t.Fatal(err)
	}
	commands := 0
	for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
		if block[1] != "console" {
			source, err := os.ReadFile(filepath.Join(folder, block[2]))
			for part := range strings.SplitSeq(block[3], "...\n") {
				if err != nil || !strings.Contains(string(source), strings.TrimRight(part, " ")) {
					t.Errorf("%s lacks this (%v):\n%s", block[2], err, part)
				}
			}
			continue
		}
		for _, session := range strings.Split("\n"+block[3], "\n$ ")[1:] {
			command, want, _ := strings.Cut(session, "\n")
			runTutorialCommand(t, folder, command, want)
			commands++
		}
	}
	if commands < 10 {
		t.Errorf("found only %d commands", commands)
	}
}

// runTutorialCommand leaves the order of lines open, since a profile's is by time. Only a check that
// reports faults may fail, and it must.
func runTutorialCommand(t *testing.T, folder, command, want string) {
	path := "PATH=" + filepath.Dir(harness.Tool(t, "gangway")) + ":" + os.Getenv("PATH")
	output, err := harness.Try(t, []string{path, "GANGWAY_CC=gcc", "ACC_NUM_CORES=2", "GANGWAY_FORK_THRESHOLD=0", "OMP_WAIT_POLICY=passive"},
		"sh", "-c", `cd "$1" && exec 2>&1 && eval "$2"`, "sh", folder, command)
	if (err != nil) != strings.Contains(want, "the check found") {
		t.Errorf("%s gave %v:\n%s", command, err, output.Stdout)
	}
	var got []string
	for line := range strings.Lines(output.Stdout) {
		if line = steady(line); line != "" {
			got = append(got, line)
		}
	}
	abridged := false
	for line := range strings.Lines(want) {
		line = steady(line)
		if i := slices.Index(got, line); i >= 0 {
			got = slices.Delete(got, i, i+1)
		} else if line == "..." {
			abridged = true
		} else if line != "" {
			t.Errorf("%s did not print\n%s\nin\n%s", command, line, output.Stdout)
		}
	}
	if len(got) > 0 && !abridged {
		t.Errorf("%s also printed\n%s", command, strings.Join(got, "\n"))
	}
}
