package fortran

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// A host's pointer that a region points becomes one of the region's own. It starts with the host's target, unless the
// region surely points it first. A routine that uses it is lowered in place of its call, and so has the same one.

// pointedIn lists the names that some statements point somewhere.
func pointedIn(stmts []syntax.Stmt) (names []string) {
	eachStmt(stmts, func(s syntax.Stmt) {
		if name := pointedBy(s); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	})
	return names
}

// pointedBy gives the name that a statement points, or "".
func pointedBy(s syntax.Stmt) string {
	if a, ok := s.(*syntax.Assign); ok && a.Pointer {
		return pointerName(a.Target)
	}
	return ""
}

// pointerName gives the name on the left of a pointer assignment, or "" for a component.
func pointerName(e syntax.Expr) string {
	if apply, ok := e.(*syntax.Apply); ok {
		e = apply.X
	}
	if name, ok := e.(*syntax.Name); ok {
		return name.Name
	}
	return ""
}

// usesEarlierTarget reports whether some statements may use a pointer before they point it.
func (p *parser) usesEarlierTarget(stmts []syntax.Stmt, name string) (uses bool) {
	e := p.lookup(name).entity
	isSeenByCallees := e != nil && p.frameOf(e) == nil && p.outlivesCalls(e)
	var surelyPoints func(stmts []syntax.Stmt) bool
	surelyPoints = func(stmts []syntax.Stmt) bool {
		for _, s := range stmts {
			read := map[string]bool{}
			if pointedBy(s) == name {
				addNames(read, s.(*syntax.Assign).Value)
			} else {
				addNames(read, syntax.Exprs(s)...)
			}
			_, jumps := s.(*syntax.Goto)
			uses = uses || read[name] || jumps || isSeenByCallees && p.callsProcedure(s, read)
			bodies := syntax.Bodies(s)
			pointsAlways := runsOneBody(s)
			for _, body := range bodies {
				pointsAlways = surelyPoints(body) && pointsAlways
			}
			if pointedBy(s) == name || pointsAlways {
				return true
			}
		}
		return false
	}
	surelyPoints(stmts)
	return uses
}

// callsProcedure reports whether a statement, which has some names, calls any procedure but an intrinsic.
func (p *parser) callsProcedure(s syntax.Stmt, names map[string]bool) bool {
	_, calls := s.(*syntax.Call)
	for name := range names {
		m := p.lookup(name)
		calls = calls || m.specifics != nil || m.entity != nil && m.entity.Procedure != nil
	}
	return calls
}

// runsOneBody reports whether a statement is sure to run exactly one of its bodies.
func runsOneBody(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.If:
		return s.Arms[len(s.Arms)-1].Cond == nil
	case *syntax.Associate, *syntax.Block:
		return true
	}
	return false
}

// hasHostTarget reports whether host code may have pointed a pointer by now. If not, its descriptor may be garbage.
func (p *parser) hasHostTarget(e *syntax.Entity, name string) bool {
	return p.outlivesCalls(e) || e.Init != nil || e.Attributes&syntax.Save != 0 ||
		slices.ContainsFunc(p.flow.steps, func(step flowStep) bool {
			return !step.isDirective && (step.assigns == name || slices.Contains(step.reads, name))
		})
}

// withRegionPointers runs a rule with the region's own pointers in place of those that its statements point.
func (p *parser) withRegionPointers(body []syntax.Stmt, rule func()) {
	p.withPointers(pointedIn(body), func(e *syntax.Entity, name string, own *value) {
		if !p.usesEarlierTarget(body, name) || !p.hasHostTarget(e, name) {
			return
		}
		host := p.name(name)
		p.when(host.exists, func() {
			p.requireStrides(host)
			p.aim(own, host, host.dims)
		})
	}, rule)
}

// withIterationPointers runs a rule with new pointers in place of those that a loop's body points before it uses them.
func (p *parser) withIterationPointers(body []syntax.Stmt, rule func()) {
	names := slices.DeleteFunc(pointedIn(body), func(name string) bool { return p.usesEarlierTarget(body, name) })
	p.withPointers(names, func(*syntax.Entity, string, *value) {}, rule)
}

func (p *parser) withPointers(names []string, start func(e *syntax.Entity, name string, own *value), rule func()) {
	outer, own := p.ownPointers, maps.Clone(p.ownPointers)
	for _, name := range names {
		e := p.lookup(name).entity
		if e == nil || e.Attributes&syntax.Pointer == 0 || isProcedure(e) || e.Attributes&syntax.Dummy != 0 && p.routine != nil {
			continue
		}
		if own == nil {
			own = map[*syntax.Entity]*value{}
		}
		own[e] = p.localPointer(e)
		start(e, name, own[e])
	}
	p.ownPointers = own
	rule()
	p.ownPointers = outer
}

// notePointerUse records that the routine being lowered uses one of the host's pointers.
func (p *parser) notePointerUse(e *syntax.Entity) {
	if p.routine != nil && !slices.Contains(p.routine.pointers, e) {
		p.routine.pointers = append(p.routine.pointers, e)
	}
}

// needsOwnPointers reports whether a routine uses a pointer of which its caller has its own.
func (p *parser) needsOwnPointers(r *routine) bool {
	for _, e := range r.pointers {
		p.notePointerUse(e)
	}
	return slices.ContainsFunc(r.pointers, func(e *syntax.Entity) bool { return p.ownPointers[e] != nil })
}

// requireNoOwnPointers refuses a call of a procedure in another file, if that may use a pointer that the caller has
// pointed.
func (p *parser) requireNoOwnPointers(c *callee) {
	var names []string
	for e := range p.ownPointers {
		if e.Owner == nil || isModule(e.Owner) || e.Attributes&syntax.InCommon != 0 {
			names = append(names, e.Name)
		}
	}
	if names != nil {
		p.refuse("pointing the global pointer '%s' and calling '%s', which is in another file and would see its old target,", slices.Min(names), c.entity.Name)
	}
}

// warnOfLostPointers warns where host code goes on to use a pointer that the region before it has pointed.
func (p *parser) warnOfLostPointers(body []syntax.Stmt) {
	for _, name := range pointedIn(body) {
		e := p.lookup(name).entity
		if e == nil || e.Attributes&syntax.Pointer == 0 || p.privatized[name] {
			continue
		}
		next := firstWithName(p.flow.unit.Body, name, body[len(body)-1].Head().End.To)
		if next != nil && !definesPointer(next, name) {
			p.log.Warnf(next.Head().Pos, "'%s' still has the target that the host gave it: a compute construct points only its own copy", name)
		}
	}
}

// firstWithName finds the first statement from an offset on that has a name, unless a compute construct comes first.
func firstWithName(stmts []syntax.Stmt, name string, offset int) (first syntax.Stmt) {
	inHostCode := true
	eachStmt(stmts, func(s syntax.Stmt) {
		if first != nil || s.Head().Span.From < offset {
			return
		}
		_, isDirective := s.(*syntax.Directive)
		kind, isEnd := kindOf(s)
		inHostCode = inHostCode && (isEnd || kind.Construct() == "")
		if inHostCode && !isDirective && slices.Contains(s.Head().Names, name) {
			first = s
		}
	})
	return first
}

func definesPointer(s syntax.Stmt, name string) bool {
	other, isOther := s.(*syntax.Other)
	_, allocates := s.(*syntax.Allocate)
	return pointedBy(s) == name || allocates || isOther && other.Keyword == "nullify"
}
