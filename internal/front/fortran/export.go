package fortran

import (
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// exportRoutine makes a procedure that has a routine directive callable from other files.
func (p *parser) exportRoutine(u *syntax.Unit) {
	if u.IsInterface || u.Kind < syntax.Subroutine || u.Kind > syntax.SeparateBody || len(p.side.Routines) == 0 {
		return
	}
	p.try(func() {
		if p.side.Routines[p.linkName(u, u.Name, "")] == nil {
			return
		}
		r := p.lowerRoutine(u)
		if r.failed != nil && !r.failed.unsupported {
			panic(r.failed)
		} else if u.Host != nil && !isModule(u.Host) {
			return // only its host can call it
		} else if r.failed != nil {
			p.warnOfHostVersion(r)
		} else if failed := p.attempt(func() { p.entryOf(r).Public = true }); failed != nil {
			p.log.Remarkf(u.Pos, "only regions in this file can call '%s': %s", u.Name, failed.message)
		}
	})
}

func (p *parser) entryOf(r *routine) *ir.Func {
	if r.entry != nil {
		return r.entry
	} else if len(r.inner.Params) > 0 && r.result != nil && r.inner.Type.Result == ir.Void {
		p.refuse("returning an array or a string to another file")
	}
	inner := r.inner
	f := &ir.Func{Name: inner.Name, Symbol: inner.Symbol, Pos: inner.Pos, Routine: inner.Routine, Type: &ir.Signature{Result: inner.Type.Result}, Body: ir.NewBlock()}
	call := &ir.Call{Origin: ir.Origin{Pos: inner.Pos}, Func: inner}
	var lengths []*ir.Var
	for _, d := range r.dummies {
		p.checkExternal(p.signatureOf(r.unit), d.entity)
		param := &ir.Var{Name: d.entity.Name, Type: voidPointer}
		switch {
		case d.entity.Attributes&syntax.Value != 0:
			param.Type = d.param.Type
			call.Args = append(call.Args, ir.Use(param))
		case d.passing == byValue:
			call.Args = append(call.Args, ir.Deref(ir.Cast(ir.Use(param), ir.PointerTo(d.param.Type))))
		case d.passing == byShape:
			call.Args = append(call.Args, p.unpack(d, ir.Use(param))...)
		default:
			call.Args = append(call.Args, ir.Cast(ir.Use(param), d.param.Type))
		}
		if f.Params = append(f.Params, param); p.typeOf(d.entity).base == syntax.Character && !p.signatureOf(r.unit).BindC {
			lengths = append(lengths, ir.NewTemp("length", ir.Long))
		}
	}
	f.Params = append(f.Params, lengths...)
	for _, param := range f.Params {
		f.Type.Params = append(f.Type.Params, param.Type)
	}
	if f.Body.Add(call); f.Type.Result != ir.Void {
		call.Result = ir.NewTemp("result", f.Type.Result)
		f.Body.Add(&ir.Return{Value: ir.Use(call.Result)})
	}
	r.entry, p.unit.Funcs = f, append(p.unit.Funcs, f)
	return f
}

// unpack gives the address, extents and strides from a pointer to a descriptor.
func (p *parser) unpack(d *dummy, pointer ir.Expr) []ir.Expr {
	descriptor := ir.Deref(ir.Cast(pointer, ir.PointerTo(p.descriptorType(ir.ElemOf(d.param.Type), len(d.extents), false))))
	parts := make([]ir.Expr, 1+2*len(d.extents))
	parts[0] = descriptorField(descriptor, baseField)
	for i := range d.extents {
		parts[1+i], parts[1+len(d.extents)+i] = tripCount(descriptorWord(descriptor, i, 1), descriptorWord(descriptor, i, 2), one), descriptorWord(descriptor, i, 0)
	}
	for i, part := range parts {
		if d.entity.Attributes&syntax.Optional != 0 {
			parts[i] = ir.Choose(pointer, part, ir.Number(0, part.Type()))
		}
	}
	return parts
}
