package simd

import (
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// interleaver makes several copies of some code, in which one variable has the values 0, 1, 2 and so on.
// The copies share the loops, branches and statements that do not depend on it, and take turns at the rest.
type interleaver struct {
	copies []map[*ir.Var]ir.Expr
	own    *ir.VarSet
	// asOneVector is set when the copies are parts of one wide vector, so that any lane means any in any part.
	asOneVector bool
}

// interleave makes count copies of code, in place. Each has its own accumulators, even if they all add the same.
//
//	i = first + 4 * seed                i0 = first; i1 = first + 4
//	for k                               for k
//	    s += a[k][i]                        s0 += a[k][i0]
//	                                        s1 += a[k][i1]
func interleave(code *ir.Block, seed *ir.Var, count int64, asOneVector bool, accumulators ...*ir.Var) {
	in := &interleaver{own: ir.Declared(code), asOneVector: asOneVector}
	for number := range count {
		in.copies = append(in.copies, map[*ir.Var]ir.Expr{seed: ir.Number(number, seed.Type)})
		for _, v := range accumulators {
			in.copies[number][v] = ir.Use(v.Twin())
		}
	}
	for known := 0; known < len(in.copies[0]); {
		known = len(in.copies[0])
		in.mark(code, false)
	}
	in.block(code)
}

func (in *interleaver) isVote(e ir.Expr) bool {
	return (ir.IsIntrinsic(e, prim.AnyLane) || isAcrossLanes(e)) && in.asOneVector
}

func (in *interleaver) depends(e ir.Expr) (found bool) {
	if !in.isVote(e) {
		found = in.copies[0][ir.VarOf(e)] != nil
		ir.Operands(e, func(e ir.Expr) { found = found || in.depends(e) })
	}
	return found
}

// differs reports whether each copy needs its own s.
func (in *interleaver) differs(s ir.Stmt) bool {
	_, isDecl := s.(*ir.Decl)
	found := isDecl && in.copies[0][ir.DeclaredBy(s)] != nil || isTally(s)
	ir.Slots(s, func(slot *ir.Expr) { found = found || in.depends(*slot) })
	return found
}

// mark gives each copy its own version of the variables that come to differ.
func (in *interleaver) mark(b *ir.Block, apart bool) {
	for _, s := range b.Stmts {
		differs, v := apart || in.differs(s), ir.DeclaredBy(s)
		if store, ok := s.(*ir.Assign); ok {
			v = ir.VarOf(ir.Outermost(store.Target))
		}
		if differs && in.own.Has(v) && in.copies[0][v] == nil {
			for _, copy := range in.copies {
				copy[v] = ir.Use(v.Twin())
			}
		}
		for _, inner := range ir.Blocks(s) {
			in.mark(inner, differs)
		}
	}
}

func (in *interleaver) block(b *ir.Block) {
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		if !in.differs(s) {
			ir.Slots(s, func(slot *ir.Expr) { *slot = ir.Replace(*slot, in.replacer(nil)) })
			for _, inner := range ir.Blocks(s) {
				in.block(inner)
			}
			b.Add(s)
			continue
		}
		for _, copy := range in.copies {
			twin := ir.CloneSharing(ir.NewBlock(s))
			if _, isBranch := s.(*ir.If); isBranch { // the other copies may not be in it, and so have no vote
				ir.Rewrite(twin, ir.Substitute(copy))
			} else {
				ir.Rewrite(twin, in.replacer(copy))
			}
			ir.Each(twin, func(decl *ir.Decl) {
				if own := copy[decl.Var]; own != nil {
					decl.Var = ir.VarOf(own)
				}
			})
			b.Add(twin.Stmts...)
		}
	}
}

func (in *interleaver) replacer(copy map[*ir.Var]ir.Expr) ir.Replacer {
	return func(e ir.Expr) ir.Expr {
		if !in.isVote(e) {
			return copy[ir.VarOf(e)]
		}
		vote := e.(*ir.Intrinsic)
		all := ir.Replace(vote.Args[0], ir.Substitute(in.copies[0]))
		for _, part := range in.copies[1:] {
			if lanes := ir.Replace(vote.Args[0], ir.Substitute(part)); ir.IsIntrinsic(vote, prim.AnyLane) {
				all = ir.Arith(ir.BitOr, all, lanes)
			} else {
				all = extreme(extremeOf(vote), all, lanes)
			}
		}
		return vote.With(all)
	}
}
