package fortran

import (
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/directive"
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
	routine, _ := g.Routine()
	var symbol string
	switch own := g.D.Own.Arguments; {
	case len(own) > 0 && own[0].Text != u.Name:
		m := p.lookup(own[0].Text)
		if m.entity == nil && m.specifics != nil {
			return // its specifics need directives of their own
		} else if m.entity == nil {
			m.entity = &syntax.Entity{Name: own[0].Text, Owner: u}
		}
		if p.attempt(func() { symbol = p.calleeOf(m.entity).symbol }) != nil {
			return
		}
	case u.Kind < syntax.Subroutine || u.Kind > syntax.SeparateBody:
		p.forbid("a 'routine' directive with no name must be in a subroutine or function")
	default:
		symbol = p.linkName(u, u.Name, "")
	}
	info := &routineInfo{Levels: byDevice(routine.Levels), Inferred: routine.Inferred}
	for t, bound := range byDevice(routine.Bind) {
		if bound != nil && bound.Symbol != symbol {
			if info.Bind == nil {
				info.Bind = map[device.Type]string{}
			}
			info.Bind[t] = bound.Symbol
		}
	}
	if earlier := p.side.Routines[symbol]; earlier != nil && earlier.Levels[device.None] != info.Levels[device.None] && !earlier.Inferred && !info.Inferred {
		p.log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: g.D.Pos, Message: "this procedure has another 'routine' directive, with another level of parallelism"})
	} else if earlier != nil && info.Bind == nil && earlier.Bind != nil {
		return
	}
	p.side.Routines[symbol] = info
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
	r := &ir.Routine{Inferred: info.Inferred}
	for t, levels := range info.Levels {
		setFor(&r.Levels, t, levels)
	}
	return r
}
