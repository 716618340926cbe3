package fortran

import (
	"strings"

	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/syntax"
)

// This file tells OpenACC's rules of the calls that the IR does not show.

// identify names a procedure to those rules. It has no symbol if its binding label cannot be read.
func (p *parser) identify(u *syntax.Unit) acc.Procedure {
	procedure := acc.Procedure{Name: u.Name}
	p.attempt(func() { procedure.Symbol = p.linkName(u, u.Name, "") })
	return procedure
}

// noteRuntimeCall reports a generic name in device code, if it leads to a routine of OpenACC's library.
// Those alone have specific names that start with gw_.
func (p *parser) noteRuntimeCall(generic string, specific *syntax.Entity) {
	if p.onDevice() && strings.HasPrefix(specific.Name, "gw_") {
		p.rules.CallOfRuntime(p.pos, generic)
	}
}

func (p *parser) onDevice() bool { return p.region != nil || p.routine != nil }

// noteHostCalls reports the calls in a statement of host code whose procedures are certain.
func (p *parser) noteHostCalls(s syntax.Stmt) {
	if !p.rules.WatchesHostCalls() {
		return
	}
	for _, call := range p.hostCalls(syntax.Exprs(s), s) {
		p.attempt(func() {
			if e := p.certainCallee(call); e != nil {
				callee := acc.Procedure{Name: e.Name, Symbol: p.calleeOf(e).symbol}
				p.rules.CallOnHost(s.Head().Pos, p.identify(procedureOf(p.scope)), callee)
			}
		})
	}
}

// certainCallee gives the procedure that a call in host code runs, or nil.
func (p *parser) certainCallee(call *hostCall) *syntax.Entity {
	name, isName := call.callee.(*syntax.Name)
	if !isName {
		return nil
	}
	m := p.lookup(name.Name)
	p.narrow(call)
	for _, specific := range m.specifics {
		if len(call.choices) == 1 && p.interfaceFor(specific) == call.choices[0].Unit {
			return specific
		}
	}
	switch {
	case m.specifics != nil:
		return nil
	case m.entity == nil:
		return &syntax.Entity{Name: name.Name, Owner: procedureOf(p.scope)}
	}
	return m.entity
}
