package hoist

import (
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/syntax"
)

// HostCanRead reports whether the host has the current value of every variable in an expression, as the region
// starts. isLocal tells the variables of device code.
func (ho *Hoister) HostCanRead(e syntax.Expr, isLocal func(*syntax.Entity) bool) bool {
	can := true
	syntax.Walk(e, func(part syntax.Expr) bool {
		name, isName := part.(*syntax.Name)
		if !isName {
			return can
		}
		m := ho.Names.Lookup(name.Name)
		switch {
		case m.Value != nil:
			can = false
		case m.Entity == nil || m.Entity.IsProcedure() || m.Entity.Has(syntax.Parameter):
		case isLocal(m.Entity) || ho.hostVars.Privatized[name.Name] || ho.hostVars.Rebound[name.Name]:
			can = false
		default:
			ho.Attempt(func() { // no region has changed what device code cannot have
				can = can && !ho.mayBeNewerOnDevice(ho.hostVars.Variable(m.Entity, hostvar.UsualForm).First())
			})
		}
		return can
	})
	return can
}
