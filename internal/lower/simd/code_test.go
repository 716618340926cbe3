package simd_test

import (
	"regexp"
	"strings"
	"testing"

	"gangway/internal/diag"
	"gangway/internal/translate"
)

// A loop that loses an optimisation still gives the right answer, so these tests read the code that is generated.

const (
	parallel = "\n#pragma acc parallel loop\n"
	kernels  = "\n#pragma acc kernels\n"
	inner    = "\n#pragma acc loop\n"
	summing  = "\n#pragma acc loop reduction(+:s)\n"
	overI    = "for (int i = 0; i < n; i++) "
	overJ    = "for (int j = 0; j < n; j++) "
	overK    = "for (int k = 0; k < n; k++) "
)

// fromC gives the CPU's code for a region, in which the arrays may overlap.
func fromC(t *testing.T, region string, options translate.Options) string {
	t.Helper()
	source := "double fmin(double, double);\n" +
		"void f(int n, double alpha, double *a, double *b, double *c, float *x, float *y, int *at) {\n" + region + "\n}"
	options.Standard = 2017
	options.Readable = true
	var log diag.Log
	result := translate.C([]byte(source), options, &log)
	if result == nil {
		t.Fatal(log.Sorted())
	}
	return string(result.CPU)
}

func fromFortran(t *testing.T, region string) string {
	t.Helper()
	source := "subroutine f(n, alpha, a, b, c)\ninteger :: n, i, j, k\n" +
		"real(8) :: alpha, s, a(n, n), b(n, n), c(n, n)\n" + region + "\nend subroutine\n"
	var log diag.Log
	kinds := translate.FortranOptions{IntegerKind: 4, RealKind: 4, DoubleKind: 8}
	result := translate.Fortran("f.f90", []byte(source), kinds, translate.Options{Readable: true}, &log)
	if result == nil {
		t.Fatal(log.Sorted())
	}
	return string(result.CPU)
}

func without(optimisations ...string) translate.Options {
	return translate.Options{Disabled: optimisations}
}

// innermostLoops gives the body of each loop that has no loop in it.
func innermostLoops(code string) (bodies []string) {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		indent, _, isLoop := strings.Cut(strings.Replace(line, "while (", "for (", 1), "for (")
		if !isLoop {
			continue
		}
		body, _, _ := strings.Cut(strings.Join(lines[i+1:], "\n"), "\n"+indent+"}")
		if !strings.Contains(body, "for (") {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// A shape says how many times some patterns match in the body of one innermost loop.
type shape map[string]int

func (s shape) isIn(code string) bool {
	for _, body := range innermostLoops(code) {
		matches := true
		for pattern, count := range s {
			matches = matches && len(regexp.MustCompile(pattern).FindAllString(body, -1)) == count
		}
		if matches {
			return true
		}
	}
	return false
}

const (
	vectorLoad  = `[^\s] \*\(gw_f64x4 \*\)`
	vectorStore = `(?m)^\s*(\*\(gw_f64x4 \*\)|gw_store_if|gw_stream)`
)
