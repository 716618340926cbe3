package fortran

import (
	"gangway/internal/device"
	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// readSpecification notes a unit's routine directives, and the variables that it declares for devices.
func (p *parser) readSpecification(u *syntax.Unit) {
	for _, d := range u.Specification {
		p.try(func() {
			p.in(p.scopeOf(u), func() {
				if g := p.parseDirective(d); g != nil && g.D.Kind == directive.Routine {
					p.routineDirective(g, u)
				} else if g != nil {
					p.noteDeclared(g, u)
				}
			})
		})
	}
}

func (p *parser) routineDirective(g *pragma, u *syntax.Unit) {
	routine := g.Routine(u)
	procedure := acc.Procedure{Name: u.Name}
	switch own := g.D.Own.Arguments; {
	case len(own) > 0 && own[0].Text != u.Name:
		m := p.lookup(own[0].Text)
		if m.entity == nil && m.specifics != nil {
			return // its specifics need directives of their own
		} else if m.entity == nil {
			m.entity = &syntax.Entity{Name: own[0].Text, Owner: u}
		}
		procedure.Name = m.entity.Name
		if p.attempt(func() { procedure.Symbol = p.calleeOf(m.entity).symbol }) != nil {
			return
		}
	case u.Kind < syntax.Subroutine || u.Kind > syntax.SeparateBody:
		p.forbid("a 'routine' directive with no name must be in a subroutine or function")
	default:
		procedure.Symbol = p.linkName(u, u.Name, "")
	}
	p.side.Routines[procedure.Symbol] = infoOf(p.rules.ApplyRoutine(procedure, routine))
}

func infoOf(r *acc.Routine) *routineInfo {
	info := &routineInfo{Levels: byDevice(r.Levels), Inferred: r.Inferred, GangDim: r.GangDim, NoHost: r.NoHost}
	for t, bound := range byDevice(r.Bind) {
		if bound != nil && bound.Symbol != r.Symbol {
			if info.Bind == nil {
				info.Bind = map[device.Type]string{}
			}
			info.Bind[t] = bound.Symbol
		}
	}
	return info
}

// importRoutines tells OpenACC's rules of the directives in the modules of other files.
func (p *parser) importRoutines() {
	for symbol, info := range p.side.Routines {
		r := &acc.Routine{Routine: info.routine(), GangDim: info.GangDim}
		for t, bound := range info.Bind {
			setFor(&r.Bind, t, &ir.Func{Name: bound, Symbol: bound})
		}
		p.rules.ApplyRoutine(acc.Procedure{Name: symbol, Symbol: symbol}, r)
	}
}

func byDevice[T any](values ir.PerDevice[T]) map[device.Type]T {
	all := map[device.Type]T{device.None: values.Default}
	for t, value := range values.Named {
		all[t] = value
	}
	return all
}

func setFor[T any](values *ir.PerDevice[T], t device.Type, value T) {
	if t == device.None {
		values.Default = value
		return
	} else if values.Named == nil {
		values.Named = map[device.Type]T{}
	}
	values.Named[t] = value
}

func (info *routineInfo) routine() *ir.Routine {
	r := &ir.Routine{Inferred: info.Inferred, NoHost: info.NoHost}
	for t, levels := range info.Levels {
		setFor(&r.Levels, t, levels)
	}
	return r
}
