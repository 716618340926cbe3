package analysis

import "gangway/internal/ir"

// neededByHost gives, for each region of a host function, the test for variables whose values the
// program may read afterwards.
func neededByHost(host *ir.Block) map[*ir.Compute]func(*ir.Var) bool {
	var tracked ir.VarSet
	reads := map[*ir.Compute][]*ir.Var{}
	ir.Each(host, func(c *ir.Compute) {
		free, assigned := freeVars(c.Region.Body).List, ir.Assigned(c.Region.Body)
		live := liveAtEntry(c.Region.Body, free)
		for _, r := range c.Region.Reductions {
			reads[c] = append(reads[c], ir.RootOf(r.Place))
		}
		for _, v := range free {
			if assigned.Has(v) && ir.IsScalar(v.Type) {
				tracked.Add(v)
			}
			if live(v) {
				reads[c] = append(reads[c], v)
			}
		}
	})
	l := newLiveness(tracked.List)
	l.reads = reads
	l.solve(host)
	anytime := readAnytime(host)
	needed := map[*ir.Compute]func(*ir.Var) bool{}
	ir.Each(host, func(c *ir.Compute) {
		needed[c] = func(v *ir.Var) bool {
			unseen := v.Storage == ir.Global || v.Escapes || v.Quals&ir.Volatile != 0 || anytime.Has(v)
			return unseen || !tracked.Has(v) || l.has(l.after[c], v)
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
