package c

import (
	"gangway/internal/ir"
)

// arguments: '(' [assignment (',' assignment)*] ')'
func (p *parser) arguments() []ir.Expr {
	var args []ir.Expr
	for p.expect("("); !p.accept(")"); {
		if args != nil {
			p.expect(",")
		}
		args = append(args, p.value(p.assignment()))
	}
	return args
}

func (p *parser) call(callee ir.Expr) ir.Expr {
	origin := p.lastOrigin()
	if v := ir.VarOf(callee); v != nil && ir.IsFunction(v.Type) {
		return p.callFunction(origin, p.symbolOf[v].function, p.arguments())
	}
	pointer := p.value(callee)
	signature, ok := ir.ElemOf(pointer.Type()).(*ir.Signature)
	if !ok {
		p.fail("'%s' is not a function", ir.Format(callee))
	}
	return p.emitCall(&ir.Call{Origin: origin, Pointer: pointer}, signature, p.arguments())
}

func (p *parser) callFunction(origin ir.Origin, f *function, args []ir.Expr) ir.Expr {
	if result := p.streamCall(origin, f, args); result != nil {
		return result
	}
	if p.onDevice() && !p.inSizeOrTypeOnly {
		p.want(f)
		if p.isRuntimeRoutine(f) {
			p.rules.CallOfRuntime(origin.Pos, f.Name)
		}
	}
	f.used = true
	return p.emitCall(&ir.Call{Origin: origin, Func: f.Func}, f.Type, args)
}

func (p *parser) emitCall(call *ir.Call, signature *ir.Signature, args []ir.Expr) ir.Expr {
	call.Args = p.pass(call.Origin, signature, args)
	p.block.Add(call)
	if signature.Result == ir.Void {
		return nothing{}
	}
	call.Result = ir.NewTemp("t", signature.Result)
	p.requireUsable(call.Result, call.Pos)
	return ir.Use(call.Result)
}

// pass converts arguments to the types of their parameters.
func (p *parser) pass(origin ir.Origin, signature *ir.Signature, args []ir.Expr) []ir.Expr {
	if want := len(signature.Params); len(args) < want || len(args) > want && !signature.Variadic && !signature.Unprototyped {
		p.failAt(origin.Pos, "this call has %d arguments, but the function takes %d", len(args), want)
	}
	passed := make([]ir.Expr, len(args))
	for i, arg := range args {
		switch {
		case i >= len(signature.Params):
			passed[i] = promoteArgument(arg)
		case ir.ShapeVars(signature.Params[i]) != nil: // its extents mean nothing to the caller
			passed[i] = p.convert(arg, voidPointer)
		default:
			passed[i] = p.convert(arg, signature.Params[i])
		}
	}
	return passed
}

// promoteArgument converts an argument that has no parameter in sight.
func promoteArgument(arg ir.Expr) ir.Expr {
	if arg.Type() == ir.Float {
		return ir.Cast(arg, ir.Double)
	}
	return promote(arg)
}

const enumsAreIntegers = "telling one enumeration from another is not supported in device code"

// generic-selection: '_Generic' '(' assignment (',' (type-name | 'default') ':' assignment)* ')'
func (p *parser) genericSelection() ir.Expr {
	pos := p.pos()
	p.expect("(")
	var controlling ir.Type
	p.unevaluated(func() { controlling = p.valueOrNothing(p.assignment()).Type() })
	chosen, fallback := 0, 0
	for p.accept(",") {
		if p.accept("default") {
			fallback = p.next + 1
		} else if t := p.typeName(); chosen == 0 && t.quals == 0 && compatible(t.Type, controlling) {
			if t.isEnum {
				p.failAt(pos, enumsAreIntegers)
			}
			chosen = p.next + 1
		}
		p.expect(":")
		p.skipTo(",")
	}
	p.expect(")")
	if chosen == 0 {
		chosen = fallback
	}
	if chosen == 0 {
		p.failAt(pos, "no association of _Generic matches '%s'", controlling)
	}
	return p.assignmentAt(chosen)
}

// assignmentAt parses an expression that was skipped.
func (p *parser) assignmentAt(start int) ir.Expr {
	end := p.next
	p.next = start
	e := p.assignment()
	p.next = end
	return e
}

// compatible is ir.SameType, minding the qualifiers of what pointers point at.
func compatible(a, b ir.Type) bool {
	if !ir.SameType(a, b) {
		return false
	}
	for ; a != nil; a, b = ir.ElemOf(a), ir.ElemOf(b) {
		if pointer, ok := a.(*ir.Pointer); ok && pointer.Quals != b.(*ir.Pointer).Quals {
			return false
		}
	}
	return true
}
