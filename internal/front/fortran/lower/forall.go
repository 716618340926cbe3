package lower

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
)

// A forall runs each assignment for all the indices before the next, however deeply it is nested. So each statement
// gets loops of its own. Where it would read what has been changed meanwhile, it reads a copy, of each variable that
// may hold that under any name:
//
//	forall (i = 2:n)                             old = a
//	  where (a(i, :) > 0) a(i, :) = a(i - 1, :)  do i = 2, n
//	end forall                                     where (old(i, :) > 0) a(i, :) = old(i - 1, :)
//	                                             end do

// surround stands for the forall and where constructs around a statement.
type surround struct {
	// indices names those of the foralls.
	indices []string
	// each emits the loops, and within them calls rule with the mask of the wheres, or nil.
	each func(rule func(mask *sema.Value))
}

// copies gives, for the names of variables, what those held at some earlier point.
type copies = map[string]sema.Meaning

func (st *statements) forall(s *syntax.Forall) {
	alone := surround{each: func(rule func(*sema.Value)) { rule(nil) }}
	if len(s.Body) != 1 || !st.tryInPlace(s.Body[0], st.insideForall(s, alone, nil)) {
		st.splitForall(s, alone)
	}
}

// insideForall adds a forall's loops. Only their bounds and mask read the copies.
func (st *statements) insideForall(s *syntax.Forall, outer surround, old copies) surround {
	inner := surround{indices: slices.Clone(outer.indices)}
	for _, control := range s.Controls {
		inner.indices = append(inner.indices, control.Var.Name)
	}
	inner.each = func(rule func(*sema.Value)) {
		outer.each(func(*sema.Value) {
			around := st.Names.Scope
			st.reading(old, func() {
				st.concurrent(&s.Concurrent, nil, func() {
					st.Names.Scope = &sema.Scope{Parent: around, Bound: st.Names.Scope.Bound}
					rule(nil)
				})
			})
		})
	}
	return inner
}

// insideWhere narrows the mask to where a condition, which reads the copies, holds or else fails.
func (st *statements) insideWhere(cond syntax.Expr, holds bool, outer surround, old copies) surround {
	return surround{indices: outer.indices, each: func(rule func(*sema.Value)) {
		outer.each(func(pending *sema.Value) {
			var own *sema.Value
			st.reading(old, func() { own = st.whereMask(cond, pending) })
			if !holds {
				own = st.exprs.unary(".not.", own)
			}
			rule(st.bothMasks(pending, own))
		})
	}}
}

// reading runs a rule in which the names of some variables mean their copies.
func (st *statements) reading(old copies, rule func()) {
	st.Names.In(&sema.Scope{Parent: st.Names.Scope, Bound: old}, rule)
}

// tryInPlace emits a statement whole and with no copies, unless an iteration might read what another has stored.
func (st *statements) tryInPlace(s syntax.Stmt, in surround) bool {
	return st.tryLoops(in, func(mask *sema.Value) {
		if mask == nil {
			st.statement(s)
		} else {
			st.masked(s, mask)
		}
	})
}

func (st *statements) tryLoops(in surround, rule func(mask *sema.Value)) bool {
	code := st.code.Capture(func() { in.each(rule) })
	if st.code.MayOverlap(code) {
		return false
	}
	st.code.Block.Add(code.Stmts...)
	return true
}

func (st *statements) inTurn(stmts []syntax.Stmt, in surround) {
	for _, s := range stmts {
		if st.tryInPlace(s, in) {
			continue
		}
		st.At(s.Head().Pos)
		switch s := s.(type) {
		case *syntax.Forall:
			st.splitForall(s, in)
		case *syntax.Where:
			st.splitWhere(s, in)
		case *syntax.Assign:
			st.assignFromCopies(s, in)
		default:
			st.Fail("this statement cannot be in 'forall'")
		}
	}
}

func (st *statements) splitForall(s *syntax.Forall, outer surround) {
	indices := st.insideForall(s, outer, nil).indices
	old := st.snapshots(indices, s.Body, syntax.Exprs(s))
	st.inTurn(s.Body, st.insideForall(s, outer, old))
}

func (st *statements) splitWhere(s *syntax.Where, pending surround) {
	for _, arm := range s.Arms {
		if arm.Cond == nil {
			st.inTurn(arm.Body, pending)
			return
		}
		old := st.snapshots(pending.indices, []syntax.Stmt{s}, []syntax.Expr{arm.Cond})
		st.inTurn(arm.Body, st.insideWhere(arm.Cond, true, pending, old))
		pending = st.insideWhere(arm.Cond, false, pending, old)
	}
}

func (st *statements) assignFromCopies(s *syntax.Assign, in surround) {
	const what = "a 'forall' that reads what it assigns, in a subscript on the left or through a function or " +
		"a component,"
	if s.Pointer || syntax.RootName(s.Target) == "" {
		st.Refuse(what)
	}
	old := st.snapshots(in.indices, []syntax.Stmt{s}, []syntax.Expr{s.Value})
	isDone := st.tryLoops(in, func(mask *sema.Value) {
		target := st.exprs.expr(s.Target)
		st.reading(old, func() {
			given := st.exprs.expr(s.Value)
			if !st.calls.definedAssignment(target, given, mask) {
				st.code.Assign(target, given, mask)
			}
		})
	})
	if !isDone {
		st.Refuse(what)
	}
}

// snapshots copies the variables in some expressions that some of a forall's statements may change.
func (st *statements) snapshots(indices []string, stmts []syntax.Stmt, exprs []syntax.Expr) copies {
	read := map[string]bool{}
	syntax.AddNames(read, exprs...)
	for _, index := range indices {
		delete(read, index)
	}
	assigned := slices.Sorted(maps.Keys(syntax.AssignedIn(stmts)))
	old := copies{}
	for _, name := range slices.Sorted(maps.Keys(read)) {
		m := st.Names.Lookup(name)
		mayVary := m.Entity != nil && !m.Entity.IsProcedure() && !m.Entity.Has(syntax.Parameter)
		if m.Value == nil && !mayVary {
			continue
		}
		changes := func(target string) bool {
			return target == name || m.IsVariable() && st.code.MayAlter(st.exprs.name(target), st.exprs.name(name))
		}
		if slices.ContainsFunc(assigned, changes) {
			old[name] = sema.Meaning{Value: st.exprs.snapshot(name)}
		}
	}
	return old
}

func (ex *expressions) snapshot(name string) *sema.Value {
	original := ex.name(name)
	copied := ex.code.Stored(original)
	for d := range copied.Dims {
		copied.Dims[d].Lower = original.Dims[d].Lower
	}
	return copied
}
