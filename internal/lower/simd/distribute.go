package simd

import (
	"slices"

	"gangway/internal/ir"
)

// distribute gives some statements of a body their own copy of the free loops around them. Since no iteration of
// those needs another, the copies may run one after the other, if no scalar passes between them.
//
//	for i                               for i
//	    for j: c[i][j] = 0                  for j: c[i][j] = 0
//	    for k                           for i
//	        for j: c[i][j] += ...           for k
//	                                            for j: c[i][j] += ...
//
// The copy has no conditions on those loops: the caller must see that they hold.
func distribute(heads []*ir.For, stmts []ir.Stmt) *ir.For {
	var loop *ir.For
	for _, head := range slices.Backward(heads) {
		level, plan := *head, *head.Plan
		plan.Condition = nil
		level.Plan = &plan
		level.Body = ir.NewBlock(stmts...)
		loop = &level
		stmts = []ir.Stmt{loop}
	}
	return cloneLoop(loop)
}

// separableGroups cuts a body wherever none of its scalars is in use. Each group declares those that it uses.
func separableGroups(body *ir.Block) (groups [][]ir.Stmt) {
	declarations := map[*ir.Var]ir.Stmt{}
	lastUse := map[*ir.Var]int{}
	for i, s := range body.Stmts {
		if decl, ok := s.(*ir.Decl); ok {
			declarations[decl.Var] = decl
		}
		for _, v := range ir.Free(s).List {
			lastUse[v] = i
		}
	}
	var declared, stmts []ir.Stmt
	end := 0
	for i, s := range body.Stmts {
		if _, ok := s.(*ir.Decl); ok {
			continue
		}
		for _, v := range ir.Free(s).List {
			if decl := declarations[v]; decl != nil {
				declared = append(declared, decl)
				end = max(end, lastUse[v])
				delete(declarations, v)
			}
		}
		stmts = append(stmts, s)
		if i >= end {
			groups = append(groups, slices.Concat(declared, stmts))
			declared = nil
			stmts = nil
		}
	}
	return groups
}
