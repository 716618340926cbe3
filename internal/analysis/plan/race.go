package plan

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/ir"
)

// race is a shared variable on which gangs would need a barrier.
type race struct {
	variable *ir.Var
	// byCall is set when a gang routine is involved, of which too little is known to blame the user.
	byCall bool
	// unproved is set when the subscripts leave it open whether the gangs meet.
	unproved bool
}

// sharing is what the parts of a body do with one shared variable.
type sharing struct {
	// phases are the gang loops and the calls of gang routines that use it; a repeated one is there twice.
	phases []ir.Stmt
	// written is set when a phase changes it, plain when one uses it other than to accumulate, and
	// outside when the code that every gang runs does so.
	written, plain, outside bool
	// name is the first by which it is used. It is aliased if it goes by others, or by a pointer that changes.
	name    *ir.Var
	aliased bool
}

// findRace looks for a variable that one gang may use while another is still, or already, changing it
// in a gang loop.
func (p *planner) findRace(body *ir.Block, l *layout, reductions []ir.Reduction) race {
	context := p.Context
	context.InRegister = func(v *ir.Var) bool { return p.InRegister(v) && (p.OwnedByGang(v) || !ir.IsNumber(v.Type)) }
	var order []*ir.Var
	aliases := aliasesIn(body)
	changing := changingIn(p.Body)
	shared := map[*ir.Var]*sharing{}
	note := func(s ir.Stmt, isPhase bool, accumulates func(*ir.Var) bool) {
		for _, a := range depend.NewScan(s, context).Accesses {
			v := a.Base.Root
			if v == nil || a.Base.Named && p.OwnedByGang(v) || reduction.Covers(reductions, v) || p.PointsInto[v] != nil && p.OwnedByGang(p.PointsInto[v]) {
				continue
			}
			named := v
			v = aliases.leader(v)
			if shared[v] == nil {
				order = append(order, v)
				shared[v] = &sharing{name: named, aliased: named != v && changing.Has(named)}
			}
			shared[v].add(s, isPhase, l.repeated[s], a.Write, !a.Atomic && !accumulates(named))
			shared[v].aliased = shared[v].aliased || named != shared[v].name
		}
	}
	for _, loop := range l.loops {
		if loop.Asked().Mode == ir.Independent {
			if f := p.Examine(loop, loops.Place{Reductions: reductions}, true, true); f.Verdict.Certain {
				return race{variable: f.Verdict.Root}
			}
		}
		note(loop, true, func(v *ir.Var) bool { return accumulatesInto(loop, v) })
	}
	promoted := reduction.InClauses(body)
	for _, s := range l.redundant {
		call, isCall := s.(*ir.Call)
		isPhase := isCall && p.LevelsOf(call.Func)&ir.Gang != 0
		if r := p.raceInRoutine(call, isPhase); r.variable != nil {
			return r
		}
		store, _ := s.(*ir.Assign)
		note(withoutBody(s), isPhase, func(v *ir.Var) bool {
			return promoted.Has(v) && store != nil && ir.RootOf(store.Target) == v && l.repeated[s]
		})
	}
	var found race
	for _, v := range order {
		s := shared[v]
		between := s.written && s.plain && len(s.phases) > 1 && (s.aliased || !p.aligned(s.phases, s.name, changing))
		if !between && (!s.written || !s.outside) {
			continue
		}
		byCall := slices.ContainsFunc(s.phases, func(s ir.Stmt) bool {
			loop, isLoop := s.(*ir.For)
			return !isLoop || loop.Inlined
		})
		if byCall || s.aliased {
			return race{variable: v, byCall: byCall}
		}
		switch s.meeting(depend.NewScan(body, context), v, between) {
		case depend.Surely:
			return race{variable: v}
		case depend.Perhaps:
			found = race{variable: v, unproved: true}
		}
	}
	return found
}

// maxMeetings bounds the pairs of accesses to one variable that are compared.
const maxMeetings = 2000

// meeting tells whether what a phase writes of v is used outside the phases, or if asked, between them.
func (s *sharing) meeting(scan *depend.Scan, v *ir.Var, between bool) depend.Likelihood {
	phaseOf := map[*depend.Access]int{} // from 1; that of a repeated phase is its second
	for i, phase := range s.phases {
		for _, a := range scan.AccessesOf(phase) {
			phaseOf[a] = i + 1
		}
	}
	accesses := slices.DeleteFunc(slices.Clone(scan.Accesses), func(a *depend.Access) bool { return a.Base.Root != v })
	if len(accesses) == 0 || len(accesses)*len(accesses) > maxMeetings {
		return depend.Surely
	}
	worst := depend.Never
	for i, phase := range s.phases {
		for _, write := range scan.AccessesOf(phase) {
			if !write.Write || write.Base.Root != v {
				continue
			}
			for _, other := range accesses {
				isRival := phaseOf[other] == 0 || between && phaseOf[other] != i+1
				if isRival && (!write.Atomic || !other.Atomic) {
					worst = max(worst, scan.Meeting(write, other))
				}
			}
		}
	}
	return worst
}

func (s *sharing) add(stmt ir.Stmt, isPhase, repeated, write, plain bool) {
	if !isPhase {
		s.outside = s.outside || plain
		return
	}
	s.written, s.plain = s.written || write, s.plain || plain
	if len(s.phases) == 0 || s.phases[len(s.phases)-1] != stmt {
		if s.phases = append(s.phases, stmt); repeated {
			s.phases = append(s.phases, stmt)
		}
	}
}

// raceInRoutine looks inside a gang routine, if a call is of one whose body is here.
func (p *planner) raceInRoutine(call *ir.Call, isGangRoutine bool) race {
	if !isGangRoutine || call.Func.Bodies == nil {
		return race{}
	}
	body := call.Func.Bodies[p.Type]
	if p.races[body] == nil {
		p.races[body] = &race{} // what a recursive call finds
		inner := &planner{Survey: p.SurveyRoutine(body), memory: p.memory}
		*p.races[body] = race{variable: inner.findRace(body, inner.layoutOf(body), nil).variable, byCall: true}
	}
	return *p.races[body]
}

// withoutBody returns a statement that evaluates only what s itself does.
func withoutBody(s ir.Stmt) ir.Stmt {
	if ir.Blocks(s) == nil {
		return s
	}
	head := ir.NewBlock()
	ir.Slots(s, func(slot *ir.Expr) { head.Let("", *slot) })
	return head
}

// accumulatesInto reports whether all that a loop does with v is to reduce it.
func accumulatesInto(loop *ir.For, v *ir.Var) bool {
	return reduction.Covers(loop.AskedReductions(), v) || reduction.Recognize(loop.Body, v) != nil
}
