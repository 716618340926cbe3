package ir_test

import (
	"testing"

	"gangway/internal/ir"
)

func TestDumpShowsPlansAndTellsVariablesApart(t *testing.T) {
	n, sum := ir.NewTemp("n", ir.Long), ir.NewTemp("sum", ir.Long)
	f := &ir.Func{Name: "total", Type: &ir.Signature{Result: ir.Long}, Params: []*ir.Var{n}, Body: ir.NewBlock()}
	f.Body.Add(&ir.Decl{Var: sum, Init: ir.LongConst(0)})
	outer := f.Body.Count("i", ir.LongConst(0), ir.Use(n))
	outer.Plan = &ir.Plan{
		Independent: true, Spread: true, Collapse: 2, Tile: []ir.Expr{ir.LongConst(8), nil},
		Reductions: []ir.Reduction{{Datum: ir.Datum{Place: ir.Use(sum)}, Op: ir.Add}},
	}
	inner := outer.Body.Count("i", ir.LongConst(0), ir.Use(outer.Var))
	inner.Body.When(ir.Use(inner.Var)).Set(ir.Use(sum), ir.Arith(ir.Add, ir.Use(sum), ir.Use(outer.Var)))
	f.Body.Count("i", ir.LongConst(1), ir.Use(n))
	f.Body.Add(&ir.Return{Value: ir.Use(sum)})

	const want = `function long total(long n)
  long sum = 0
  for long i = 0; i < n; i += 1  // plan: independent, spread, collapse(2), tile(8, *), reduction(+:sum)
    for long i#2 = 0; i#2 < i; i#2 += 1
      if i#2
        sum = sum + i
  for long i = 1; i < n; i += 1
  return sum
`
	if got := ir.DumpFunc(f, f.Body); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
