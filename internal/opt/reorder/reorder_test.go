package reorder_test

import (
	"regexp"
	"strings"
	"testing"

	"gangway/internal/translate/translatetest"
)

const (
	kernels  = "#pragma acc kernels\n"
	parallel = "#pragma acc parallel loop\n"
	inner    = "\n#pragma acc loop\n"
	overI    = "for (int i = 0; i < n; i++) "
	overJ    = "for (int j = 0; j < n; j++) "
	overK    = "for (int k = 0; k < n; k++) "
	columns  = "a[j * n + i] = b[j * n + i];"
)

var loopLine = regexp.MustCompile(`(?m)^\s*for (?:int )?(\w).*$`)

// order lists the indices of a region's planned loops. Those that are independent are in capitals.
func order(t *testing.T, region string, disabled ...string) string {
	t.Helper()
	code := translatetest.IR(t, translatetest.InFunction(region), "plan", disabled...)
	if !strings.Contains(code, "spread") {
		t.Errorf("nothing fans out in\n%s", code)
	}
	var indices string
	for _, match := range loopLine.FindAllStringSubmatch(code, -1) {
		if strings.Contains(match[0], "plan: independent") {
			match[1] = strings.ToUpper(match[1])
		}
		indices += match[1]
	}
	return indices
}

func TestOrders(t *testing.T) {
	const cube = "double (*x)[64][64] = (void *)a;\n"
	for _, c := range []struct{ name, region, before, after string }{
		{"proved loops", kernels + overI + overJ + columns, "IJ", "JI"},
		{"the user's loops", parallel + overI + inner + overJ + columns, "IJ", "JI"},
		{"collapsed loops", "#pragma acc parallel loop collapse(2)\n" + overI + overJ + columns, "IJ", "JI"},
		{"indices from outside", "int i, j;\n" + kernels + "for (i = 0; i < n; i++) for (j = 0; j < n; j++) " + columns, "IJ", "JI"},
		{"three loops", cube + kernels + overI + overJ + overK + "x[j][k][i] = 0;", "IJK", "JKI"},
		{"a sum", "double s = 0;\n" + kernels + overI + overJ + "s += b[j * n + i]; a[0] = s;", "IJ", "JI"},
		{"in a time loop", kernels + overK + overI + overJ + "a[j * n + i] += k;", "kIJ", "kJI"},
		{"a loop that only the user's word frees", parallel + overI + overJ + "a[j * 99 + i] = 0;", "IJ", "JI"},
		{"a test of overlap", kernels + overI + overJ + "p[j * n + i] = q[j * n + i];", "IJ", "JIij"},

		{"rows", kernels + overI + overJ + "a[i * n + j] = b[i * n + j];", "IJ", "IJ"},
		{"a transpose", kernels + overI + overJ + "a[i * n + j] = b[j * n + i];", "IJ", "IJ"},
		{"a sequential loop", parallel + overI + overJ + "a[(j + 1) * n + i] = a[j * n + i];", "Ij", "Ij"},
		{"an index that the host reads", "int i;\n" + kernels + "for (i = 0; i < n; i++) " + overJ + columns + "at[0] = i;", "IJ", "IJ"},
		{"a triangle", kernels + overI + "for (int j = 0; j < i; j++) " + columns, "IJ", "IJ"},
		{"a short loop", kernels + "for (int i = 0; i < 4; i++) " + overJ + "a[j * 64 + i] = 0;", "IJ", "IJ"},
		{"reads in an inner loop", kernels + overI + overJ + "{ double s = 0; " + overK + "s += b[i * n + k] * c[k * n + j]; a[j * n + i] = s; }", "IJK", "IJK"},
	} {
		if before, after := order(t, c.region, "interchange"), order(t, c.region); before != c.before || after != c.after {
			t.Errorf("%s: %s became %s, but want %s and %s", c.name, before, after, c.before, c.after)
		}
	}
}

// On a GPU the lanes belong to the loop that has the vector clause.
func TestLevelsKeepTheirPlaces(t *testing.T) {
	source := translatetest.InFunction("#pragma acc parallel loop gang\n" + overI + "\n#pragma acc loop vector\n" + overJ + columns)
	translatetest.Match(t, translatetest.IR(t, source, "plan"), `(?s)for int j [^\n]*gang[^\n]*spread.*for int i [^\n]*vector[^\n]*lanes`)
	translatetest.Match(t, translatetest.Messages(t, source), `on GPUs: loop 'i': gang vector`)
}
