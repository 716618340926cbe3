package loops

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// classifyReducedStorage gives threads their own copies of the reduced variables in memory that a
// spread loop may change.
func (p *Survey) classifyReducedStorage(loop *ir.For, scan *depend.Scan, reductions []ir.Reduction, exempt *ir.VarSet, f *Facts) {
	var changed ir.VarSet
	for _, a := range scan.Accesses {
		if a.Write {
			changed.Add(a.Base.Root)
		}
	}
	for _, b := range scan.Strays {
		changed.Add(b.Root)
	}
	for _, r := range reductions {
		v := ir.RootOf(r.Place)
		if changed.Has(v) && !exempt.Has(v) && (r.Count != nil || !p.InRegister(v)) && ir.Free(loop.Body).Has(v) {
			exempt.Add(v)
			f.Plan.Reductions = append(f.Plan.Reductions, r)
		}
	}
}

// reusesGangStorage reports whether the iterations of a loop that only gangs share meet in the gang's own
// memory, as in a private histogram. Each gang must then run its part in order.
func (p *Survey) reusesGangStorage(loop *ir.For, scan *depend.Scan) bool {
	if loop.Asked().Levels&(ir.Worker|ir.Vector) != 0 || !p.TakesGangs(loop) {
		return false
	}
	var f Facts
	p.classifyGangStorage(loop, scan, &ir.VarSet{}, &f)
	return f.Obstacle != "" || f.Plan.Private != nil || f.Plan.FirstPrivate != nil
}

// classifyGangStorage handles a gang's own arrays, and scalars in memory, that a spread loop writes.
// The threads stand for one gang, so they share such a variable where that is safe; otherwise each
// gets a copy, as a gang would.
func (p *Survey) classifyGangStorage(loop *ir.For, scan *depend.Scan, exempt *ir.VarSet, f *Facts) {
	var written, strayed ir.VarSet
	var pointers []*depend.Base
	inner := ir.Declared(loop)
	isGangs := func(v *ir.Var) bool { return v != nil && p.OwnedByGang(v) && !inner.Has(v) && !exempt.Has(v) }
	for _, a := range scan.Accesses {
		if b := a.Base; a.Write && b.Named && isGangs(b.Root) {
			written.Add(b.Root)
		} else if a.Write && !b.Named && isGangs(p.PointsInto[b.Root]) && !slices.Contains(pointers, b) {
			pointers = append(pointers, b)
		}
	}
	for _, b := range scan.Strays {
		if b.Named && isGangs(b.Root) {
			written.Add(b.Root)
			strayed.Add(b.Root)
		}
	}
	for _, v := range written.List {
		exempt.Add(v)
		verdict := scan.Within(func(a *depend.Access) bool { return a.Base.Named && a.Base.Root == v })
		used, set := p.uses().elsewhere(v, loop)
		if used {
			f.GangState = v
		}
		switch {
		case verdict.Doubt == "" && verdict.Condition == nil && !strayed.Has(v):
		case used:
			f.Obstacle = fmt.Sprintf("its iterations build up '%s', which the gang uses afterwards", v.Name)
			f.Blameless = !verdict.Certain
		case set:
			f.Plan.FirstPrivate = append(f.Plan.FirstPrivate, v)
		default:
			f.Plan.Private = append(f.Plan.Private, v)
		}
	}
	// A pointer made earlier to the gang's array would lead every thread to the same copy.
	for _, b := range pointers {
		if scan.Within(func(a *depend.Access) bool { return a.Base == b }).Doubt != "" {
			f.GangState, f.Blameless = p.PointsInto[b.Root], true
			f.Obstacle = fmt.Sprintf("its iterations share '%s' through the pointer '%s'", f.GangState.Name, b.Root.Name)
		}
	}
}
