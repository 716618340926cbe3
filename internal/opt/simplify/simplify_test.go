package simplify_test

import (
	"strings"
	"testing"

	"gangway/internal/ir"
	"gangway/internal/opt/simplify"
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
	const routine = "static double pick(double x, int n, int doubles) { double w[n + 1];" +
		overK + "w[k] = doubles ? 2 * x : x; if (n > 5) x = 7; return w[n - 1] + x; }\n"
	code := region(t, routine, parallel+overI+"a[i] = pick(b[i], 3, 0);", "simplify")
	translatetest.Match(t, code, `(?s)double\[4\] w.*k < 3.*w\[k\] = x\n.*w\[2\] \+ x`)
	translatetest.NoMatch(t, code, `doubles|if |7\.0`)
}

func TestAValueThatMayChangeIsKept(t *testing.T) {
	const bump = "static int f1(int old, int *x) { *x += 1; return old; }"
	for name, c := range map[string]struct{ routine, code, kept string }{
		"by the routine":    {bump, "int x = i; at[i] = f1(x, &x);", `old = x`},
		"through a pointer": {bump, "int x = i; at[i] = f1(x, m ? &x : at);", `old = x`},
		"in memory":         {bump, "at[i] = f1(at[i], at + i);", `old = at\[i\]`},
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

func TestAShapeInMemoryIsReadOnlyIfTheLoopWouldReadIt(t *testing.T) {
	const routine = "static double second(int n, double x[][n], int i) { return x[1][i]; }\n"
	const call = "a[i] = second(at[0], (void *)b, i);"
	code := region(t, routine, parallel+overI+call, "shapes")
	translatetest.Match(t, code, `(?s)long n\S* = .*0 < n.* \? at\[0\] : 0\n.*for int i`)
	code = region(t, routine, parallel+overI+"if (m) "+call, "shapes")
	translatetest.NoMatch(t, code, `(?s)at\[0\].*for int i`)
}

// This is what a link makes of a call into another file, where every argument comes by its address.
func TestATemporaryAndADescriptorEndInRegisters(t *testing.T) {
	long := &ir.Field{Name: "stride", Type: ir.Long}
	ours := &ir.Struct{Fields: []*ir.Field{{Name: "offset", Type: ir.Long}, long}}
	ours.Layout()
	theirs := &ir.Struct{Fields: []*ir.Field{{Name: "words", Type: &ir.Array{Elem: ir.Long, Len: 2}}}}
	theirs.Layout()
	descriptor, temporary, result := ir.NewTemp("d", ours), ir.NewTemp("t", ir.Long), ir.NewTemp("result", ir.Long)
	code := ir.NewBlock(&ir.Decl{Var: descriptor}, &ir.Decl{Var: temporary})
	code.Set(&ir.Member{X: ir.Use(descriptor), Field: long}, ir.LongConst(2))
	code.Set(ir.Use(temporary), ir.LongConst(3))

	callee := &ir.Block{Inlined: true}
	receive := func(v *ir.Var, as ir.Type) ir.Expr {
		parameter := callee.Let("parameter", ir.Cast(ir.Address(ir.Use(v)), ir.PointerTo(ir.Void)))
		return ir.Deref(ir.Cast(ir.Use(parameter), ir.PointerTo(as)))
	}
	stride := ir.At(&ir.Member{X: receive(descriptor, theirs), Field: theirs.Fields[0]}, ir.LongConst(1))
	callee.Set(ir.Use(result), ir.Arith(ir.Mul, stride, receive(temporary, ir.Long)))
	code.Add(callee)

	simplify.Block(code, func(*ir.Var) bool { return false })
	if got := strings.Join(strings.Fields(ir.Dump(code)), " "); got != "block block result = 6" {
		t.Errorf("got %q", got)
	}
}

func TestDoublesAreNarrowedOnlyWhereThatIsExact(t *testing.T) {
	const declarations = "double sqrt(double), fabs(double);\n"
	for value, narrows := range map[string]bool{
		"sqrt(x)": true, "-fabs(x) * 0.5": true, "x * 0.1": false, "sqrt(x * 0.5)": false, "x * 0.5 + x": false,
	} {
		code := region(t, declarations, parallel+overI+"{ float x = a[i], y = "+value+"; a[i] = y; }", "simplify")
		plain := region(t, declarations, parallel+overI+"{ float x = a[i], y = "+value+"; a[i] = y; }", "simplify", "simplify")
		if (code != plain) != narrows {
			t.Errorf("%s should be narrowed: %t, but became\n%s", value, narrows, code)
		}
	}
}
