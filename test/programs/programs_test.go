// Package programs_test builds each self-checking C program in testdata with every host compiler, and
// runs it on every device.
//
// A program's first line may ask for more, as in
//
//	// flags: -fopenmp; files: support/other.c; devices: discrete; env: NAME=VALUE; warnings: 2
//
// where "warnings" is the least number that gangcc must print. Without it there must be none.
package programs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// threadings are the ways in which each program runs on each device. Three threads leave a remainder
// in most loops, and a threshold of zero sends even the shortest loops to the threads.
var threadings = map[string][]string{
	"one":   {"ACC_NUM_CORES=1"},
	"three": {"ACC_NUM_CORES=3"},
	"eager": {"ACC_NUM_CORES=3", "GANGWAY_FORK_THRESHOLD=0"},
}

// verdict ends the output of a program that reached the end of main with no failed check.
var verdict = regexp.MustCompile(`(?m)^passed [1-9]\d* checks\n\z`)

type program struct {
	sources, flags, devices, env []string
	warnings                     int
}

func TestPrograms(t *testing.T) {
	sources, err := filepath.Glob("testdata/*.c")
	if err != nil || len(sources) == 0 {
		t.Fatalf("no programs in testdata: %v", err)
	}
	for _, source := range sources {
		t.Run(strings.TrimSuffix(filepath.Base(source), ".c"), func(t *testing.T) {
			t.Parallel()
			harness.EachCompiler(t, readProgram(t, source).test)
		})
	}
}

func (p program) test(t *testing.T, compiler string) {
	flags := []string{"-O2", "-Wall", "-Wextra"}
	if p.warnings == 0 {
		flags = append(flags, "-Werror")
	}
	executable, diagnostics := harness.Compile(t, compiler, slices.Concat(flags, p.flags, p.sources)...)
	if got := strings.Count(diagnostics, "warning:"); got < p.warnings || got > 0 && p.warnings == 0 {
		t.Errorf("got %d warnings, want %d:\n%s", got, p.warnings, diagnostics)
	}
	for _, device := range p.devices {
		for name, threading := range threadings {
			t.Run(device+"/"+name, func(t *testing.T) {
				settings := slices.Concat([]string{"ACC_DEVICE_TYPE=" + device}, threading, p.env)
				if output := harness.Run(t, settings, executable); !verdict.MatchString(output.Stdout) {
					t.Errorf("the program ended without its verdict:\n%s%s", output.Stdout, output.Stderr)
				}
			})
		}
	}
}

func readProgram(t *testing.T, source string) program {
	text, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	p := program{sources: []string{source}, devices: harness.Devices}
	firstLine, _, _ := strings.Cut(string(text), "\n")
	requests, found := strings.CutPrefix(firstLine, "//")
	if !found {
		return p
	}
	for request := range strings.SplitSeq(requests, ";") {
		key, value, _ := strings.Cut(request, ":")
		switch strings.TrimSpace(key) {
		case "flags":
			p.flags = strings.Fields(value)
		case "files":
			for _, file := range strings.Fields(value) {
				p.sources = append(p.sources, filepath.Join(filepath.Dir(source), file))
			}
		case "devices":
			p.devices = strings.Fields(value)
		case "env":
			p.env = strings.Fields(value)
		case "warnings":
			if p.warnings, err = strconv.Atoi(strings.TrimSpace(value)); err != nil {
				t.Fatalf("%s:1: %v", source, err)
			}
		default:
			t.Fatalf("%s:1: unknown request %q", source, request)
		}
	}
	return p
}
