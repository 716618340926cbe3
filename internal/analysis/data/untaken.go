package data

import (
	"slices"

	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
)

// Data that must be present need not be, if the region will not come to it:
//
//	if (c%reorder) then
//	  a(i) = c%band(c%order(i))
//
// Here c%order is used only if c%reorder holds, which the region does not change. The runtime evaluates such
// conditions when it finds the data absent, so the kernels test nothing.

var never, always = ir.Number(0, ir.Int), ir.Number(1, ir.Int)

// paths finds when a region's code comes to the expressions that use some data. It takes each loop for one that runs.
type paths struct {
	params  []*ir.Param
	effects *storage.Effects
	// values gives the variables that keep the value with which the code declares them.
	values map[*ir.Var]ir.Expr
	code   *ir.Block
	uses   func(ir.Expr) bool
	found  ir.Reached
	// jumped is set once a jump may have left out what follows.
	jumped bool
}

func (a *attributes) pathsIn(code *ir.Block, t *loops.Device) *paths {
	p := &paths{params: a.region.Params, effects: t.Storage.Of(code), values: map[*ir.Var]ir.Expr{}, code: code}
	changed := ir.Writable(code)
	ir.Each(code, func(d *ir.Decl) {
		if d.Init != nil && ir.IsScalar(d.Var.Type) && !changed.Has(d.Var) {
			p.values[d.Var] = ir.Replace(d.Init, ir.Substitute(p.values))
		}
	})
	return p
}

// noteUses gives the conditions to the items that must be present, and to the pointer members that the region follows.
func (a *attributes) noteUses(code *ir.Block, t *loops.Device, members map[*ir.Item]ir.Expr) {
	if a.region.Default != ir.DefaultPresent && len(members) == 0 {
		return
	}
	p := a.pathsIn(code, t)
	for _, param := range a.region.Params {
		item := param.Item
		byDefault := item != nil && item.Implicit && item.Action == ir.Present
		if byDefault && !a.usage.inCallees.Has(param.Host) && !a.isCopied(code, param.Var) {
			item.Reached = p.find(func(e ir.Expr) bool { return ir.VarOf(e) == param.Var })
		}
	}
	for item, pointer := range members {
		item.MustBePresent = a.region.Default == ir.DefaultPresent
		item.Reached = p.find(func(e ir.Expr) bool {
			element, ok := e.(*ir.Index)
			return ok && ir.Equal(element.X, pointer)
		})
		if item.Reached == nil {
			item.Reached = &ir.Reached{Possibly: always, Surely: always}
		}
	}
}

// isCopied reports whether a clause reads a variable, whatever the statements do.
func (a *attributes) isCopied(code *ir.Block, v *ir.Var) (copied bool) {
	isOnIt := func(r ir.Reduction) bool { return ir.RootOf(r.Place) == v }
	ir.Each(code, func(loop *ir.For) {
		copied = copied || loop.Directive != nil && slices.ContainsFunc(loop.Directive.Reductions, isOnIt)
		copied = copied || slices.ContainsFunc(loop.Cached, func(w ir.Window) bool { return ir.Mentions(w.First, v) })
	})
	return copied || slices.ContainsFunc(a.region.Reductions, isOnIt) || a.isFirstPrivate(v)
}

// find gives nil if the data is sure to be used.
func (p *paths) find(uses func(ir.Expr) bool) *ir.Reached {
	p.uses = uses
	p.found = ir.Reached{Possibly: never, Surely: never}
	p.jumped = false
	p.stmt(p.code, ir.Reached{Possibly: always, Surely: always})
	if ir.IsConst(p.found.Surely, 1) {
		return nil
	}
	found := p.found
	return &found
}

func (p *paths) stmt(s ir.Stmt, here ir.Reached) {
	if p.jumped {
		here.Surely = never
	}
	ir.Slots(s, func(slot *ir.Expr) { p.expr(*slot, here) })
	switch s := s.(type) {
	case *ir.Block:
		for _, inner := range s.Stmts {
			p.stmt(inner, here)
		}
	case *ir.If:
		p.stmt(s.Then, p.where(here, s.Cond, true))
		p.stmt(s.Else, p.where(here, s.Cond, false))
	case *ir.For:
		p.stmt(s.Body, here)
	case *ir.Goto, *ir.Return:
		p.jumped = true
	default:
		here.Surely = never
		for _, block := range ir.Blocks(s) {
			p.stmt(block, here)
		}
	}
}

func (p *paths) expr(e ir.Expr, here ir.Reached) {
	if e == nil {
		return
	} else if p.uses(e) {
		p.found.Possibly = either(p.found.Possibly, here.Possibly)
		p.found.Surely = either(p.found.Surely, here.Surely)
	}
	if choice, ok := e.(*ir.Select); ok {
		p.expr(choice.Cond, here)
		p.expr(choice.Then, p.where(here, choice.Cond, true))
		p.expr(choice.Else, p.where(here, choice.Cond, false))
	} else if b, ok := e.(*ir.Binary); ok && (b.Op == ir.And || b.Op == ir.Or) {
		p.expr(b.X, here)
		p.expr(b.Y, p.where(here, b.X, b.Op == ir.And))
	} else {
		ir.Operands(e, func(operand ir.Expr) { p.expr(operand, here) })
	}
}

// where gives the conditions at a place that a test, by holding or by failing, leads to.
func (p *paths) where(here ir.Reached, test ir.Expr, holds bool) ir.Reached {
	own := p.bounds(ir.Replace(test, ir.Substitute(p.values)), holds)
	return ir.Reached{Possibly: both(here.Possibly, own.Possibly), Surely: both(here.Surely, own.Surely)}
}

func (p *paths) bounds(test ir.Expr, holds bool) ir.Reached {
	if p.isKnownAhead(test) {
		if !holds {
			test = ir.Apply(ir.Not, test)
		}
		return ir.Reached{Possibly: ir.Truth(test), Surely: ir.Truth(test)}
	}
	switch test := ir.Unconverted(test).(type) {
	case *ir.Unary:
		if test.Op == ir.Not {
			return p.bounds(test.X, !holds)
		}
	case *ir.Binary:
		if test.Op == ir.And || test.Op == ir.Or {
			x, y, join := p.bounds(test.X, holds), p.bounds(test.Y, holds), either
			if holds == (test.Op == ir.And) {
				join = both
			}
			return ir.Reached{Possibly: join(x.Possibly, y.Possibly), Surely: join(x.Surely, y.Surely)}
		}
	}
	return ir.Reached{Possibly: always, Surely: never}
}

// isKnownAhead reports whether a value reads only what is passed to the region, at fixed places, and stays as it is.
func (p *paths) isKnownAhead(value ir.Expr) bool {
	isUnknown := func(e ir.Expr) bool {
		switch e := e.(type) {
		case *ir.Ref:
			return !slices.ContainsFunc(p.params, func(param *ir.Param) bool {
				return param.Var == e.Var && param.Passing != ir.PointerCell && param.Passing != ir.Untouched
			})
		case *ir.Index:
			_, fixed := ir.ConstOf(e.I)
			return !fixed || ir.IsPointer(e.Type())
		case *ir.Member:
			return ir.IsPointer(e.Type()) || e.Field.BitField
		case *ir.Intrinsic, *ir.String:
			return true
		}
		return false
	}
	return !ir.Contains(value, isUnknown) && !p.effects.MayChange(value)
}

func both(x, y ir.Expr) ir.Expr {
	if ir.IsConst(x, 0) || ir.IsConst(y, 1) {
		return x
	} else if ir.IsConst(y, 0) || ir.IsConst(x, 1) {
		return y
	}
	return ir.Logical(ir.And, x, y)
}

func either(x, y ir.Expr) ir.Expr {
	if ir.IsConst(x, 1) || ir.IsConst(y, 0) || isAlternative(x, y) {
		return x
	} else if ir.IsConst(y, 1) || ir.IsConst(x, 0) {
		return y
	}
	return ir.Logical(ir.Or, x, y)
}

// isAlternative reports whether y is x, or was the last to be joined to it, as for the uses in one branch.
func isAlternative(x, y ir.Expr) bool {
	b, ok := x.(*ir.Binary)
	return x == y || ok && b.Op == ir.Or && b.Y == y
}
