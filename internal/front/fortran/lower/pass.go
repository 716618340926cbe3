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
	if c.Family != nil {
		return ca.dispatch(c, values, isFunction)
	}
	r := ca.routines.routineFor(c)
	s := &passer{calls: ca, after: ir.NewBlock()}
	call := &ir.Call{Origin: ca.Origin()}
	var t sema.DataType
	var allocated func() *sema.Value
	if isFunction {
		t = ca.resultType(c)
	}
	if r != nil {
		r = ca.routines.specialised(r, values)
		ca.noteCall(r)
		for i, d := range r.dummies {
			s.pass(d, values[i])
		}
		call.Func = r.inner
		if isFunction && r.result.IsDeferred() {
			allocated = s.passDeferredResult(r.result)
		} else if isFunction && (r.result.Dims != nil || t.Base == syntax.Character) {
			result = ca.resultTemporary(ca.Names.SignatureOf(r.unit), values, t)
			s.args = append(s.args, ir.Address(result.First()))
		}
		for i, param := range r.inner.Params {
			s.args[i] = ir.Cast(s.args[i], param.Type)
		}
	} else {
		ca.checkResultConvention(c, t, isFunction)
		ca.requireNoOwnPointers(c)
		if isFunction {
			result = s.passResult(c, values, t)
		}
		s.passExternally(c, values)
		call.Func = ca.routines.linked(c, values, s.args, t, isFunction && result == nil)
	}
	call.Reaches = s.reaches
	call.Defines = s.defines
	call.Args = s.args
	if isFunction && result == nil && allocated == nil {
		call.Result = ir.NewTemp("t", call.Func.Type.Result)
		result = sema.Scalar(t, ir.Use(call.Result))
	}
	if r != nil && r.inline {
		ca.routines.inlineCall(call)
	} else {
		ca.code.Block.Add(call)
	}
	ca.code.Block.Add(s.after.Stmts...)
	if allocated != nil {
		return allocated()
	}
	return result
}

func (ca *calls) resultType(c *sema.Callee) sema.DataType {
	result := c.Entity
	if c.Signature != nil {
		result = c.Signature.Result
	}
	t := ca.Types.TypeOf(result)
	ca.Types.NeedNoFinal(t, "the result of '"+c.Entity.Name+"'")
	return t
}

// resultTemporary declares the memory for a function's result, which the caller provides. The interface may be nil.
func (ca *calls) resultTemporary(signature *syntax.Unit, values []*sema.Value, t sema.DataType) *sema.Value {
	var dims []sema.Dimension
	if signature != nil {
		t, dims = ca.resultShape(signature, values, t)
	}
	result := ca.code.Temporary("result", t, dims)
	result.IsVariable = false
	return result
}

// resultShape evaluates the length and the bounds of a function's result.
func (ca *calls) resultShape(signature *syntax.Unit, values []*sema.Value,
	t sema.DataType) (_ sema.DataType, dims []sema.Dimension) {
	result := signature.Result
	if result.IsDeferred() {
		ca.Refuse("an allocatable or pointer result")
	}
	named := map[string]bool{}
	syntax.AddNames(named, syntax.LengthOf(result))
	for _, b := range result.Dims {
		syntax.AddNames(named, b.Lower, b.Upper)
	}
	bound := map[string]sema.Meaning{}
	for i, d := range signature.Dummies {
		if values[i] != nil {
			bound[d.Name] = sema.Meaning{Value: values[i]}
		}
	}
	ca.Names.In(&sema.Scope{Parent: ca.Names.ScopeOf(result.Owner), Bound: bound}, func() {
		for _, d := range signature.Dummies { // each array has the bounds that the function gives it
			given := bound[d.Name].Value
			if given == nil || !named[d.Name] || hasDeferredLength(d) {
				continue
			}
			if len(d.Dims) != given.Rank() {
				ca.Refuse("a result whose shape depends on '%s', an argument of another rank,", d.Name)
			}
			own := *ca.withDeclaredLength(d, given)
			if !d.IsDeferred() {
				own.Dims = ca.locals.declaredBounds(d, given.Dims)
			}
			bound[d.Name] = sema.Meaning{Value: &own}
		}
		t = ca.locals.withLength(result, t, nil)
		dims = ca.locals.declaredBounds(result, nil)
	})
	return t, dims
}

func (s *passer) pass(d *dummy, v *sema.Value) {
	if d.entity.IsProcedure() {
		s.passProcedure(v, d.known != nil)
		return
	} else if d.passing == byState {
		s.passState(d.entity, v)
		return
	}
	if v == nil {
		s.args = append(s.args, ir.Number(0, sema.VoidPointer))
		s.args = append(s.args, slices.Repeat([]ir.Expr{arith.Zero}, len(d.params())-1)...)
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
	if d.dynamic != nil {
		s.passType(given)
	}
	if d.length != nil {
		s.args = append(s.args, s.code.LengthOf(given.DataType))
	}
}

// passType passes the dynamic type of a polymorphic dummy's argument, which may be absent.
func (s *passer) passType(v *sema.Value) {
	if v == nil || !v.IsVariable && v.Class { // a temporary has only the part of the declared type
		s.args = append(s.args, build.UnknownType)
		return
	}
	s.args = append(s.args, s.locals.typeNumber(v))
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

// passResult passes the descriptor of a temporary for an array function's result, and gives that. For any other
// function it gives nil.
func (s *passer) passResult(c *sema.Callee, values []*sema.Value, t sema.DataType) *sema.Value {
	if c.Signature != nil && c.Signature.Result.IsDeferred() {
		s.Refuse("calling '%s', a function in another file whose result is allocatable or a pointer,", c.Entity.Name)
	} else if t.Base == syntax.Character {
		return s.passStringResult(c, values, t)
	}
	if c.Signature == nil || c.Signature.Result.Dims == nil {
		return nil
	}
	result := s.resultTemporary(c.Signature, values, t)
	s.args = append(s.args, s.descriptor(result, nil, false))
	s.noteReach(result, nil)
	return result
}

// passExternally passes arguments as gfortran does, so that they suit a procedure's host version too. Those for which
// isForDevices holds are the exception: see externalSignature.
func (s *passer) passExternally(c *sema.Callee, values []*sema.Value) {
	for i, v := range values {
		d := &syntax.Entity{}
		if c.Signature != nil {
			d = c.Signature.Dummies[i]
			s.checkExternal(c.Signature, d)
		}
		if d.IsProcedure() || v != nil && v.Callable != nil {
			s.passProcedure(v, false)
			continue
		}
		given := v
		mayChange := !d.IsIntentIn() || d.IsTarget() && d.Dims == nil || d.IsDeferred()
		s.noteDefinition(v, d)
		if v != nil {
			s.resetOnEntry(d, v)
		}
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
			arg = s.descriptor(s.inMemory(v, mayChange, d.Has(syntax.Contiguous), false), exists, d.IsDeferred())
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
		if isClass(d) {
			s.passType(given)
		}
		if v != nil && v.Base == syntax.Character && (c.Signature == nil || !c.Signature.BindC) {
			s.lengths = append(s.lengths, s.code.LengthOf(v.DataType))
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
		ca.Refuse("passing the argument '%s' of '%s' between files, for its rank, its type "+
			"or its attributes,", d.Name, u.Name)
	}
}

func (ca *calls) passesBetweenFiles(u *syntax.Unit, d *syntax.Entity) bool {
	switch {
	case d.IsProcedure():
		return !u.BindC
	case d.Has(syntax.AssumedRank), u.BindC && (d.IsAssumedShape() || d.IsDeferred() || hasAssumedLength(d)):
		return false
	case d.IsDeferred() && (d.Has(syntax.Optional) || d.IsIntentOut()):
		return false
	case isClass(d):
		return d.Dims == nil && d.Type.Base == syntax.Derived && !d.Has(syntax.Value)
	case d.Has(syntax.Value):
		return !d.Has(syntax.Optional) && ca.Types.TypeOf(d).Base != syntax.Character
	}
	return true
}

func isClass(d *syntax.Entity) bool { return d.Type != nil && d.Type.Class && !d.IsProcedure() }

// descriptor gives the address of a new descriptor of an array, or null unless a test that may be nil holds.
func (s *passer) descriptor(v *sema.Value, exists ir.Expr, keepsBounds bool) ir.Expr {
	holder := ir.NewTemp("descriptor", s.Types.DescriptorType(passedType(s.Types, v.DataType), v.Rank(), false))
	s.code.Block.Add(&ir.Decl{Var: holder})
	descriptor := ir.Use(holder)
	dims := slices.Clone(v.Dims)
	for d := range dims {
		if !keepsBounds {
			dims[d].Lower = arith.One
		}
	}
	s.code.Describe(descriptor, v, dims)
	address := ir.Cast(ir.Address(descriptor), sema.VoidPointer)
	if exists == nil {
		return address
	}
	return ir.Choose(exists, address, ir.Number(0, sema.VoidPointer))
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
	reach.ReadOnly = dummy != nil && dummy.IsIntentIn() && !dummy.Has(syntax.Pointer)
	s.reaches = append(s.reaches, make([]ir.Reach, len(s.args)-len(s.reaches))...)
	s.reaches[len(s.args)-1] = reach
}

// resetOnEntry does for an intent(out) class argument what the callee cannot, since it does not know the dynamic
// type.
func (ca *calls) resetOnEntry(dummy *syntax.Entity, v *sema.Value) {
	if !dummy.IsIntentOut() || !ca.Types.TypeOf(dummy).Class {
		return
	}
	if !v.Class {
		ca.code.When(v.Exists, func() { ca.locals.reset(v, dummy.Name) })
		return
	}
	ca.code.When(v.Exists, func() {
		number := ca.code.Hold(ca.locals.typeNumber(v))
		for _, d := range ca.Types.KnownExtensions(v.Derived) {
			ca.code.Otherwise(ir.Compare(ir.Eq, number, ir.LongConst(d.Number())), func() {
				ca.locals.reset(ca.code.Viewed(v, d, false), dummy.Name)
			})
		}
		ca.code.StopBecause("the 'intent(out)' argument '" + dummy.Name + "' has a type from a module that this file " +
			"does not use")
	})
}
