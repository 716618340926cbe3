package inline_test

import (
	"fmt"
	"strings"
	"testing"

	"gangway/internal/translate/translatetest"
)

const (
	parallel = "\n#pragma acc parallel loop\n"
	gangs    = "\n#pragma acc parallel loop gang\n"
	kernels  = "\n#pragma acc kernels\n"
	overI    = "for (int i = 0; i < n; i++) "
	overK    = "for (int k = 0; k < n; k++) "

	half      = "static double half(double x) { if (x < 0) return 0; return x / 2; }\n"
	fillGangs = "\n#pragma acc routine gang\nstatic void fill(double *x, int n) {\n#pragma acc loop gang\n" +
		overK + "x[k] = k; }\n"
	addRow = "static void add(double *restrict x, double *restrict y, int n) {" + overK + "x[k] += y[k]; }\n"
)

// region gives the planned code of a region that calls some routines.
func region(t *testing.T, routines, code string, disabled ...string) string {
	t.Helper()
	return translatetest.LastBody(translatetest.IR(t, routines+translatetest.InFunction(code), "plan", disabled...))
}

func TestTheBodyTakesThePlaceOfTheCall(t *testing.T) {
	const code = parallel + overI + "a[i] = half(b[i]);"
	inlined := region(t, half, code)
	translatetest.Match(t, inlined, `(?s)x = b\[i\].*t = 0\.0\s*goto returned.*t = x / 2\.0\s*returned:\s*a\[i\] = t`)
	translatetest.NoMatch(t, inlined, `half`)
	translatetest.Match(t, region(t, half, code, "inline"), `half\(b\[i\]\)`)
}

func TestEveryDeviceGetsTheInlinedCode(t *testing.T) {
	source := half + translatetest.InFunction(parallel+overI+"a[i] = half(b[i]);")
	for _, pass := range []string{"gpu", "vector"} {
		translatetest.NoMatch(t, translatetest.IR(t, source, pass), `half`)
		translatetest.Match(t, translatetest.IR(t, source, pass, "inline"), `half`)
	}
	translatetest.Match(t, translatetest.IR(t, source, "vector"), `f64x4`)
}

func TestKernelsSeesTheSubscriptsOfARoutine(t *testing.T) {
	const routine = "static void put(double *x, int i) { x[i] = i; }\n"
	const code = kernels + overI + "put(a, i);"
	translatetest.Match(t, region(t, routine, code), `plan: independent, spread`)
	translatetest.NoMatch(t, region(t, routine, code, "inline"), `spread`)
}

// Neither loop needs a test that p and q are apart, but the promise must not reach the loop around the call.
func TestRestrictHoldsWithinOneCall(t *testing.T) {
	code := region(t, addRow, parallel+overI+"add(p + i * m, q + i * m, m);")
	translatetest.Match(t, code, `k \+= 1  // plan: independent, lanes\n`)
	code = region(t, addRow, kernels+overI+"add(p + (i + 1) * 8, p + i * 8, 8);")
	translatetest.Match(t, code, `k \+= 1  // plan: independent, lanes\n`)
	translatetest.NoMatch(t, code, `spread`)
}

// No subscript bounds what these routines touch, so only the rules on rows and sections keep the loop parallel.
func TestAnArgumentStillKeepsIterationsApart(t *testing.T) {
	const scatter = "static void scatter(double *x, int *at, int n) {" + overK + "x[at[k]] += 1; }\n"
	code := region(t, scatter, "double rows[100][100];"+kernels+overI+"scatter(rows[i], at, m);")
	translatetest.Match(t, code, `(?s)i \+= 1  // plan: independent, spread.*x\[at\[k\]\] = `)

	const fortran = `subroutine caller(a, at, n, m)
  integer :: n, m, at(n), j
  real :: a(n, 2, m)
  !$acc kernels
  do j = 1, m
    call scatter(a(:, :, j), n)
  end do
  !$acc end kernels
contains
  subroutine scatter(x, n)
    integer :: n, k
    real :: x(n, 2)
    do k = 1, n
      x(int(x(k, 1)), 2) = k
    end do
  end subroutine
end`
	code = translatetest.LastBody(translatetest.FortranIR(t, fortran, "plan"))
	translatetest.Match(t, code, `(?s)j \+= 1  // plan: independent, spread.*for k = 1`)
}

func TestAGangRoutineSpreadsWhateverIsSwitchedOff(t *testing.T) {
	const code = "\n#pragma acc parallel\nfill(a, n);"
	for _, disabled := range [][]string{nil, {"inline", "simplify"}} {
		translatetest.Match(t, region(t, fillGangs, code, disabled...), `k \+= 1 .*plan: independent, spread`)
		gpu := translatetest.IR(t, fillGangs+translatetest.InFunction(code), "gpu", disabled...)
		translatetest.Match(t, gpu, `k_at \+= gw_stride`)
		translatetest.NoMatch(t, gpu, `fill`)
	}
}

func TestALoopKeepsToTheLevelOfItsRoutine(t *testing.T) {
	routine := func(level string) string {
		return "\n#pragma acc routine " + level + "\nstatic void clear(double *x, int n) {\n#pragma acc loop\n" +
			overK + "x[k] = 0; }\n"
	}
	code := region(t, routine("vector"), kernels+overI+"{ clear(a, m); a[i] += a[0]; }")
	translatetest.Match(t, code, `k \+= 1 .*plan: independent, lanes`)
	translatetest.NoMatch(t, code, `spread`)

	sharedByLanes := func(level string) bool {
		source := routine(level) + translatetest.InFunction(gangs+overI+"clear(a + i * m, m);")
		gpu := translatetest.IR(t, source, "gpu")
		translatetest.NoMatch(t, gpu, `clear`)
		return !strings.Contains(gpu, "for int k = 0; k < m")
	}
	if !sharedByLanes("vector") || sharedByLanes("seq") {
		t.Error("a GPU's lanes must share the loop of a vector routine, and not that of a seq routine")
	}
}

func TestARoutineIsNotPutInsideItself(t *testing.T) {
	const routine = "static int steps(int n) { return n < 2 ? 0 : 1 + steps(n / 2); }\n"
	code := region(t, routine, parallel+overI+"at[i] = steps(i);")
	if strings.Count(code, "steps(") != 1 || strings.Count(code, " < 2") != 1 {
		t.Errorf("want one copy, with one call left, in\n%s", code)
	}
}

func TestGrowthIsBounded(t *testing.T) {
	doubling := "static void f0(double *x) { *x += 1; }\n"
	for level := 1; level <= 40; level++ {
		doubling += fmt.Sprintf("static void f%d(double *x) { f%d(x); f%[2]d(x); }\n", level, level-1)
	}
	if lines := strings.Count(region(t, doubling, parallel+overI+"f40(a + i);"), "\n"); lines > 10000 {
		t.Errorf("the region has grown to %d lines", lines)
	}

	large := "static void large(double *x) {" + strings.Repeat("*x = *x * *x + 1;", 200) + "}\n"
	source := large + translatetest.InFunction(strings.Repeat(parallel+overI+"large(a + i);", 6))
	if left := strings.Count(translatetest.IR(t, source, "inline"), "large(&a"); left != 2 {
		t.Errorf("%d of the six calls of a large routine are left", left)
	}
}

func TestAFaultIsReportedOnce(t *testing.T) {
	const routine = "\n#pragma acc routine vector\nstatic void scan(double *x, int n) {\n#pragma acc loop vector\n" +
		overK + "x[k + 1] = x[k]; }\n"
	calls := gangs + overI + "scan(a, m);" + gangs + overI + "scan(b, n);"
	messages := translatetest.Messages(t, routine+translatetest.InFunction(calls))
	copies, warnings := strings.Count(messages, "'scan' is inlined"), strings.Count(messages, "'k' is marked")
	if copies != 2 || warnings != 1 {
		t.Errorf("got\n%s", messages)
	}
}
