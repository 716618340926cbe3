package fortran

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// forall runs each statement for all the indices before the next. One that would read what it has changed reads
// copies instead, of each variable that may hold that under any name.
func (p *parser) forall(s *syntax.Forall) {
	header := &scope{parent: p.scope, bound: map[string]meaning{}}
	if len(s.Body) > 1 {
		header.bound = p.snapshots(s, s.Body, syntax.Exprs(s))
	}
	for _, inner := range s.Body {
		code := p.forallNest(s, header, func() { p.statement(inner) })
		if p.mayOverlap(code) {
			code = p.forallFromCopies(s, header, inner)
		}
		p.block.Add(code.Stmts...)
	}
}

// forallNest gives the loops around one statement. Only their bounds and mask see the header's scope.
func (p *parser) forallNest(s *syntax.Forall, header *scope, statement func()) *ir.Block {
	return p.capture(func() {
		around := p.scope
		p.in(header, func() {
			p.concurrent(&s.Concurrent, nil, func() {
				p.scope = &scope{parent: around, bound: p.scope.bound}
				statement()
			})
		})
	})
}

func (p *parser) forallFromCopies(s *syntax.Forall, header *scope, inner syntax.Stmt) *ir.Block {
	store, ok := inner.(*syntax.Assign)
	if !ok || rootName(store.Target) == "" {
		p.refuse("a 'forall' whose inner construct reads what it assigns")
	}
	copies := p.snapshots(s, []syntax.Stmt{store}, append(syntax.Exprs(s), store.Value))
	both := maps.Clone(copies)
	maps.Copy(both, header.bound)
	code := p.forallNest(s, &scope{parent: header.parent, bound: both}, func() {
		target := p.expr(store.Target)
		maps.Copy(p.bind(), copies)
		p.assign(target, p.expr(store.Value), nil)
	})
	if p.mayOverlap(code) {
		p.refuse("a 'forall' that reads what it assigns, in a subscript on the left or through a function or a component,")
	}
	return code
}

// snapshots copies the variables in some expressions that some of a forall's statements may change.
func (p *parser) snapshots(s *syntax.Forall, stmts []syntax.Stmt, exprs []syntax.Expr) map[string]meaning {
	read := map[string]bool{}
	addNames(read, exprs...)
	for _, control := range s.Controls {
		delete(read, control.Var.Name)
	}
	assigned := slices.Sorted(maps.Keys(assignedIn(stmts)))
	copies := map[string]meaning{}
	for _, name := range slices.Sorted(maps.Keys(read)) {
		m := p.lookup(name)
		if m.value == nil && (m.entity == nil || isProcedure(m.entity) || m.entity.Attributes&syntax.Parameter != 0) {
			continue
		}
		changes := func(target string) bool {
			return target == name || m.isVariable() && p.mayAlter(p.name(target), p.name(name))
		}
		if slices.ContainsFunc(assigned, changes) {
			copies[name] = meaning{value: p.snapshot(name)}
		}
	}
	return copies
}

// isVariable tells a variable from a function that is declared by its type alone, where that can be told.
func (m meaning) isVariable() bool {
	if m.value != nil {
		return m.value.isVariable
	}
	return m.entity.Dims != nil || m.entity.Type == nil || m.entity.Attributes != 0
}

func (p *parser) snapshot(name string) *value {
	original := p.name(name)
	copied := p.stored(original)
	for d := range copied.dims {
		copied.dims[d].lower = original.dims[d].lower
	}
	return copied
}
