package lower

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (st *statements) assignment(s *syntax.Assign, mask *sema.Value) {
	if s.Pointer {
		st.locals.point(s)
		return
	}
	given := st.exprs.expr(s.Value)
	st.exprs.assigning = true
	target := st.exprs.expr(s.Target)
	st.exprs.assigning = false
	st.At(s.Pos)
	if !target.IsVariable {
		st.Fail("'%s' is not a variable", syntax.Format(s.Target))
	}
	if st.calls.definedAssignment(target, given, mask) {
		return
	} else if mask == nil {
		st.rehearser.AllocateFor(s, target, given)
	}
	st.code.Assign(target, given, mask)
}

// where lowers a where statement or construct, within the mask of any around it.
func (st *statements) where(s *syntax.Where, pending *sema.Value) {
	both := func(outer, own *sema.Value) *sema.Value {
		if outer == nil {
			return own
		}
		return &sema.Value{DataType: own.DataType, Dims: own.Dims, At: func(index []ir.Expr) ir.Expr {
			holds := st.code.Accumulator("holds", ir.Number(0, st.Types.IRType(own.DataType)))
			st.code.When(arith.AsTest(outer.At(index)), func() { st.code.Set(holds, own.At(index)) })
			return holds
		}}
	}
	for i, arm := range s.Arms {
		mask := pending
		if arm.Cond != nil {
			own := st.exprs.expr(arm.Cond)
			if own.Base != syntax.Logical || own.Rank() == 0 || pending != nil && pending.Rank() != own.Rank() {
				st.Fail("the mask of 'where' must be a logical array of the right rank")
			}
			// Assignments may change what the mask reads.
			mask = both(pending, own)
			if i < len(s.Arms)-1 || len(arm.Body) != 1 || syntax.Bodies(arm.Body[0]) != nil {
				mask = st.code.Stored(st.code.Converted(mask, sema.DataType{Base: syntax.Logical, Kind: 1}))
				pending = both(pending, st.exprs.unary(".not.", mask))
			}
		}
		for _, inner := range arm.Body {
			st.At(inner.Head().Pos)
			switch inner := inner.(type) {
			case *syntax.Assign:
				st.assignment(inner, mask)
			case *syntax.Where:
				st.where(inner, mask)
			default:
				st.Fail("only assignments can be in 'where'")
			}
		}
	}
}
