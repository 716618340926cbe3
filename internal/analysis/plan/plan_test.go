package plan_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gangway/internal/diag"
	"gangway/internal/translate"
)

const declarations = `# 1 "test.c"
double fmax(double, double);
static double grid[100][100], line[1000];
static double twice(double x) { return 2 * x; }
static void clear(double *row, int n) { for (int k = 0; k < n; k++) row[k] = 0; }
__attribute__((noinline)) static void maybe(double *x, double *y) { *x = y ? *y : 0; }
struct cell { double x, y; double *restrict p, *restrict q; };
double f(int n, int m, int k, double *a, double *b, double *restrict r, double *restrict s, int *restrict order, struct cell *restrict c) {
double t = 0; int count = 0;
`

// messages translates one region, and gives its diagnostics a line each.
func messages(t testing.TB, directive, code string) string {
	var log diag.Log
	source := declarations + "#pragma acc " + directive + "\n" + strings.ReplaceAll(code, "@", "\n#pragma acc ") + "\nreturn t + count; }\n"
	result := translate.C([]byte(source), translate.Options{Standard: 2017}, &log)
	var text strings.Builder
	for _, d := range log.Sorted() {
		fmt.Fprintf(&text, "%s: %s\n", d.Severity, d.Message)
	}
	if result == nil {
		t.Fatalf("the translation failed:\n%s", text.String())
	}
	return text.String()
}

const (
	overI = "for (int i = 0; i < n; i++) "
	overJ = "for (int j = 0; j < m; j++) "

	parallel    = "loop 'i': gang (across threads)\n"
	vector      = "loop 'i': gang (across threads), vector (SIMD lanes)\n"
	innerVector = "loop 'j': vector (SIMD lanes)\n"
	ifApart     = "loop 'i': gang (across threads), vector (SIMD lanes), if a test at run time shows that the arrays do not overlap\n"
	sequential  = "loop 'i' is sequential: "
)

// In code, @ starts a directive. Each of want must appear, or not appear if it starts with "!".
// Warnings must not, unless one is wanted.
var regions = []struct {
	name, directive, code string
	want                  []string
}{
	{"restrict", "kernels", overI + "r[i] = s[i + 1];", []string{vector, "copyin(s[1:n])", "copy(r[0:n])"}},
	{"plain pointers", "kernels", overI + "a[i] = b[i];", []string{ifApart}},
	{"scalars of kernels", "kernels", overI + "r[i] = k;", []string{"implicit copyin(k), passed by value", "!firstprivate"}},
	{"scalars of parallel", "parallel loop", overI + "r[i] = k;", []string{"implicit firstprivate(k)"}},
	{"recurrence", "kernels", overI + "r[i + 1] = r[i];", []string{sequential + "one iteration writes", "warning: this kernels region runs on one thread"}},
	{"odd and even", "kernels", overI + "r[2 * i] = r[2 * i + 3];", []string{vector}},
	{"narrowed index", "kernels", "for (int i = 0; i < 256; i++) r[(unsigned char)i] = 0;", []string{vector}},
	{"wrapped index", "kernels", "for (int i = 0; i < 257; i++) r[(unsigned char)i] = i;", []string{sequential, "warning: this"}},
	{"halves", "kernels", overI + "r[i] = r[i + n];", []string{vector}},
	{"rows", "kernels", overI + overJ + "r[i * m + j] += 1;", []string{parallel, innerVector}},
	{"unsigned rows", "kernels", "for (unsigned i = 0; i < n; i++) for (unsigned j = 0; j < m; j++) r[i * m + j] += 1;", []string{parallel, innerVector}},
	{"padded rows", "kernels", overI + overJ + "r[i * k + j] += 1;", []string{"loop 'i': gang (across threads), if a test at run time shows that k >= m"}},
	{"row pointer", "kernels", overI + "{ double *row = r + i * m; " + overJ + "row[j] = 0; }", []string{parallel, innerVector}},
	{"wavefront", "kernels", overI + overJ + "grid[i + 1][j] = grid[i][j];", []string{sequential, "loop 'j': gang (across threads), vector"}},
	{"triangle", "kernels", overI + "for (int j = 0; j < i; j++) grid[i][j] = grid[j][i];", []string{parallel, innerVector}},
	{"guarded boundary", "kernels", overI + "if (i != 0) r[i] = r[0];", []string{vector}},
	{"unsigned guard", "kernels", "for (unsigned long i = 0; i < n; i++) if (i > 0) r[i] = r[0];", []string{vector}},
	{"pointer index", "kernels", "for (double *i = r; i < r + n; i++) *i = 0;", []string{vector, "copy(r[0:n])"}},
	{"members", "kernels", overI + "c[i].x = c[i + 1].y;", []string{vector}},
	{"restrict members", "kernels", overI + "c->p[i] = c->q[order[i]];", []string{vector}},
	{"gather", "kernels", overI + "r[i] = s[order[i]];", []string{vector, "implicit present(s)"}},
	{"scatter", "kernels loop", overI + "r[order[i]] = 1;", []string{sequential + "different iterations may write", "warning: this"}},
	{"trusted scatter", "parallel loop", overI + "r[order[i]] = i;", []string{vector}},
	{"pure callee", "kernels", overI + "r[i] = twice(s[i]);", []string{vector}},
	{"callee on a row", "kernels", overI + "clear(grid[i], m);", []string{"loop 'i': gang"}},
	{"switch", "kernels", overI + "switch (order[i]) { case 0: r[i] = 1; break; case 1: { r[i] = 2; } default: r[i]++; }", []string{vector}},
	{"continue", "kernels", overI + "{ if (s[i] < 0) continue; r[i] = s[i]; }", []string{vector}},
	{"break", "kernels", overI + "{ if (s[i] < 0) break; r[i] = 0; }", []string{sequential + "it can be left early", "warning: this"}},
	{"sum", "kernels", overI + "t += 2 * s[i];", []string{vector, "implicit reduction(+:t)"}},
	{"narrow sum", "kernels", "{ short h = 0; " + overI + "h += order[i]; count = h; }", []string{vector, "implicit reduction(+:h)"}},
	{"float sum", "kernels", "{ float h = 0; " + overI + "h += s[i]; t = h; }", []string{vector, "implicit reduction(+:h)"}},
	{"maximum", "kernels", overI + "if (s[i] > t) t = s[i];", []string{vector, "implicit reduction(max:t)"}},
	{"float maximum", "kernels", "{ float h = 0; " + overI + "h = h > s[i] ? h : s[i]; t = h; }", []string{vector, "implicit reduction(max:h)"}},
	{"fmax", "kernels", overI + "t = fmax(t, s[i]);", []string{vector, "implicit reduction(max:t)"}},
	{"running sum", "kernels", overI + "{ t += s[i]; r[i] = t; }", []string{sequential + "'t' carries a value", "warning: this"}},
	{"gangs' own array under collapse", "parallel private(line)",
		"{ @loop gang collapse(2)\n" + overI + overJ + "{ if (k) line[0] = s[j]; r[i * m + j] = line[0]; } }", []string{"collapse(2)"}},
	{"null argument", "kernels", overI + "maybe(&r[i], 0);", []string{"loop 'i': gang"}},
	{"last value", "kernels", overI + "{ t = s[i]; r[i] = t; }", []string{vector, "implicit private(t)"}},
	{"missing clause", "parallel loop", overI + "t += s[i];", []string{vector, "warning: loop 'i' needs the clause 'reduction(+:t)'"}},
	{"false promise", "parallel loop", overI + "a[i + 1] = a[i];", []string{"warning: loop 'i' is marked as parallel but runs sequentially"}},
	{"promise for short loops", "parallel loop", overI + "a[i + 500] = a[i];", []string{"it is too short for its iterations to meet"}},
	{"short outer loop", "kernels", "for (int i = 0; i < 4; i++) " + overJ + "grid[i][j] = 0;", []string{"collapse(2)"}},
	{"device_type", "parallel loop device_type(host) seq", overI + "r[i] = 0;", []string{"on host: loop 'i' is sequential", "on discrete: " + vector}},
	{"one control gang", "parallel num_gangs(4)", "{ @loop gang\n" + overI + "r[i] = 0; @loop gang\n" + overI + "s[i] = r[n - 1 - i]; }", []string{"!every gang"}},
	{
		"gangs that share two loops alike", "parallel num_gangs(4) reduction(+:count)",
		"{ count++; @loop gang\n" + overI + "r[i] = 0; @loop gang\nfor (int i = 0; i <= n - 1; i++) s[i] = r[i]; }",
		[]string{"every gang runs the whole region"},
	},
	{"counted gangs", "parallel num_gangs(4) reduction(+:count)", "count++;", []string{"every gang runs the whole region"}},
	{"gang state", "parallel", "{ int h[4] = {0}; @loop gang\n" + overI + "h[order[i]]++; for (int j = 0; j < 4; j++) { @atomic\nr[j] += h[j]; } }", []string{"each gang keeps its own 'h'"}},
	{"default(none) and break", "serial default(none) copy(line)", "{ @loop seq\nfor (k = 0; k < 9; k++) if (line[k] > 0) break; }", nil},
	{"no directive", "parallel", overI + overJ + "r[i * m + j] = 0;", []string{parallel, innerVector}},
	{"no directive in a time loop", "parallel", "{ @loop seq\nfor (k = 0; k < 9; k++) " + overI + "r[i] += k; }", []string{vector}},
	{"no directive on a sum", "parallel copy(t)", overI + "t += s[i];", []string{vector, "implicit reduction(+:t)"}},
	{"no directive on a recurrence", "parallel", overI + "r[i + 1] = r[i];", []string{sequential + "one iteration writes", "warning: this parallel region runs on one thread"}},
	{"no directive around one", "parallel", overI + "{ @loop\n" + overJ + "r[i * m + j] = 0; }", []string{sequential + "it has no 'loop' directive", "loop 'j': gang"}},
	{"no directive in one gang", "parallel num_gangs(1)", overI + "r[i] = 0;", []string{"!gang (across"}},
	{"no directive in counted gangs", "parallel num_gangs(4) reduction(+:count)", overI + "count++;", []string{"every gang runs the whole region", "!gang (across"}},
	{
		"a reduction that is scratch", "parallel loop gang reduction(+:t)",
		overI + "{ t = 0; @loop vector reduction(+:t)\n" + overJ + "t += s[j]; r[i] = t; }",
		[]string{parallel, innerVector, "warning: each iteration of loop 'i' sets 't' and then uses it"},
	},
	{"many accesses", "kernels", overI + "{" + repeat(500, "r[500 * i + %d] = r[500 * i + %[1]d] + 1;") + "}", []string{vector}},
}

func TestRemarks(t *testing.T) {
	for _, region := range regions {
		t.Run(region.name, func(t *testing.T) {
			got, wanted := messages(t, region.directive, region.code), region.want
			if !slices.ContainsFunc(wanted, func(text string) bool { return strings.HasPrefix(text, "warning") }) {
				wanted = append(slices.Clip(wanted), "!warning")
			}
			for _, want := range wanted {
				if text, absent := strings.CutPrefix(want, "!"); strings.Contains(got, text) == absent {
					t.Errorf("want %q in:\n%s", want, got)
				}
			}
		})
	}
}

func repeat(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

// Each large region is a prefix, a piece repeated many times, and a closing brace.
var largeRegions = []struct {
	name, directive, prefix, piece string
	count                          int
}{
	{"statements", "kernels", overI + "{", "double v%d = s[i] + t; if (v%[1]d > 0) r[i] += v%[1]d;", 2500},
	{"scalars", "kernels", "{", "int v%d; " + overI + "{ v%[1]d = i; count += v%[1]d; }", 2000},
	{"loops", "kernels", "{", overI + "a[i] = b[i + %d];", 2000},
	{"gang arrays", "parallel num_gangs(4)", "{ double h[9]; @atomic\ncount++;", "@loop gang\n" + overI + "{ h[0] = r[i]; r[i] = h[0] + %d; }", 2000},
	{"stencil", "kernels", overI + overJ + "{", "a[i * m + j] += b[i * m + j + %d];", 500},
	{"columns", "parallel loop", overI + "{", "a[i + %d * n] += a[i + (%[1]d + 1) * n];", 250},
}

func BenchmarkLargeRegions(b *testing.B) {
	for _, region := range largeRegions {
		b.Run(region.name, func(b *testing.B) {
			for b.Loop() {
				messages(b, region.directive, region.prefix+repeat(region.count, region.piece)+"}")
			}
		})
	}
}

// Allocations stand in for time, which no test measures.
func TestWorkIsLinear(t *testing.T) {
	for _, region := range largeRegions {
		allocations := func(count int) uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			messages(t, region.directive, region.prefix+repeat(count, region.piece)+"}")
			runtime.ReadMemStats(&after)
			return after.Mallocs - before.Mallocs
		}
		if small, large := allocations(region.count/10), allocations(region.count/10*4); large > 6*small {
			t.Errorf("%s: four times the code takes %d allocations, against %d", region.name, large, small)
		}
	}
}
