package random

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

// Long runs are:
//
//	go test ./test/random -run Serial/gcc -programs 2000
//	go test ./test/random -run GPUs -gpu-programs 400 -timeout 0
//	go test ./test/random -run Fortran -fortran-programs 1000 -timeout 0
//	go test ./test/random -run NestsAgree -host-only -flags=-march=native -nests 1000 -fortran-nests 500 -timeout 0
//	go test ./test/random -run SweepsAgree -host-only -sweeps 1000 -timeout 0
var (
	programCount     = flag.Int("programs", 80, "how many random programs to run")
	gpuCount         = flag.Int("gpu-programs", 12, "how many random programs to run on each GPU device")
	fortranCount     = flag.Int("fortran-programs", 20, "how many random programs to run as Fortran")
	nestCount        = flag.Int("nests", 20, "how many programs of loop nests to run")
	fortranNestCount = flag.Int("fortran-nests", 8, "how many programs of loop nests to run as Fortran")
	widthCount       = flag.Int("width-nests", 12, "how many programs of loop nests to run with each other width of vectors")
	hostOnly         = flag.Bool("host-only", false, "for speed, leave out discrete and -O2, and build nests with one compiler")
	extraFlags       = flag.String("flags", "", "more flags for gangcc and gangfc on the CPU devices")
	firstSeed        = flag.Uint64("seed", 1, "the seed of the first program; the others follow it")
)

// The programs of a batch share an executable, and so the cost of starting the compilers.
const (
	cpuBatchSize = 40
	gpuBatchSize = 6
)

func TestMain(m *testing.M) { harness.Main(m) }

// A sample is a number of programs from one generator.
type sample struct {
	generate         func(seed uint64) *Program
	count, batchSize int
}

// eachBatch runs a parallel subtest for each batch.
func (s sample) eachBatch(t *testing.T, test func(t *testing.T, batch []*Program)) {
	if s.count < 1 {
		t.Fatal("the number of programs must be at least 1")
	}
	for start := 0; start < s.count; start += s.batchSize {
		t.Run(fmt.Sprint(*firstSeed+uint64(start)), func(t *testing.T) {
			t.Parallel()
			var batch []*Program
			for at := start; at < min(start+s.batchSize, s.count); at++ {
				batch = append(batch, s.generate(*firstSeed+uint64(at)))
			}
			test(t, batch)
		})
	}
}

// A language is a way to write programs, as files of which the last has the main program.
type language struct {
	suffix string
	write  func(...*Program) []string
}

var inC = language{".c", func(programs ...*Program) []string { return []string{C(programs...)} }}

// build compiles a batch with a command, one file at a time, and returns the executable.
func (l language) build(t *testing.T, batch []*Program, settings []string, compiler string, flags ...string) (string, error) {
	executable := filepath.Join(t.TempDir(), "batch")
	if l.suffix != inC.suffix {
		flags = append([]string{"-J", filepath.Dir(executable)}, flags...)
	}
	files := l.write(batch...)
	var objects []string
	for at, text := range files {
		stem := fmt.Sprint(executable, at)
		if err := os.WriteFile(stem+l.suffix, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		output := []string{"-c", "-o", stem + ".o"}
		if at == len(files)-1 {
			output = slices.Concat(objects, []string{"-o", executable, "-lm"})
		}
		_, err := harness.Try(t, settings, compiler, slices.Concat(flags, []string{stem + l.suffix}, output)...)
		if err != nil {
			return "", err
		}
		objects = append(objects, stem+".o")
	}
	return executable, nil
}

// mustBuild is build, but a failure shows one program that causes it.
func (l language) mustBuild(t *testing.T, batch []*Program, settings []string, compiler string, flags ...string) string {
	executable, err := l.build(t, batch, settings, compiler, flags...)
	if err == nil {
		return executable
	}
	if len(batch) == 1 {
		l.blame(t, batch[0], err.Error())
	}
	for half := range slices.Chunk(batch, (len(batch)+1)/2) {
		l.mustBuild(t, half, settings, compiler, flags...)
	}
	t.Fatalf("the programs compile apart, but not together: %v", err)
	return ""
}

func (l language) blame(t *testing.T, p *Program, problem string) {
	t.Helper()
	const counts = "-programs 1 -gpu-programs 1 -fortran-programs 1 -nests 1 -fortran-nests 1 " +
		"-applications 1 -fortran-applications 1 -gpu-applications 1 -rewritten-nests 1 -sweeps 1 -width-nests 1"
	t.Fatalf("repeat with -seed %d %s\n%s\n%s", p.Seed, counts, problem, strings.Join(l.write(p), "\n(the next file)\n"))
}

// serialAnswers returns each program's line when its directives are ignored.
func serialAnswers(t *testing.T, batch []*Program) []string {
	return inC.answers(t, batch, "gcc", "-O0")
}

// answers returns each program's line under a compiler that ignores its directives.
func (l language) answers(t *testing.T, batch []*Program, compiler string, flags ...string) []string {
	executable := l.mustBuild(t, batch, nil, harness.Require(t, compiler), flags...)
	lines := slices.Collect(strings.Lines(harness.Run(t, nil, executable).Stdout))
	if len(lines) != len(batch) {
		t.Fatalf("%d programs printed %d lines", len(batch), len(lines))
	}
	return lines
}

// compare runs a batch, and blames the first program whose line is wrong or missing.
func (l language) compare(t *testing.T, batch []*Program, want []string, executable string, settings ...string) {
	t.Helper()
	output, err := harness.Try(t, settings, executable)
	got := append(slices.Collect(strings.Lines(output.Stdout)), "nothing\n")
	for at, p := range batch {
		if got[at] != want[at] {
			l.blame(t, p, fmt.Sprintf("with %v\n got %s\nwant %s\nexit: %v",
				settings, strings.TrimSpace(got[at]), strings.TrimSpace(want[at]), err))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (l language) compareOnCPUs(t *testing.T, batch []*Program, want []string, executable string) {
	t.Helper()
	devices := harness.Devices
	if *hostOnly {
		devices = []string{"host"}
	}
	for _, device := range devices {
		// More threads than cores finish out of order, which shows a dependence even in a loop too short
		// for its parts to overlap in time.
		for _, way := range []struct{ threads, vectorBits string }{{"1", "512"}, {"2", "256"}, {"7", "512"}} {
			l.compare(t, batch, want, executable, "ACC_DEVICE_TYPE="+device, "ACC_NUM_CORES="+way.threads,
				"GANGWAY_VECTOR_BITS="+way.vectorBits, "GANGWAY_FORK_THRESHOLD=0")
		}
	}
}

func (l language) compareOnGPUs(t *testing.T, batch []*Program, want []string, executable string) {
	for _, device := range harness.GPUs {
		t.Run(device, func(t *testing.T) {
			for _, way := range harness.Ways(t, device) {
				l.compare(t, batch, want, executable, way.Settings...)
			}
		})
	}
}

func TestProgramsAgreeWithSerialBuild(t *testing.T) {
	harness.EachCompiler(t, func(t *testing.T, compiler string) {
		sample{Generate, *programCount, cpuBatchSize}.expectAgreement(t, compiler)
	})
}

func (s sample) expectAgreement(t *testing.T, compiler string) {
	s.eachBatch(t, func(t *testing.T, batch []*Program) {
		want := serialAnswers(t, batch)
		executable := inC.mustBuild(t, batch, []string{"GANGWAY_CC=" + compiler}, harness.Tool(t, "gangcc"), cpuFlags()...)
		inC.compareOnCPUs(t, batch, want, executable)
	})
}

// cpuFlags leaves -O2 out for speed: the kernels are optimised without it.
func cpuFlags() []string {
	if *hostOnly {
		return strings.Fields(*extraFlags)
	}
	return strings.Fields("-O2 " + *extraFlags)
}

func TestProgramsAgreeOnGPUs(t *testing.T) {
	sample{Generate, *gpuCount, gpuBatchSize}.eachBatch(t, func(t *testing.T, batch []*Program) {
		want := serialAnswers(t, batch)
		executable := inC.mustBuild(t, batch, []string{"GANGWAY_CC=" + harness.GPUCompiler}, harness.Tool(t, "gangcc"), "-O0")
		inC.compareOnGPUs(t, batch, want, executable)
	})
}
