package lower

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// forall runs each statement for all the indices before the next. One that would read what it has changed reads
// copies instead, of each variable that may hold that under any name.
func (st *statements) forall(s *syntax.Forall) {
	header := &sema.Scope{Parent: st.Names.Scope, Bound: map[string]sema.Meaning{}}
	if len(s.Body) > 1 {
		header.Bound = st.snapshots(s, s.Body, syntax.Exprs(s))
	}
	for _, inner := range s.Body {
		code := st.forallNest(s, header, func() { st.statement(inner) })
		if st.code.MayOverlap(code) {
			code = st.forallFromCopies(s, header, inner)
		}
		st.code.Block.Add(code.Stmts...)
	}
}

// forallNest gives the loops around one statement. Only their bounds and mask see the header's scope.
func (st *statements) forallNest(s *syntax.Forall, header *sema.Scope, statement func()) *ir.Block {
	return st.code.Capture(func() {
		around := st.Names.Scope
		st.Names.In(header, func() {
			st.concurrent(&s.Concurrent, nil, func() {
				st.Names.Scope = &sema.Scope{Parent: around, Bound: st.Names.Scope.Bound}
				statement()
			})
		})
	})
}

func (st *statements) forallFromCopies(s *syntax.Forall, header *sema.Scope, inner syntax.Stmt) *ir.Block {
	store, ok := inner.(*syntax.Assign)
	if !ok || syntax.RootName(store.Target) == "" {
		st.Refuse("a 'forall' whose inner construct reads what it assigns")
	}
	copies := st.snapshots(s, []syntax.Stmt{store}, append(syntax.Exprs(s), store.Value))
	both := maps.Clone(copies)
	maps.Copy(both, header.Bound)
	code := st.forallNest(s, &sema.Scope{Parent: header.Parent, Bound: both}, func() {
		target := st.exprs.expr(store.Target)
		maps.Copy(st.Names.Bind(), copies)
		st.code.Assign(target, st.exprs.expr(store.Value), nil)
	})
	if st.code.MayOverlap(code) {
		st.Refuse("a 'forall' that reads what it assigns, in a subscript on the left or through a function or " +
			"a component,")
	}
	return code
}

// snapshots copies the variables in some expressions that some of a forall's statements may change.
func (st *statements) snapshots(s *syntax.Forall, stmts []syntax.Stmt, exprs []syntax.Expr) map[string]sema.Meaning {
	read := map[string]bool{}
	syntax.AddNames(read, exprs...)
	for _, control := range s.Controls {
		delete(read, control.Var.Name)
	}
	assigned := slices.Sorted(maps.Keys(syntax.AssignedIn(stmts)))
	copies := map[string]sema.Meaning{}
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
			copies[name] = sema.Meaning{Value: st.exprs.snapshot(name)}
		}
	}
	return copies
}

func (ex *expressions) snapshot(name string) *sema.Value {
	original := ex.name(name)
	copied := ex.code.Stored(original)
	for d := range copied.Dims {
		copied.Dims[d].Lower = original.Dims[d].Lower
	}
	return copied
}
