// Package reduction recognises the reductions that code makes, and gives their variables copies to accumulate in.
package reduction

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
)

// Find gives the reduction on a place, or nil.
func Find(reductions []ir.Reduction, place ir.Expr) *ir.Reduction {
	for i := range reductions {
		if ir.Equal(reductions[i].Place, place) {
			return &reductions[i]
		}
	}
	return nil
}

// Covers reports whether some reduction is on v, or on a part of it.
func Covers(reductions []ir.Reduction, v *ir.Var) bool {
	return slices.ContainsFunc(reductions, func(r ir.Reduction) bool { return ir.RootOf(r.Place) == v })
}

// Recognize returns the reduction that a loop's body makes on v, or nil if it does anything else with v.
func Recognize(body *ir.Block, v *ir.Var) *ir.Reduction {
	if !ir.IsNumber(v.Type) {
		return nil
	}
	var found *ir.Reduction
	valid := true
	note := func(r *ir.Reduction) {
		valid = valid && r != nil && (found == nil || found.Op == r.Op)
		if valid && found != nil {
			r.SkipsNaN = r.SkipsNaN || found.SkipsNaN
			r.DropsNaN = r.DropsNaN && found.DropsNaN
			valid = r.DropsNaN || !r.SkipsNaN // or fmax would drop what another update stored
		}
		if valid {
			found = r
		}
	}
	ir.Walk(body, func(s ir.Stmt) bool {
		if value := newValue(s, v); value != nil {
			note(Update(value, v))
			return false
		}
		if s, ok := s.(*ir.For); ok {
			if r := Find(s.AskedReductions(), ir.Use(v)); r != nil && Recognize(s.Body, v) == nil && !Leaks(s.Body, v) {
				note(&ir.Reduction{Op: r.Op})
				return false
			}
			valid = valid && s.Var != v
		}
		ir.Slots(s, func(slot *ir.Expr) { valid = valid && !ir.Mentions(*slot, v) })
		return valid
	})
	if !valid || found == nil {
		return nil
	}
	found.Datum = ir.Datum{Pos: v.Pos, Text: v.Name, Place: ir.Use(v)}
	return found
}

// newValue gives what v holds after a statement that only assigns it, perhaps under a test of v; or nil.
func newValue(s ir.Stmt, v *ir.Var) ir.Expr {
	switch s := s.(type) {
	case *ir.Assign:
		if ir.VarOf(s.Target) == v {
			return s.Value
		}
	case *ir.If:
		if store := OnlyStore(s); store != nil && ir.VarOf(store.Target) == v && ir.Mentions(s.Cond, v) {
			return &ir.Select{Cond: s.Cond, Then: store.Value, Else: store.Target}
		}
	}
	return nil
}

// OnlyStore gives the assignment that is all that a test guards, or nil.
func OnlyStore(s *ir.If) *ir.Assign {
	if len(s.Else.Stmts) > 0 || len(s.Then.Stmts) != 1 {
		return nil
	}
	store, _ := s.Then.Stmts[0].(*ir.Assign)
	return store
}

// Update classifies `v = value`.
func Update(value ir.Expr, v *ir.Var) *ir.Reduction {
	value = Stored(value, v)
	if !sameClass(value.Type(), v.Type) && !isLogical(value) {
		return nil // each step would round
	}
	switch e := value.(type) {
	case *ir.Binary:
		op := e.Op
		if op == ir.Sub {
			op = ir.Add
		}
		associative := slices.Contains([]ir.Op{ir.Add, ir.Mul, ir.BitAnd, ir.BitOr, ir.BitXor, ir.And, ir.Or, ir.Min, ir.Max}, op)
		if associative && accumulates(e, op, v) && (v.Type != ir.Bool || op != ir.Add && op != ir.BitXor) {
			return &ir.Reduction{Op: op, DropsNaN: !IsOpenToNaN(e, v)}
		}
	case *ir.Intrinsic:
		op, ok := e.Extreme()
		if ok && (against(e.Args[0], e.Args[1], v) || against(e.Args[1], e.Args[0], v)) {
			return &ir.Reduction{Op: op, SkipsNaN: true, DropsNaN: true}
		}
	case *ir.Select:
		return extreme(e, v)
	}
	return nil
}

func sameClass(a, b ir.Type) bool {
	return ir.IsInteger(a) == ir.IsInteger(b) && ir.IsComplex(a) == ir.IsComplex(b)
}

// Stored strips from a value of v the conversions that storing it there would make anyway.
func Stored(value ir.Expr, v *ir.Var) ir.Expr {
	for {
		c, ok := value.(*ir.Convert)
		if !ok || c.T != v.Type && !access.Holds(c.T, c.X.Type()) {
			return value
		}
		value = c.X
	}
}

// exact strips the conversions that change no value.
func exact(e ir.Expr) ir.Expr {
	for {
		c, ok := e.(*ir.Convert)
		if !ok || !access.Holds(c.T, c.X.Type()) {
			return e
		}
		e = c.X
	}
}

func isLogical(e ir.Expr) bool {
	b, ok := e.(*ir.Binary)
	return ok && (b.Op == ir.And || b.Op == ir.Or)
}

// accumulates reports whether e is v combined, once and by op alone, with terms that do not use it.
func accumulates(e ir.Expr, op ir.Op, v *ir.Var) bool {
	if c, ok := e.(*ir.Convert); ok {
		return sameClass(c.T, c.X.Type()) && (c.T != ir.Bool || v.Type == ir.Bool) && ir.SizeOf(c.T) >= ir.SizeOf(v.Type) && accumulates(c.X, op, v)
	}
	b, ok := e.(*ir.Binary)
	switch {
	case !ok:
		return ir.VarOf(e) == v
	case b.Op != op && (b.Op != ir.Sub || op != ir.Add):
		return false
	case !ir.Mentions(b.Y, v):
		return accumulates(b.X, op, v)
	}
	return b.Op == op && !ir.Mentions(b.X, v) && accumulates(b.Y, op, v)
}

// against reports whether self is v, and other a value that does not use v and that v can hold.
func against(self, other ir.Expr, v *ir.Var) bool {
	value, fixed := ir.ConstOf(other)
	fits := ir.IsReal(v.Type) || access.Holds(v.Type, exact(other).Type()) || fixed && ir.IsConst(ir.Number(value, v.Type), value)
	return ir.VarOf(exact(self)) == v && !ir.Mentions(other, v) && fits
}

// extreme classifies `a < b ? a : b` and its kin.
func extreme(e *ir.Select, v *ir.Var) *ir.Reduction {
	test, ok := e.Cond.(*ir.Binary)
	if !ok || test.Op < ir.Lt || test.Op > ir.Ge || !against(test.X, test.Y, v) && !against(test.Y, test.X, v) {
		return nil
	}
	same := func(a, b ir.Expr) bool { return ir.Equal(Stored(a, v), Stored(b, v)) }
	keepsLeft := same(test.X, e.Then) && same(test.Y, e.Else)
	if !keepsLeft && (!same(test.Y, e.Then) || !same(test.X, e.Else)) {
		return nil
	}
	// A NaN fails the test.
	r := &ir.Reduction{Op: ir.Min, DropsNaN: ir.Mentions(e.Else, v)}
	if (test.Op >= ir.Gt) == keepsLeft {
		r.Op = ir.Max
	}
	return r
}

// Leaks reports whether the running value of a reduction variable reaches memory or steers the
// assignment of an outer variable, as when a loop looks for the place of a maximum.
func Leaks(body *ir.Block, v *ir.Var) bool {
	own, leaked := ir.Declared(body), false
	var tainted ir.VarSet
	tainted.Add(v)
	reads := func(e ir.Expr) bool {
		return e != nil && ir.Contains(e, func(e ir.Expr) bool { return tainted.Has(ir.VarOf(e)) })
	}
	outer := func(s *ir.Assign) bool {
		target := ir.VarOf(ir.Outermost(s.Target))
		return target != v && !own.Has(target)
	}
	ir.Each(body, func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.Decl:
			if reads(s.Init) {
				tainted.Add(s.Var)
			}
		case *ir.Assign:
			if x := ir.VarOf(s.Target); x != nil && reads(s.Value) {
				tainted.Add(x)
			} else if x == nil && outer(s) {
				leaked = leaked || reads(s.Value) || reads(s.Target)
			}
		case *ir.If:
			if reads(s.Cond) {
				ir.Each(s, func(s *ir.Assign) { leaked = leaked || outer(s) })
			}
		}
	})
	return leaked
}

// InClauses collects the variables that the clauses of a body's loops reduce, whole or in part.
func InClauses(body *ir.Block) *ir.VarSet {
	reduced := &ir.VarSet{}
	ir.Each(body, func(loop *ir.For) {
		for _, r := range loop.AskedReductions() {
			reduced.Add(ir.RootOf(r.Place))
		}
	})
	return reduced
}

// IsOpenToNaN reports whether an update of v is Fortran's min or max, which leaves NaNs to the compiler. The
// accumulators of minval and maxval, which must skip them, are temporaries.
func IsOpenToNaN(value ir.Expr, v *ir.Var) bool {
	e, ok := Stored(value, v).(*ir.Binary)
	return ok && (e.Op == ir.Min || e.Op == ir.Max) && ir.IsReal(v.Type) && v.Storage != ir.Temporary
}
