package analysis

import (
	"slices"
	"strings"

	"gangway/internal/ir"
)

func concat[T any](a, b []T) []T { return slices.Concat(a, b) }

func findReduction(reductions []ir.Reduction, place ir.Expr) *ir.Reduction {
	for i := range reductions {
		if ir.Equal(reductions[i].Place, place) {
			return &reductions[i]
		}
	}
	return nil
}

func declaredReductions(loop *ir.For) []ir.Reduction {
	if loop.Directive == nil {
		return nil
	}
	return loop.Directive.Reductions
}

// recognize returns the reduction that a loop's body makes on v, or nil if it does anything else with v.
func recognize(body *ir.Block, v *ir.Var) *ir.Reduction {
	if !ir.IsNumber(v.Type) {
		return nil
	}
	var found *ir.Reduction
	valid := true
	note := func(r *ir.Reduction) {
		if valid = valid && r != nil && (found == nil || found.Op == r.Op); valid && (found == nil || r.SkipsNaN) {
			found = r
		}
	}
	ir.Walk(body, func(s ir.Stmt) bool {
		switch s := s.(type) {
		case *ir.Assign:
			if ir.VarOf(s.Target) == v {
				note(update(s.Value, v))
				return false
			}
		case *ir.If:
			if store := onlyStore(s); store != nil && ir.VarOf(store.Target) == v && ir.Mentions(s.Cond, v) {
				note(update(&ir.Select{Cond: s.Cond, Then: store.Value, Else: store.Target}, v))
				return false
			}
		case *ir.For:
			if r := findReduction(declaredReductions(s), ir.Use(v)); r != nil && recognize(s.Body, v) == nil && !leaks(s.Body, v) {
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

func onlyStore(s *ir.If) *ir.Assign {
	if len(s.Else.Stmts) > 0 || len(s.Then.Stmts) != 1 {
		return nil
	}
	store, _ := s.Then.Stmts[0].(*ir.Assign)
	return store
}

// update classifies `v = value`.
func update(value ir.Expr, v *ir.Var) *ir.Reduction {
	value = ir.Unconverted(value)
	if ir.IsInteger(value.Type()) != ir.IsInteger(v.Type) && !isLogical(value) {
		return nil // each step would round
	}
	switch e := value.(type) {
	case *ir.Binary:
		op := e.Op
		if op == ir.Sub {
			op = ir.Add
		}
		associative := slices.Contains([]ir.Op{ir.Add, ir.Mul, ir.BitAnd, ir.BitOr, ir.BitXor, ir.And, ir.Or}, op)
		if associative && accumulates(e, op, v) && (v.Type != ir.Bool || op != ir.Add && op != ir.BitXor) {
			return &ir.Reduction{Op: op}
		}
	case *ir.Intrinsic:
		op, ok := map[string]ir.Op{"fmax": ir.Max, "fmin": ir.Min}[strings.TrimRight(e.Name, "fl")]
		if ok && (against(e.Args[0], e.Args[1], v) || against(e.Args[1], e.Args[0], v)) {
			return &ir.Reduction{Op: op, SkipsNaN: true}
		}
	case *ir.Select:
		return extreme(e, v)
	}
	return nil
}

func isLogical(e ir.Expr) bool {
	b, ok := e.(*ir.Binary)
	return ok && (b.Op == ir.And || b.Op == ir.Or)
}

// accumulates reports whether e is v combined, once and by op alone, with terms that do not use it.
func accumulates(e ir.Expr, op ir.Op, v *ir.Var) bool {
	if c, ok := e.(*ir.Convert); ok {
		return ir.IsInteger(c.T) == ir.IsInteger(c.X.Type()) && ir.SizeOf(c.T) >= ir.SizeOf(v.Type) && accumulates(c.X, op, v)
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
	t := ir.Unconverted(other).Type()
	fits := ir.IsReal(v.Type) || ir.IsInteger(t) && (t == v.Type || ir.SizeOf(t) < ir.SizeOf(v.Type) && (ir.IsSigned(v.Type) || !ir.IsSigned(t)))
	return ir.VarOf(ir.Unconverted(self)) == v && !ir.Mentions(other, v) && fits
}

// extreme classifies `a < b ? a : b` and its kin.
func extreme(e *ir.Select, v *ir.Var) *ir.Reduction {
	test, ok := e.Cond.(*ir.Binary)
	if !ok || test.Op < ir.Lt || test.Op > ir.Ge || !against(test.X, test.Y, v) && !against(test.Y, test.X, v) {
		return nil
	}
	same := func(a, b ir.Expr) bool { return ir.Equal(ir.Unconverted(a), ir.Unconverted(b)) }
	keepsLeft := same(test.X, e.Then) && same(test.Y, e.Else)
	if !keepsLeft && (!same(test.Y, e.Then) || !same(test.X, e.Else)) {
		return nil
	}
	if (test.Op >= ir.Gt) == keepsLeft {
		return &ir.Reduction{Op: ir.Max}
	}
	return &ir.Reduction{Op: ir.Min}
}

// leaks reports whether the running value of a reduction variable reaches memory or steers the
// assignment of an outer variable, as when a loop looks for the place of a maximum.
func leaks(body *ir.Block, v *ir.Var) bool {
	own, leaked := ir.Declared(body), false
	outer := func(s *ir.Assign) bool {
		target := ir.VarOf(ir.Outermost(s.Target))
		return target != v && !own.Has(target)
	}
	ir.Each(body, func(s *ir.Assign) {
		leaked = leaked || outer(s) && ir.VarOf(s.Target) == nil && ir.Mentions(s.Value, v)
	})
	ir.Each(body, func(branch *ir.If) {
		if ir.Mentions(branch.Cond, v) {
			ir.Each(branch, func(s *ir.Assign) { leaked = leaked || outer(s) })
		}
	})
	return leaked
}

// outerReductions collects the scalars that a region's outermost loops reduce, by clause or evidently.
// Like NVIDIA's compiler, we copy these back even if no clause says so.
func outerReductions(body *ir.Block, evident bool) *ir.VarSet {
	reduced := &ir.VarSet{}
	ir.Walk(body, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		if !ok || loop.Directive == nil {
			return true
		}
		for _, r := range loop.Directive.Reductions {
			reduced.Add(ir.VarOf(r.Place))
		}
		if schedule(loop).Mode == ir.Seq || !evident {
			return true
		}
		for _, v := range outerAssigned(loop.Body) {
			if recognize(loop.Body, v) != nil {
				reduced.Add(v)
			}
		}
		return false
	})
	return reduced
}

// outerAssigned lists the variables that some code assigns but does not declare.
func outerAssigned(code ir.Stmt) []*ir.Var {
	return slices.DeleteFunc(ir.Assigned(code).List, ir.Declared(code).Has)
}
