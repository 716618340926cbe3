package random

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gangway/test/harness"
)

var sweepCount = flag.Int("sweeps", 24, "how many programs of nests that hand arrays on to run, in each language")

// sweeps stands for each program by its seed alone.
func sweeps(count int) sample {
	return sample{func(seed uint64) *Program { return &Program{Seed: seed} }, count, 12}
}

func sweepsIn(suffix string, write func(...*Sweeps) string) language {
	return language{suffix, func(batch ...*Program) []string {
		var programs []*Sweeps
		for _, p := range batch {
			programs = append(programs, GenerateSweeps(p.Seed))
		}
		return []string{write(programs...)}
	}}
}

var (
	sweepsInC       = sweepsIn(".c", SweepsInC)
	sweepsInFortran = sweepsIn(".f90", SweepsInFortran)
)

func TestSweepsAgreeWithSerialBuild(t *testing.T) {
	for _, way := range []struct {
		language
		serial, ours string
		flags        []string
	}{
		{sweepsInC, "gcc", "gangcc", nil},
		{sweepsInFortran, "gfortran", "gangfc", []string{"-ffree-line-length-none"}},
	} {
		t.Run(way.ours, func(t *testing.T) {
			sweeps(*sweepCount).eachBatch(t, func(t *testing.T, batch []*Program) {
				want := way.answers(t, batch, way.serial, way.flags...)
				flags := append(append(cpuFlags(), "-acc=multicore"), way.flags...)
				way.compareOnCPUs(t, batch, want, way.mustBuild(t, batch, nil, harness.Tool(t, way.ours), flags...))
			})
		})
	}
}

func TestSweepsOfEveryKindAreCommon(t *testing.T) {
	var batch []*Program
	for seed := range uint64(60) {
		batch = append(batch, &Program{Seed: seed})
	}
	for _, l := range []language{sweepsInC, sweepsInFortran} {
		source := filepath.Join(t.TempDir(), "sweeps"+l.suffix)
		if err := os.WriteFile(source, []byte(l.write(batch...)[0]), 0o600); err != nil {
			t.Fatal(err)
		}
		flags := []string{"translate", "--emit=host", "-Minfo", "-acc=multicore", "--no-pass=vector", source}
		remarks := harness.Run(t, nil, harness.Tool(t, "gangway"), flags...).Stderr
		for _, remark := range []string{
			"fused into one sweep", "follows through the cache", "run as one", "keeps only one element", " elements of '",
			"moved outside the sequential loop", "not fused with",
		} {
			if count := strings.Count(remarks, remark); count < 2 {
				t.Errorf("%s: %q is said %d times", l.suffix, remark, count)
			}
		}
	}
}
