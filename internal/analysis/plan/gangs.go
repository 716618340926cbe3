package plan

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// layout splits a body into the outermost loops that gangs would share, and the statements outside
// them, which every gang would run.
type layout struct {
	loops     []*ir.For
	redundant []ir.Stmt
	// repeated holds the statements of either kind that are inside a loop, and holders such loops as
	// have a gang loop inside.
	repeated, holders map[ir.Stmt]bool
}

func (p *planner) layoutOf(body *ir.Block) *layout {
	l := &layout{repeated: map[ir.Stmt]bool{}, holders: map[ir.Stmt]bool{}}
	var visit func(s ir.Stmt, repeated bool)
	visit = func(s ir.Stmt, repeated bool) {
		l.repeated[s] = repeated
		if loop, ok := s.(*ir.For); ok && loop.Asked().Mode != ir.Seq && p.TakesGangs(loop) {
			l.loops = append(l.loops, loop)
			return
		}
		if _, isBlock := s.(*ir.Block); !isBlock {
			l.redundant = append(l.redundant, s)
		}
		before := len(l.loops)
		for _, block := range ir.Blocks(s) {
			for _, inner := range block.Stmts {
				visit(inner, repeated || ir.IsLoop(s))
			}
		}
		l.holders[s] = ir.IsLoop(s) && len(l.loops) > before
	}
	visit(body, false)
	return l
}

// needsRedundantGangs says how a program could tell the gangs of a parallel region apart, or "" if it
// could not. Only then does each gang run the whole region. Such gangs have no barrier, so a region
// that may need one runs as one gang all the same, and computes what the serial program does.
func (v *variant) needsRedundantGangs() string {
	if !v.mayHaveGangs() {
		return ""
	}
	p := v.newPlanner(v.Whole())
	l := p.layoutOf(v.Body)
	shows, why := v.whyGangsDiffer(p, l)
	if why == "" {
		return ""
	}
	// One gang would change a count that shows, so there a mere doubt is not enough.
	if r := p.findRace(v.Body, l, v.Reductions); r.variable != nil && (shows == "" || !r.unproved) {
		if shows != "" && !r.byCall {
			cure := "end the 'parallel' region between the loop that writes '" + r.variable.Name + "' and its next use"
			const fault = "this region runs as one gang, although %s: its gangs would race on '%s'"
			finding := diag.Finding{Devices: p.Devices, Text: fmt.Sprintf(fault, shows, r.variable.Name)}
			v.Log.Forgive(v.region.Site.Pos, cure, finding)
		} else {
			p.Remark(v.region.Site.Pos, "the region runs as one gang, since several would race on '%s'", r.variable.Name)
		}
		return ""
	}
	return why
}

func (v *variant) mayHaveGangs() bool {
	return v.region.Site.Directive == ir.Parallel && !v.asksForOneGang()
}

// whyGangsDiffer is needsRedundantGangs, but takes no account of races. shows is the same reason if that is the
// gangs' number, and otherwise "".
func (v *variant) whyGangsDiffer(p *planner, l *layout) (shows, why string) {
	if slices.ContainsFunc(l.loops, func(loop *ir.For) bool { return p.Uncountable(loop) != "" }) {
		return "", ""
	}
	if shows = v.countShows(p, l); shows != "" {
		return shows, shows
	}
	return "", v.keepsState(p, l)
}

// countShows says how the result depends on the number of gangs that the user asks for, or "".
func (v *variant) countShows(p *planner, l *layout) string {
	if v.gangs == nil {
		return ""
	}
	hasClause := func(loop *ir.For) bool { return loop.AskedReductions() != nil }
	if len(v.gangs) > 1 && (v.TraitsOf(v.Body).Observable || v.Reductions != nil || slices.ContainsFunc(l.loops, hasClause)) {
		return "it has several gang dimensions, and effects that depend on them"
	}
	for _, s := range l.redundant {
		switch s.(type) {
		case *ir.Atomic, *ir.Call:
			if v.TraitsOf(s).Observable {
				return "code outside its gang loops has atomic updates or calls"
			}
		}
		if !l.holders[s] && v.contributes(p, s) {
			return "each gang contributes to a reduction"
		}
	}
	return ""
}

// contributes reports whether a statement adds to a reduction across gangs.
func (v *variant) contributes(p *planner, s ir.Stmt) bool {
	switch s := s.(type) {
	case *ir.Call:
		return slices.ContainsFunc(s.Args, func(arg ir.Expr) bool { return ir.IsPointer(arg.Type()) && v.isReduced(arg) })
	case *ir.Decl: // the argument of a call that has been inlined
		return s.Reach != nil && v.isReduced(s.Init)
	case *ir.Assign:
		return v.isReduced(s.Target)
	case *ir.For:
		return slices.ContainsFunc(s.AskedReductions(), func(r ir.Reduction) bool { return !v.isOwn(p, r.Place) })
	}
	return false
}

// keepsState names a variable that each gang builds up over its share of a loop, or gives "".
func (v *variant) keepsState(p *planner, l *layout) string {
	// Gangs that stored their own results in one place would overwrite each other's.
	overwrites := func(s ir.Stmt) bool {
		store, isStore := s.(*ir.Assign)
		return isStore && !v.isOwn(p, store.Target)
	}
	// Unless the user asked for gangs, only the plainest case is worth them.
	complicates := func(s ir.Stmt) bool {
		_, isCall := s.(*ir.Call)
		return isCall || l.holders[s]
	}
	if slices.ContainsFunc(l.redundant, overwrites) || v.gangs == nil && (len(l.loops) > 1 || slices.ContainsFunc(l.redundant, complicates)) {
		return ""
	}
	private := v.deliberatelyPrivate(l)
	if x := handedOn(l.loops, private); x != nil && v.gangs != nil {
		return "each gang keeps its own '" + x.Name + "'"
	}
	for _, loop := range l.loops {
		if loop.Asked().Mode != ir.Independent || !slices.ContainsFunc(ir.Free(loop).List, private.Has) {
			continue
		}
		f := p.Examine(loop, loops.Place{Reductions: v.Reductions}, true, true)
		state := []*ir.Var{f.GangState}
		if v.gangs != nil && len(l.loops)+len(l.redundant) > 1 {
			for _, r := range f.Implied {
				state = append(state, ir.VarOf(r.Place))
			}
		}
		if i := slices.IndexFunc(state, private.Has); i >= 0 && (f.Obstacle != "" || v.gangs != nil) {
			return "each gang keeps its own '" + state[i].Name + "'"
		}
	}
	return ""
}

// handedOn finds a private variable that one loop may leave for a later one, where 'static' has promised
// each gang the same iterations of both.
func handedOn(loops []*ir.For, private *ir.VarSet) *ir.Var {
	var written ir.VarSet
	for _, loop := range loops {
		if loop.Asked().Chunk == nil {
			continue
		}
		used := ir.Free(loop.Body).List
		if i := slices.IndexFunc(used, func(x *ir.Var) bool { return written.Has(x) && private.Has(x) }); i >= 0 {
			return used[i]
		}
		written.Add(ir.Writable(loop.Body).List...)
	}
	return nil
}

// deliberatelyPrivate collects the variables that the user gave each gang. An outer scalar with no
// clause is a gang's own only by default, and with no num_gangs a scalar hardly means more.
func (v *variant) deliberatelyPrivate(l *layout) *ir.VarSet {
	all := slices.Concat(ir.Declared(v.Setup).List, v.FirstPrivate)
	for _, s := range l.redundant {
		if x := ir.DeclaredBy(s); x != nil {
			all = append(all, x)
		}
	}
	private := &ir.VarSet{}
	private.Add(slices.DeleteFunc(all, func(x *ir.Var) bool { return v.gangs == nil && ir.IsScalar(x.Type) })...)
	return private
}

func (v *variant) isOwn(p *planner, place ir.Expr) bool {
	x := ir.VarOf(ir.Outermost(place))
	return x != nil && p.OwnedByGang(x) || v.isReduced(place)
}

func (v *variant) isReduced(place ir.Expr) bool {
	return reduction.Covers(v.Reductions, ir.RootOf(place))
}
