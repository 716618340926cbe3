package data

import (
	"slices"

	"gangway/internal/analysis/live"
	"gangway/internal/ir"
)

// hostView is what a region can know of the function around it.
type hostView struct {
	function *ir.Block
	region   *ir.Compute
	// neededAfter tells the scalars whose values the program may read afterwards.
	neededAfter func(*ir.Var) bool
	// plainReads gives plainReadsIn of the function.
	plainReads func() *live.Analysis
	// entered holds the variables that the file's enter data directives name.
	entered *ir.VarSet
}

func enteredBy(unit *ir.Unit) *ir.VarSet {
	entered := &ir.VarSet{}
	for _, site := range unit.Sites {
		for _, item := range site.Items {
			if site.Directive == ir.EnterData && item.Var != nil {
				entered.Add(item.Var)
			}
		}
	}
	return entered
}

// mayReadAfter is neededAfter for a variable in memory. A loop that has it as scratch does not read it.
func (h hostView) mayReadAfter(v *ir.Var, all *studies) bool {
	if !v.HasOnlyItsName() || readAnytime(h.function).Has(v) {
		return true
	}
	l := live.Track([]*ir.Var{v})
	l.Reads = map[*ir.Compute][]*ir.Var{}
	isScratch := func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		return ok && all.definesFirst(loop, v)
	}
	ir.Each(h.function, func(c *ir.Compute) {
		isRead := ir.Free(c).Has(v) && mentionsOutside(all.prepared(c.Region.Body), v, isScratch)
		if isRead || isNamedByClause(c.Region, v) {
			l.Reads[c] = []*ir.Var{v}
		}
	})
	return l.Solve(h.function).After(h.region, v)
}

// usesElsewhere reports whether the function uses a variable outside the region, other than as evident scratch.
func (h hostView) usesElsewhere(v *ir.Var, all *studies) bool {
	used := !v.HasOnlyItsName()
	return mentionsOutside(h.function, v, func(s ir.Stmt) bool {
		c, ok := s.(*ir.Compute)
		if ok && c != h.region && ir.Free(c).Has(v) {
			used = used || isNamedByClause(c.Region, v) || !all.onlyEvidentUses(all.prepared(c.Region.Body), v)
		}
		return ok
	}) || used
}

// isNamedByClause reports whether a compute construct reads a variable to start its copies.
func isNamedByClause(r *ir.Region, v *ir.Var) bool {
	return slices.Contains(rootsOf(r.FirstPrivate, r.Reductions), v)
}

// neededByHost gives, for each region of a host function, the test for variables whose values the
// program may read afterwards.
func neededByHost(host *ir.Block) map[*ir.Compute]func(*ir.Var) bool {
	var tracked ir.VarSet
	reads := map[*ir.Compute][]*ir.Var{}
	ir.Each(host, func(c *ir.Compute) {
		free, assigned := freeVars(c.Region.Body).List, ir.Assigned(c.Region.Body)
		isLive := live.AtEntry(c.Region.Body, free)
		for _, r := range c.Region.Reductions {
			reads[c] = append(reads[c], ir.RootOf(r.Place))
		}
		for _, v := range free {
			if assigned.Has(v) && ir.IsScalar(v.Type) {
				tracked.Add(v)
			}
			if isLive(v) {
				reads[c] = append(reads[c], v)
			}
		}
	})
	l := live.Track(tracked.List)
	l.Reads = reads
	l.Solve(host)
	anytime := readAnytime(host)
	needed := map[*ir.Compute]func(*ir.Var) bool{}
	ir.Each(host, func(c *ir.Compute) {
		needed[c] = func(v *ir.Var) bool {
			unseen := v.Storage == ir.Global || v.Escapes || v.Quals&ir.Volatile != 0 || anytime.Has(v)
			return unseen || !tracked.Has(v) || l.After(c, v)
		}
	})
	return needed
}

// readAnytime collects the variables that a host function may read at moments that its flow does not show.
// The indices of regions' loops are left out unless such code names them, since programs use them over and over.
func readAnytime(host *ir.Block) *ir.VarSet {
	var read, indices ir.VarSet
	anytime, unordered := &ir.VarSet{}, false
	ir.Walk(host, func(s ir.Stmt) bool {
		switch s := s.(type) {
		case *ir.Compute:
			ir.Each(s, func(loop *ir.For) { indices.Add(loop.Var) })
			return false
		case *ir.Unknown:
			read.Add(s.Reads...)
			if s.Unordered {
				unordered = true
				anytime.Add(s.Reads...)
			}
		}
		ir.Slots(s, func(slot *ir.Expr) { ir.Inspect(*slot, func(e ir.Expr) { read.Add(ir.VarOf(e)) }) })
		return true
	})
	for _, v := range read.List {
		if unordered && !indices.Has(v) {
			anytime.Add(v)
		}
	}
	return anytime
}
