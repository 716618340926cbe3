package host

import (
	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/sidefile"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// readSpecification notes a unit's routine directives, and the variables that it declares for devices.
func (wk *walker) readSpecification(u *syntax.Unit) {
	for _, d := range u.Specification {
		wk.Try(func() {
			wk.Names.In(wk.Names.ScopeOf(u), func() {
				if g := wk.device.ParseDirective(d); g != nil && g.D.Kind == directive.Routine {
					wk.routineDirective(g, u)
				} else if g != nil {
					wk.noteDeclared(g, u)
				}
			})
		})
	}
}

func (wk *walker) routineDirective(g *lower.Pragma, u *syntax.Unit) {
	routine := g.Routine(u)
	procedure := acc.Procedure{Name: u.Name}
	switch own := g.D.Own.Arguments; {
	case len(own) > 0 && own[0].Text != u.Name:
		m := wk.Names.Lookup(own[0].Text)
		if m.Entity == nil && m.Specifics != nil {
			return // its specifics need directives of their own
		} else if m.Entity == nil {
			m.Entity = &syntax.Entity{Name: own[0].Text, Owner: u}
		}
		procedure.Name = m.Entity.Name
		if wk.Attempt(func() { procedure.Symbol = wk.Procedures.CalleeOf(m.Entity).Symbol }) != nil {
			return
		}
	case u.Kind < syntax.Subroutine || u.Kind > syntax.SeparateBody:
		wk.Forbid("a 'routine' directive with no name must be in a subroutine or function")
	default:
		procedure.Symbol = wk.Procedures.LinkName(u, u.Name, "")
	}
	wk.Side.Routines[procedure.Symbol] = sidefile.RoutineOf(wk.Rules.ApplyRoutine(procedure, routine))
}

// importRoutines tells OpenACC's rules of the directives in the modules of other files.
func (wk *walker) importRoutines() {
	for symbol, info := range wk.Side.Routines {
		r := &acc.Routine{Routine: info.ToIR(), GangDim: info.GangDim}
		for t, bound := range info.Bind {
			sidefile.SetFor(&r.Bind, t, &ir.Func{Name: bound, Symbol: bound})
		}
		wk.Rules.ApplyRoutine(acc.Procedure{Name: symbol, Symbol: symbol}, r)
	}
}
