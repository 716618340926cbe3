package simd

import (
	"slices"

	"gangway/internal/ir"
)

// maxPropagated bounds the expressions that are copied into their uses.
const maxPropagated = 48

// propagate puts cheap integer and address arithmetic in place of the variables that hold it, so that
// each access shows its stride. The C compiler shares the copies again.
func propagate(loop *ir.For, single *ir.VarSet) {
	p := &propagator{
		single: single, assigned: ir.Varying(loop.Body), values: map[*ir.Var]ir.Expr{}, depths: map[*ir.Var]int{},
	}
	p.block(loop.Body)
}

type propagator struct {
	single, assigned *ir.VarSet
	values           map[*ir.Var]ir.Expr
	// open lists the blocks around the current statement, and depths says which of them declares a variable.
	open   []*ir.Block
	depths map[*ir.Var]int
}

func (p *propagator) declare(v *ir.Var, depth int) {
	p.depths[v] = depth
	p.open[depth].Add(&ir.Decl{Var: v})
}

func (p *propagator) block(b *ir.Block) {
	stmts, rest := b.Stmts, ir.NewBlock()
	b.Stmts = nil
	p.open = append(p.open, b)
	for _, s := range stmts {
		if decl, ok := s.(*ir.Decl); ok {
			p.declare(decl.Var, len(p.open)-1)
			continue
		}
		ir.Slots(s, func(slot *ir.Expr) { *slot = ir.Replace(*slot, ir.Substitute(p.values)) })
		if store, ok := s.(*ir.Assign); ok && p.isWorthCopying(store) {
			v := ir.VarOf(store.Target)
			p.values[v] = p.lasting(store.Value, p.depths[v], rest)
			continue
		}
		for _, inner := range ir.Blocks(s) {
			p.block(inner)
		}
		rest.Add(s)
	}
	b.Stmts = slices.DeleteFunc(b.Stmts, func(s ir.Stmt) bool { return p.values[ir.DeclaredBy(s)] != nil })
	b.Add(rest.Stmts...)
	p.open = p.open[:len(p.open)-1]
}

func (p *propagator) isWorthCopying(store *ir.Assign) bool {
	if !p.single.Has(ir.VarOf(store.Target)) || size(store.Value) > maxPropagated {
		return false
	}
	return isPartOfSubscript(store.Value) || ir.VarOf(store.Value) != nil && !ir.IsReal(store.Target.Type())
}

// lasting gives e in a form that keeps its value to the end of an open block. The parts that would not are
// assigned, here, to new variables.
func (p *propagator) lasting(e ir.Expr, depth int, here *ir.Block) ir.Expr {
	part := func(e ir.Expr) ir.Expr { return p.lasting(e, depth, here) }
	if address, ok := e.(*ir.AddressOf); ok && p.depths[ir.VarOf(ir.Outermost(address.X))] <= depth {
		return ir.Address(withSubscripts(address.X, part))
	} else if !ok && isPartOfSubscript(e) {
		return ir.Rebuild(e, part)
	} else if v := ir.VarOf(e); v != nil && (p.single.Has(v) && p.depths[v] <= depth || !p.assigned.Has(v)) {
		return e
	}
	held := ir.NewTemp("term", e.Type())
	p.single.Add(held)
	p.assigned.Add(held)
	p.declare(held, depth)
	here.Set(ir.Use(held), e)
	return ir.Use(held)
}

func isPartOfSubscript(e ir.Expr) bool {
	return isAddressing(e) || isChosenIndex(e)
}

// isAddressing reports whether e itself is an operation that subscripts and addresses are made of.
func isAddressing(e ir.Expr) bool {
	switch e := e.(type) {
	case *ir.IntConst, *ir.AddressOf:
		return true
	case *ir.Unary:
		return e.Op == ir.Neg && ir.IsInteger(e.T)
	case *ir.Binary:
		return (e.Op <= ir.Mul || e.Op == ir.Shl) && ir.IsInteger(e.T)
	case *ir.Convert:
		return !ir.IsReal(e.T) && !ir.IsReal(e.X.Type())
	}
	return false
}
