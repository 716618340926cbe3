package pezy_test

import (
	"path/filepath"
	"strings"
	"testing"

	"gangway/test/cuda"
	"gangway/test/harness"
)

func inLoop(t *testing.T, body string) string {
	t.Helper()
	return write(t, "loop.c", "#include <assert.h>\nstatic void wait(void) {\n#ifdef IN_ROUTINE\n#pragma acc sync\n#endif\n}\n"+
		"void f(int n, int *a, int *b) {\n#pragma acc parallel loop copy(a[0:n], b[0:n])\nfor (int i = 0; i < n; i++) {\n"+body+"\n} }\n")
}

func TestTheDirectivesBecomeBuiltins(t *testing.T) {
	t.Parallel()
	const programs = "../programs/testdata/"
	code, remarks := kernels(t, "-Minfo", programs+"pacing.c")
	expect(t, code, `gw_sync\(0\)`, `gw_sync\(1\)`, `gw_sync\(2\)`, `gw_sync\(3\)`, `gw_sync\(4\)`,
		`gw_flush\(1\)`, `gw_flush\(2\)`, `gw_flush\(3\)`, `gw_flush\(4\)`, `(?s)gw_yield\(\);\s*gw_yield\(\)`)
	expect(t, remarks, `'sync' has an effect only on pezy`, `'flush' has an effect only on pezy`, `'yield' has an effect only on pezy`,
		`'chgthread' has an effect only on pezy`, `'sync' has no effect in host code`, `on pezy: this 'flush' needs no code`, `!warning`)
	code, remarks = kernels(t, "-Minfo", "-J", t.TempDir(), programs+"fortran_pacing.f90")
	expect(t, code, `gw_sync\(2\)`, `gw_flush\(1\)`, `gw_flush\(4\)`, `gw_yield\(\)`)
	expect(t, remarks, `'sync' has an effect only on pezy`, `'sync' has no effect in host code`, `!warning`)
	for _, unit := range []string{"cpu", "cuda", "opencl"} {
		expect(t, translate(t, "--emit="+unit, programs+"pacing.c").Stdout, `!gw_(sync|flush|yield)`)
	}
}

func TestAWaitThatCouldHangIsLeftOutWithAWarning(t *testing.T) {
	t.Parallel()
	for body, why := range map[string]string{
		"for (int k = 0; k < b[i]; k++) {\n#pragma acc sync\n}":       "threads may differ on the loop",
		"while (a[i] > 0) {\na[i]--;\n#pragma acc sync\n}":            "threads may differ on the loop",
		"if (b[i]) continue;\n#pragma acc sync\na[i]++;":              "some threads may jump past it",
		"assert(b[i]);\n#pragma acc sync":                             "some threads may jump past it, or stop",
		"\n#pragma acc loop seq\nfor (int k = 0; k < n; k++) wait();": "it is in a routine",
	} {
		args := []string{inLoop(t, body)}
		if why == "it is in a routine" {
			args = append(args, "-DIN_ROUTINE", "--no-pass=inline")
		}
		code, warnings := kernels(t, args...)
		expect(t, code, `!gw_sync`)
		expect(t, warnings, `loop.c:\d+:\d+: warning: on pezy: this 'sync' is left out, since it could wait for ever: `+why)
	}
}

func TestAnInlinedRoutineKeepsItsWait(t *testing.T) {
	t.Parallel()
	code, warnings := kernels(t, "-DIN_ROUTINE", inLoop(t, "wait();"))
	expect(t, code, `gw_sync\(4\)`)
	expect(t, warnings, `!warning`)
}

func TestFaultyDirectives(t *testing.T) {
	t.Parallel()
	for directive, want := range map[string]string{
		"sync(4)":    `the level of 'sync' must be a constant from 0 to 3`,
		"sync(n)":    `the level of 'sync' must be a constant from 0 to 3`,
		"flush(0)":   `the level of 'flush' must be a constant from 1 to 3`,
		"sync(1, 2)": `too many arguments to 'sync'`,
		"yield(1)":   `expected a clause, not '\('`,
		"sync async": `'async' is not allowed on the 'sync' directive`,
	} {
		expectFailure(t, `loop.c:10:\d+: error: `+want, nil, harness.Tool(t, "gangway"), "translate", "--emit=pzcl", inLoop(t, "#pragma acc "+directive))
	}
}

// A thread's whole stack is 2 KiB, which the double does not model.
func TestOnlySmallArraysAreOnAThreadsStack(t *testing.T) {
	t.Parallel()
	code, _ := kernels(t, inLoop(t, "int few[8], many[200]; few[b[i]] = many[b[i]] = i; a[i] = few[a[i]] + many[a[i]];"))
	expect(t, code, `int few_\[8\];`, `!int many_\[200\];`, `many_.* = .*gw_stack_top`, `!GW_SHARED`)
}

func TestMixedAtomicsTakeOneGangAndSaySo(t *testing.T) {
	t.Parallel()
	const warning = `loop.c:1\d:\d+: warning: on pezy: one gang runs this code, since it uses 'a' both with and without 'atomic'`
	mixed := inLoop(t, "a[i] = 0;\n#pragma acc atomic\na[i]++;")
	output := translate(t, "--emit=cpu", "--device=PEZYSC", mixed)
	expect(t, output.Stderr, warning)
	expect(t, output.Stdout, `GW_ONE_BLOCK`)
	expect(t, translate(t, "--emit=cpu", "--platform=CUDA,OpenCL", mixed).Stdout, `!GW_ONE_BLOCK`)
	output = translate(t, "--emit=cpu", "--device=PEZYSC", inLoop(t, "#pragma acc atomic\na[b[i]]++;"))
	expect(t, output.Stderr+output.Stdout, `!warning: `, `!GW_ONE_BLOCK`)
}

// The double fails a kernel whose gangs mix the two kinds of access.
func TestAtomicsMixedUnderTwoNames(t *testing.T) {
	t.Parallel()
	program, _ := harness.Compile(t, harness.Require(t, harness.GPUCompiler), "testdata/two_names.c")
	output := harness.Run(t, append(cuda.PZSDK(t), "ACC_DEVICE_TYPE=pezy", "GANGWAY_TRACE=1"), program)
	expect(t, output.Stderr, `(?s)grid [1-9]\d+x1x1.*grid 1x1x1`)
}

// The double compiles with GCC, but the SDK's compiler is Clang.
func TestClangAcceptsTheKernels(t *testing.T) {
	t.Parallel()
	include := filepath.Join(strings.TrimPrefix(cuda.PZSDK(t)[0], "PZSDK_PATH="), "inc")
	for _, name := range []string{"pacing.c", "atomic_forms.c", "c_complex.c", "c_control.c"} {
		source := write(t, "kernels.pzc", translate(t, "--emit=pzcl", "../programs/testdata/"+name).Stdout)
		harness.Run(t, nil, harness.Require(t, "clang-19", "clang"), "-xc++", "-std=c++11", "-fsyntax-only", "-w", "-I"+include, source)
	}
}
