package fortran

import (
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (p *parser) assignment(s *syntax.Assign, mask *value) {
	if s.Pointer {
		p.point(s)
		return
	}
	given := p.expr(s.Value)
	p.assigning = true
	target := p.expr(s.Target)
	p.assigning = false
	if p.at(s.Pos); !target.isVariable {
		p.fail("'%s' is not a variable", syntax.Format(s.Target))
	}
	if p.definedAssignment(target, given, mask) {
		return
	} else if mask == nil {
		p.allocateFor(s, target, given)
	}
	p.assign(target, given, mask)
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
