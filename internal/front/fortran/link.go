package fortran

import (
	"cmp"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (p *parser) externalName(name string) string {
	switch {
	case p.options.NoUnderscore:
		return name
	case p.options.SecondUnderscore && strings.Contains(name, "_"):
		return name + "__"
	}
	return name + "_"
}

// linkName gives a procedure's name for the linker, or for an internal one a name that no other has. The
// module is that of one from a module file.
func (p *parser) linkName(u *syntax.Unit, name, module string) string {
	if signature := p.signatureOf(u); signature.BindC && signature.BindName == nil {
		return name
	} else if signature.BindC {
		var label string
		p.in(p.scopeOf(signature.Host), func() {
			label, _ = literalText(p.aside(func() *value { return p.scalarOf(signature.BindName) }).expr())
		})
		return strings.TrimSpace(label)
	}
	separate := u.ModulePrefix || u.Kind == syntax.SeparateBody
	switch {
	case module != "":
	case u.Host == nil || u.IsInterface && !separate:
		return p.externalName(name)
	case !isModule(u.Host):
		return p.linkName(u.Host, u.Host.Name, "") + "." + name
	case separate && u.Host.Kind == syntax.Submodule:
		module = u.Host.Ancestor
	default:
		module = moduleOf(&syntax.Entity{Owner: u.Host})
	}
	return "__" + module + "_MOD_" + name
}

func (p *parser) calleeOf(e *syntax.Entity) *callee {
	c, u := &callee{entity: e, symbol: p.externalName(e.Name)}, e.Procedure
	if e.Attributes&(syntax.Dummy|syntax.Pointer) != 0 {
		p.refuse("calling '%s', which is a dummy procedure or a procedure pointer,", e.Name)
	}
	if model := p.lookupIn(p.scopeOf(e.Owner), e.Interface).entity; u == nil && model != nil && model.Procedure != nil {
		c.signature = model.Procedure
	} else if u != nil {
		if c.signature, c.symbol = p.signatureOf(u), p.linkName(u, e.Name, e.Module); !u.IsInterface && e.Owner != nil {
			c.body = u
		}
	}
	if own := p.externals[e.Name]; own != nil && c.symbol == p.linkName(own, own.Name, "") {
		c.signature, c.body = own, own
	} else if c.body == nil && c.signature != nil && c.signature.ModulePrefix {
		if body := p.separateBody(e.Name, c.symbol); body != nil {
			c.signature, c.body = p.signatureOf(body), body
		}
	}
	return c
}

// separateBody finds the body of a separate module procedure, if a module or submodule of this file has it.
func (p *parser) separateBody(name, symbol string) *syntax.Unit {
	for _, module := range sortedValues(p.moduleUnits()) {
		for _, u := range module.Contains {
			if u.Name == name && p.linkName(u, name, "") == symbol {
				return u
			}
		}
	}
	return nil
}

// linked gives the function for a call that passes its arguments as gfortran does.
func (p *parser) linked(c *callee, args []ir.Expr, result dataType, isFunction bool) *ir.Func {
	signature := &ir.Signature{Result: ir.Void}
	if isFunction {
		if result.base == syntax.Character || c.signature != nil && (c.signature.Result.Dims != nil || isDeferred(c.signature.Result)) {
			p.refuse("calling '%s', a function in another file whose result is an array, a string or a pointer,", c.entity.Name)
		}
		signature.Result = p.irType(result)
	}
	for _, arg := range args {
		signature.Params = append(signature.Params, arg.Type())
	}
	return p.linkedAs(c, signature)
}

func (p *parser) linkedAs(c *callee, signature *ir.Signature) *ir.Func {
	key := c.symbol + " " + signature.Result.String()
	for _, t := range signature.Params {
		key += " " + t.String()
	}
	if f := p.linkedFuncs[key]; f != nil {
		return f
	}
	f := &ir.Func{Name: c.entity.Name, Symbol: c.symbol, Type: signature, Pos: p.pos, Pure: c.signature != nil && c.signature.Pure}
	if c.body != nil {
		if r := p.lowerRoutine(c.body); r.failed == nil {
			f = p.entryOf(r)
		}
	}
	info := p.side.Routines[c.symbol]
	if p.linkedFuncs[key] = f; info == nil {
		return f
	}
	f.Routine = info.routine()
	for t, symbol := range info.Bind {
		bound := p.linkedAs(cmp.Or(p.bindings[symbol], &callee{entity: &syntax.Entity{Name: symbol}, symbol: symbol}), signature)
		if bound.Routine == nil {
			bound.Routine = info.routine()
		}
		setFor(&f.Routine.Bind, t, bound)
	}
	return f
}
