package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// facts are what is known of one loop's iterations.
type facts struct {
	// obstacle, if not "", says why they must run in order.
	obstacle string
	// counted is set when the trip count can be computed before the loop.
	counted bool
	verdict depend.Verdict
	// plan holds the variables of which each thread needs a copy.
	plan ir.Plan
	// implied lists the reductions that no clause asks for.
	implied []ir.Reduction
	// gangState is a variable that a gang builds up over its iterations and uses afterwards.
	gangState *ir.Var
	// carried is the scalar that is the obstacle, if one is.
	carried *ir.Var
	// blameless is set when the obstacle is one that a valid program can have.
	blameless bool
	// scratch is set when iterations reuse an array that only gangs have copies of.
	scratch bool
}

// examine finds the facts of a loop. If trusted, it looks only for proof that the user is wrong.
func (p *planner) examine(loop *ir.For, at position, trusted, spreading bool) *facts {
	f := &facts{obstacle: p.uncountable(loop)}
	if f.counted = f.obstacle == ""; f.counted {
		p.classifyScalars(loop, at, trusted, f)
	}
	if f.obstacle != "" {
		return f
	}
	scan, reductions := depend.NewScan(loop, p.context), concat(declaredReductions(loop), at.reductions)
	// Atomic operations let iterations overlap only where the user has asked for that.
	if loop.Directive == nil && !p.automatic && slices.ContainsFunc(scan.Accesses, func(a *depend.Access) bool { return a.Atomic }) {
		f.obstacle = "it has atomic operations and no loop directive"
		return f
	}
	// exempt holds the variables whose memory is not shared by the iterations after all.
	exempt := &ir.VarSet{}
	switch {
	case spreading:
		p.classifyReducedStorage(loop, scan, reductions, exempt, f)
		if trusted {
			p.classifyGangStorage(loop, scan, exempt, f)
		}
	case trusted:
		// Lanes have no copies of a reduced array, though the user is not wrong to ask.
		for _, r := range reductions {
			exempt.Add(ir.RootOf(r.Place))
		}
		f.scratch = slices.ContainsFunc(scan.Accesses, func(a *depend.Access) bool { return a.Write && exempt.Has(a.Base.Root) }) ||
			at.freeDims > 0 && p.reusesGangStorage(loop, scan)
	}
	chosen := func(a *depend.Access) bool { return !exempt.Has(a.Base.Root) || a.Base.Loaded && spreading }
	if trusted {
		f.verdict = scan.Disprove(chosen)
		if clash, found := p.clashes[loop]; found && f.verdict.Doubt == "" {
			f.verdict = clash
			f.blameless = f.obstacle == "" && isConcurrent(loop)
		}
	} else {
		f.verdict = scan.Prove(chosen)
	}
	f.obstacle = cmp.Or(f.obstacle, f.verdict.Doubt)
	return f
}

// uncountable says why a loop's trip count cannot be computed before it starts, or "".
func (p *planner) uncountable(loop *ir.For) string {
	if jump := ir.Escape(loop.Body); jump != nil {
		_, line := jump.Position().Line()
		return fmt.Sprintf("it can be left early, at line %d", line)
	}
	jumps := map[*ir.Label]int{}
	ir.CountJumps(loop.Body, jumps)
	entered := false
	ir.Each(loop.Body, func(label *ir.Label) { entered = entered || jumps[label] != p.jumps[label] })
	assigned := ir.Assigned(loop.Body)
	switch {
	case entered:
		return "a jump leads into it"
	case assigned.Has(loop.Var):
		return fmt.Sprintf("its body assigns the index '%s'", loop.Var.Name)
	case !p.inRegister(loop.Var) && (!loop.Declares || schedule(loop).Mode != ir.Independent):
		return fmt.Sprintf("its index '%s' may change through a pointer", loop.Var.Name)
	}
	if ir.Mentions(loop.Limit, loop.Var) || ir.Mentions(loop.Step, loop.Var) {
		return "its bounds depend on its own index"
	}
	for _, v := range assigned.List {
		if ir.IsScalar(v.Type) && (ir.Mentions(loop.Limit, v) || ir.Mentions(loop.Step, v)) {
			return fmt.Sprintf("its body assigns '%s', on which its bounds depend", v.Name)
		}
	}
	return ""
}
