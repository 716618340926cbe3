package check

import (
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// An accessor writes the checks for the accesses of one statement. Expressions are pure, so the checks can
// go before it, in the order in which it would make them.
type accessor struct {
	*watcher
	scope
	pos diag.Pos
}

// reads appends checks for what evaluating e reads. The statement goes on to store into target, if that is not nil.
func (a accessor) reads(b *ir.Block, e, target ir.Expr) {
	when := func(cond, e ir.Expr) {
		guarded := ir.NewBlock()
		a.reads(guarded, e, target)
		if guarded.Stmts != nil {
			b.When(cond).Add(guarded.Stmts...)
		}
	}
	switch e := e.(type) {
	case *ir.AddressOf:
		a.locate(b, e.X)
		return
	case *ir.Select:
		a.reads(b, e.Cond, target)
		when(e.Cond, e.Then)
		when(ir.Apply(ir.Not, e.Cond), e.Else)
		return
	case *ir.Binary:
		if e.Op == ir.And || e.Op == ir.Or {
			a.reads(b, e.X, target)
			needsRight := e.X
			if e.Op == ir.Or {
				needsRight = ir.Apply(ir.Not, e.X)
			}
			when(needsRight, e.Y)
			return
		}
	}
	if !ir.IsPlace(e) {
		ir.Operands(e, func(e ir.Expr) { a.reads(b, e, target) })
		return
	}
	flags := 0
	if target != nil && ir.Equal(e, target) {
		flags = updates
	}
	a.locate(b, e)
	a.access(b, prim.CheckRead, e, flags)
}

// readsWithout leaves out the checks that would need v, which has no value before the statement.
func (a accessor) readsWithout(b *ir.Block, e ir.Expr, v *ir.Var) {
	all := ir.NewBlock()
	a.reads(all, e, nil)
	b.Add(slices.DeleteFunc(all.Stmts, func(s ir.Stmt) bool { return ir.Free(s).Has(v) })...)
}

// locate appends checks for what finding a place reads.
func (a accessor) locate(b *ir.Block, place ir.Expr) {
	if whole := ir.Container(place); whole != nil {
		a.locate(b, whole)
	} else if element, ok := place.(*ir.Index); ok {
		a.reads(b, element.X, nil)
	} else if !ir.IsPlace(place) {
		a.reads(b, place, nil)
	}
	if element, ok := place.(*ir.Index); ok {
		a.reads(b, element.I, nil)
	}
}

// access appends the check of one access, unless it is to an iteration's own variable or to a bit-field.
func (a accessor) access(b *ir.Block, check prim.ID, place ir.Expr, flags int) {
	member, isMember := place.(*ir.Member)
	if isMember && member.Field.BitField || !ir.IsSized(place.Type()) || ir.IsFunction(place.Type()) {
		return
	}
	memory := place
	root := ir.RootOf(place)
	switch whole := ir.Outermost(place).(type) {
	case *ir.Ref:
		flags |= byName
		if param := a.cachedIn[whole.Var]; param != nil {
			memory = ir.Replace(place, ir.Substitute(map[*ir.Var]ir.Expr{root: ir.Use(param.Var)}))
			flags |= cached
			// With no clause, the scalar is shared only by a default that compilers do not apply within loops.
			if a.region.Visible[param.Host] == nil && !param.Host.Declared {
				flags |= unshared
			}
		} else if !a.inMemory.Has(whole.Var) && !a.isSharedByLanes(whole.Var) {
			return
		}
	case *ir.Index:
	default:
		return
	}
	if slices.Contains(a.reduced, root) {
		flags |= unshared
	}
	if !ir.IsScalar(place.Type()) {
		flags |= aggregate
	}
	isComputed := func(e ir.Expr) bool { return ir.VarOf(e) != root && a.isIndirect(e) }
	if a.parallel != nil && !ir.Mentions(place, a.parallel.Var) && !ir.Contains(place, isComputed) {
		flags |= invariant
	}
	address := ir.Address(memory)
	if ir.IsArray(memory.Type()) {
		address = ir.Offset(memory, ir.LongConst(0))
	}
	text, subscripts := a.spell(place)
	if len(subscripts) == 0 {
		subscripts = []ir.Expr{ir.LongConst(0)}
	}
	where := a.place(a.pos, flags, text, a.variableOf(place))
	call := lower.Call(check, slices.Concat([]ir.Expr{address, ir.Bytes(place.Type())}, where, subscripts)...)
	call.Pos = a.pos
	b.Add(call)
}

// isSharedByLanes reports whether a variable is a gang's or a worker's, and the loop around may share it further.
func (a accessor) isSharedByLanes(v *ir.Var) bool {
	isWatched := v.Storage == ir.Local && a.isPrivateMemory(v)
	return a.belowGangs && isWatched && !a.own.Has(v) && !a.indices.Has(v)
}

// isIndirect reports whether e is a variable that an iteration computes, and not the index of an inner loop.
func (a accessor) isIndirect(e ir.Expr) bool {
	return a.varying.Has(ir.VarOf(e)) && !a.indices.Has(ir.VarOf(e))
}
