package lower

import (
	"cmp"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/sidefile"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// linked gives the function for a call that passes its arguments as gfortran does.
func (ro *routines) linked(c *sema.Callee, args []ir.Expr, result sema.DataType, isFunction bool) *ir.Func {
	signature := &ir.Signature{Result: ir.Void}
	if isFunction {
		hasDescriptor := c.Signature != nil && (c.Signature.Result.Dims != nil || c.Signature.Result.IsDeferred())
		if result.Base == syntax.Character || hasDescriptor {
			ro.Refuse("calling '%s', a function in another file whose result is an array, a string or a pointer,",
				c.Entity.Name)
		}
		signature.Result = ro.Types.IRType(result)
	}
	for _, arg := range args {
		signature.Params = append(signature.Params, arg.Type())
	}
	return ro.linkedAs(c, signature)
}

func (ro *routines) linkedAs(c *sema.Callee, signature *ir.Signature) *ir.Func {
	key := c.Symbol + " " + signature.Result.String()
	for _, t := range signature.Params {
		key += " " + t.String()
	}
	if f := ro.linkedFuncs[key]; f != nil {
		return f
	}
	f := &ir.Func{
		Name:   c.Entity.Name,
		Symbol: c.Symbol,
		Type:   signature,
		Pos:    ro.Pos,
		Pure:   c.Signature != nil && c.Signature.Pure,
	}
	if c.Body != nil {
		if r := ro.lowerRoutine(c.Body); r.failed == nil {
			f = ro.entryOf(r)
		}
	}
	info := ro.Side.Routines[c.Symbol]
	ro.linkedFuncs[key] = f
	if info == nil {
		return f
	}
	f.Routine = info.ToIR()
	for t, symbol := range info.Bind {
		bound := ro.linkedAs(cmp.Or(ro.bindings[symbol],
			&sema.Callee{Entity: &syntax.Entity{Name: symbol}, Symbol: symbol}), signature)
		if bound.Routine == nil {
			bound.Routine = info.ToIR()
		}
		sidefile.SetFor(&f.Routine.Bind, t, bound)
	}
	return f
}
