package plan

import (
	"gangway/internal/analysis/loops"
	"gangway/internal/ir"
)

// aliases groups the variables whose memory a body lets one pointer reach. Each leads to its group's leader.
type aliases map[*ir.Var]*ir.Var

func (a aliases) leader(v *ir.Var) *ir.Var {
	for a[v] != nil {
		v = a[v]
	}
	return v
}

func aliasesIn(body *ir.Block) aliases {
	a := aliases{}
	loops.EachPointerAssignment(body, func(pointer *ir.Var, value ir.Expr) {
		ir.Inspect(value, func(e ir.Expr) {
			if from, to := a.leader(pointer), a.leader(ir.RootOf(e)); ir.IsPointer(e.Type()) && to != nil && from != to {
				a[from] = to
			}
		})
	})
	return a
}
