package simplify_test

import (
	"strings"
	"testing"

	"gangway/internal/translate/translatetest"
)

const (
	parallel = "\n#pragma acc parallel loop\n"
	overI    = "for (int i = 0; i < n; i++) "
	overK    = "for (int k = 0; k < n; k++) "
)

func region(t *testing.T, routines, code, pass string, disabled ...string) string {
	t.Helper()
	return translatetest.LastBody(translatetest.IR(t, routines+translatetest.InFunction(code), pass, disabled...))
}

func TestAScalarThatIsPassedByAddressIsReduced(t *testing.T) {
	const routine = "static void add(double *total, double x) { *total += x; }\n"
	const code = parallel + overI + "{ double t = 0;\n#pragma acc loop reduction(+:t)\n" + overK +
		"add(&t, b[k]); a[i] = t; }"
	translatetest.Match(t, region(t, routine, code, "plan"), `lanes, reduction\(\+:t\)`)
	translatetest.NoMatch(t, region(t, routine, code, "plan", "simplify"), `lanes`)
}

func TestConstantArgumentsChooseBranchesAndFixSizes(t *testing.T) {
	const routine = "static double pick(double x, int n, int doubles) { double w[n + 1];" + overK + "w[k] = doubles ? 2 * x : x;" +
		"if (n > 5) x = 7; return w[n - 1] + x; }\n"
	code := region(t, routine, parallel+overI+"a[i] = pick(b[i], 3, 0);", "simplify")
	translatetest.Match(t, code, `(?s)double\[4\] w.*k < 3.*w\[k\] = x\n.*w\[2\] \+ x`)
	translatetest.NoMatch(t, code, `doubles|if |7\.0`)
}

func TestAValueThatMayChangeIsKept(t *testing.T) {
	for name, c := range map[string]struct{ routine, code, kept string }{
		"by the routine":    {"static int f1(int old, int *x) { *x += 1; return old; }", "int x = i; at[i] = f1(x, &x);", `old = x`},
		"through a pointer": {"static int f1(int old, int *x) { *x += 1; return old; }", "int x = i; at[i] = f1(x, m ? &x : at);", `old = x`},
		"in memory":         {"static int f1(int old, int *x) { *x += 1; return old; }", "at[i] = f1(at[i], at + i);", `old = at\[i\]`},
		"a parameter":       {"static int f1(int left) { return left--, left; }", "at[i] = f1(m);", `left = m`},
		"volatile":          {"static int f1(volatile int *x) { return *x; }", "int x = i; at[i] = f1(&x);", `= &x`},
	} {
		t.Run(name, func(t *testing.T) {
			translatetest.Match(t, region(t, c.routine+"\n", parallel+overI+"{"+c.code+"}", "simplify"), c.kept)
		})
	}
}

const columns = `module physics
  integer :: levels
contains
  subroutine column(x, y, work, n, i)
    integer :: n, i, k
    real :: x(n, levels), y(n, levels), work(:), own(levels)
    do k = 1, levels
      own(k) = y(i, k) * k
    end do
    work(1) = own(1)
    do k = 2, levels
      x(i, k) = x(i, k - 1) + own(levels + 1 - k) * work(1)
    end do
  end subroutine

  subroutine driver(a, b, n, m)
    integer :: n, m, i, j
    real :: a(n, levels, m), b(n, levels, m), work(2)
    !$acc parallel loop gang
    do j = 1, m
      !$acc loop vector private(work)
      do i = 1, n
        call column(a(:, :, j), b(:, :, j), work, n, i)
      end do
    end do
  end subroutine
end module`

func TestDummiesShareTheirExtentsAndLoseUnitStrides(t *testing.T) {
	code := translatetest.LastBody(translatetest.FortranIR(t, columns, "simplify"))
	if strings.Count(code, "max(n") != 1 {
		t.Errorf("want one extent for x and y in\n%s", code)
	}
	translatetest.Match(t, code, `work\(1\) = own\(1\)`)
	translatetest.NoMatch(t, code, `stride|&work`)
}

func TestLanesShareArraysOfOneShape(t *testing.T) {
	code := translatetest.LastBody(translatetest.FortranIR(t, columns, "shapes"))
	if _, inLoops, _ := strings.Cut(code, "for int j"); inLoops == "" || strings.Contains(inLoops, "max(") {
		t.Errorf("want the extents ahead of the loops in\n%s", code)
	}
	translatetest.Match(t, translatetest.FortranIR(t, columns, "vector"), `f32x8\S*\[\] own`)
}

func TestASizeUnderAConditionStays(t *testing.T) {
	const routine = "static double last(int n) { double w[n];" + overK + "w[k] = k; return w[n - 1]; }\n"
	code := region(t, routine, parallel+overI+"if (m < 100) a[i] = last(m);", "shapes")
	translatetest.Match(t, code, `(?s)if m < 100.*long n\S* = m\n`)
}
