package translate_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/translate"
)

// region is 20 lines of source, in one of four shapes.
func region(k int) string {
	directive := []string{"parallel loop collapse(2) reduction(+:sum)", "kernels", "parallel loop gang copy(a[0:n*m])", "kernels loop independent"}[k%4]
	return fmt.Sprintf(`    double scale%[1]d = %[1]d.5, last%[1]d;
    if (n > %[1]d)
        scale%[1]d += sum;
#pragma acc %[2]s
    for (i = 1; i < n - 1; i++) {
        for (j = 1; j < m - 1; j++) {
            double left = b[i * m + j - 1], right = b[i * m + j + 1];
            t = left + right + b[(i - 1) * m + j] + b[(i + 1) * m + j];
            if (t > scale%[1]d)
                t = scale%[1]d;
            else
                t = -t;
            last%[1]d = t;
            a[i * m + j] = 0.25 * t + a[i * m + j];
            sum += t * t;
        }
    }
    for (i = 0; i < 3; i++)
        sum += a[i];

`, k, directive)
}

// source has the given number of regions, perFunction to a function.
func source(regions, perFunction int) []byte {
	var text strings.Builder
	text.WriteString("# 1 \"large.c\"\n")
	for first := 0; first < regions; first += perFunction {
		fmt.Fprintf(&text, "double f%d(int n, int m, double *a, const double *b) { int i, j; double t, sum = 0;\n", first)
		for k := first; k < first+perFunction; k++ {
			text.WriteString(region(k))
		}
		text.WriteString("return sum; }\n")
	}
	return []byte(text.String())
}

var asInBuilds = translate.Trace{VerifiesLess: true}

func mustTranslate(tb testing.TB, text []byte) {
	var log diag.Log
	if translate.C(text, translate.Options{Standard: 2017, GPU: device.DefaultTargets(), Trace: asInBuilds}, &log) == nil {
		tb.Fatal(log.Sorted()[0].Message)
	}
}

func TestCostGrowsLinearly(t *testing.T) { checkGrowth(t, source, mustTranslate) }

func BenchmarkTranslate(b *testing.B) { benchmarkShapes(b, source, mustTranslate) }

// Bytes allocated follow the work done, and unlike time they do not depend on the machine.
func checkGrowth(t *testing.T, source func(regions, perFunction int) []byte, mustTranslate func(testing.TB, []byte)) {
	allocated := func(regions, perFunction int) float64 {
		var before, after runtime.MemStats
		text := source(regions, perFunction)
		runtime.ReadMemStats(&before)
		mustTranslate(t, text)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	for name, ratio := range map[string]float64{
		"many functions": allocated(1000, 4) / allocated(100, 4),
		"one function":   allocated(1000, 1000) / allocated(100, 100),
	} {
		if ratio > 12 {
			t.Errorf("%s: ten times the regions allocate %.1f times as much", name, ratio)
		}
	}
}

func benchmarkShapes(b *testing.B, source func(regions, perFunction int) []byte, mustTranslate func(testing.TB, []byte)) {
	for _, shape := range [][2]int{{500, 4}, {5000, 4}, {500, 500}, {5000, 5000}} {
		b.Run(fmt.Sprintf("regions=%d/perFunction=%d", shape[0], shape[1]), func(b *testing.B) {
			text := source(shape[0], shape[1])
			b.ReportAllocs()
			for b.Loop() {
				mustTranslate(b, text)
			}
		})
	}
}
