package lower

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// exportRoutine makes a procedure that has a routine directive callable from other files.
func (ro *routines) exportRoutine(u *syntax.Unit) {
	if u.IsInterface || u.Kind < syntax.Subroutine || u.Kind > syntax.SeparateBody || len(ro.Side.Routines) == 0 {
		return
	}
	ro.Try(func() {
		if ro.Side.Routines[ro.Procedures.LinkName(u, u.Name, "")] == nil {
			return
		}
		r := ro.lowerRoutine(u)
		if r.failed != nil && !r.failed.Unsupported {
			panic(r.failed)
		} else if u.Host != nil && !u.Host.IsModule() {
			return // only its host can call it
		} else if r.failed != nil {
			ro.warnOfHostVersion(r)
		} else if failed := ro.Attempt(func() { ro.entryOf(r).Public = true }); failed != nil {
			ro.Log.Remarkf(u.Pos, "only regions in this file can call '%s': %s", u.Name, failed.Message)
		}
	})
}

func (ro *routines) entryOf(r *routine) *ir.Func {
	if r.entry != nil {
		return r.entry
	}
	for _, d := range r.dummies {
		if d.passing == byState {
			ro.Refuse("allocating or pointing '%s', an argument from another file,", d.entity.Name)
		}
	}
	inner := r.inner
	f := &ir.Func{
		Name:    inner.Name,
		Symbol:  inner.Symbol,
		Pos:     inner.Pos,
		Routine: inner.Routine,
		Type:    ro.externalSignature(ro.Names.SignatureOf(r.unit)),
		Body:    ir.NewBlock(),
	}
	next := func(name string) ir.Expr {
		f.Params = append(f.Params, &ir.Var{Name: name, Type: f.Type.Params[len(f.Params)]})
		return ir.Use(f.Params[len(f.Params)-1])
	}
	var result []ir.Expr
	if r.result != nil && r.result.Dims != nil { // every caller that is device code provides a dense one
		elem := ir.ElemOf(inner.Params[len(inner.Params)-1].Type)
		descriptor := ir.Cast(next("result"), ir.PointerTo(ro.Types.DescriptorType(elem, len(r.result.Dims), false)))
		result = []ir.Expr{build.DescriptorField(ir.Deref(descriptor), sema.BaseField)}
	}
	if r.result != nil && ro.Types.TypeOf(r.result).Base == syntax.Character {
		if result == nil {
			result = []ir.Expr{ir.Cast(next("result"), inner.Params[len(inner.Params)-1].Type)}
		}
		next("result_length")
	}
	lengthsAt := map[*dummy]int{}
	call := &ir.Call{Origin: ir.Origin{Pos: inner.Pos}, Func: inner}
	for _, d := range r.dummies {
		param := next(d.entity.Name)
		switch {
		case d.entity.Has(syntax.Value), d.entity.IsProcedure():
			call.Args = append(call.Args, param)
		case d.passing == byValue:
			call.Args = append(call.Args, ir.Deref(ir.Cast(param, ir.PointerTo(d.param.Type))))
		case d.passing == byShape:
			call.Args = append(call.Args, ro.unpack(d, param)...)
		default:
			call.Args = append(call.Args, ir.Cast(param, d.param.Type))
		}
		if d.dynamic != nil {
			call.Args = append(call.Args, next(d.dynamic.Name))
		}
		if d.length != nil {
			lengthsAt[d] = len(call.Args)
			call.Args = append(call.Args, nil)
		}
	}
	call.Args = append(call.Args, result...)
	for _, d := range r.dummies {
		isString := !d.entity.IsProcedure() && ro.Types.TypeOf(d.entity).Base == syntax.Character
		if !isString || ro.Names.SignatureOf(r.unit).BindC {
			continue
		}
		if length := next("length"); d.length != nil {
			call.Args[lengthsAt[d]] = length
		}
	}
	f.Body.Add(call)
	if f.Type.Result != ir.Void {
		call.Result = ir.NewTemp("result", f.Type.Result)
		f.Body.Add(&ir.Return{Value: ir.Use(call.Result)})
	}
	r.entry = f
	ro.Unit.Funcs = append(ro.Unit.Funcs, f)
	return f
}

// unpack gives the address, extents, strides and any lower bounds from a pointer to a descriptor.
func (ro *routines) unpack(d *dummy, pointer ir.Expr) []ir.Expr {
	descriptor := ir.Deref(ir.Cast(pointer,
		ir.PointerTo(ro.Types.DescriptorType(ir.ElemOf(d.param.Type), len(d.extents), false))))
	parts := make([]ir.Expr, 1+2*len(d.extents))
	parts[0] = build.DescriptorField(descriptor, sema.BaseField)
	for i := range d.extents {
		parts[1+i] = arith.TripCount(build.DescriptorWord(descriptor, i, 1),
			build.DescriptorWord(descriptor, i, 2), arith.One)
		parts[1+len(d.extents)+i] = build.DescriptorWord(descriptor, i, 0)
	}
	for i := range d.lowers {
		parts = append(parts, build.DescriptorWord(descriptor, i, 1))
	}
	for i, part := range parts {
		if d.entity.Has(syntax.Optional) {
			parts[i] = ir.Choose(pointer, part, ir.Number(0, part.Type()))
		}
	}
	return parts
}
