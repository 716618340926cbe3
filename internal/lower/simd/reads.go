package simd

import (
	"slices"

	"gangway/internal/ir"
)

// eachCertainReadIn calls visit with the reads of memory that every run of a block makes.
func eachCertainReadIn(b *ir.Block, visit func(place ir.Expr)) {
	for _, s := range b.Stmts {
		switch s := s.(type) {
		case *ir.Block:
			eachCertainReadIn(s, visit)
		case *ir.Assign:
			eachCertainRead(s.Value, visit)
		case *ir.If:
			eachCertainRead(s.Cond, visit)
		}
	}
}

// eachCertainRead calls visit with the outermost reads of memory that e makes whatever its conditions.
func eachCertainRead(e ir.Expr, visit func(place ir.Expr)) {
	switch x := e.(type) {
	case *ir.AddressOf:
	case *ir.Select:
		eachCertainRead(x.Cond, visit)
	case *ir.Index, *ir.Member:
		visit(e)
	case *ir.Binary:
		eachCertainRead(x.X, visit)
		if x.Op != ir.And && x.Op != ir.Or {
			eachCertainRead(x.Y, visit)
		}
	default:
		ir.Operands(e, func(e ir.Expr) { eachCertainRead(e, visit) })
	}
}

// holdRepeatedReads reads once what a loop reads again under a condition, where vectors would need a mask for it. The
// loop must not write memory.
//
//	for k                                   for k
//	    if (a[k] < m) m = a[k]                  t = a[k]
//	                                            if (t < m) m = t
func (n *nest) holdRepeatedReads(loop *ir.For) {
	changing := ir.Varying(loop.Body)
	changes := func(e ir.Expr) bool { return changing.Has(ir.VarOf(e)) }
	var certain, repeated []ir.Expr
	eachCertainReadIn(loop.Body, func(place ir.Expr) { certain = append(certain, place) })
	eachAccess(loop.Body, func(place ir.Expr, _ bool) {
		isRepeat := !slices.Contains(certain, place) && containsEqual(certain, place)
		if isRepeat && !ir.Contains(place, changes) && !containsEqual(repeated, place) {
			repeated = append(repeated, place)
		}
	})
	if repeated == nil {
		return
	}
	ahead := ir.NewBlock()
	for _, place := range repeated {
		held := ir.NewTemp(ir.RootOf(place).Name, place.Type())
		replacePlace(loop.Body, place, ir.Use(held))
		ahead.Add(&ir.Decl{Var: held})
		ahead.Set(ir.Use(held), place)
	}
	loop.Body.Stmts = slices.Concat(ahead.Stmts, loop.Body.Stmts)
	n.classify()
}

// replacePlace puts something else wherever code reads or writes a place, but not where it takes its address.
func replacePlace(code ir.Stmt, place, with ir.Expr) {
	ir.Rewrite(code, func(e ir.Expr) ir.Expr {
		if address, ok := e.(*ir.AddressOf); ok && ir.Equal(address.X, place) {
			return e
		}
		if ir.Equal(e, place) {
			return with
		}
		return nil
	})
}

func containsEqual(list []ir.Expr, e ir.Expr) bool {
	return slices.ContainsFunc(list, func(other ir.Expr) bool { return ir.Equal(other, e) })
}
