package sema

import (
	"cmp"
	"strings"

	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/syntax"
)

// Procedures tells which procedure a call means, and what the linker calls that.
type Procedures struct {
	*Source
	// Externals are the file's own external procedures, by name.
	Externals map[string]*syntax.Unit
}

func newProcedures(source *Source) *Procedures {
	ps := &Procedures{Source: source, Externals: map[string]*syntax.Unit{}}
	for _, u := range source.File.Units {
		if u.Kind == syntax.Subroutine || u.Kind == syntax.Function {
			ps.Externals[u.Name] = u
		}
	}
	return ps
}

// Callee is a procedure that device code calls.
type Callee struct {
	Entity *syntax.Entity
	Symbol string
	// Signature is nil for an implicit interface, and Body unless this file has that.
	Signature, Body *syntax.Unit
	// Family is set in place of Symbol if the procedure is chosen at run time.
	Family *Family
}

// CalleeOf finds a procedure's link name, its interface, and its body if this file has that.
func (ps *Procedures) CalleeOf(e *syntax.Entity) *Callee {
	c := &Callee{Entity: e, Symbol: ps.externalName(e.Name)}
	u := e.Procedure
	if e.Has(syntax.Dummy | syntax.Pointer) {
		ps.Refuse("calling '%s', which is a dummy procedure or a procedure pointer,", e.Name)
	} else if e.CrayPointer != nil {
		ps.Refuse("calling '%s' through a Cray pointer", e.Name)
	}
	model := ps.Names.LookupIn(ps.Names.ScopeOf(e.Owner), e.Interface).Entity
	if u == nil && model != nil && model.Procedure != nil {
		c.Signature = model.Procedure
	} else if u != nil {
		c.Signature = ps.Names.SignatureOf(u)
		c.Symbol = ps.LinkName(u, e.Name, e.Module)
		if !u.IsInterface && e.Owner != nil {
			c.Body = u
		}
	}
	if own := ps.Externals[e.Name]; own != nil && c.Symbol == ps.LinkName(own, own.Name, "") {
		c.Signature = own
		c.Body = own
	} else if c.Body == nil && c.Signature != nil && c.Signature.ModulePrefix {
		if body := ps.separateBody(e.Name, c.Symbol); body != nil {
			c.Signature = ps.Names.SignatureOf(body)
			c.Body = body
		}
	}
	return c
}

// separateBody finds the body of a separate module procedure, if a module or submodule of this file has it.
func (ps *Procedures) separateBody(name, symbol string) *syntax.Unit {
	for _, module := range syntax.SortedValues(ps.Names.moduleUnits()) {
		for _, u := range module.Contains {
			if u.Name == name && ps.LinkName(u, name, "") == symbol {
				return u
			}
		}
	}
	return nil
}

func (ps *Procedures) externalName(name string) string {
	switch {
	case ps.Options.NoUnderscore:
		return name
	case ps.Options.SecondUnderscore && strings.Contains(name, "_"):
		return name + "__"
	}
	return name + "_"
}

// LinkName gives a procedure's name for the linker, or for an internal one a name that no other has. The
// module is that of one from a module file.
func (ps *Procedures) LinkName(u *syntax.Unit, name, module string) string {
	if signature := ps.Names.SignatureOf(u); signature.BindC && signature.BindName == nil {
		return name
	} else if signature.BindC {
		var label string
		ps.Names.In(ps.Names.ScopeOf(signature.Host), func() {
			label, _ = LiteralText(ps.Evaluator.EvaluateScalar(signature.BindName).Expr())
		})
		return strings.TrimSpace(label)
	}
	separate := u.ModulePrefix || u.Kind == syntax.SeparateBody
	switch {
	case module != "":
	case u.Host == nil || u.IsInterface && !separate:
		return ps.externalName(name)
	case !u.Host.IsModule():
		return ps.LinkName(u.Host, u.Host.Name, "") + "." + name
	case separate && u.Host.Kind == syntax.Submodule:
		module = u.Host.Ancestor
	default:
		module = syntax.ModuleOf(&syntax.Entity{Owner: u.Host})
	}
	return "__" + module + "_MOD_" + name
}

// This file tells OpenACC's rules of the calls that the IR does not show.

// Identify names a procedure to those rules. It has no symbol if its binding label cannot be read.
func (ps *Procedures) Identify(u *syntax.Unit) acc.Procedure {
	procedure := acc.Procedure{Name: u.Name}
	ps.Attempt(func() { procedure.Symbol = ps.LinkName(u, u.Name, "") })
	return procedure
}

// SignatureOf gives the unit that declares a procedure's dummies.
func (ns *Names) SignatureOf(u *syntax.Unit) *syntax.Unit {
	if u.Kind == syntax.SeparateBody {
		return cmp.Or(ns.interfaceOf(u), u)
	}
	return u
}

// InterfaceFor gives the unit that declares a procedure's dummies, or nil.
func (ps *Procedures) InterfaceFor(e *syntax.Entity) *syntax.Unit {
	if e != nil && e.Procedure == nil && e.Owner != nil {
		e = ps.Names.LookupIn(ps.Names.ScopeOf(e.Owner), cmp.Or(e.Interface, e.Name)).Entity
	}
	if e == nil || e.Procedure == nil {
		return nil
	}
	return ps.Names.SignatureOf(e.Procedure)
}
