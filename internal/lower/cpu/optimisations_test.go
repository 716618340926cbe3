package cpu_test

import (
	"testing"

	"gangway/internal/translate/translatetest"
)

// Each case is an optimisation, a region, and a pattern in the code of the last pass, which the optimisation alone
// puts there.
func TestOptimisationsChangeTheCode(t *testing.T) {
	const (
		twoLoops  = "#pragma acc kernels\n{" + overI + "a[i] = b[i];" + overI + "c[i] = a[i + 1]; }"
		repeated  = "#pragma acc kernels\n" + overK + "{" + overI + "a[i] += b[k]; c[k + 1] = c[k] + a[0]; }"
		transpose = parallel + overI + inner + overJ + "a[i * n + j] = b[j * n + i];"
		histogram = parallel + overI + "{\n#pragma acc atomic\na[at[i]] += 1; }"
		product   = parallel + overI + inner + overJ + overK + "c[i * n + j] += a[i * n + k] * b[k * n + j];"
	)
	for _, c := range []struct{ optimisation, region, pattern string }{
		{"tile", transpose, `(?s)j_first = j_tile \* 32.*for int j = j_first; j < j_end`},
		{"tile", "#pragma acc parallel loop tile(8, 8)\n" + overI + overJ + "a[i * n + j] = b[i * n + j];", `\bj_at = `},
		{"jam", product, `(?s)i_first = i_tile \* 192.*j_first = j_tile \* 96`},
		{"stream", parallel + overI + "a[i] = b[i];", `(?s)if traffic\s*gw_prefetch\(&b\[.*gw_stream.*= gw_traffic\(context, 16\.0 \* `},
		{"tally", histogram, `(?s)gw_tally_add\(a_start, &?a_window.*if a_window\[slot\].*gw_atomic_replace`},
		{
			"tally", parallel + overI + "{\n#pragma acc atomic\na[at[i]] += 1;\n#pragma acc atomic\na[at[i] + 2] += 3; }",
			`(?s)< max\(a_size - 2, 0\).*a_window.*\+ 2\] \+ .*else\s*gw_tally_add`,
		},
		{"balance", parallel + overI + "for (int j = 0; j < i; j++) a[i] += b[j];", `gw_parts\(.*, 16\)`},
		{"crew", twoLoops, `gw_phases\(context, args, &f_\d+\)`},
		{"crew", repeated, `gw_phases\(context, args, &f_\d+\)`},
		{"threshold", parallel + overI + "a[i] = 0;", `gw_parts\(context, count, i_trips \* `},
	} {
		source := translatetest.InFunction(c.region)
		translatetest.Match(t, translatetest.IR(t, source, "storage"), c.pattern)
		translatetest.NoMatch(t, translatetest.IR(t, source, "storage", c.optimisation), c.pattern)
	}
}

func TestOptimisationsHoldBack(t *testing.T) {
	const seen = "\n#pragma acc routine seq\nstatic void note(int *at) {\n#pragma acc atomic capture\nat[1] = at[0]++; }\n"
	for _, c := range []struct{ name, before, region, pattern string }{
		{"tiles for whole rows", "", parallel + overI + inner + overJ + "a[i * n + j] = b[i * n + j];", `_tile`},
		{"streams for what fits the cache", "", parallel + "for (int i = 0; i < 1000; i++) a[i] = b[i];", `gw_traffic`},
		{"a team for one loop", "", parallel + overI + "a[i] = 0;", `gw_phases`},
		{"small parts for even work", "", parallel + overI + overJ + "a[i] += b[j];", `gw_parts\(.*, 16\)`},
		{"a window that a routine may look past", seen, parallel + overI + "{ note(at);\n#pragma acc atomic\na[i % 9] += 1; }", `_window`},
	} {
		t.Run(c.name, func(t *testing.T) {
			code := translatetest.IR(t, c.before+translatetest.InFunction(c.region), "storage", "inline")
			translatetest.NoMatch(t, code, c.pattern)
		})
	}
}
