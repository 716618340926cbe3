package lower

import (
	"cmp"
	"slices"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/sidefile"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// linked gives the function for a call of a procedure in another file. It returns a result of some type only if that
// is a scalar.
func (ro *routines) linked(c *sema.Callee, values []*sema.Value, args []ir.Expr, result sema.DataType,
	returns bool) *ir.Func {
	signature := &ir.Signature{Result: ir.Void}
	if returns {
		signature.Result = ro.Types.IRType(result)
	}
	for _, arg := range args {
		signature.Params = append(signature.Params, arg.Type())
	}
	passesProcedure := slices.ContainsFunc(values, func(v *sema.Value) bool { return v != nil && v.Callable != nil })
	if passesProcedure || isForDevices(c.Signature) {
		ro.needDeviceVersion(c)
	}
	f := ro.linkedAs(c, signature)
	f.DeviceOnly = f.DeviceOnly || passesProcedure && f.Body == nil
	return f
}

// isForDevices reports whether only a procedure's device version can take its arguments. The interface may be nil.
func isForDevices(signature *syntax.Unit) bool {
	return signature != nil && slices.ContainsFunc(signature.Dummies, func(d *syntax.Entity) bool {
		return d != nil && (d.IsDeferred() || d.IsProcedure() || isClass(d))
	})
}

// externalSignature gives the types in which a procedure takes its arguments from another file. They are gfortran's,
// with an array or string result first and the lengths of other strings last, except that:
//
//   - an allocatable or pointer scalar is the address of its data;
//   - a polymorphic one is that address, and then the number of its dynamic type;
//   - a procedure is its address on the host, as a Long.
func (ro *routines) externalSignature(u *syntax.Unit) *ir.Signature {
	signature := &ir.Signature{Result: ir.Void}
	result := u.Result
	isString := result != nil && ro.Types.TypeOf(result).Base == syntax.Character
	switch {
	case result != nil && result.IsDeferred() || isString && u.BindC:
		ro.Refuse("returning an allocatable or a pointer to another file, or a character to C,")
	case isString:
		signature.Params = []ir.Type{sema.VoidPointer, ir.Long}
	case result != nil && result.Dims != nil:
		signature.Params = []ir.Type{sema.VoidPointer}
	case result != nil:
		signature.Result = ro.Types.IRType(ro.Types.TypeOf(result))
	}
	var lengths []ir.Type
	for _, d := range u.Dummies {
		ro.calls.checkExternal(u, d)
		switch {
		case d.IsProcedure():
			signature.Params = append(signature.Params, ir.Long)
			continue
		case d.Has(syntax.Value):
			signature.Params = append(signature.Params, ro.Types.IRType(ro.Types.TypeOf(d)))
		case isClass(d):
			signature.Params = append(signature.Params, sema.VoidPointer, ir.Long)
		default:
			signature.Params = append(signature.Params, sema.VoidPointer)
		}
		if ro.Types.TypeOf(d).Base == syntax.Character && !u.BindC {
			lengths = append(lengths, ir.Long)
		}
	}
	signature.Params = append(signature.Params, lengths...)
	return signature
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

		DeviceOnly: isForDevices(c.Signature),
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
