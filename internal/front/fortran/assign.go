package fortran

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (p *parser) assignment(s *syntax.Assign, mask *value) {
	if s.Pointer {
		p.point(s)
		return
	}
	given := p.expr(s.Value)
	p.assigning = rootName(s.Target)
	target := p.expr(s.Target)
	p.assigning = ""
	if p.at(s.Pos); !target.isVariable {
		p.fail("'%s' is not a variable", syntax.Format(s.Target))
	}
	if !p.definedAssignment(target, given, mask) {
		p.assign(target, given, mask)
	}
}

// assign stores a value where a mask, which may be nil, holds. All of it is read before any is stored.
func (p *parser) assign(target, given, mask *value) {
	if given.isBOZ {
		given = p.converted(given, target.dataType)
	}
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
	if len(s.Body) > 1 {
		read := map[string]bool{}
		addNames(read, syntax.Exprs(s)...)
		for _, name := range slices.Sorted(maps.Keys(assignedIn(s.Body))) {
			if read[name] {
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
