package gpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// closeWaits ends with a barrier each path that has one, where it joins a path that may have none:
//
//	if (c) { barrier; lanes' loop }   becomes   if (c) { barrier; lanes' loop; barrier }
//
// OpenCL asks only that the whole team takes such a path. But PoCL's compiler lets the first thread decide
// the branches from there to the next barrier for all, so lanes with no iteration would run one.
func (p *platform) closeWaits(f *placed) {
	p.closeBlock(f.body)
	leavesEarly := slices.ContainsFunc(f.body.Stmts, func(s ir.Stmt) bool {
		_, isReturn := s.(*ir.Return)
		return !isReturn && ir.Has[*ir.Return](s)
	})
	if leavesEarly && p.waitsIn(f.body) {
		f.body.Stmts = endWithBarrier(f.body.Stmts)
	}
	if (leavesEarly || ir.Has[*ir.Goto](f.body)) && p.waitsIn(f.body) {
		f.body.Stmts = slices.Insert(f.body.Stmts, 0, ir.Stmt(lower.Call(prim.DirectJumps)))
	}
}

// waitsIn reports whether code has a barrier, so that the whole team runs it.
func (p *platform) waitsIn(code ir.Stmt) bool {
	return anyStmt(code, func(s ir.Stmt) bool {
		call, ok := s.(*ir.Call)
		if !ok {
			return false
		}
		callee := p.functions[call.Func]
		return callee != nil && callee.at > threadLevel || ir.PrimitiveOf(call).Has(prim.Collective)
	})
}

func (p *platform) closeBlock(b *ir.Block) {
	var closed []ir.Stmt
	waited := false
	for _, s := range b.Stmts {
		if _, isLabel := s.(*ir.Label); isLabel && waited {
			closed = endWithBarrier(closed)
		}
		closed = append(closed, s)
		if !p.waitsIn(s) {
			continue
		}
		waited = true
		_, isBranch := s.(*ir.If)
		for _, inner := range ir.Blocks(s) {
			p.closeBlock(inner)
			if isBranch && p.waitsIn(inner) {
				inner.Stmts = endWithBarrier(inner.Stmts)
			}
		}
	}
	b.Stmts = closed
}

// endWithBarrier makes a barrier the last of some statements, or the last before their final jump.
func endWithBarrier(stmts []ir.Stmt) []ir.Stmt {
	end := len(stmts)
	switch stmts[end-1].(type) {
	case *ir.Goto, *ir.Return:
		end--
	}
	if end > 0 {
		call, ok := stmts[end-1].(*ir.Call)
		if ok && calls(call, prim.WorkerBarrier, prim.GangBarrier) {
			return stmts
		}
	}
	return slices.Insert(stmts, end, ir.Stmt(lower.Call(prim.GangBarrier)))
}
