package fuse_test

import (
	"strings"
	"testing"

	"gangway/internal/translate/translatetest"
)

const (
	overI = "for (int i = 0; i < n; i++) "
	overJ = "for (int j = 0; j < m; j++) "
	loop  = "\n#pragma acc loop\n"
)

func kernels(code string) string {
	return translatetest.InFunction("int i, j; double s = 0, t;\n#pragma acc kernels\n{" + code + "}\nc[0] = s;")
}

func parallel(clauses, code string) string {
	return translatetest.InFunction("double s = 0;\n#pragma acc parallel " + clauses + "\n{" + code + "}\nc[0] = s;")
}

// spreadLoops counts the loops that fan out, once they are planned.
func spreadLoops(t *testing.T, source string, disabled ...string) int {
	t.Helper()
	return strings.Count(translatetest.IR(t, source, "plan", disabled...), "spread")
}

func TestLoopsThatAreFused(t *testing.T) {
	for name, source := range map[string]string{
		"the same bounds":  kernels(overI + "a[i] = b[i];" + overI + "c[i] = a[i];"),
		"another spelling": kernels("for (i = 0; i < n + m; i++) a[i] = b[i]; for (j = 0; j <= m + n - 1; j++) c[j] = a[j];"),
		"three loops":      kernels(overI + "a[i] = b[i];" + overI + "c[i] = a[i];" + overI + "b[i] = c[i];"),
		"in a time loop":   kernels(overJ + "{" + overI + "a[i] += b[i] * j;" + overI + "b[i] = a[i] / 2; }"),
		"swapped indices": kernels("for (i = 0; i < n; i++) for (j = 0; j < m; j++) a[i * m + j] = 1;" +
			"for (j = 0; j < n; j++) for (i = 0; i < m; i++) b[j * m + i] = a[j * m + i];"),
		"a shared temporary": kernels(overI + "{ t = b[i]; a[i] = t * t; }" + overI + "{ t = a[i]; c[i] = t + t; }"),
		"a reduction":        kernels(overI + "a[i] = b[i];" + overI + "s += a[i];"),
		"the user's loops":   parallel("", loop+overI+"a[i] = b[i];\n#pragma acc loop gang reduction(+:s)\n"+overI+"s += a[i];"),
	} {
		if with, without := spreadLoops(t, source), spreadLoops(t, source, "fuse"); with != 1 || without < 2 {
			t.Errorf("%s: %d loops fan out, and %d without fusion", name, with, without)
		}
	}
}

func TestTheFusedLoopHasBothBodiesAndItsLanes(t *testing.T) {
	code := translatetest.IR(t, kernels(overI+"a[i] = b[i]; for (j = 0; j < n; j++) s += a[j];"), "plan")
	translatetest.Match(t, code, `for int i = 0; i < n.*spread, lanes, reduction\(\+:s\S*\)\n\s*block\n\s*a\[i\] = b\[i\]\n\s*block\n\s*s\S* = s\S* \+ a\[i\]\n`)
}

func TestAGPULaunchesOneKernel(t *testing.T) {
	source := kernels(overI + "a[i] = b[i];" + overI + "c[i] = a[i];")
	launches := func(disabled ...string) int {
		return strings.Count(translatetest.IR(t, source, "gpu", disabled...), "gw_launch(")
	}
	if with, without := launches(), launches("fuse"); with != 1 || without != 2 {
		t.Errorf("there are %d launches, and %d without fusion", with, without)
	}
}

// The user vouches for each loop alone. Together they are independent only if p and q do not overlap.
func TestSeparateLoopsStayForWhenArraysOverlap(t *testing.T) {
	code := translatetest.IR(t, parallel("", loop+overI+"p[i] = a[i];"+loop+overI+"q[i] += a[i];"), "plan")
	fused, apart, _ := strings.Cut(code, "else\n")
	translatetest.Match(t, fused, `(?s)if .*p .*<= q.*spread.*p\[i\] = a.*q\[i\] = `)
	if strings.Count(fused, "spread") != 1 || strings.Count(apart, "independent, spread, lanes") != 2 {
		t.Errorf("want one loop, or else two as the user wrote them, in\n%s", code)
	}
}

func TestLoopsThatStayApart(t *testing.T) {
	const gangs, lanes = "\n#pragma acc loop gang\n", "\n#pragma acc loop gang vector\n"
	for _, c := range []struct{ name, source, reason string }{
		{"a dependence", kernels(overI + "a[i] = b[i];" + overI + "c[i] = a[i + 1];"), "an iteration of one might touch"},
		{"one that the user does not rule out", parallel("", loop+overI+"a[at[i]] = 1;"+loop+overI+"c[i] = a[i];"), "an iteration of one"},
		{"one between columns", kernels(overI + overJ + "a[i * m + j] = 1;" + overI + overJ + "b[i * m + j] = a[i * m + m - 1 - j];"), "an iteration of one"},
		{"the result of a reduction", kernels(overI + "s += a[i];" + overI + "a[i] /= s;"), "both use 's'"},
		{"one loop without vectors", kernels(overI + "a[i] = b[i];" + overI + "c[i] = (long double)a[i] / 3;"), "one of them would lose its vectors"},
		{"too much arithmetic", kernels(overI + "a[i] = 1 / b[i] / b[i];" + overI + "c[i] = 1 / a[i] / a[i];"), "together they would be too large"},
		{"other levels", parallel("", gangs+overI+"a[i] = 1;"+lanes+overI+"c[i] = a[i];"), "their clauses differ"},

		// No user would expect these, so nothing is said.
		{"other bounds", kernels(overI + "a[i] = b[i];" + overJ + "c[j] = a[j];"), ""},
		{"nothing in common", kernels(overI + "a[i] = 0;" + overI + "c[i] = 0;"), ""},
		{"a sequential loop", kernels(overI + "a[i] = b[i];" + overI + "c[i + 1] = c[i] + a[i];"), ""},
		{"bounds that the first changes", kernels("for (i = at[0]; i < n; i++) at[i] = 1; for (i = at[0]; i < n; i++) a[i] = at[i];"), ""},
		{"an index that is read later", kernels("for (i = 0; i < n; i++) a[i] = 1;" + overI + "c[i] = a[i]; s = i;"), ""},
		{"a value that the host reads", kernels(overI + "{ s = b[i]; a[i] = s; }" + overI + "c[i] = a[i];"), ""},
		{"a missing clause", parallel("", loop+overI+"a[i] = 1;"+loop+overI+"s += a[i]; c[1] = s;"), ""},
		{"gangs that can be counted", parallel("num_gangs(4) reduction(+:s)", "s += 1;"+loop+overI+"a[i] = 1;"+loop+overI+"c[i] = a[i];"), ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if with, without := translatetest.IR(t, c.source, "plan"), translatetest.IR(t, c.source, "plan", "fuse"); with != without {
				t.Errorf("the code is\n%s\nand without fusion\n%s", with, without)
			}
			if messages := translatetest.Messages(t, c.source, "sweep"); c.reason == "" {
				translatetest.NoMatch(t, messages, "fused")
			} else {
				translatetest.Match(t, messages, `not fused with the loop at line \d+, since `+c.reason)
			}
		})
	}
}
