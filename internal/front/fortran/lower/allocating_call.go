package lower

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A routine that allocates or points its argument or its result has a variable of its own for it. The address and
// the bounds come and go in an array of words:
//
//	call grow(w)    becomes    state = {w, lower, extent}; grow(state); w, lower, extent = state

func newStateDummy(e *syntax.Entity) *dummy {
	param := &ir.Var{Name: e.Name + "_state", Type: ir.PointerTo(ir.Long), Pos: e.Pos}
	return &dummy{entity: e, passing: byState, mayChange: true, param: param}
}

// stateOf lists the variables that make up an allocatable variable or a pointer.
func stateOf(v *sema.Value) []ir.Expr {
	parts := []ir.Expr{v.Exists}
	if v.Class {
		parts = append(parts, v.Dynamic)
	}
	for _, d := range v.Dims {
		parts = append(parts, d.Lower, d.Extent)
		if v.Repointable {
			parts = append(parts, d.Stride)
		}
	}
	return parts
}

func (lo *locals) saveState(v *sema.Value, state ir.Expr) {
	for i, part := range stateOf(v) {
		lo.code.Set(ir.At(state, ir.LongConst(int64(i))), part)
	}
}

func (lo *locals) loadState(v *sema.Value, state ir.Expr) {
	for i, part := range stateOf(v) {
		lo.code.Set(part, ir.At(state, ir.LongConst(int64(i))))
	}
}

// newShared declares a variable whose storage has a name in another procedure too.
func (lo *locals) newShared(e *syntax.Entity) *sema.Value {
	v := lo.newDeferred(e)
	if !v.Repointable {
		ir.VarOf(v.Exists).Identity = nil
	}
	return v
}

// stateDummy declares the routine's variable for such an argument or result.
func (lo *locals) stateDummy(d *dummy) *sema.Value {
	v := lo.newShared(d.entity)
	lo.loadState(v, ir.Use(d.param))
	return v
}

// returnStates hands back those variables, as a routine ends.
func (lo *locals) returnStates(f *frame, dummies []*dummy) {
	for _, d := range dummies {
		if d != nil && d.passing == byState && f.values[d.entity] != nil {
			lo.saveState(f.values[d.entity], ir.Use(d.param))
		}
	}
}

// passState passes one of device code's own variables to a dummy that may change its storage.
func (s *passer) passState(dummy *syntax.Entity, given *sema.Value) {
	var v *sema.Value
	switch {
	case given == nil:
	case dummy.Has(syntax.Allocatable):
		v = s.code.OwnAllocatable(given)
	case given.Repointable && given.Class == s.Types.TypeOf(dummy).Class:
		v = given
	}
	if v == nil {
		s.Refuse("passing to '%s', which may be allocated or pointed, a variable that is not the region's or the routine's own,",
			dummy.Name)
	}
	s.locals.needOneAllocator(v, dummy.Name)
	if dummy.IsIntentOut() && !v.Repointable {
		s.code.Free(v)
	}
	count := ir.LongConst(int64(len(stateOf(v))))
	state := s.code.Temporary("state", sema.IndexType, []sema.Dimension{{Extent: count}}).Whole
	s.locals.saveState(v, state)
	s.args = append(s.args, ir.Offset(state, arith.Zero))
	s.code.Into(s.after, func() { s.locals.loadState(v, state) })
}

// passDeferredResult gives a function a variable to allocate or point. The result gives its value once the call has
// been made. That of an allocatable one is a copy, so that its storage is freed at once.
func (s *passer) passDeferredResult(e *syntax.Entity) func() *sema.Value {
	var v *sema.Value
	s.Names.In(s.Names.ScopeOf(e.Owner), func() { v = s.locals.newShared(e) })
	s.passState(e, v)
	return func() *sema.Value {
		if v.Repointable {
			return v
		}
		s.code.When(ir.Apply(ir.Not, v.Exists), func() {
			s.code.StopBecause("the function has not allocated its result, '" + e.Name + "'")
		})
		whole := v
		if isGrowingText(e) {
			whole = s.locals.asText(v)
		}
		copied := s.code.Stored(whole)
		copied.IsVariable = false
		s.code.Free(v)
		return copied
	}
}
