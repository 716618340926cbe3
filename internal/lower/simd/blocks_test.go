package simd_test

import (
	"strings"
	"testing"
)

const (
	update = "c[i * n + j] += a[i * n + k] * b[k * n + j];"
	summed = "{ double s = 0; " + overK + "s += a[i * n + k] * b[k * n + j]; c[i * n + j] = s; }"
)

var (
	// block is four rows by three vectors, whose sums stay in registers.
	block = shape{`_panel\[`: 12, vectorLoad: 12, vectorStore: 0, `gw_load_if`: 0}
	// heldBlock is one that reads each of the panel's vectors into a variable first.
	heldBlock = shape{`_panel\[`: 3, `gw_m(in|ax)_f64x4`: 12, vectorStore: 0, `gw_load_if|gw_blend`: 0}
	// filling copies three vectors into a panel.
	filling = shape{`(?m)^\s*\*\(gw_f64x4 \*\)\(?\w+_panel`: 3}
	// alongRows loads them whole, as it can if the lanes go along the rows of the result.
	alongRows = shape{`gw_load_if`: 3, `_panel`: 3}
)

func expect(t *testing.T, name, code string, shapes ...shape) {
	t.Helper()
	for _, s := range shapes {
		if !s.isIn(code) {
			t.Errorf("%s: no loop has %v in\n%s", name, s, code)
		}
	}
}

var orders = []string{"ijk", "ikj", "jik", "jki", "kij", "kji"}

func TestProductsInCRunInBlocksInEveryOrder(t *testing.T) {
	loops := map[rune]string{'i': overI, 'j': overJ, 'k': overK}
	for _, order := range orders {
		found, promised := kernels, "\n#pragma acc parallel\n"
		for _, index := range order {
			found += loops[index]
			if index != 'k' {
				promised += inner
			}
			promised += loops[index]
		}
		expect(t, order+" in kernels", fromC(t, found+update, without()), block, alongRows)
		expect(t, order+" in parallel", fromC(t, promised+update, without()), block, alongRows)
	}
}

func TestProductsInFortranRunInBlocksInEveryOrder(t *testing.T) {
	const update = "c(i, j) = c(i, j) + a(i, k) * b(k, j)\n"
	for _, order := range orders {
		region := "!$acc kernels\nc = 0\n"
		for _, index := range order {
			region += "do " + string(index) + " = 1, n\n"
		}
		region += update + strings.Repeat("end do\n", 3) + "!$acc end kernels"
		expect(t, order, fromFortran(t, region), block, alongRows)
	}
	for name, body := range map[string]string{
		"a scalar sum":  "do i = 1, n\ns = 0\ndo k = 1, n\ns = s + a(i, k) * b(k, j)\nend do\nc(i, j) = s\nend do",
		"whole columns": "c(:, j) = 0\ndo k = 1, n\nc(:, j) = c(:, j) + a(:, k) * b(k, j)\nend do",
		"a scaled factor": "do k = 1, n\ns = alpha * b(k, j)\n" +
			"do i = 1, n\nc(i, j) = c(i, j) + s * a(i, k)\nend do\nend do",
	} {
		expect(t, name, fromFortran(t, "!$acc parallel loop\ndo j = 1, n\n"+body+"\nend do"), block, filling)
	}
}

func TestNestsLikeProductsRunInBlocks(t *testing.T) {
	const (
		ikj      = parallel + overI + overK + overJ
		element  = "c[i * n + j]"
		distance = "a[i * n + k] + b[k * n + j]"
		batched  = "c[(t * n + i) * n + j] += a[(t * n + i) * n + k] * b[(t * n + k) * n + j];"
		overT    = "for (int t = 0; t < n; t++) "
	)
	for name, region := range map[string]string{
		"a scalar sum, by columns": parallel + overJ + overI + summed,
		"a zeroing loop":           parallel + overI + "{" + overJ + element + " = 0;" + overK + overJ + update + "}",
		"a loop after it":          parallel + overI + "{" + overK + overJ + update + overJ + element + " *= alpha; }",
		"a held factor": parallel + overI + overK + "{ double s = alpha * a[i * n + k];" +
			overJ + element + " += s * b[k * n + j]; }",
		"transposed operands":  ikj + element + " += a[k * n + i] * b[j * n + k];",
		"a batch":              parallel + overT + overI + overK + overJ + batched,
		"a collapsed batch":    "\n#pragma acc parallel loop collapse(3)\n" + overT + overI + overJ + overK + batched,
		"a triangle":           parallel + overI + overK + "for (int j = 0; j <= i; j++) " + update,
		"min-plus":             ikj + element + " = fmin(" + element + ", " + distance + ");",
		"min-plus by a branch": ikj + "if (" + distance + " < " + element + ") " + element + " = " + distance + ";",
		"unsigned indices":     strings.ReplaceAll(ikj, "int", "unsigned long") + update,
	} {
		expect(t, name, fromC(t, region, without()), block, filling)
	}
	choice := element + " = " + distance + " > " + element + " ? " + distance + " : " + element + ";"
	expect(t, "max-plus by a choice", fromC(t, ikj+choice, without()), heldBlock, filling)
}

func TestNestsThatMustKeepTheirOrder(t *testing.T) {
	for name, region := range map[string]string{
		"a scalar carried along the depth": parallel + overI + "{ double s = 0;" + overK + "{ s += a[i * n + k];" +
			inner + overJ + "c[i * n + j] += s * b[k * n + j]; } }",
		"a factor that the row changes": parallel + overI + overK + "{ double s = c[i * n];" +
			inner + overJ + "c[i * n + j] += s * b[k * n + j]; }",
		"columns that meet at another depth": parallel + overI + overK + inner + overJ +
			"{ c[i * n + j] += a[i * n + k] * b[k * n + j] + c[(n + i) * n + j + 1];" +
			"  c[(n + i) * n + j] = k; }",
		"columns that may meet": parallel + overI + overK + inner + overJ +
			"c[i * n + at[j]] += a[i * n + k] * b[k * n + j];",
		"all shortest paths": "\n#pragma acc parallel\n" + overK + inner + overI + inner + overJ +
			"c[i * n + j] = fmin(c[i * n + j], c[i * n + k] + c[k * n + j]);",
		"columns that end with the depth": parallel + overI + overK + "for (int j = 0; j < k; j++) " + update,
		"nothing that rows share":         parallel + overI + overK + overJ + "c[i * n + j] += a[(i * n + k) * n + j];",
	} {
		code := fromC(t, region, without())
		if strings.Contains(code, "reordered") || strings.Contains(code, "_panel") {
			t.Errorf("%s:\n%s", name, code)
		}
	}
}
