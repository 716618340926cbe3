package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// passer builds the arguments of one call.
type passer struct {
	*parser
	args, lengths []ir.Expr
	reaches       []ir.Reach
	defines       []ir.Expr
	// after copies back what was passed in temporaries.
	after *ir.Block
}

func (p *parser) callOnce(c *callee, values []*value, isFunction bool) (result *value) {
	r, s := p.routineFor(c), &passer{parser: p, after: ir.NewBlock()}
	call := &ir.Call{Origin: p.origin()}
	var t dataType
	if isFunction && c.signature != nil {
		t = p.typeOf(c.signature.Result)
	} else if isFunction {
		t = p.typeOf(c.entity)
	}
	p.needNoFinal(t, "the result of '"+c.entity.Name+"'")
	if r != nil {
		p.noteCall(r)
		for i, d := range r.dummies {
			s.pass(d, values[i])
		}
		if call.Func = r.inner; isFunction && (r.result.Dims != nil || t.base == syntax.Character) {
			result = p.temporary("result", t, p.resultShape(r, values))
			s.args = append(s.args, ir.Address(result.first()))
			result.isVariable = false
		}
		for i, param := range r.inner.Params {
			s.args[i] = ir.Cast(s.args[i], param.Type)
		}
	} else {
		p.checkResultConvention(c, t, isFunction)
		p.requireNoOwnPointers(c)
		s.passExternally(c, values)
		call.Func = p.linked(c, s.args, t, isFunction)
	}
	call.Reaches = s.reaches
	call.Defines = s.defines
	if call.Args = s.args; isFunction && result == nil {
		call.Result = ir.NewTemp("t", call.Func.Type.Result)
		result = scalar(t, ir.Use(call.Result))
	}
	if r != nil && r.inline {
		p.expand(call)
	} else {
		p.block.Add(call)
	}
	p.block.Add(s.after.Stmts...)
	return result
}

// resultShape evaluates the bounds of a function's result, for which the caller provides the memory.
func (p *parser) resultShape(r *routine, values []*value) (dims []dimension) {
	bound := map[string]meaning{}
	for i, d := range r.dummies {
		if v := values[i]; v != nil && len(d.entity.Dims) == v.rank() {
			bound[d.entity.Name] = meaning{value: v}
		}
	}
	p.in(&scope{parent: p.scopeOf(r.result.Owner), bound: bound}, func() {
		for _, d := range r.dummies { // each array has the bounds that the function gives it
			if given := bound[d.entity.Name].value; given != nil && given.rank() > 0 && !isDeferred(d.entity) {
				own := *given
				own.dims = p.declaredBounds(d.entity, given.dims)
				bound[d.entity.Name] = meaning{value: &own}
			}
		}
		dims = p.declaredBounds(r.result, nil)
	})
	return dims
}

func (s *passer) pass(d *dummy, v *value) {
	if v == nil {
		s.args = append(s.args, ir.Number(0, voidPointer))
		s.args = append(s.args, slices.Repeat([]ir.Expr{zero}, 2*len(d.extents)+len(d.lowers))...)
		return
	}
	if t := s.typeOf(d.entity); len(d.entity.Dims) == 0 && (v.rank() > 0 || !accepts(t, v.dataType)) || d.passing == byShape && (v.rank() != len(d.entity.Dims) || !accepts(t, v.dataType)) {
		s.fail("the argument for '%s' has another type or rank", d.entity.Name)
	}
	if d.passing == byValue {
		s.args = append(s.args, v.expr())
		return
	}
	s.resetOnEntry(d.entity, v)
	given := v
	v = s.inMemory(v, d.mayChange, d.passing != byShape || d.entity.Attributes&syntax.Contiguous != 0, d.entity.Attributes&syntax.Value != 0)
	s.args = append(s.args, s.addressOrNull(v))
	s.noteReach(v, d.entity)
	if d.passing == byShape {
		for _, dim := range s.extents(v) {
			s.args = append(s.args, dim.extent)
		}
		for _, dim := range v.dims {
			s.args = append(s.args, dim.stride)
		}
		for i := range d.lowers {
			s.args = append(s.args, given.dims[i].lower)
		}
	}
}

// addressOf gives the address of a variable's first element, which is null for one that is absent.
func addressOf(v *value) ir.Expr { return ir.Address(v.first()) }

// inMemory gives a value an address, with its elements evenly spaced or, if dense, side by side. A
// scalar that the callee only reads is copied, so that the variable can stay in a register.
func (s *passer) inMemory(v *value, mayChange, dense, copied bool) *value {
	if v.rank() == 0 {
		x := ir.VarOf(v.expr())
		if !v.isVariable || copied && v.exists == nil || x != nil && ir.IsNumber(x.Type) && (!mayChange || s.isIndex(x)) {
			return s.stored(v)
		} else if copied { // unless it is absent
			own := s.temporary("value", v.dataType, nil)
			s.when(v.exists, func() { s.assign(own, v, nil) })
			return scalar(v.dataType, ir.Deref(ir.Choose(v.exists, addressOf(own), ir.Number(0, addressOf(own).Type()))))
		}
		return v
	}
	asItIs := contiguous(v)
	if even := v.isVariable && !slices.ContainsFunc(v.dims, func(d dimension) bool { return d.stride == nil }); !copied && (ir.IsConst(asItIs, 1) || even && !dense) {
		s.requireEven(v)
		return v
	} else if copied {
		asItIs = ir.Number(0, ir.Int)
	}
	if v.exists != nil {
		asItIs = ir.Logical(ir.Or, asItIs, ir.Apply(ir.Not, v.exists))
	}
	asItIs = s.hold(asItIs)
	shape := s.extents(v)
	for d := range shape {
		shape[d].extent = ir.Choose(asItIs, zero, shape[d].extent)
	}
	packed := s.temporary("packed", v.dataType, shape)
	s.each(packed.dims, func(index []ir.Expr) { s.set(packed.at(index), v.at(index)) })
	if mayChange && v.isVariable && !copied {
		back := s.capture(func() { s.each(packed.dims, func(index []ir.Expr) { s.set(v.at(index), packed.at(index)) }) })
		s.pinSubscripts(back)
		s.after.Add(back.Stmts...)
	}
	if ir.IsConst(asItIs, 0) {
		return packed
	}
	dims := s.extents(v)
	arrayType(ir.Void, dims, false)
	first := ir.Deref(s.hold(ir.Choose(asItIs, ir.Address(v.first()), ir.Address(packed.first()))))
	return &value{dataType: v.dataType, dims: dims, isVariable: true, at: func([]ir.Expr) ir.Expr { return first }}
}

func (p *parser) isIndex(v *ir.Var) bool {
	for c := p.jumps; c != nil; c = c.outer {
		if c.index == v {
			return true
		}
	}
	return false
}

// passExternally passes arguments as gfortran does, so that they suit a procedure's host version too.
func (s *passer) passExternally(c *callee, values []*value) {
	for i, v := range values {
		d := &syntax.Entity{}
		if c.signature != nil {
			d = c.signature.Dummies[i]
			s.checkExternal(c.signature, d)
		}
		mayChange := !isIntentIn(d) || isTarget(d) && d.Dims == nil
		s.noteDefinition(v, d)
		var arg ir.Expr
		switch {
		case v == nil:
			arg = ir.Number(0, voidPointer)
		case d.Attributes&syntax.Value != 0:
			arg = v.first()
		case isAssumedShape(d):
			arg = s.descriptor(s.inMemory(v, mayChange, d.Attributes&syntax.Contiguous != 0, false), v.exists)
		default:
			v = s.inMemory(v, mayChange, true, false)
			arg = ir.Cast(s.addressOrNull(v), voidPointer)
		}
		s.args = append(s.args, arg)
		if v != nil && c.signature != nil {
			s.noteReach(v, d)
		} else if v != nil {
			s.noteReach(v, nil)
		}
		if v != nil && v.base == syntax.Character && (c.signature == nil || !c.signature.BindC) {
			s.lengths = append(s.lengths, ir.LongConst(v.length))
		} else if v == nil && s.typeOf(d).base == syntax.Character && !c.signature.BindC {
			s.lengths = append(s.lengths, zero)
		}
	}
	s.args = append(s.args, s.lengths...)
}

// noteDefinition records a variable of which an intent(out) dummy takes all.
func (s *passer) noteDefinition(v *value, dummy *syntax.Entity) {
	if v == nil || !v.isVariable || dummy.Attributes&(syntax.IntentIn|syntax.IntentOut) != syntax.IntentOut {
		return
	}
	switch {
	case dummy.Dims == nil && v.rank() == 0 && v.base != syntax.Character:
		s.defines = append(s.defines, v.expr())
	case v.whole != nil && (isAssumedShape(dummy) || s.hasSameSize(v, dummy)):
		s.defines = append(s.defines, v.whole)
	}
}

func (s *passer) hasSameSize(v *value, dummy *syntax.Entity) bool {
	size, fixed := int64(1), dummy.Dims != nil && !isAssumedSize(dummy)
	s.attempt(func() {
		for _, b := range dummy.Dims {
			lower, upper, known := int64(1), int64(0), fixed
			fixed = false
			s.in(s.scopeOf(dummy.Owner), func() {
				if b.Lower != nil && known {
					lower, known = s.constantOf(b.Lower)
				}
				if known {
					upper, fixed = s.constantOf(b.Upper)
				}
			})
			size *= upper - lower + 1
		}
	})
	return fixed && ir.IsConst(s.size(v), size)
}

func isAssumedShape(e *syntax.Entity) bool { return len(e.Dims) > 0 && e.Dims[0].Upper == nil }

// checkResultConvention refuses a function whose host version returns its result as f2c does.
func (p *parser) checkResultConvention(c *callee, t dataType, isFunction bool) {
	differs := t.base == syntax.Complex || t.sameAs(p.defaultType(syntax.Real))
	if p.options.F2C && isFunction && differs && (c.signature == nil || !c.signature.BindC) {
		p.refuse("under -ff2c, calling '%s', a real or complex function in another file,", c.entity.Name)
	}
}

// checkExternal refuses a dummy that cannot pass between files.
func (p *parser) checkExternal(u *syntax.Unit, d *syntax.Entity) {
	if isDeferred(d) || isProcedure(d) || d.Attributes&syntax.AssumedRank != 0 || d.Type != nil && d.Type.Class || u.BindC && isAssumedShape(d) ||
		d.Attributes&syntax.Value != 0 && (d.Attributes&syntax.Optional != 0 || p.typeOf(d).base == syntax.Character) {
		p.refuse("passing the argument '%s' of '%s' between files, since it is allocatable, a pointer, polymorphic or the like,", d.Name, u.Name)
	}
}

func (s *passer) descriptor(v *value, exists ir.Expr) ir.Expr {
	elem := s.irType(v.dataType)
	holder := ir.NewTemp("descriptor", s.descriptorType(elem, v.rank(), false))
	s.block.Add(&ir.Decl{Var: holder})
	descriptor, offset := ir.Use(holder), zero
	for d, dim := range s.extents(v) {
		for which, word := range []ir.Expr{v.dims[d].stride, one, dim.extent} {
			s.set(descriptorWord(descriptor, d, which), word)
		}
		offset = minus(offset, v.dims[d].stride)
	}
	kind := map[syntax.Base]int64{syntax.Integer: 1, syntax.Logical: 2, syntax.Real: 3, syntax.Complex: 4, syntax.Derived: 5, syntax.Character: 6}[v.base]
	for field, word := range []ir.Expr{addressOf(v), offset, ir.Bytes(elem), ir.LongConst(int64(v.rank())<<32 | kind<<40), ir.Bytes(elem)} {
		s.set(descriptorField(descriptor, field), word)
	}
	address := ir.Cast(ir.Address(descriptor), voidPointer)
	if exists == nil {
		return address
	}
	return ir.Choose(exists, address, ir.Number(0, voidPointer))
}
