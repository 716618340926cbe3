package release

import (
	"strings"
	"testing"

	"gangway/internal/emit/prelude"
)

const smallLoop = `void twice(int n, float _Complex *z, float *restrict a) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        a[i] *= FACTOR;
}
`

// preludeSample is a line of the prelude that every platform shares, and complexSample one of the complex prelude.
const (
	preludeSample = "#define gw_table("
	complexSample = "#define GW_COMPLEX("
)

func TestObjectsLeaveThePreludesToTheRuntime(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	gangcc := s.tool("gangcc")
	s.write("twice.c", smallLoop)
	s.write("main.c", "int main(void) { return 0; }\n")
	s.expect(0, "", gangcc, "-O2", "-c", "-DFACTOR=2", "twice.c", "-o", "real.o")
	s.expect(0, "", gangcc, "-O2", "-c", "-DFACTOR=__real__(z[i] * z[i])", "-Dtwice=squared",
		"twice.c", "-o", "complex.o")
	const most = 16 << 10
	if size := len(s.read(s.path("real.o"))); size > most {
		t.Errorf("the object of a small loop has %d bytes, and should have at most %d", size, most)
	}
	s.expect(0, "", gangcc, "main.c", "real.o", "complex.o")
	for _, c := range []struct {
		file, text string
		want       int
	}{
		{"complex.o", preludeSample, 0},
		{"complex.o", complexSample, 0},
		{"a.out", preludeSample, 3}, // one for each platform
		{"a.out", complexSample, 1},
	} {
		if got := strings.Count(s.read(s.path(c.file)), c.text); got != c.want {
			t.Errorf("%s has %q %d times, and should have it %d times", c.file, c.text, got, c.want)
		}
	}
}

func TestObjectsForAnotherPreludeMustBeRebuilt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	gangcc := s.tool("gangcc")
	s.write("twice.c", smallLoop+"int main(void) { return 0; }\n")
	s.expect(0, "", gangcc, "-S", "-DFACTOR=2", "twice.c")
	s.write("other.s", strings.ReplaceAll(s.read(s.path("twice.s")), prelude.CUDA.Symbol(), "__gangway_prelude_cuda_0"))
	s.expect(1, anything+`gangcc: error: an object or library needs '__gangway_prelude_cuda_0', .* rebuild it\n`,
		gangcc, "other.s")
}
