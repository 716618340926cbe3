package random

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gangway/test/harness"
)

var rewrittenCount = flag.Int("rewritten-nests", 4, "how many programs with fused, and with interchanged, loops to run")

// The other tests build for GPUs at -O0, which keeps loops as they are. These optimisations serve every device.
func TestRewrittenNestsAgreeOnEveryDevice(t *testing.T) {
	for name, remark := range map[string]string{"fuse": ": fused with", "interchange": "are interchanged"} {
		t.Run(name, func(t *testing.T) {
			nestsWith(t, remark, *rewrittenCount).eachBatch(t, func(t *testing.T, batch []*Program) {
				want := serialAnswers(t, batch)
				settings := []string{"GANGWAY_CC=" + harness.GPUCompiler}
				executable := inC.mustBuild(t, batch, settings, harness.Tool(t, "gangcc"), "--no-pass=vector")
				inC.compareOnCPUs(t, batch, want, executable)
				inC.compareOnGPUs(t, batch, want, executable)
			})
		})
	}
}

// nestsWith samples only the programs of loop nests on which the compiler makes a remark.
func nestsWith(t *testing.T, remark string, count int) sample {
	const rarest = 200
	var chosen []*Program
	source := filepath.Join(t.TempDir(), "nests.c")
	for seed := *firstSeed; len(chosen) < count; seed++ {
		if seed-*firstSeed > uint64(rarest*count) {
			t.Fatalf("only %d programs get the remark %q", len(chosen), remark)
		}
		p := GenerateNests(seed)
		if err := os.WriteFile(source, []byte(C(p)), 0o600); err != nil {
			t.Fatal(err)
		}
		flags := []string{"translate", "--emit=host", "-Minfo", "-acc=multicore", "--no-pass=vector", source}
		if strings.Contains(harness.Run(t, nil, harness.Tool(t, "gangway"), flags...).Stderr, remark) {
			chosen = append(chosen, p)
		}
	}
	return sample{func(seed uint64) *Program { return chosen[seed-*firstSeed] }, count, gpuBatchSize}
}
