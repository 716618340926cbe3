package simd

import (
	"maps"
	"slices"

	"gangway/internal/ir"
)

// version is one assignment of a scalar, or the meeting of several where paths join. The versions that
// some read may see are united into a web, which becomes a variable.
type version struct {
	of     *ir.Var
	inputs []*version
	parent *version
	read   bool

	// The rest describes a web, and is kept at its root.
	assignments int
	undefined   bool
	indexes     bool // a counted loop
	scope       *scope
	variable    *ir.Var
}

func (v *version) web() *version {
	if v.parent == nil {
		return v
	}
	v.parent = v.parent.web()
	return v.parent
}

func (v *version) markRead() {
	if v.read {
		return
	}
	v.read = true
	for _, input := range v.inputs {
		if a, b := v.web(), input.web(); a != b {
			b.parent = a
		}
		input.markRead()
	}
}

// scope is a block, or with none the head of a counted loop.
type scope struct {
	block  *ir.Block
	parent *scope
	depth  int
}

func (s *scope) shared(other *scope) *scope {
	for s != nil && s != other {
		if s.depth >= other.depth {
			s = s.parent
		} else {
			other = other.parent
		}
	}
	return other
}

// site is a statement, with the versions that it reads and makes.
type site struct {
	stmt    ir.Stmt
	scope   *scope
	reads   map[*ir.Expr][]*version
	assigns *version
}

type localizer struct {
	current   map[*ir.Var]*version
	scope     *scope
	sites     []*site
	undefined []*version
}

// localize gives each web of a body's own scalars a variable, declared in the smallest block that holds
// the web, and drops the assignments that nothing reads. It returns the variables assigned only once.
func localize(body *ir.Block) *ir.VarSet {
	l := &localizer{current: map[*ir.Var]*version{}}
	l.block(body)
	for _, s := range l.sites {
		s.each(func(v *version, reads bool) {
			if reads {
				v.markRead()
			}
		})
	}
	for _, v := range l.undefined {
		v.web().undefined = true
	}
	var webs []*version
	for _, s := range l.sites {
		s.each(func(v *version, reads bool) {
			web := v.web()
			if web.variable == nil {
				web.variable = v.of.Twin()
				webs = append(webs, web)
			}
			web.scope = web.scope.shared(s.scope)
			if !reads {
				web.assignments++
				web.indexes = web.indexes || s.scope.block == nil
			}
		})
	}
	dropped := map[ir.Stmt]bool{}
	for _, s := range l.sites {
		dropped[s.stmt] = !s.rename() || dropped[s.stmt]
	}
	tidyBlocks(body, dropped)
	single := &ir.VarSet{}
	for _, web := range slices.Backward(webs) {
		if web.assignments == 1 && !web.undefined && (!web.indexes || web.scope.block == nil) {
			single.Add(web.variable)
		}
		for !web.indexes && web.scope.block == nil {
			web.scope = web.scope.parent
		}
		if block := web.scope.block; block != nil && web.read {
			block.Stmts = slices.Insert(block.Stmts, 0, ir.Stmt(&ir.Decl{Var: web.variable}))
		}
	}
	return single
}

func (s *site) each(visit func(v *version, reads bool)) {
	s.slots(func(slot *ir.Expr) {
		for _, v := range s.reads[slot] {
			visit(v, true)
		}
	})
	if s.assigns != nil {
		visit(s.assigns, false)
	}
}

func (s *site) slots(visit func(*ir.Expr)) {
	ir.Slots(s.stmt, visit)
	if loop, ok := s.stmt.(*ir.For); ok && loop.Plan != nil {
		for i := range loop.Plan.Reductions {
			visit(&loop.Plan.Reductions[i].Place)
		}
	}
}

// rename makes the statement use the new variables, and reports whether it is still needed.
func (s *site) rename() bool {
	s.slots(func(slot *ir.Expr) {
		if versions := s.reads[slot]; len(versions) > 0 {
			*slot = ir.Replace(*slot, func(e ir.Expr) ir.Expr {
				if i := slices.IndexFunc(versions, func(v *version) bool { return v.of == ir.VarOf(e) }); i >= 0 {
					return ir.Use(versions[i].web().variable)
				}
				return nil
			})
		}
	})
	switch stmt := s.stmt.(type) {
	case *ir.Decl:
		return false
	case *ir.Assign:
		if s.assigns != nil {
			stmt.Target = ir.Use(s.assigns.web().variable)
			return s.assigns.read
		}
	case *ir.For:
		if s.assigns != nil {
			stmt.Var = s.assigns.web().variable
			stmt.Declares = s.assigns.web().scope.block == nil
		}
	}
	return true
}

// tidyBlocks removes some statements, and spells out the loops whose index outlives them.
func tidyBlocks(b *ir.Block, dropped map[ir.Stmt]bool) {
	b.Stmts = slices.DeleteFunc(b.Stmts, func(s ir.Stmt) bool { return dropped[s] })
	for i, s := range b.Stmts {
		for _, block := range ir.Blocks(s) {
			tidyBlocks(block, dropped)
		}
		if loop, ok := s.(*ir.For); ok && !loop.Declares {
			b.Stmts[i] = asWhile(loop, nil)
		}
	}
}

func (l *localizer) enter(block *ir.Block) {
	inner := &scope{block: block, parent: l.scope}
	if l.scope != nil {
		inner.depth = l.scope.depth + 1
	}
	l.scope = inner
}

func (l *localizer) block(b *ir.Block) {
	l.enter(b)
	for _, s := range b.Stmts {
		l.stmt(s)
	}
	for _, s := range b.Stmts {
		delete(l.current, ir.DeclaredBy(s))
	}
	l.scope = l.scope.parent
}

func (l *localizer) newSite(s ir.Stmt) *site {
	l.sites = append(l.sites, &site{stmt: s, scope: l.scope, reads: map[*ir.Expr][]*version{}})
	return l.sites[len(l.sites)-1]
}

func (l *localizer) read(s *site, slots ...*ir.Expr) {
	for _, slot := range slots {
		ir.Inspect(*slot, func(e ir.Expr) {
			if v := l.current[ir.VarOf(e)]; v != nil && !slices.Contains(s.reads[slot], v) {
				s.reads[slot] = append(s.reads[slot], v)
			}
		})
	}
}

func (l *localizer) assign(v *ir.Var, inputs ...*version) *version {
	l.current[v] = &version{of: v, inputs: inputs}
	return l.current[v]
}

func (l *localizer) stmt(stmt ir.Stmt) {
	switch s := stmt.(type) {
	case *ir.Block:
		l.block(s)
	case *ir.Decl:
		if ir.IsScalar(s.Var.Type) {
			l.newSite(s)
			l.undefined = append(l.undefined, l.assign(s.Var))
		}
	case *ir.Assign:
		here := l.newSite(s)
		l.read(here, &s.Value)
		if v := ir.VarOf(s.Target); l.current[v] != nil {
			here.assigns = l.assign(v)
		} else {
			l.read(here, &s.Target)
		}
	case *ir.Call:
		here := l.newSite(s)
		ir.Slots(s, func(slot *ir.Expr) { l.read(here, slot) })
	case *ir.If:
		l.read(l.newSite(s), &s.Cond)
		before := maps.Clone(l.current)
		l.block(s.Then)
		then := l.current
		l.current = before
		l.block(s.Else)
		for v, other := range then {
			if l.current[v] != other {
				l.assign(v, other, l.current[v])
			}
		}
	case *ir.While:
		l.repeat(s.Body, func() { l.read(l.newSite(s), &s.Cond) })
	case *ir.For:
		l.counted(s)
	}
}

func (l *localizer) counted(s *ir.For) {
	outside := l.newSite(s)
	l.read(outside, &s.Start)
	if s.Plan != nil {
		for i := range s.Plan.Reductions {
			l.read(outside, &s.Plan.Reductions[i].Place)
		}
	}
	l.enter(nil)
	here := l.newSite(s)
	if s.Declares || l.current[s.Var] != nil {
		here.assigns = l.assign(s.Var)
		here.assigns.markRead()
	}
	l.repeat(s.Body, func() { l.read(here, &s.Limit, &s.Step) })
	l.scope = l.scope.parent
	if s.Declares {
		delete(l.current, s.Var)
	}
}

// repeat joins, ahead of a loop's test, the versions from before it and from the end of its body.
func (l *localizer) repeat(body *ir.Block, test func()) {
	var joins []*version
	for _, v := range ir.Assigned(body).List {
		if l.current[v] != nil {
			joins = append(joins, l.assign(v, l.current[v]))
		}
	}
	test()
	l.block(body)
	for _, join := range joins {
		join.inputs = append(join.inputs, l.current[join.of])
		l.current[join.of] = join
	}
}
