package data

import (
	"slices"

	"gangway/internal/analysis/reduction"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// privatize turns the private clauses of loops, and their indices, into declarations. The test tells
// whether the code after the body reads what that leaves in a variable.
func privatize(body *ir.Block, log *diag.Log, readAfter func(*ir.Var) bool) {
	kept := keptIndices(body, log, readAfter)
	ir.EachDirective(body, func(loop *ir.For) ir.Stmt {
		asked, setup := loop.Asked(), ir.NewBlock()
		nest := loop.Nest(asked.Depth())
		for _, level := range nest {
			if !kept[level] {
				privatizeIndex(level)
			}
			if level.Directive == nil {
				level.Directive = &ir.LoopDirective{Pos: loop.Directive.Pos}
				level.Directive.Schedules.Default = ir.Schedule{Mode: asked.Mode, Collapse: 1}
			}
		}
		inner := nest[len(nest)-1].Body
		for _, d := range loop.Directive.Private {
			if d.IsIndex && ir.Escape(loop.Body) != nil || !needsCopy(d, inner, nest, log) {
				continue
			}
			storage, _ := reduction.StandIn(setup, d, inner)
			// The iterations of a sequential loop share one copy.
			if decl := (&ir.Decl{Origin: ir.Origin{Pos: d.Pos}, Var: storage}); asked.Mode == ir.Seq {
				setup.Add(decl)
			} else {
				inner.Stmts = slices.Insert(inner.Stmts, 0, ir.Stmt(decl))
			}
		}
		explainPrivate(loop, log)
		loop.Directive.Private = nil
		return ir.Around(setup, loop, ir.NewBlock())
	})
}

// needsCopy reports whether a private datum is worth a copy. A scalar that the loop only reads would
// have no value, so it is left alone: that is how programs come to list an outer loop's index.
func needsCopy(d ir.Datum, body *ir.Block, nest []*ir.For, log *diag.Log) bool {
	v := ir.RootOf(d.Place)
	if !ir.Free(body).Has(v) || slices.ContainsFunc(nest, func(level *ir.For) bool { return level.Var == v }) {
		return false
	}
	if ir.VarOf(d.Place) == nil || !ir.IsScalar(v.Type) || ir.Assigned(body).Has(v) || ir.Addressed(body).Has(v) {
		return true
	}
	cure := "remove '" + d.Text + "' from the 'private' clause, or use 'firstprivate'"
	log.Forgivef(d.Pos, cure, "'%s' is private but is never assigned here, so its value is undefined; Gangway uses the value from outside", d.Text)
	return false
}
