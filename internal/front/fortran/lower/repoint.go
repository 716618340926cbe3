package lower

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
)

// A host's pointer that a region points becomes one of the region's own. It starts with the host's target, unless the
// region surely points it first. A routine that uses it is lowered in place of its call, and so has the same one.

// usesEarlierTarget reports whether some statements may use a pointer before they point it.
func (lo *locals) usesEarlierTarget(stmts []syntax.Stmt, name string) (uses bool) {
	e := lo.Names.Lookup(name).Entity
	isSeenByCallees := e != nil && lo.frameOf(e) == nil && lo.Variables.OutlivesCalls(e)
	var surelyPoints func(stmts []syntax.Stmt) bool
	surelyPoints = func(stmts []syntax.Stmt) bool {
		for _, s := range stmts {
			read := map[string]bool{}
			if syntax.PointedBy(s) == name {
				target := syntax.ReboundBy(s)[0]
				syntax.AddNames(read, slices.DeleteFunc(syntax.Exprs(s), func(e syntax.Expr) bool { return e == target })...)
			} else {
				syntax.AddNames(read, syntax.Exprs(s)...)
			}
			jumps := syntax.JumpsOf(s) != nil
			uses = uses || read[name] || jumps || isSeenByCallees && lo.callsProcedure(s, read)
			bodies := syntax.Bodies(s)
			pointsAlways := runsOneBody(s)
			for _, body := range bodies {
				pointsAlways = surelyPoints(body) && pointsAlways
			}
			if syntax.PointedBy(s) == name || pointsAlways {
				return true
			}
		}
		return false
	}
	surelyPoints(stmts)
	return uses
}

// callsProcedure reports whether a statement, which has some names, calls any procedure but an intrinsic.
func (lo *locals) callsProcedure(s syntax.Stmt, names map[string]bool) bool {
	_, calls := s.(*syntax.Call)
	for name := range names {
		m := lo.Names.Lookup(name)
		calls = calls || m.Specifics != nil || m.Entity != nil && m.Entity.Procedure != nil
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

// withRegionPointers runs a rule with the region's own pointers in place of those that its statements point.
func (lo *locals) withRegionPointers(body []syntax.Stmt, host Surroundings, rule func()) {
	lo.withPointers(lo.Variables.PointedIn(body), func(e *syntax.Entity, name string, own *sema.Value) {
		if !lo.usesEarlierTarget(body, name) {
			return
		}
		// Unless host code may have pointed it by now, its descriptor may be garbage.
		lasts := lo.Variables.OutlivesCalls(e) || e.Init != nil || e.Has(syntax.Save)
		if !lasts && !host.HasNamed(name) {
			return
		}
		hosts := lo.exprs.name(name)
		lo.code.When(hosts.Exists, func() {
			lo.code.RequireStrides(hosts)
			lo.code.Aim(own, hosts, hosts.Dims)
		})
	}, rule)
}

// withIterationPointers runs a rule with new pointers in place of those that a loop's body points before it uses them.
func (lo *locals) withIterationPointers(body []syntax.Stmt, rule func()) {
	names := slices.DeleteFunc(lo.Variables.PointedIn(body), func(name string) bool {
		return lo.usesEarlierTarget(body, name)
	})
	lo.withPointers(names, func(*syntax.Entity, string, *sema.Value) {}, rule)
}

func (lo *locals) withPointers(names []string, start func(e *syntax.Entity, name string, own *sema.Value),
	rule func()) {
	outer := lo.ownPointers
	own := maps.Clone(lo.ownPointers)
	for _, name := range names {
		e := lo.Names.Lookup(name).Entity
		isPointer := e != nil && e.Has(syntax.Pointer)
		if !isPointer || e.Has(syntax.Dummy) && lo.routines.current != nil {
			continue
		}
		if own == nil {
			own = map[*syntax.Entity]*sema.Value{}
		}
		own[e] = lo.localPointer(e)
		start(e, name, own[e])
	}
	lo.ownPointers = own
	rule()
	lo.ownPointers = outer
}

// notePointerUse records that the routine being lowered uses one of the host's pointers.
func (lo *locals) notePointerUse(e *syntax.Entity) {
	if lo.routines.current != nil && !slices.Contains(lo.routines.current.pointers, e) {
		lo.routines.current.pointers = append(lo.routines.current.pointers, e)
	}
}

// needsOwnPointers reports whether a routine uses a pointer of which its caller has its own.
func (lo *locals) needsOwnPointers(r *routine) bool {
	for _, e := range r.pointers {
		lo.notePointerUse(e)
	}
	return slices.ContainsFunc(r.pointers, func(e *syntax.Entity) bool { return lo.ownPointers[e] != nil })
}

// requireNoOwnPointers refuses a call of a procedure in another file, if that may use a pointer that the caller has
// pointed.
func (ca *calls) requireNoOwnPointers(c *sema.Callee) {
	var names []string
	for e := range ca.locals.ownPointers {
		if e.Owner == nil || e.Owner.IsModule() || e.Has(syntax.InCommon) {
			names = append(names, e.Name)
		}
	}
	if names != nil {
		ca.Refuse("pointing the global pointer '%s' and calling '%s', "+
			"which is in another file and would see its old target,", slices.Min(names), c.Entity.Name)
	}
}
