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
	} else if len(r.inner.Params) > 0 && r.result != nil && r.inner.Type.Result == ir.Void {
		ro.Refuse("returning an array or a string to another file")
	}
	inner := r.inner
	f := &ir.Func{
		Name:    inner.Name,
		Symbol:  inner.Symbol,
		Pos:     inner.Pos,
		Routine: inner.Routine,
		Type:    &ir.Signature{Result: inner.Type.Result},
		Body:    ir.NewBlock(),
	}
	call := &ir.Call{Origin: ir.Origin{Pos: inner.Pos}, Func: inner}
	var lengths []*ir.Var
	for _, d := range r.dummies {
		ro.calls.checkExternal(ro.Names.SignatureOf(r.unit), d.entity)
		param := &ir.Var{Name: d.entity.Name, Type: sema.VoidPointer}
		switch {
		case d.entity.Has(syntax.Value):
			param.Type = d.param.Type
			call.Args = append(call.Args, ir.Use(param))
		case d.passing == byValue:
			call.Args = append(call.Args, ir.Deref(ir.Cast(ir.Use(param), ir.PointerTo(d.param.Type))))
		case d.passing == byShape:
			call.Args = append(call.Args, ro.unpack(d, ir.Use(param))...)
		default:
			call.Args = append(call.Args, ir.Cast(ir.Use(param), d.param.Type))
		}
		f.Params = append(f.Params, param)
		if ro.Types.TypeOf(d.entity).Base == syntax.Character && !ro.Names.SignatureOf(r.unit).BindC {
			lengths = append(lengths, ir.NewTemp("length", ir.Long))
		}
	}
	f.Params = append(f.Params, lengths...)
	for _, param := range f.Params {
		f.Type.Params = append(f.Type.Params, param.Type)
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

// unpack gives the address, extents and strides from a pointer to a descriptor.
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
	for i, part := range parts {
		if d.entity.Has(syntax.Optional) {
			parts[i] = ir.Choose(pointer, part, ir.Number(0, part.Type()))
		}
	}
	return parts
}
