// Package fuse makes one nest of neighbouring nests that fan out over the same iterations and share an array. The array
// then goes through the CPU's cache once, and a GPU launches one kernel.
//
//	for (i = 0; i < n; i++)                  for (i = 0; i < n; i++) {
//	    a[i] = b[i];                             a[i] = b[i];
//	for (j = 0; j <= n - 1; j++)                 c[i] = a[i];
//	    c[j] = a[j];                         }
//
// That is right if the iterations of the fused nest are independent, which must be proved even where the user vouches
// for each loop. If the proof needs a test at run time, the separate loops stay for when the test fails.
package fuse

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/analysis/plan"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Machine knows what fusion would cost the host's processor.
type Machine interface {
	// IsSmall reports whether the body of a nest has no long loops, and would keep within the registers and the
	// streams that the processor can fetch ahead.
	IsSmall(body *ir.Block) bool
	// AllowsVectors reports whether nothing in an innermost loop with this plan keeps it from having vectors.
	AllowsVectors(loop *ir.For, plan *ir.Plan) bool
}

// Unit fuses the loops of every kernel. They must not have been planned yet.
func Unit(unit *ir.Unit, machine Machine, log *diag.Log) {
	plan.EachBlock(unit, log, func(forecast *plan.Forecast) {
		f := &fuser{Forecast: forecast, machine: machine, overflow: access.OverflowIn(unit)}
		f.fuseBlock()
	})
}

type fuser struct {
	*plan.Forecast
	machine  Machine
	overflow access.Overflow
}

func (f *fuser) fuseBlock() {
	var done []ir.Stmt
	for rest := f.Block.Stmts; len(rest) > 0; {
		whole, count := f.fuseRun(rest)
		done = append(done, whole)
		rest = rest[count:]
	}
	f.Block.Stmts = done
}

// fuseRun gives one statement for as many of the first statements as it can, and says how many those are.
func (f *fuser) fuseRun(stmts []ir.Stmt) (whole ir.Stmt, count int) {
	first := soleLoop(stmts[0])
	if first == nil {
		return stmts[0], 1
	}
	run := &fusion{loop: first}
	for count = 1; count < len(stmts); count++ {
		longer := f.extend(run, soleLoop(stmts[count]))
		if longer == nil {
			break
		}
		run = longer
	}
	switch {
	case count == 1:
		return stmts[0], 1
	case run.test == nil:
		return run.loop, count
	}
	test := ir.Logical(ir.And, run.loop.Trips(), run.test)
	apart := ir.NewBlock(slices.Clone(stmts[:count])...)
	return &ir.If{Origin: first.Origin, Cond: test, Then: ir.Clone(ir.NewBlock(run.loop)), Else: apart}, count
}

// soleLoop returns the loop that s is, or is a block around; or nil.
func soleLoop(s ir.Stmt) *ir.For { return (&ir.For{Body: ir.NewBlock(s)}).Nested() }

// fusion is a nest that stands for one or more.
type fusion struct {
	loop *ir.For
	// nest is nil until it is needed.
	nest plan.Nest
	// test must pass for the nest to be right. It is nil if the nest always is.
	test ir.Expr
}

// extend fuses one more loop, or gives nil. It explains a refusal only where the two look made for each other.
func (f *fuser) extend(run *fusion, next *ir.For) *fusion {
	if next == nil || !access.SameIterations(run.loop, next, f.overflow) || !shareArray(run.loop, next) {
		return nil
	}
	if run.nest == nil {
		run.nest = f.Nest(run.loop)
	}
	if run.nest == nil {
		return nil
	}
	other := f.Nest(next)
	isSame := func(a, b plan.Level) bool { return access.SameIterations(a.For, b.For, f.overflow) }
	if !slices.EqualFunc(run.nest, other, isSame) {
		return nil
	}
	longer, whyNot := f.join(run.nest, other)
	if longer == nil {
		// To the user an array statement is no loop.
		if whyNot != "" && run.loop.Var.Storage != ir.Temporary && next.Var.Storage != ir.Temporary {
			f.remark(next, "not fused with %s, since %s", describe(run.loop), whyNot)
		}
		return nil
	}
	for i, level := range other {
		f.remark(level.For, "fused with %s", describe(run.nest[i].For))
	}
	return longer
}

func (f *fuser) remark(loop *ir.For, format string, args ...any) {
	f.Survey().RemarkOnLoop(loop, diag.LoopVerdict, format, args...)
}

func describe(loop *ir.For) string {
	_, line := loop.Pos.Line()
	return fmt.Sprintf("the loop at line %d", line)
}

func shareArray(first, second *ir.For) bool {
	used := ir.Free(second)
	return slices.ContainsFunc(ir.Free(first).List, func(v *ir.Var) bool { return !ir.IsNumber(v.Type) && used.Has(v) })
}
