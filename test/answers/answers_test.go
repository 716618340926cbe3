// Package answers runs small programs that each guard against one kind of wrong answer: two names for one
// storage, a value read too early, data that is not where it seems. A program exits 0 when it is right, and its
// first line may make the requests that package programs describes.
package answers

import (
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
	"gangway/test/programs"
)

func TestMain(m *testing.M) { harness.Main(m) }

func TestAnswers(t *testing.T) {
	all, err := programs.All("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range all {
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			executable := p.Build(t, harness.GPUCompilerFor(t, p.Path))
			for _, device := range []string{"host", "discrete", "opencl", "nvidia"} {
				if p.RunsOn(device) {
					t.Run(device, func(t *testing.T) { run(t, p, executable, device) })
				}
			}
		})
	}
}

func run(t *testing.T, p programs.Program, executable, device string) {
	argumentLists := [][]string{nil}
	for _, argument := range p.Arguments {
		argumentLists = append(argumentLists, []string{argument})
	}
	for _, way := range harness.Ways(t, device) {
		for _, arguments := range argumentLists {
			t.Log(way.Name, arguments)
			output, err := harness.Try(t, slices.Concat(way.Settings, p.Env), executable, arguments...)
			p.CheckEnding(t, device, output, err)
		}
	}
}

// The answers alone would be right if no chain ever ran.
func TestChainsRunAsOneAndApart(t *testing.T) {
	all, err := programs.All("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range all {
		if !strings.HasPrefix(p.Name, "chain_guesses") {
			continue
		}
		executable := p.Build(t, harness.GPUCompilerFor(t, p.Path))
		trace := harness.Run(t, []string{"ACC_DEVICE_TYPE=host", "ACC_NUM_CORES=2", "GANGWAY_TRACE=1"}, executable).Stderr
		for _, want := range []string{" as one\n", " apart\n"} {
			if !strings.Contains(trace, want) {
				t.Errorf("%s: no regions ran%s%s", p.Name, want, trace)
			}
		}
	}
}
