package sweep_test

import (
	"strings"
	"testing"

	"gangway/internal/translate/translatetest"
)

const (
	parallel = "\n#pragma acc parallel loop\n"
	loop     = "\n#pragma acc loop\n"
	overJ    = "for (int j = 0; j < n; j++) "
	overI    = "for (int i = 0; i < m; i++) "
	grid     = parallel + overJ + loop + overI
)

// inFunction has grids u and v, which are apart, and w, which may overlap x.
func inFunction(code string) string {
	return "void *malloc(unsigned long); void free(void *), look(void *); double scale;\n" +
		"void f(int n, int m, double (*restrict u)[m], double (*restrict v)[m], double (*w)[m], double (*x)[m]) {\n" + code + "\n}"
}

// chainOf gives the code of the first chain.
func chainOf(t *testing.T, code string) string {
	t.Helper()
	dump := translatetest.IR(t, inFunction(code), "sweep")
	_, rest, isThere := strings.Cut(dump, "_chain(")
	if !isThere {
		t.Fatalf("there is no chain in\n%s", dump)
	}
	body, _, _ := strings.Cut(rest, "\n\n")
	return body + "\n"
}

func TestAWorkspaceShrinksToWhatAnIterationUses(t *testing.T) {
	for name, c := range map[string]struct{ code, declaration string }{
		"an element": {"double t[n][m];" + grid + "t[j][i] = u[j][i];" + grid + "v[j][i] = t[j][i];", `double t\S*\n`},
		"a row": {
			"double t[n][m + 1];" + grid + "t[j][i + 1] = u[j][i];" + parallel + overJ + "for (int i = 1; i < m; i++) v[j][i] = t[j][i] - t[j][i + 1];",
			`double\[\] t\n`,
		},
		"a row of the heap": {
			"double *t = malloc(8 * n * m);" + grid + "t[j * m + i] = u[j][i];" + grid + "v[j][i] = t[j * m + m - 1 - i]; free(t);",
			`(?s)t_length = max\(m, 1\).*double\[\] t\n`,
		},
		"a column, with its short dimension inside": {
			"double t[2][n][m];" + grid + "t[0][j][i] = t[1][j][i] = u[j][i];" + parallel + overI +
				"for (int j = 1; j < n; j++) v[j][i] = v[j - 1][i] + t[0][j - 1][i] * t[1][j][i];",
			`double\[2\]\[\] t\n`,
		},
		"one that each time step fills": {
			"double t[n][m]; for (int step = 0; step < 9; step++) { look(0);" + grid + "t[j][i] = u[j][i];" + grid + "u[j][i] += t[j][i]; }",
			`double t\S*\n`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			code := chainOf(t, c.code)
			translatetest.Match(t, code, c.declaration)
			if count := strings.Count(code, "spread"); count != 1 {
				t.Errorf("%d loops fan out in\n%s", count, code)
			}
		})
	}
}

func TestAWorkspaceStaysWholeIfItsValuesAreNeeded(t *testing.T) {
	const fill, use = grid + "t[j][i] = u[j][i];", grid + "v[j][i] = t[j][i];"
	for name, code := range map[string]string{
		"by host code":           "double t[n][m];" + fill + use + "scale = t[0][0];",
		"by a callee":            "double t[n][m];" + fill + use + "look(t);",
		"by a later region":      "double t[n][m];" + fill + use + "look(0);" + grid + "u[j][i] = t[j][i];",
		"by the next time step":  "double t[n][m]; for (int s = 0; s < 9; s++) { look(0);" + grid + "t[j][i] = s ? t[j][i] + 1 : 0;" + use + "}",
		"after a jump back":      "double t[n][m]; again:;" + grid + "if (u[j][i]) t[j][i] = 1;" + use + "if (scale) goto again;",
		"by another pointer":     "double (*t)[m] = malloc(8 * n * m); void *also = t;" + fill + use + "look(also);",
		"by the next iteration":  "double t[n + 1][m + 1];" + fill + grid + "v[j][i] = t[j][i] + t[j + 1][i + 1];",
		"by the function's next": "static double t[99][99];" + grid + "t[j][i] += u[j][i];" + use,
	} {
		t.Run(name, func(t *testing.T) {
			messages := translatetest.Messages(t, inFunction(code))
			translatetest.Match(t, messages, "fused into one sweep")
			translatetest.NoMatch(t, messages, "keeps only")
		})
	}
}

func TestANestFollowsTheRowsThatItNeeds(t *testing.T) {
	const chosen = "{ int k = j; if (v[j][i] > 0) k = j + 1; v[j][i] = u[k][i]; }"
	for _, second := range []string{"v[j][i] = u[j + 1][i] - u[j][i];", chosen} {
		code := chainOf(t, grid+"u[j][i] *= 2;"+grid+second)
		translatetest.Match(t, code, `(?s)for int phase = 0; phase < 2.*for long chunk.*spread.*j\S* = j_swept - 1\n`)
	}
}

func TestTheBusiestNestPrefetchesForAll(t *testing.T) {
	source := inFunction(grid + "u[j][i] *= 2;" + grid + "v[j][i] = 1 / u[j][i] + 2 / v[j][i];")
	translatetest.Match(t, translatetest.IR(t, source, "vector"), `gw_prefetch\(.*upcoming`)
}

func TestAHostLoopMovesInsideItsRegion(t *testing.T) {
	code := chainOf(t, "for (int j = 1; j < n; j++) {"+parallel+overI+"u[j][i] += u[j - 1][i]; }")
	translatetest.Match(t, code, `(?s)spread.*for int trip = 0.*for int i`)
}

func TestAChainDeclinesIfArraysOverlap(t *testing.T) {
	code := chainOf(t, grid+"w[j][i] = u[j][i];"+grid+"x[j][i] += u[j][i];")
	translatetest.Match(t, code, `(?s)if .*w.* <= .*x.*spread.*\n {4}has_run = 1`)
}

func TestRegionsThatStayApartSayWhy(t *testing.T) {
	const fill, use = grid + "w[j][i] = 1;", grid + "u[j][i] = w[j][i];"
	for reason, code := range map[string]string{
		"host code between them does more than compute numbers": fill + "look(0);" + use,
		"they do not go through 'w' in step":                    fill + grid + "u[j][i] = w[n - 1 - j][m - 1 - i];",
		"one of them makes a call":                              fill + grid + "look(&w[j][i]);",
		"the host needs 's' from the first":                     "double s = 0;\n#pragma acc parallel loop reduction(+:s)\n" + overJ + "s += w[j][0];" + use + "scale = s;",
		"the host's use of 'scale' comes between them":          fill + "double twice = 2 * scale;" + grid + "u[j][i] = twice * w[j][i];",
	} {
		translatetest.Match(t, translatetest.Messages(t, inFunction(code)), `not fused with the \w+ at line \d+, since `+reason)
	}
}

func TestAProductKeepsItsOwnForm(t *testing.T) {
	source := inFunction(grid + "u[j][i] = 0;" + grid + "for (int k = 0; k < m; k++) u[j][i] += v[j][k] * v[k][i];")
	translatetest.NoMatch(t, translatetest.Messages(t, source), "fused into")
}

func TestIterationsShareTheSlabsOfAWorkspace(t *testing.T) {
	const source = `subroutine s(a, n, blocks)
  integer :: n, blocks, first, b
  real :: a(n, blocks), t(n, blocks)
  !$acc parallel loop
  do first = 1, n * blocks, n
    b = first / n + 1
    call work(a(:, b), t(SECTION))
  end do
contains
  subroutine work(x, y)
    !$acc routine seq
    real :: x(n), y(n)
    y = x(n:1:-1)
    x = y
  end subroutine
end subroutine`
	slab := `spread.*\n\s*float\[\] t`
	translatetest.Match(t, translatetest.FortranIR(t, strings.Replace(source, "SECTION", ":, b", 1), "slabs"), slab)
	translatetest.NoMatch(t, translatetest.FortranIR(t, strings.Replace(source, "SECTION", "1, b", 1), "slabs"), slab)
}
