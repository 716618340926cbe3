package cpu_test

import (
	"strings"
	"testing"

	"gangway/internal/analysis/data"
	"gangway/internal/analysis/plan"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/emit"
	"gangway/internal/ir"
	"gangway/internal/lower/cpu"
	"gangway/internal/target"
	"gangway/internal/translate"
)

// kernels translates as for a processor on which the C compiler makes the vectors.
func kernels(t *testing.T, region string) string {
	t.Helper()
	var log diag.Log
	source := "void f(int n, int m, double *a, const double *b, int *h, const int *at) { double s = 0; int t;\n" + region + "\na[0] = s; }"
	result := translate.C([]byte(source), translate.Options{Standard: 2017, Readable: true, Disabled: []string{"vector"}}, &log)
	if result == nil {
		t.Fatal(log.Sorted())
	}
	return string(result.CPU)
}

// A loop that loses an optimisation still gives the right answer, so only its shape can tell.
func TestShapes(t *testing.T) {
	const loop = "#pragma acc parallel loop"
	for _, c := range []struct{ name, region, has, lacks string }{
		{"independent loops are marked for the vectoriser", loop + "\nfor (int i = 0; i < n; i++) a[i] = b[i];", "GW_LANES", ""},
		{"loops whose pointers may overlap are not", "#pragma acc kernels\nfor (int i = 0; i < n; i++) a[i] = b[i];", "gw_run", "GW_LANES"},
		{"lanes never share a private array", loop + "\nfor (int i = 0; i < n; i++) { double p[2]; p[i % 2] = b[i]; a[i] = p[i % 2]; }", "gw_run", "GW_LANES"},
		{"real sums get an accumulator per lane", loop + " reduction(+:s)\nfor (int i = 0; i < n; i++) s += b[i];", "s_lanes[16]", ""},
		{"gathered sums get a few", loop + " reduction(+:s)\nfor (int i = 0; i < n; i++) s += b[at[i]];", "s_lanes[4]", ""},
		{"a sum with no directive keeps its order", loop + "\nfor (int i = 0; i < n; i++) { double r = 0; for (int j = 0; j < m; j++) r += b[j]; a[i] = r; }", "gw_run", "_lanes"},
		{"even loops get one part per thread", loop + "\nfor (int i = 0; i < n; i++) for (int j = 0; j < m; j++) a[i] += b[j];", ", 0L, 1L);", "1e18"},
		{"triangular loops get many", loop + "\nfor (int i = 0; i < n; i++) for (int j = i; j < m; j++) a[i] += b[j];", ", 0L, 16L);", "1e18"},
		{"loops of unknown work always fork", loop + "\nfor (int i = 0; i < n; i++) while (a[i] > 1) a[i] /= 2;", "1e18", ""},
		{"unread atomic updates are tallied", loop + "\nfor (int i = 0; i < n; i++) {\n#pragma acc atomic\nh[at[i]]++; }", "h_window", ""},
		{"captured ones are not", loop + "\nfor (int i = 0; i < n; i++) {\n#pragma acc atomic capture\nt = h[at[i]]++; a[t] = i; }", "gw_atomic_fetch_add", "_window"},
		{"large private arrays leave the stack", loop + "\nfor (int i = 0; i < n; i++) { double p[100000]; p[at[i]] = i; a[i] = p[at[i]]; }", "gw_reserve", "[100000]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if code := kernels(t, c.region); !strings.Contains(code, c.has) || c.lacks != "" && strings.Contains(code, c.lacks) {
				t.Errorf("want %q and not %q in\n%s", c.has, c.lacks, code)
			}
		})
	}
}

func TestCollapsedLoopsDivideOnlyOncePerPart(t *testing.T) {
	code := kernels(t, "#pragma acc parallel loop collapse(3)\nfor (int i = 0; i < n; i++) for (int j = 0; j < m; j++) for (int k = 0; k < n; k++) a[(i * m + j) * n + k] = 0;")
	_, rows, found := strings.Cut(code, "while (")
	if rows, _, _ = strings.Cut(rows, "\n}"); !found || strings.ContainsAny(rows, "/%") {
		t.Errorf("the loop over rows divides, or is missing:\n%s", code)
	}
}

// C has no strided arrays, so this builds the IR of `a(i, j) = 0` over an assumed-shape dummy by hand.
func TestStridedArrays(t *testing.T) {
	n, m, across, along := ir.NewTemp("n", ir.Long), ir.NewTemp("m", ir.Long), ir.NewTemp("across", ir.Long), ir.NewTemp("along", ir.Long)
	column := &ir.Array{Elem: ir.Double, Len: -1, Extent: n, Stride: along}
	a := &ir.Var{Name: "a", Type: &ir.Array{Elem: column, Len: -1, Extent: m, Stride: across}}
	site := &ir.Site{Directive: ir.Kernels, Function: "clear"}
	site.Region = &ir.Region{Site: site, Body: ir.NewBlock()}
	j := site.Region.Body.Count("j", ir.LongConst(0), ir.Use(m))
	i := j.Body.Count("i", ir.LongConst(0), ir.Use(n))
	i.Body.Set(ir.At(ir.At(ir.Use(a), ir.Use(j.Var)), ir.Use(i.Var)), ir.Number(0, ir.Double))
	unit := &ir.Unit{Sites: []*ir.Site{site}, Hosts: []*ir.Block{ir.NewBlock(&ir.Compute{Region: site.Region})}}

	data.Decide(unit, device.CPUTypes(), &diag.Log{})
	plan.Unit(unit, &diag.Log{})
	lowering := cpu.RouteCalls(unit, target.AVX2.Processor(), &diag.Log{})
	lowering.FindForks()
	lowering.CountIterations()
	lowering.CutIntoParts()
	lowering.Outline()
	lowering.Bind()
	lowering.MarkLanes()
	code := string(emit.CPU(lowering.Program, nil, func() []*emit.GPUSource { return nil }, false))
	for _, want := range []string{"a[j * across + i * along] = 0.0;", `"gang vector"`} {
		if !strings.Contains(code, want) {
			t.Errorf("want %q in\n%s", want, code)
		}
	}
}
