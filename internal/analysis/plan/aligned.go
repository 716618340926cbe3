package plan

import (
	"gangway/internal/analysis/access"
	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// aligned reports whether some loops deal their iterations to gangs alike, and use each part of v in
// only one of those. That is so if the loop that runs all their bodies is independent.
func (p *planner) aligned(phases []ir.Stmt, v *ir.Var, changing *ir.VarSet) bool {
	first, ok := phases[0].(*ir.For)
	if !ok {
		return false
	}
	fused := &ir.For{
		Var: first.Var.Twin(), Declares: true, Body: ir.NewBlock(),
		Start: first.Start, Cmp: first.Cmp, Limit: first.Limit, Step: first.Step,
	}
	for _, phase := range phases {
		loop, ok := phase.(*ir.For)
		if !ok || !p.sameShares(first, loop) {
			return false
		}
		// What changes in the region may have another value in each phase.
		renamed := map[*ir.Var]ir.Expr{}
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
		fused.Body.Add(ir.CloneWith(loop.Body, renamed))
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

// changingIn collects the variables that may not have one value throughout a body. The parameters of a routine that is
// inlined outside any loop do have one, as they would in the routine.
func changingIn(body *ir.Block) *ir.VarSet {
	changing := ir.Writable(body)
	var visit func(code ir.Stmt, isInlined bool)
	visit = func(code ir.Stmt, isInlined bool) {
		if ir.IsLoop(code) {
			changing.Add(ir.Declared(code).List...)
			return
		}
		if _, isDecl := code.(*ir.Decl); !isDecl || !isInlined {
			changing.Add(ir.DeclaredBy(code))
		}
		for _, block := range ir.Blocks(code) {
			for _, s := range block.Stmts {
				visit(s, isInlined || block.Inlined)
			}
		}
	}
	visit(body, false)
	return changing
}
