package plan

import (
	"gangway/internal/analysis/access"
	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// aligned reports whether some loops deal their iterations to gangs alike, and use each part of v in
// only one of those. That is so if the loop that runs all their bodies is independent.
func (p *planner) aligned(phases []ir.Stmt, v *ir.Var) bool {
	first, ok := phases[0].(*ir.For)
	if !ok {
		return false
	}
	changing := ir.Varying(p.Body)
	fused := &ir.For{Var: first.Var.Twin(), Declares: true, Start: first.Start, Cmp: first.Cmp, Limit: first.Limit, Step: first.Step, Body: ir.NewBlock()}
	for _, phase := range phases {
		loop, ok := phase.(*ir.For)
		if !ok || !p.sameShares(first, loop) {
			return false
		}
		// What changes in the region may have another value in each phase.
		body, renamed := ir.Clone(loop.Body), map[*ir.Var]ir.Expr{}
		for _, x := range ir.Free(loop).List {
			if !changing.Has(x) || !ir.IsScalar(x.Type) {
				continue
			}
			if x == v || ir.Mentions(loop.Start, x) || ir.Mentions(loop.Limit, x) || ir.Mentions(loop.Step, x) {
				return false
			}
			renamed[x] = ir.Use(x.Twin())
		}
		renamed[loop.Var] = ir.Use(fused.Var)
		ir.Rewrite(body, ir.Substitute(renamed))
		fused.Body.Add(body)
	}
	verdict := depend.NewScan(fused, p.Context).Within(func(a *depend.Access) bool { return a.Base.Root == v })
	return verdict.Doubt == "" && verdict.Condition == nil
}

// sameShares reports whether each gang gets the same iterations of two loops.
func (p *planner) sameShares(a, b *ir.For) bool {
	x, y := a.Asked(), b.Asked()
	sameChunks := x.Chunk == y.Chunk || x.Chunk != nil && y.Chunk != nil && access.Equal(x.Chunk, y.Chunk, p.Overflow)
	return sameChunks && x.GangDim == y.GangDim && access.SameIterations(a, b, p.Overflow)
}
