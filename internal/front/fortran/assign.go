package fortran

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (p *parser) assignment(s *syntax.Assign, mask *value) {
	if s.Pointer {
		p.refuse("pointer assignment")
	}
	given, target := p.expr(s.Value), p.expr(s.Target)
	if p.at(s.Pos); !target.isVariable {
		p.fail("'%s' is not a variable", syntax.Format(s.Target))
	}
	if target.base == syntax.Derived || given.base == syntax.Derived {
		args := []actual{{value: target}, {value: given}}
		if specific := p.choose(p.lookup("assignment(=)").specifics, args); specific != nil && mask == nil {
			p.call(specific, args, false)
			return
		} else if specific != nil || target.derived != nil && slices.Contains(target.derived.definition.Bindings, "assignment(=)") {
			p.refuse("this defined assignment")
		}
	}
	p.assign(target, given, mask)
}

// assign stores a value where a mask, which may be nil, holds. All of it is read before any is stored.
func (p *parser) assign(target, given, mask *value) {
	if given.rank() > 0 && given.rank() != target.rank() || mask != nil && mask.rank() != target.rank() {
		p.fail("the two sides of this assignment have different ranks")
	} else if given.rank() == 0 && target.rank() > 0 {
		given = scalar(given.dataType, p.share(given.expr()))
	}
	shape := p.extents(target)
	copyInto := func(to, from, mask *value) *ir.Block {
		return p.capture(func() {
			p.each(shape, func(index []ir.Expr) {
				var holds ir.Expr
				if mask != nil {
					holds = asTest(mask.at(index))
				}
				p.when(holds, func() {
					e := from.at(index[:from.rank()])
					p.store(to.dataType, to.at(index), from.dataType, e)
				})
			})
		})
	}
	if direct := copyInto(target, given, mask); shape == nil || !p.mayOverlap(direct) {
		p.block.Add(direct.Stmts...)
		return
	}
	p.block.Add(p.capture(func() {
		if mask != nil {
			mask = p.stored(mask)
		}
		temporary := p.temporary("temporary", given.dataType, shape)
		p.block.Add(copyInto(temporary, given, mask).Stmts...)
		p.block.Add(copyInto(target, temporary, mask).Stmts...)
	}))
}

// mayOverlap reports whether one iteration of some loops may read what another has stored.
func (p *parser) mayOverlap(loops *ir.Block) bool {
	own, overlaps := ir.Declared(loops), false
	varies := func(e ir.Expr) bool { return own.Has(ir.VarOf(e)) }
	ir.Each(loops, func(store *ir.Assign) {
		if own.Has(ir.RootOf(store.Target)) {
			return
		}
		ir.Each(loops, func(s ir.Stmt) {
			call, isCall := s.(*ir.Call)
			overlaps = overlaps || isCall && call.Func.Body == nil && ir.RootOf(store.Target).Storage == ir.Global || isCall && p.usesGlobal(call.Func, ir.RootOf(store.Target))
			ir.Slots(s, func(slot *ir.Expr) {
				eachPlace(*slot, func(place ir.Expr) {
					overlaps = overlaps || !own.Has(ir.RootOf(place)) && p.conflicts(store.Target, place, varies)
				})
			})
		})
	})
	return overlaps
}

func (p *parser) usesGlobal(f *ir.Func, v *ir.Var) bool {
	return v.Storage == ir.Global && f.Body != nil && (ir.Free(f.Body).Has(v) || ir.Has[*ir.Call](f.Body))
}

// eachPlace visits the places in an expression, but not the arrays and structs that only hold them.
func eachPlace(e ir.Expr, visit func(ir.Expr)) {
	if !ir.IsPlace(e) {
		ir.Operands(e, func(e ir.Expr) { eachPlace(e, visit) })
		return
	}
	visit(e)
	for _, step := range pathTo(e) {
		if element, ok := step.(*ir.Index); ok {
			eachPlace(element.I, visit)
		}
	}
}

// pathTo lists the steps from a variable to a place, through pointers too.
func pathTo(place ir.Expr) []ir.Expr {
	var path []ir.Expr
	for e := place; e != nil; {
		path = append(path, e)
		switch step := e.(type) {
		case *ir.Index:
			e = step.X
		case *ir.Member, *ir.Part:
			e = ir.Container(step)
		default:
			e = nil
		}
	}
	slices.Reverse(path)
	return path
}

// conflicts reports whether a place may be, in one iteration, what the target is in another.
func (p *parser) conflicts(target, place ir.Expr, varies func(ir.Expr) bool) bool {
	a, b := pathTo(target), pathTo(place)
	x, y := ir.VarOf(a[0]), ir.VarOf(b[0])
	if ir.Equal(target, place) || y != nil && len(b) == 1 && ir.IsScalar(y.Type) || ir.RootOf(place) == nil {
		return false
	} else if x != y || x == nil {
		// A path that starts at no variable goes through a pointer component.
		mayPoint := func(v *ir.Var) bool { return v == nil || p.pointers.Has(v) }
		isTarget := func(v *ir.Var) bool { return mayPoint(v) || p.targets.Has(v) }
		return ir.SameType(target.Type(), place.Type()) && (mayPoint(x) && isTarget(y) || mayPoint(y) && isTarget(x))
	}
	conflict := len(a) != len(b)
	for i := 1; i < min(len(a), len(b)); i++ {
		switch step := a[i].(type) {
		case *ir.Member:
			if other, ok := b[i].(*ir.Member); ok && other.Field != step.Field {
				return false
			}
		case *ir.Index:
			other, ok := b[i].(*ir.Index)
			if !ok {
				return true
			} else if _, fixed := ir.ConstOf(step.I); fixed && !hasVariables(other.I) && !ir.Equal(step.I, other.I) {
				return false
			}
			// Subscripts that stay put either part the two for good, or leave it to the others.
			conflict = conflict || (ir.Contains(step.I, varies) || ir.Contains(other.I, varies)) && !ir.Equal(step.I, other.I)
		}
	}
	return conflict
}

// where lowers a where statement or construct, within the mask of any around it.
func (p *parser) where(s *syntax.Where, pending *value) {
	both := func(outer, own *value) *value {
		if outer == nil {
			return own
		}
		return &value{dataType: own.dataType, dims: own.dims, at: func(index []ir.Expr) ir.Expr {
			holds := p.accumulator("holds", ir.Number(0, p.irType(own.dataType)))
			p.when(asTest(outer.at(index)), func() { p.set(holds, own.at(index)) })
			return holds
		}}
	}
	for i, arm := range s.Arms {
		mask := pending
		if arm.Cond != nil {
			own := p.expr(arm.Cond)
			if own.base != syntax.Logical || own.rank() == 0 || pending != nil && pending.rank() != own.rank() {
				p.fail("the mask of 'where' must be a logical array of the right rank")
			}
			// Assignments may change what the mask reads.
			if mask = both(pending, own); i < len(s.Arms)-1 || len(arm.Body) != 1 || syntax.Bodies(arm.Body[0]) != nil {
				mask = p.stored(p.converted(mask, dataType{base: syntax.Logical, kind: 1}))
				pending = both(pending, p.unary(".not.", mask))
			}
		}
		for _, inner := range arm.Body {
			switch p.at(inner.Head().Pos); inner := inner.(type) {
			case *syntax.Assign:
				p.assignment(inner, mask)
			case *syntax.Where:
				p.where(inner, mask)
			default:
				p.fail("only assignments can be in 'where'")
			}
		}
	}
}

// forall runs each statement for all the indices before the next. One that would read what it has
// changed reads a copy of that variable.
func (p *parser) forall(s *syntax.Forall) {
	header := &scope{parent: p.scope, bound: map[string]meaning{}}
	changed := assignedIn(s.Body)
	if len(s.Body) > 1 {
		for _, name := range slices.Sorted(maps.Keys(changed)) {
			if mentions(s.Mask, name) {
				header.bound[name] = meaning{value: p.snapshot(name)}
			}
		}
	}
	for _, inner := range s.Body {
		nest := func(rule func()) *ir.Block {
			return p.capture(func() {
				around := p.scope
				p.in(header, func() {
					p.concurrent(&s.Concurrent, nil, func() {
						p.scope = &scope{parent: around, bound: p.scope.bound}
						rule()
					})
				})
			})
		}
		code := nest(func() { p.statement(inner) })
		if store, ok := inner.(*syntax.Assign); p.mayOverlap(code) && (!ok || rootName(store.Target) == "") {
			p.refuse("a 'forall' whose inner construct reads what it assigns")
		} else if p.mayOverlap(code) {
			name := rootName(store.Target)
			before, kept := meaning{value: p.snapshot(name)}, header.bound[name]
			if !kept.exists() {
				header.bound[name] = before
			}
			code = nest(func() {
				target := p.expr(store.Target)
				p.bind()[name] = before
				p.assign(target, p.expr(store.Value), nil)
			})
			if !kept.exists() {
				delete(header.bound, name)
			}
			if p.mayOverlap(code) {
				p.refuse("a 'forall' that reads what it assigns under another name")
			}
		}
		p.block.Add(code.Stmts...)
	}
}

func (p *parser) snapshot(name string) *value {
	original := p.name(name)
	copied := p.stored(original)
	for d := range copied.dims {
		copied.dims[d].lower = original.dims[d].lower
	}
	return copied
}

// rootName gives the name at which a designator starts, or "".
func rootName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Apply:
		return rootName(e.X)
	case *syntax.Component:
		return rootName(e.X)
	}
	return ""
}

// assignedIn collects the names of the variables that some statements assign, in whole or in part.
func assignedIn(stmts []syntax.Stmt) map[string]bool {
	names := map[string]bool{}
	eachStmt(stmts, func(s syntax.Stmt) {
		switch s := s.(type) {
		case *syntax.Assign:
			names[rootName(s.Target)] = true
		case *syntax.Do:
			if s.Control != nil {
				names[s.Control.Var.Name] = true
			}
		}
	})
	return names
}
