package ptx_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
	"gangway/test/programs"
)

func TestMain(m *testing.M) { harness.Main(m) }

// An nvrtc is probe/cubin.c, which compiles as the runtime does.
type nvrtc struct{ program, setting string }

func newNVRTC(t *testing.T) nvrtc {
	n := nvrtc{filepath.Join(t.TempDir(), "cubin"), harness.NVRTC(t)}
	harness.Run(t, nil, harness.Require(t, "gcc"), "-I../../libgangway/include", "../../libgangway/probe/cubin.c", "-ldl", "-o", n.program)
	return n
}

// compile gives PTX or a cubin, as the suffix says.
func (n nvrtc) compile(t *testing.T, cuda, architecture, suffix string) string {
	t.Helper()
	source := filepath.Join(t.TempDir(), "kernels.cu")
	if err := os.WriteFile(source, []byte(cuda), 0o600); err != nil {
		t.Fatal(err)
	}
	harness.Run(t, []string{n.setting}, n.program, architecture, "fast", source, source+suffix)
	return read(t, source+suffix)
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func translate(t *testing.T, source string, flags ...string) (harness.Output, error) {
	read(t, source) // for Go's test cache
	return harness.Try(t, []string{"GANGWAY_CC=" + harness.Require(t, harness.GPUCompiler)}, harness.Tool(t, "gangway"),
		slices.Concat([]string{"translate", "--emit=cuda", "-w", source}, flags)...)
}

var nothingForCUDA = regexp.MustCompile(`needs no cuda code|has no OpenACC directives`)

// The architecture is the oldest that NVRTC 13 has, so it lacks the most.
func TestEveryProgramCompiles(t *testing.T) {
	n := newNVRTC(t)
	for _, folder := range []string{"../programs/testdata", "../../examples", "../../bench/kernels"} {
		all, err := programs.All(folder)
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range all {
			t.Run(filepath.Base(folder)+"/"+p.Name, func(t *testing.T) {
				t.Parallel()
				flags := p.Flags
				if p.IsFortran() { // each source needs the modules of those before it
					modules, _ := harness.Compile(t, harness.GPUCompilerFor(t, p.Path), slices.Concat(flags, []string{"-fsyntax-only"}, p.Sources)...)
					flags = append([]string{"-I", filepath.Dir(modules)}, flags...)
				}
				for _, source := range p.Sources {
					output, err := translate(t, source, flags...)
					if optional := !p.PassesOn("nvidia") || p.IsFortran() && source != p.Path; optional && nothingForCUDA.MatchString(output.Stderr) {
						continue
					}
					if err != nil {
						t.Fatal(err)
					}
					if cubin := n.compile(t, output.Stdout, "75", ".cubin"); !strings.HasPrefix(cubin, "\x7fELF") {
						t.Errorf("%s: the result is not a cubin", source)
					}
				}
			})
		}
	}
}

const (
	readOnlyLoad = `ld\.global\.nc\.`
	shuffle      = `shfl\.sync\.`
	sharedMemory = `(ld|st)\.(volatile\.)?shared\.`
	localMemory  = `\.local\b`
	// Without its address space, a load costs more and cannot use the read-only cache.
	globalStore = `st\.global\.`
)

func TestInstructions(t *testing.T) {
	n := newNVRTC(t)
	for _, test := range []struct {
		source, flags string
		has, lacks    []string
	}{
		{"testdata/restrict.c", "", []string{readOnlyLoad, globalStore}, []string{localMemory, sharedMemory, `bar\.sync|barrier\.`}},
		{"testdata/restrict.c", "--device=cc35", []string{readOnlyLoad}, nil},
		{"testdata/restrict.c", "--no-ldg", []string{`ld\.global\.`}, []string{readOnlyLoad}},
		{"testdata/restrict.c", "--device=cc30", []string{`ld\.global\.`}, []string{readOnlyLoad}},
		{"testdata/restrict.c", "--device=cc30 --ldg", []string{`ld\.global\.`}, []string{readOnlyLoad}},
		{"testdata/named_arrays.c", "", []string{readOnlyLoad, globalStore}, []string{localMemory}},
		{"testdata/named_arrays.c", "--no-ldg", []string{`ld\.global\.`}, []string{readOnlyLoad}},
		{"testdata/may_be_written.c", "", []string{`ld\.global\.`}, []string{readOnlyLoad, localMemory}},
		{"testdata/two_types.c", "-fno-strict-aliasing", []string{`ld\.global\.u32`}, nil},
		{"testdata/volatile.c", "", []string{`ld\.volatile\.`, `st\.volatile\.`}, nil},
		{"testdata/reduction.c", "", []string{shuffle}, []string{localMemory}},
		{"testdata/row_reduction.c", "", []string{shuffle}, []string{localMemory}},
		{"testdata/gang_private.c", "", []string{sharedMemory}, []string{localMemory}},
		{"testdata/cache.c", "", []string{sharedMemory}, []string{localMemory}},
		{"../../bench/gpu/stream.c", "", []string{readOnlyLoad}, []string{localMemory}},
		{"../../bench/gpu/dot.c", "", []string{readOnlyLoad, shuffle}, []string{localMemory}},
		{"../../bench/gpu/grids.c", "", []string{readOnlyLoad}, []string{localMemory}},
		{"../../bench/gpu/sparse.c", "", []string{readOnlyLoad, shuffle}, []string{localMemory}},
	} {
		t.Run(filepath.Base(test.source)+test.flags, func(t *testing.T) {
			t.Parallel()
			output, err := translate(t, test.source, strings.Fields(test.flags)...)
			if err != nil {
				t.Fatal(err)
			}
			expect(t, n.compile(t, output.Stdout, "80", ".ptx"), test.has, test.lacks)
		})
	}
}

func TestTwinsAreFairRivals(t *testing.T) {
	ptx := newNVRTC(t).compile(t, read(t, "../../bench/gpu/twins.cu"), "80", ".ptx")
	expect(t, ptx, []string{readOnlyLoad, shuffle}, []string{localMemory})
}

func expect(t *testing.T, ptx string, has, lacks []string) {
	t.Helper()
	for _, pattern := range slices.Concat([]string{`\.entry `}, has, lacks) {
		found := regexp.MustCompile(`.*(` + pattern + `).*`).FindString(ptx)
		if unwanted := slices.Contains(lacks, pattern); unwanted && found != "" {
			t.Errorf("the PTX has %q", found)
		} else if !unwanted && found == "" {
			t.Errorf("nothing in the PTX matches %s", pattern)
		}
	}
}
