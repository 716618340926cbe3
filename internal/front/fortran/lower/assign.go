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
	}
	if mask == nil && st.locals.assignAllocating(s, target, given) {
		return
	}
	if mask == nil && !st.needSameLength(s, target, given) {
		st.rehearser.AllocateFor(s, target, given)
	}
	if target.Derived.HoldsBoundAssignment() {
		st.calls.assignParts(target, given)
	} else {
		st.code.Assign(target, given, mask)
	}
}

// where lowers a where statement or construct, within the mask of any around it.
func (st *statements) where(s *syntax.Where, pending *sema.Value) {
	for i, arm := range s.Arms {
		mask := pending
		if arm.Cond != nil {
			mask = st.bothMasks(pending, st.whereMask(arm.Cond, pending))
			// Assignments may change what the mask reads.
			if i < len(s.Arms)-1 || len(arm.Body) != 1 || syntax.Bodies(arm.Body[0]) != nil {
				mask = st.code.Stored(st.code.Converted(mask, sema.DataType{Base: syntax.Logical, Kind: 1}))
				pending = st.bothMasks(pending, st.exprs.unary(".not.", mask))
			}
		}
		for _, inner := range arm.Body {
			st.masked(inner, mask)
		}
	}
}

// whereMask lowers the condition of a where, which must suit the mask around it if there is one.
func (st *statements) whereMask(cond syntax.Expr, pending *sema.Value) *sema.Value {
	own := st.exprs.expr(cond)
	if own.Base != syntax.Logical || own.Rank() == 0 || pending != nil && pending.Rank() != own.Rank() {
		st.Fail("the mask of 'where' must be a logical array of the right rank")
	}
	return own
}

// bothMasks gives a mask that evaluates its own elements only where the outer one, which may be nil, holds.
func (st *statements) bothMasks(outer, own *sema.Value) *sema.Value {
	if outer == nil {
		return own
	}
	return &sema.Value{DataType: own.DataType, Dims: own.Dims, At: func(index []ir.Expr) ir.Expr {
		holds := st.code.Accumulator("holds", ir.Number(0, st.Types.IRType(own.DataType)))
		st.code.When(arith.AsTest(outer.At(index)), func() { st.code.Set(holds, own.At(index)) })
		return holds
	}}
}

// masked lowers a statement of a where construct.
func (st *statements) masked(s syntax.Stmt, mask *sema.Value) {
	st.At(s.Head().Pos)
	switch s := s.(type) {
	case *syntax.Assign:
		st.assignment(s, mask)
	case *syntax.Where:
		st.where(s, mask)
	default:
		st.Fail("only assignments can be in 'where'")
	}
}
