package lower

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A routine that allocates its argument or its result has an allocatable variable of its own for it. The address and
// the bounds come and go in an array of words:
//
//	call grow(w)    becomes    state = {w, lower, extent}; grow(state); w, lower, extent = state

// allocates reports whether a procedure may give other storage to an allocatable dummy, or to its result.
func allocates(u *syntax.Unit, e *syntax.Entity) (may bool) {
	if !e.Has(syntax.Allocatable) || e.Has(syntax.Optional) {
		return false
	}
	isIt := func(object syntax.Expr) bool { return syntax.PointerName(object) == e.Name }
	syntax.EachStmt(u.Body, func(s syntax.Stmt) {
		if _, isAssignment := s.(*syntax.Assign); !isAssignment {
			may = may || slices.ContainsFunc(reboundIn(s), isIt)
		}
	})
	return may || e.IsIntentOut() || !e.Has(syntax.Dummy)
}

func newStateDummy(e *syntax.Entity) *dummy {
	param := &ir.Var{Name: e.Name + "_state", Type: ir.PointerTo(ir.Long), Pos: e.Pos}
	return &dummy{entity: e, passing: byState, mayChange: true, param: param}
}

// stateOf lists the variables that make up an allocatable variable.
func stateOf(v *sema.Value) []ir.Expr {
	parts := []ir.Expr{v.Exists}
	for _, d := range v.Dims {
		parts = append(parts, d.Lower, d.Extent)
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

// stateDummy declares the routine's variable for such an argument or result.
func (lo *locals) stateDummy(d *dummy) *sema.Value {
	v := lo.newAllocatable(d.entity)
	ir.VarOf(v.Exists).Identity = nil // the caller has another name for its storage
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

// passState passes one of device code's own allocatable variables to a dummy that may change its storage.
func (s *passer) passState(dummy *syntax.Entity, given *sema.Value) {
	var v *sema.Value
	if given != nil {
		v = s.code.OwnAllocatable(given)
	}
	if v == nil {
		s.Refuse("passing to '%s', which may be allocated, a variable that is not the region's or the routine's own,",
			dummy.Name)
	}
	if dummy.IsIntentOut() {
		s.code.Free(v)
	}
	count := ir.LongConst(int64(len(stateOf(v))))
	state := s.code.Temporary("state", sema.IndexType, []sema.Dimension{{Extent: count}}).Whole
	s.locals.saveState(v, state)
	s.args = append(s.args, ir.Offset(state, arith.Zero))
	s.code.Into(s.after, func() { s.locals.loadState(v, state) })
}

// passAllocatableResult gives a function a variable to allocate. The result gives its value once the call has been
// made: a copy, so that its storage is freed at once.
func (s *passer) passAllocatableResult(e *syntax.Entity) func() *sema.Value {
	var v *sema.Value
	s.Names.In(s.Names.ScopeOf(e.Owner), func() { v = s.locals.newAllocatable(e) })
	ir.VarOf(v.Exists).Identity = nil
	s.passState(e, v)
	return func() *sema.Value {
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
