package simd_test

import (
	"strings"
	"testing"

	"gangway/internal/target"
	"gangway/internal/translate"
)

var optimisations = []struct {
	name, optimisation, region string
	shape                      shape
}{
	{
		"a branch runs under a mask", "vector",
		parallel + overI + "if (b[i] > 0) a[i] = b[i];",
		shape{`gw_store_if_f64x4\(`: 1},
	},
	{
		"a chosen subscript is two loads", "vector",
		parallel + overI + "{ int k; if (b[i] > 0) k = i - 1; else k = i; a[i] = c[k]; }",
		shape{`gw_load_if_f64x4\(`: 2, `gw_make\(gw_f64x4`: 0},
	},
	{
		"arithmetic takes the widest vectors", "widen",
		parallel + overI + "a[i] = 1 / b[i] + 2 / c[i];",
		shape{`\*\(gw_f64x8 \*\)\(b \+ i`: 1},
	},
	{
		"the widest vectors mask their last", "widen",
		parallel + overI + "a[i] = 1 / b[i] + 2 / c[i];",
		shape{`gw_store_if_f64x8\(`: 1},
	},
	{
		"a search passes over whole vectors", "vector",
		parallel + overI + "{ int k; for (k = 0; k < n; k++) if (b[i * n + k] > 1) break; a[i] = k; }",
		shape{`gw_any_\w+\(.*\*\(gw_f64x4 \*\)\(b \+`: 1},
	},
	{
		"a loop that is marked seq but is independent has vectors", "vector",
		parallel + overI + "\n#pragma acc loop seq\n" + overK + "if (b[i * n + k] > 0) a[i * n + k] = 1;",
		shape{`gw_store_if_f64x4\(`: 1},
	},
	{
		"a remainder by a variable is taken in reals", "vector",
		parallel + overI + "a[i] = b[(i + 1) % n];",
		shape{vectorLoad: 1, `%`: 0},
	},
	{
		"a complex sum is two real ones", "vector",
		"double _Complex s = 0;\n#pragma acc parallel loop reduction(+:s)\n" + overI + "s += __builtin_complex(b[i], c[i]);",
		shape{`s_re(_\d+)? = re`: 2, `s_im(_\d+)? = im`: 2},
	},
	{
		"a test for an edge has a path with no mask", "vector",
		parallel + overI + "if (i > 0) a[i] = b[i - 1];",
		shape{`if \(i(_\d+)? > 0 && i(_\d+)? \+ 3 > 0\)`: 1, vectorStore: 2, `gw_store_if`: 1},
	},
	{
		"the widest vectors pick a field out of whole loads", "widen",
		parallel + overI + "{ double z = b[3 * i]; z = z * z + 1; z = z * z + 2; a[i] = z; if (z > 9) c[i] = 1 / z; }",
		shape{`__builtin_shufflevector`: 2},
	},
	{
		"floats fill a register", "vector",
		parallel + overI + "x[i] = y[i] * 2;",
		shape{`\*\(gw_f32x8 \*\)\(y \+ i`: 1},
	},
	{
		"a sum has four accumulators", "vector",
		"double s = 0;\n#pragma acc parallel loop reduction(+:s)\n" + overI + "s += b[i];",
		shape{`s(_\d+)? = s(_\d+)? \+ \*\(gw_f64x4 \*\)`: 4},
	},
	{
		"columns go down in strips", "outer",
		parallel + overI + "for (int k = 1; k < n; k++) a[k * n + i] += a[(k - 1) * n + i];",
		shape{vectorLoad: 2, vectorStore: 1, `int i(_\d+)? =`: 1},
	},
	{
		"chains of arithmetic run side by side", "outer",
		parallel + overI + "{ double z = b[i]; " + overK + "z = z * z + c[k]; a[i] = z; }",
		shape{`z(_\d+)? \* z(_\d+)? \+ gw_splat_f64x4\(c\[k`: 4},
	},
	{
		"an element stays in a register", "promote",
		parallel + overI + overK + "a[i] += b[k] / (i + c[k]);",
		shape{`a_\d+ = a_\d+ \+ gw_splat_f64x4\(b\[k`: 1, vectorLoad: 0, vectorStore: 0},
	},
	{
		"four rows are summed together", "jam",
		parallel + overI + "{ double s = 0;" + summing + overJ + "s += b[i * n + j] * c[j]; a[i] = s; }",
		shape{`\*\(gw_f64x4 \*\)\(b \+`: 4},
	},
	{"a product runs in blocks", "jam", parallel + overI + inner + overJ + summed, block},
	{"a product in place runs in blocks", "promote", parallel + overI + inner + overJ + overK + update, block},
	{"a product is reordered", "jam", parallel + overI + overK + inner + overJ + update, block},
}

func TestEachOptimisationShapesTheCode(t *testing.T) {
	for _, c := range optimisations {
		t.Run(c.name, func(t *testing.T) {
			if code := fromC(t, c.region, without()); !c.shape.isIn(code) {
				t.Errorf("no loop has %v in\n%s", c.shape, code)
			}
			if code := fromC(t, c.region, without(c.optimisation)); c.shape.isIn(code) {
				t.Errorf("%s is off, but a loop has %v in\n%s", c.optimisation, c.shape, code)
			}
		})
	}
}

func TestArmGetsVectorsOfItsOwnSize(t *testing.T) {
	code := fromC(t, parallel+overI+"a[i] = b[i] * c[i];", translate.Options{Processor: target.AArch64})
	if !strings.Contains(code, "gangway_simd128.h") || !strings.Contains(code, "gw_f64x2") || strings.Contains(code, "x4") {
		t.Error(code)
	}
}

func TestEachPassShowsInTheIR(t *testing.T) {
	var dumps strings.Builder
	trace := translate.Trace{Dumps: []string{translate.All}, Out: &dumps}
	fromC(t, parallel+overI+overK+inner+overJ+update, translate.Options{Trace: trace})
	changes, before := map[string]bool{}, ""
	for _, dump := range strings.Split(dumps.String(), "=== IR after ") {
		pass, after, _ := strings.Cut(dump, " ===")
		changes[pass] = after != before
		before = after
	}
	for _, pass := range []string{"block-order", "bands", "promote", "outer", "jam", "vector"} {
		if !changes[pass] {
			t.Errorf("the IR is the same after %s", pass)
		}
	}
}
