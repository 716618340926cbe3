package loops

import (
	"cmp"
	"fmt"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// Facts are what is known of one loop's iterations.
type Facts struct {
	// Obstacle, if not "", says why they must run in order.
	Obstacle string
	// Counted is set when the trip count can be computed before the loop.
	Counted bool
	Verdict depend.Verdict
	// Plan holds the variables of which each thread needs a copy.
	Plan ir.Plan
	// Implied lists the reductions that no clause asks for.
	Implied []ir.Reduction
	// GangState is a variable that a gang builds up over its iterations and uses afterwards.
	GangState *ir.Var
	// ByVerdict is set when nothing but the Verdict on memory can be an obstacle.
	ByVerdict bool
	// Carried is the scalar that is the obstacle, if one is.
	Carried *ir.Var
	// Blameless is set when the obstacle is one that a valid program can have.
	Blameless bool
	// Scratch is set when iterations reuse an array that only gangs have copies of.
	Scratch bool
}

// Examine finds the facts of a loop. If trusted, it looks only for proof that the user is wrong.
func (p *Survey) Examine(loop *ir.For, at Place, trusted, spreading bool) *Facts {
	f := &Facts{Obstacle: p.Uncountable(loop)}
	f.Counted = f.Obstacle == ""
	if f.Counted {
		p.classifyScalars(loop, at, trusted, f)
	}
	if f.Obstacle != "" {
		return f
	}
	scan, reductions := depend.NewScan(loop, p.Context), slices.Concat(loop.AskedReductions(), at.Reductions)
	// Atomic operations let iterations overlap only where the user has asked for that.
	if loop.Directive == nil && !p.IsAutomatic(loop) && slices.ContainsFunc(scan.Accesses, func(a *depend.Access) bool { return a.Atomic }) {
		f.Obstacle = "it has atomic operations and no loop directive"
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
		f.Scratch = slices.ContainsFunc(scan.Accesses, func(a *depend.Access) bool { return a.Write && exempt.Has(a.Base.Root) }) ||
			at.FreeDims > 0 && p.reusesGangStorage(loop, scan)
	}
	chosen := func(a *depend.Access) bool { return !exempt.Has(a.Base.Root) || a.Base.Loaded && spreading }
	if trusted {
		f.Verdict = scan.Disprove(chosen)
		if clash := loop.Clash(); clash != nil && f.Verdict.Doubt == "" {
			f.Verdict = verdictOn(clash)
			f.Blameless = f.Obstacle == "" && loop.IsConcurrent()
		}
	} else {
		f.Verdict = scan.Prove(chosen)
	}
	f.ByVerdict = f.Obstacle == ""
	f.Obstacle = cmp.Or(f.Obstacle, f.Verdict.Doubt)
	return f
}

// Uncountable says why a loop's trip count cannot be computed before it starts, or "".
func (p *Survey) Uncountable(loop *ir.For) string {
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
	case !p.InRegister(loop.Var) && (!loop.Declares || loop.Asked().Mode != ir.Independent):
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

func verdictOn(clash *ir.Clash) depend.Verdict {
	verdict := depend.Verdict{Certain: true, Root: clash.Root}
	_, line := clash.Write.Pos.Line()
	verdict.Doubt = fmt.Sprintf("different iterations write '%s' (line %d)", ir.Format(clash.Write.Place), line)
	for _, touch := range []ir.Touch{clash.Write, clash.Rival} {
		verdict.Conflict = append(verdict.Conflict, &depend.Access{Pos: touch.Pos, Place: touch.Place, Write: touch.Write})
	}
	if clash.IsScratch {
		verdict.Pattern = depend.Scratch
	}
	return verdict
}
