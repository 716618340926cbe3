package cpu_test

import (
	"slices"
	"strings"
	"testing"

	"gangway/internal/diag"
	"gangway/internal/translate"
)

func remarks(t *testing.T, region string, disabled ...string) string {
	t.Helper()
	var log diag.Log
	source := "static double half(double x) { if (x < 0) return 0; return x / 2; }\n" +
		"static void twice(double *x) { *x *= 2; }\n" +
		"void f(int n, double *restrict a, double *restrict b, double *restrict c, int *restrict at) {\n" + region + "\n}"
	if translate.C([]byte(source), translate.Options{Standard: 2017, Disabled: disabled}, &log) == nil {
		t.Fatal(log.Sorted())
	}
	var text strings.Builder
	for _, d := range log.Sorted() {
		text.WriteString(d.Message + "\n")
	}
	return text.String()
}

const (
	parallel = "\n#pragma acc parallel loop\n"
	inner    = "\n#pragma acc loop\n"
	overI    = "for (int i = 0; i < n; i++) "
	overJ    = "for (int j = 0; j < n; j++) "
	overK    = "for (int k = 0; k < n; k++) "
)

func TestEachPassLeavesARemarkAndCanBeSwitchedOff(t *testing.T) {
	// A link needs several files, and has its tests in test/link.
	untested := slices.DeleteFunc(translate.OptimisationNames(), func(name string) bool { return name == "link" })
	for _, c := range []struct{ pass, region, remark string }{
		{"inline", parallel + overI + "a[i] = half(b[i]);", "'half' is inlined"},
		{"simplify", parallel + overI + "{ double x = b[i]; twice(&x); a[i] = x; }", "loop 'i': vectors"},
		{"fuse", "#pragma acc kernels\n{" + overI + "a[i] = b[i];" + overI + "c[i] = a[i]; }", "fused with the loop at line"},
		{"sweep", parallel + overI + "a[i] = b[i];" + parallel + overI + "c[i] = a[i + 1];", "fused into one sweep"},
		{"interchange", parallel + overI + inner + overJ + "a[j * n + i] = b[j * n + i];", "to run in the order 'j', 'i'"},
		{"tile", parallel + overI + inner + overJ + "a[i * n + j] = b[j * n + i];", "tiled for the cache"},
		{"tile", "#pragma acc parallel loop tile(8, 8)\n" + overI + overJ + "a[i * n + j] = b[i * n + j];", "not tiled"},
		{"vector", parallel + overI + "if (b[i] > 0) a[i] = b[i];", "loop 'i': vectors of 4 lanes"},
		{"outer", parallel + overI + "for (int k = 1; k < n; k++) a[k * n + i] += a[(k - 1) * n + i];", "in strips"},
		{"outer", parallel + overI + "{ double x = b[i]; " + overK + "x = x * x + c[k]; a[i] = x; }", "around its inner loops"},
		{"jam", parallel + overI + inner + overJ + overK + "a[i * n + j] += b[i * n + k] * c[k * n + j];", "'c[k * n + j]' copied into panels"},
		{"jam", parallel + overI + inner + "for (int j = 0; j <= i; j++) " + overK + "a[i * n + j] += b[i * n + k] * b[j * n + k];", "copied into panels"},
		{"jam", parallel + overI + "{ double s = 0;\n#pragma acc loop reduction(+:s)\n" + overJ + "s += b[i * n + j] * c[j]; a[i] = s; }", "unrolled by 4 and jammed"},
		{"promote", parallel + overI + overK + "a[i] += b[k] / (i + c[k]);", "keeping 'a[i]' in a register"},
		{"widen", parallel + overI + "a[i] = 1 / b[i] + 2 / c[i];", "vectors of 4 lanes (8 with AVX-512)"},
		{"stream", parallel + overI + "a[i] = b[i];", "prefetching and streaming"},
		{"tally", parallel + overI + "{\n#pragma acc atomic\na[at[i]] += 1; }", "gathers its updates of 'a'"},
		{"balance", parallel + overI + "for (int j = 0; j < i; j++) a[i] += b[j];", "uneven"},
		{"crew", "#pragma acc kernels\n{" + overI + "a[i] = b[i];" + overI + "c[i] = a[n - i]; }", "the threads stay together"},
		{"threshold", parallel + overI + "a[i] = 0;", "stays on the calling thread"},
	} {
		untested = slices.DeleteFunc(untested, func(name string) bool { return name == c.pass })
		if got := remarks(t, c.region); !strings.Contains(got, c.remark) {
			t.Errorf("%s: want %q for%s\ngot\n%s", c.pass, c.remark, c.region, got)
		}
		if got := remarks(t, c.region, c.pass); strings.Contains(got, c.remark) {
			t.Errorf("%s is off, but got\n%s", c.pass, got)
		}
	}
	if len(untested) > 0 {
		t.Errorf("no case for %v", untested)
	}
}

func TestRewritesThatWouldBeWrongOrSlowAreNotMade(t *testing.T) {
	for _, c := range []struct{ name, region, remark string }{
		{"interchange with a sequential loop", parallel + overI + "for (int j = 1; j < n; j++) a[j * n + i] = a[(j - 1) * n + i];", "interchanged"},
		{"lanes across lists", parallel + overI + "{ double s = 0; for (int k = at[i]; k < at[i + 1]; k++) s += b[k] * c[at[k]]; a[i] = s; }", "loop 'i': vectors"},
		{"panels of what the nest writes", parallel + overI + inner + overJ + "{ a[i * n + j] = 0; " + overK + "a[i * n + j] += b[k] * a[(n + k) * n + j]; }", "panels"},
	} {
		if got := remarks(t, c.region); strings.Contains(got, c.remark) {
			t.Errorf("%s: got\n%s", c.name, got)
		}
	}
}
