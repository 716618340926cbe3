package lower

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// passer builds the arguments of one call.
type passer struct {
	*calls
	args, lengths []ir.Expr
	reaches       []ir.Reach
	defines       []ir.Expr
	// after copies back what was passed in temporaries.
	after *ir.Block
}

func (ca *calls) callOnce(c *sema.Callee, values []*sema.Value, isFunction bool) (result *sema.Value) {
	r := ca.routines.routineFor(c)
	s := &passer{calls: ca, after: ir.NewBlock()}
	call := &ir.Call{Origin: ca.Origin()}
	var t sema.DataType
	if isFunction && c.Signature != nil {
		t = ca.Types.TypeOf(c.Signature.Result)
	} else if isFunction {
		t = ca.Types.TypeOf(c.Entity)
	}
	ca.Types.NeedNoFinal(t, "the result of '"+c.Entity.Name+"'")
	if r != nil {
		ca.noteCall(r)
		for i, d := range r.dummies {
			s.pass(d, values[i])
		}
		call.Func = r.inner
		if isFunction && (r.result.Dims != nil || t.Base == syntax.Character) {
			result = ca.code.Temporary("result", t, ca.resultShape(r, values))
			s.args = append(s.args, ir.Address(result.First()))
			result.IsVariable = false
		}
		for i, param := range r.inner.Params {
			s.args[i] = ir.Cast(s.args[i], param.Type)
		}
	} else {
		ca.checkResultConvention(c, t, isFunction)
		ca.requireNoOwnPointers(c)
		s.passExternally(c, values)
		call.Func = ca.routines.linked(c, s.args, t, isFunction)
	}
	call.Reaches = s.reaches
	call.Defines = s.defines
	call.Args = s.args
	if isFunction && result == nil {
		call.Result = ir.NewTemp("t", call.Func.Type.Result)
		result = sema.Scalar(t, ir.Use(call.Result))
	}
	if r != nil && r.inline {
		ca.routines.inlineCall(call)
	} else {
		ca.code.Block.Add(call)
	}
	ca.code.Block.Add(s.after.Stmts...)
	return result
}

// resultShape evaluates the bounds of a function's result, for which the caller provides the memory.
func (ca *calls) resultShape(r *routine, values []*sema.Value) (dims []sema.Dimension) {
	bound := map[string]sema.Meaning{}
	for i, d := range r.dummies {
		if v := values[i]; v != nil && len(d.entity.Dims) == v.Rank() {
			bound[d.entity.Name] = sema.Meaning{Value: v}
		}
	}
	ca.Names.In(&sema.Scope{Parent: ca.Names.ScopeOf(r.result.Owner), Bound: bound}, func() {
		for _, d := range r.dummies { // each array has the bounds that the function gives it
			if given := bound[d.entity.Name].Value; given != nil && given.Rank() > 0 && !d.entity.IsDeferred() {
				own := *given
				own.Dims = ca.locals.declaredBounds(d.entity, given.Dims)
				bound[d.entity.Name] = sema.Meaning{Value: &own}
			}
		}
		dims = ca.locals.declaredBounds(r.result, nil)
	})
	return dims
}

func (s *passer) pass(d *dummy, v *sema.Value) {
	if v == nil {
		s.args = append(s.args, ir.Number(0, sema.VoidPointer))
		s.args = append(s.args, slices.Repeat([]ir.Expr{arith.Zero}, 2*len(d.extents)+len(d.lowers))...)
		return
	}
	// Only an array that is passed by its address alone may have another rank, or be taken for another type.
	mustMatch := len(d.entity.Dims) == 0 || d.passing == byShape
	matches := sema.Accepts(s.Types.TypeOf(d.entity), v.DataType) && v.Rank() == len(d.entity.Dims)
	if mustMatch && !matches {
		s.Fail("the argument for '%s' has another type or rank", d.entity.Name)
	}
	if d.passing == byValue {
		s.args = append(s.args, v.Expr())
		return
	}
	s.resetOnEntry(d.entity, v)
	given := v
	v = s.inMemory(v, d.mayChange, d.passing != byShape || d.entity.Has(syntax.Contiguous), d.entity.Has(syntax.Value))
	s.args = append(s.args, s.locals.addressOrNull(v))
	s.noteReach(v, d.entity)
	if d.passing == byShape {
		for _, dim := range s.code.Extents(v) {
			s.args = append(s.args, dim.Extent)
		}
		for _, dim := range v.Dims {
			s.args = append(s.args, dim.Stride)
		}
		for i := range d.lowers {
			s.args = append(s.args, given.Dims[i].Lower)
		}
	}
}

// inMemory gives a value an address, with its elements evenly spaced or, if dense, side by side. A
// scalar that the callee only reads is copied, so that the variable can stay in a register.
func (s *passer) inMemory(v *sema.Value, mayChange, dense, copied bool) *sema.Value {
	if v.Rank() == 0 {
		x := ir.VarOf(v.Expr())
		isOnlyRead := x != nil && ir.IsNumber(x.Type) && (!mayChange || s.stmts.isIndex(x))
		if !v.IsVariable || copied && v.Exists == nil || isOnlyRead {
			return s.code.Stored(v)
		} else if copied { // unless it is absent
			own := s.code.Temporary("value", v.DataType, nil)
			s.code.When(v.Exists, func() { s.code.Assign(own, v, nil) })
			return sema.Scalar(v.DataType,
				ir.Deref(ir.Choose(v.Exists, sema.AddressOf(own), ir.Number(0, sema.AddressOf(own).Type()))))
		}
		return v
	}
	asItIs := sema.Contiguous(v)
	even := v.IsVariable && !slices.ContainsFunc(v.Dims, func(d sema.Dimension) bool { return d.Stride == nil })
	if !copied && (ir.IsConst(asItIs, 1) || even && !dense) {
		s.code.RequireEven(v)
		return v
	} else if copied {
		asItIs = ir.Number(0, ir.Int)
	}
	if v.Exists != nil {
		asItIs = ir.Logical(ir.Or, asItIs, ir.Apply(ir.Not, v.Exists))
	}
	asItIs = s.code.Hold(asItIs)
	shape := s.code.Extents(v)
	for d := range shape {
		shape[d].Extent = ir.Choose(asItIs, arith.Zero, shape[d].Extent)
	}
	packed := s.code.Temporary("packed", v.DataType, shape)
	s.code.Each(packed.Dims, func(index []ir.Expr) { s.code.Set(packed.At(index), v.At(index)) })
	if mayChange && v.IsVariable && !copied {
		back := s.code.Capture(func() {
			s.code.Each(packed.Dims, func(index []ir.Expr) { s.code.Set(v.At(index), packed.At(index)) })
		})
		s.code.PinSubscripts(back)
		s.after.Add(back.Stmts...)
	}
	if ir.IsConst(asItIs, 0) {
		return packed
	}
	dims := s.code.Extents(v)
	sema.ArrayType(ir.Void, dims, false)
	first := ir.Deref(s.code.Hold(ir.Choose(asItIs, ir.Address(v.First()), ir.Address(packed.First()))))
	return &sema.Value{DataType: v.DataType, Dims: dims, IsVariable: true, At: func([]ir.Expr) ir.Expr { return first }}
}

// passExternally passes arguments as gfortran does, so that they suit a procedure's host version too.
func (s *passer) passExternally(c *sema.Callee, values []*sema.Value) {
	for i, v := range values {
		d := &syntax.Entity{}
		if c.Signature != nil {
			d = c.Signature.Dummies[i]
			s.checkExternal(c.Signature, d)
		}
		mayChange := !d.IsIntentIn() || d.IsTarget() && d.Dims == nil
		s.noteDefinition(v, d)
		var arg ir.Expr
		switch {
		case v == nil:
			arg = ir.Number(0, sema.VoidPointer)
		case d.Has(syntax.Value):
			arg = v.First()
		case d.IsAssumedShape():
			var exists ir.Expr // only an optional dummy takes what may not exist
			if d.Has(syntax.Optional) {
				exists = v.Exists
			}
			arg = s.descriptor(s.inMemory(v, mayChange, d.Has(syntax.Contiguous), false), exists)
		default:
			v = s.inMemory(v, mayChange, true, false)
			arg = ir.Cast(s.locals.addressOrNull(v), sema.VoidPointer)
		}
		s.args = append(s.args, arg)
		if v != nil && c.Signature != nil {
			s.noteReach(v, d)
		} else if v != nil {
			s.noteReach(v, nil)
		}
		if v != nil && v.Base == syntax.Character && (c.Signature == nil || !c.Signature.BindC) {
			s.lengths = append(s.lengths, ir.LongConst(v.Length))
		} else if v == nil && s.Types.TypeOf(d).Base == syntax.Character && !c.Signature.BindC {
			s.lengths = append(s.lengths, arith.Zero)
		}
	}
	s.args = append(s.args, s.lengths...)
}

// noteDefinition records a variable of which an intent(out) dummy takes all.
func (s *passer) noteDefinition(v *sema.Value, dummy *syntax.Entity) {
	if v == nil || !v.IsVariable || !dummy.IsIntentOut() {
		return
	}
	switch {
	case dummy.Dims == nil && v.Rank() == 0 && v.Base != syntax.Character:
		s.defines = append(s.defines, v.Expr())
	case v.Whole != nil && (dummy.IsAssumedShape() || s.hasSameSize(v, dummy)):
		s.defines = append(s.defines, v.Whole)
	}
}

func (s *passer) hasSameSize(v *sema.Value, dummy *syntax.Entity) bool {
	size := int64(1)
	fixed := dummy.Dims != nil && !dummy.IsAssumedSize()
	s.Attempt(func() {
		for _, b := range dummy.Dims {
			lower := int64(1)
			upper := int64(0)
			known := fixed
			fixed = false
			s.Names.In(s.Names.ScopeOf(dummy.Owner), func() {
				if b.Lower != nil && known {
					lower, known = s.Types.ConstantOf(b.Lower)
				}
				if known {
					upper, fixed = s.Types.ConstantOf(b.Upper)
				}
			})
			size *= upper - lower + 1
		}
	})
	return fixed && ir.IsConst(s.code.Size(v), size)
}

// checkResultConvention refuses a function whose host version returns its result as f2c does.
func (ca *calls) checkResultConvention(c *sema.Callee, t sema.DataType, isFunction bool) {
	differs := t.Base == syntax.Complex || t.SameAs(ca.Types.DefaultType(syntax.Real))
	if ca.Options.F2C && isFunction && differs && (c.Signature == nil || !c.Signature.BindC) {
		ca.Refuse("under -ff2c, calling '%s', a real or complex function in another file,", c.Entity.Name)
	}
}

// checkExternal refuses a dummy that cannot pass between files.
func (ca *calls) checkExternal(u *syntax.Unit, d *syntax.Entity) {
	if !ca.passesBetweenFiles(u, d) {
		ca.Refuse("passing the argument '%s' of '%s' between files, since it is allocatable, a pointer, "+
			"polymorphic or the like,", d.Name, u.Name)
	}
}

func (ca *calls) passesBetweenFiles(u *syntax.Unit, d *syntax.Entity) bool {
	switch {
	case d.IsDeferred(), d.IsProcedure(), d.Has(syntax.AssumedRank):
		return false
	case d.Type != nil && d.Type.Class, u.BindC && d.IsAssumedShape():
		return false
	case d.Has(syntax.Value):
		return !d.Has(syntax.Optional) && ca.Types.TypeOf(d).Base != syntax.Character
	}
	return true
}

func (s *passer) descriptor(v *sema.Value, exists ir.Expr) ir.Expr {
	elem := s.Types.IRType(v.DataType)
	holder := ir.NewTemp("descriptor", s.Types.DescriptorType(elem, v.Rank(), false))
	s.code.Block.Add(&ir.Decl{Var: holder})
	descriptor := ir.Use(holder)
	offset := arith.Zero
	for d, dim := range s.code.Extents(v) {
		for which, word := range []ir.Expr{v.Dims[d].Stride, arith.One, dim.Extent} {
			s.code.Set(build.DescriptorWord(descriptor, d, which), word)
		}
		offset = arith.Minus(offset, v.Dims[d].Stride)
	}
	kind := descriptorCodes[v.Base]
	rankAndType := ir.LongConst(int64(v.Rank())<<32 | kind<<40)
	for field, word := range []ir.Expr{sema.AddressOf(v), offset, ir.Bytes(elem), rankAndType, ir.Bytes(elem)} {
		s.code.Set(build.DescriptorField(descriptor, field), word)
	}
	address := ir.Cast(ir.Address(descriptor), sema.VoidPointer)
	if exists == nil {
		return address
	}
	return ir.Choose(exists, address, ir.Number(0, sema.VoidPointer))
}

// descriptorCodes are gfortran's numbers for the types, in a descriptor.
var descriptorCodes = map[syntax.Base]int64{
	syntax.Integer: 1, syntax.Logical: 2, syntax.Real: 3, syntax.Complex: 4, syntax.Derived: 5, syntax.Character: 6,
}

// noteReach says how far the callee may go from the argument that was added last, which is the address of a value.
// The dummy is nil for an implicit interface.
func (s *passer) noteReach(v *sema.Value, dummy *syntax.Entity) {
	reach := ir.Reach{Kind: ir.Sequence}
	switch {
	case v.Rank() > 0:
		reach = ir.Reach{Kind: ir.Section, Ranges: s.code.RangesOf(v)}
	case dummy != nil && dummy.Dims == nil:
		reach.Kind = ir.OneElement
	}
	reach.ReadOnly = dummy != nil && dummy.IsIntentIn()
	s.reaches = append(s.reaches, make([]ir.Reach, len(s.args)-len(s.reaches))...)
	s.reaches[len(s.args)-1] = reach
}

// resetOnEntry does for an intent(out) class argument what the callee cannot, since it does not know the dynamic
// type.
func (ca *calls) resetOnEntry(dummy *syntax.Entity, v *sema.Value) {
	if !dummy.IsIntentOut() || !ca.Types.TypeOf(dummy).Class {
		return
	}
	ca.Types.NeedDeclaredType(v, "'intent(out)'")
	ca.code.When(v.Exists, func() { ca.locals.reset(v, dummy.Name) })
}
