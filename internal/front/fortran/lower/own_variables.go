package lower

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// An allocatable variable or a pointer of which only one run of one region knows is that region's own, as a block's variable would
// be. The region may allocate it, and need not free it.

// Surroundings tells what host code does with the names of a region.
type Surroundings interface {
	// HasNamed reports whether a statement ahead of the region has a name.
	HasNamed(name string) bool
	// LeavesAlone reports whether nothing but this region's statements can use a variable while it lasts.
	LeavesAlone(e *syntax.Entity) bool
}

// withRegionAllocatables runs a rule with the region's own variables in place of those that it may allocate.
func (lo *locals) withRegionAllocatables(body []syntax.Stmt, host Surroundings, rule func()) {
	outer := lo.ownPointers
	own := map[*syntax.Entity]*sema.Value{}
	maps.Copy(own, outer)
	var all []*sema.Value
	for _, name := range lo.Variables.ReboundIn(body) {
		e := lo.hostsDeferred(name)
		if e == nil || !host.LeavesAlone(e) || lo.isAlwaysBorrowed(body, e) {
			continue
		}
		// One that cannot be the region's is refused by the statement that allocates it.
		if lo.Attempt(func() { own[e] = lo.newDeferred(e) }) == nil {
			all = append(all, own[e])
			lo.shared.Add(ir.VarOf(own[e].Exists))
		}
	}
	lo.ownPointers = own
	rule()
	lo.ownPointers = outer
	for _, v := range all {
		if !v.Repointable {
			lo.code.When(v.Exists, func() { lo.code.Free(v) })
		}
	}
}

// isAlwaysBorrowed reports whether a variable is scratch between an allocate and a deallocate statement, which gives
// each iteration of a parallel loop its own.
func (lo *locals) isAlwaysBorrowed(stmts []syntax.Stmt, e *syntax.Entity) bool {
	for i := 0; i < len(stmts); i++ {
		if borrowed, count := lo.borrowedBy(stmts[i:]); slices.Contains(borrowed, e) {
			i += count - 1
			continue
		}
		bodies := syntax.Bodies(stmts[i])
		escapes := func(body []syntax.Stmt) bool { return !lo.isAlwaysBorrowed(body, e) }
		if slices.ContainsFunc(bodies, escapes) || bodies == nil && slices.Contains(stmts[i].Head().Names, e.Name) {
			return false
		}
	}
	return true
}

// needOneAllocator refuses to rebind a variable of the region's in a loop whose iterations would all share it.
func (lo *locals) needOneAllocator(v *sema.Value, name string) {
	if lo.hostVars.InParallelLoop && lo.shared.Has(ir.VarOf(v.Exists)) {
		lo.Refuse("allocating '%s', which the iterations of this parallel loop share,", name)
	}
}
