package random

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

// The long run, of 5,000 programs on the CPU devices and then 100 on the GPUs, is:
//
//	go test ./test/random -timeout 0 -run ApplicationsAgreeWith -applications 3000 -fortran-applications 2000 \
//		-flags=-march=native
//	go test ./test/random -timeout 0 -run ApplicationsAgreeOn -gpu-applications 50
//
// With -march, kernels are compiled once and not for two processors.
var (
	applicationCount        = flag.Int("applications", 20, "how many applications to run in C")
	fortranApplicationCount = flag.Int("fortran-applications", 12, "how many applications to run in Fortran")
	gpuApplicationCount     = flag.Int("gpu-applications", 2, "how many in each language to run on each GPU")
)

const applicationBatchSize = 50

// A dialectTest has what the tests of applications need to know of a language.
type dialectTest struct {
	name string
	language
	reference    language // for the serial build
	dialect      Dialect
	count        *int
	serial, tool string   // the compilers
	checks       []string // flags with which the serial build stops at undefined behaviour
}

var dialectTests = []dialectTest{
	{
		name: "C", language: language{".c", CApplications}, dialect: ForC, count: applicationCount,
		reference: language{".c", CApplications}, serial: "gcc", tool: "gangcc",
		checks: []string{
			"-ftrivial-auto-var-init=pattern", "-fsanitize=address,undefined",
			"-fno-sanitize-recover=all",
		},
	},
	{
		name: "Fortran", language: language{".f90", FortranApplications}, dialect: ForFortran,
		reference: language{".f90", SerialFortranApplications},
		count:     fortranApplicationCount, serial: "gfortran", tool: "gangfc",
		checks: []string{
			"-std=f2018", "-fcheck=bounds,do,pointer", "-finit-integer=-99999", "-finit-real=nan", "-ftrapv",
		},
	},
}

func (d dialectTest) generate(seed uint64) *Program { return GenerateApplication(seed, d.dialect) }

// eachApplicationBatch gives a test each batch in each language, with its serial answers. count may be nil.
func eachApplicationBatch(t *testing.T, count *int, test func(*testing.T, dialectTest, []*Program, []string)) {
	for _, d := range dialectTests {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			programs := sample{d.generate, *d.count, applicationBatchSize}
			if count != nil {
				programs = sample{d.generate, *count, gpuBatchSize}
			}
			programs.eachBatch(t, func(t *testing.T, batch []*Program) {
				test(t, d, batch, d.reference.answers(t, batch, d.serial, "-O0"))
			})
		})
	}
}

func TestApplicationsAgreeWithSerialBuild(t *testing.T) {
	eachApplicationBatch(t, nil, func(t *testing.T, d dialectTest, batch []*Program, want []string) {
		executable := d.mustBuild(t, batch, nil, harness.Tool(t, d.tool), strings.Fields(*extraFlags)...)
		d.compareOnCPUs(t, batch, want, executable)
	})
}

func TestApplicationsAgreeOnGPUs(t *testing.T) {
	eachApplicationBatch(t, gpuApplicationCount, func(t *testing.T, d dialectTest, batch []*Program, want []string) {
		d.compareOnGPUs(t, batch, want, d.mustBuild(t, batch, nil, harness.Tool(t, d.tool), "-O0"))
	})
}

// TestApplicationsAreValid checks that they have no undefined behaviour, and that each loop that claims to be
// independent gives the same answers when it runs backwards.
func TestApplicationsAreValid(t *testing.T) {
	eachApplicationBatch(t, nil, func(t *testing.T, d dialectTest, batch []*Program, want []string) {
		var reversed []*Program
		for _, p := range batch {
			twin := d.generate(p.Seed)
			for _, region := range twin.Regions {
				for _, s := range region.Body {
					if loop, isLoop := s.(*Loop); isLoop && loop.claimed {
						countDown(loop)
					}
				}
			}
			reversed = append(reversed, twin)
		}
		d.compare(t, batch, want, d.reference.mustBuild(t, reversed, nil, harness.Require(t, d.serial), d.checks...))
	})
}

// countDown reverses a loop that counts from 0 in steps of 1.
func countDown(l *Loop) {
	l.From = plus(l.Limit, -1)
	l.Limit = Constant(0)
	l.Down = true
	l.Inclusive = true
	l.Concurrent = false
}

func TestSeedFixesTheApplication(t *testing.T) {
	for _, d := range dialectTests {
		for seed := range uint64(200) {
			if !slices.Equal(d.write(d.generate(seed)), d.write(d.generate(seed))) {
				t.Fatalf("seed %d gave two programs in %s", seed, d.name)
			}
		}
	}
}
