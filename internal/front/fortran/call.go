package fortran

import (
	"cmp"
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// actual is an argument of a call.
type actual struct {
	keyword string
	*value
}

func (p *parser) actuals(args []syntax.Arg) []actual {
	pos, actuals := p.pos, make([]actual, len(args))
	for i, arg := range args {
		actuals[i] = actual{arg.Keyword, p.expr(arg.Value)}
	}
	p.pos = pos
	return actuals
}

func (p *parser) function(name string, args []syntax.Arg) *value {
	m := p.lookup(name)
	e := m.entity
	if e != nil && (e.Attributes&syntax.Intrinsic != 0 || e.Name == ir.OnDevice) {
		name = e.Name
	}
	f, isIntrinsic := intrinsics[name]
	if m.specifics != nil {
		var actuals []actual
		code := p.capture(func() { actuals = p.actuals(args) })
		if specific := p.choose(m.specifics, actuals); specific != nil {
			p.block.Add(code.Stmts...)
			return p.call(specific, actuals, true)
		} else if e = nil; m.derived == nil && !isIntrinsic {
			p.fail("no specific function of '%s' takes these arguments", name)
		}
	}
	switch {
	case m.derived != nil:
		return p.structure(p.derivedType(m.derived), args)
	case e != nil && e.Formula != nil:
		return p.formula(e, p.actuals(args))
	case isIntrinsic && (e == nil || e.Attributes&syntax.Intrinsic != 0 || name == ir.OnDevice || !isProcedure(e) && e.Attributes&syntax.Dummy == 0):
		return p.callIntrinsic(name, f, args)
	case e != nil && e.Attributes&syntax.Intrinsic != 0 || (e == nil || !isProcedure(e)) && slices.Contains(hostIntrinsics, name):
		p.refuse("the intrinsic '%s'", name)
	case e == nil:
		e = &syntax.Entity{Name: name, Owner: procedureOf(p.scope)}
	}
	return p.call(e, p.actuals(args), true)
}

func (p *parser) callStatement(s *syntax.Call) {
	name, ok := s.Callee.(*syntax.Name)
	if !ok {
		p.refuse("calling a type-bound procedure, or a procedure pointer,")
	}
	m := p.lookup(name.Name)
	e := m.entity
	if name.Name == "mvbits" && (!m.exists() || e != nil && e.Attributes&syntax.Intrinsic != 0) {
		p.callIntrinsic(name.Name, intrinsic{"from frompos len to topos", (*parser).moveBits}, s.Args)
		return
	} else if e == nil && m.specifics == nil && slices.Contains(hostIntrinsics, name.Name) || e != nil && e.Attributes&syntax.Intrinsic != 0 {
		p.refuse("the intrinsic '%s'", name.Name)
	}
	actuals := p.actuals(s.Args)
	if m.specifics != nil {
		if e = p.choose(m.specifics, actuals); e == nil {
			p.fail("no specific subroutine of '%s' takes these arguments", name.Name)
		}
	} else if e == nil {
		e = &syntax.Entity{Name: name.Name, Owner: procedureOf(p.scope)}
	}
	p.call(e, actuals, false)
}

// findFormulas settles what the parser could not: a first statement f(x) = ... defines a statement
// function, unless a module or a host has an array f.
func (p *parser) findFormulas(u *syntax.Unit) {
	for len(u.Body) > 0 {
		s, ok := u.Body[0].(*syntax.Assign)
		if !ok {
			return
		}
		head, ok := s.Target.(*syntax.Apply)
		if !ok {
			return
		}
		name, ok := head.X.(*syntax.Name)
		formula := &syntax.Formula{Value: s.Value}
		for _, arg := range head.Args {
			formula.Dummies, ok = append(formula.Dummies, rootName(arg.Value)), ok && rootName(arg.Value) == syntax.Format(arg.Value)
		}
		if !ok || p.attempt(func() { ok = !p.isData(p.lookupIn(p.scopeOf(u), name.Name), head.Args) }) != nil || !ok {
			return
		}
		e := cmp.Or(u.Entities[name.Name], &syntax.Entity{Name: name.Name, Pos: name.Pos, Owner: u})
		e.Formula, u.Body, p.scopeOf(u).found[name.Name] = formula, u.Body[1:], meaning{entity: e}
	}
}

// formula expands a statement function.
func (p *parser) formula(e *syntax.Entity, args []actual) (result *value) {
	if len(args) != len(e.Formula.Dummies) {
		p.fail("'%s' takes %d arguments", e.Name, len(e.Formula.Dummies))
	}
	bound := map[string]meaning{}
	for i, name := range e.Formula.Dummies {
		bound[name] = meaning{value: scalar(args[i].dataType, p.share(args[i].first()))}
	}
	p.in(&scope{parent: p.scopeOf(e.Owner), bound: bound}, func() { result = p.scalarOf(e.Formula.Value) })
	return p.converted(result, p.typeOf(e))
}

// ordered matches arguments to an interface's dummies, with nil for those left out. It gives nil if they
// do not match.
func ordered(u *syntax.Unit, args []actual) []*value {
	values := make([]*value, len(u.Dummies))
	for i, arg := range args {
		if arg.keyword != "" {
			i = slices.IndexFunc(u.Dummies, func(d *syntax.Entity) bool { return d != nil && d.Name == arg.keyword })
		}
		if i < 0 || i >= len(values) || values[i] != nil {
			return nil
		}
		values[i] = arg.value
	}
	for i, d := range u.Dummies {
		if d == nil || values[i] == nil && d.Attributes&syntax.Optional == 0 {
			return nil
		}
	}
	return values
}

// choose finds the specific procedure for some arguments, or nil. An elemental one comes last.
func (p *parser) choose(specifics []*syntax.Entity, args []actual) *syntax.Entity {
	for _, elemental := range []bool{false, true} {
		for _, e := range specifics {
			u, fits := e.Procedure, false
			if u == nil || elemental && !u.Elemental {
				continue
			}
			p.attempt(func() {
				u = p.signatureOf(u)
				values := ordered(u, args)
				for i, v := range values {
					if d := u.Dummies[i]; v != nil && (!accepts(p.typeOf(d), v.dataType) || !elemental && len(d.Dims) != v.rank()) {
						return
					}
				}
				fits = values != nil
			})
			if fits {
				return e
			}
		}
	}
	return nil
}

func accepts(dummy, given dataType) bool {
	for dummy.class && given.derived != nil && given.derived != dummy.derived {
		given.derived = given.derived.parent
	}
	return dummy.sameAs(given)
}

func (p *parser) call(e *syntax.Entity, args []actual, isFunction bool) *value {
	c := p.calleeOf(e)
	values := make([]*value, len(args))
	for i, arg := range args {
		values[i] = arg.value
	}
	if c.signature != nil {
		if values = ordered(c.signature, args); values == nil || isFunction != (c.signature.Result != nil) {
			p.fail("this call does not match the interface of '%s'", e.Name)
		}
	}
	arrays := slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v == nil || v.rank() == 0 })
	if c.signature == nil || !c.signature.Elemental || len(arrays) == 0 {
		return p.callOnce(c, values, isFunction)
	}
	once := func(index []ir.Expr) *value {
		elements := slices.Clone(values)
		for i, v := range values {
			if v != nil && v.rank() > 0 {
				if v.rank() != len(index) {
					p.fail("these arrays have different ranks")
				}
				elements[i] = scalar(v.dataType, v.at(index))
				elements[i].isVariable = v.isVariable
			}
		}
		return p.callOnce(c, elements, isFunction)
	}
	if !isFunction {
		p.each(p.extents(arrays[0]), func(index []ir.Expr) { once(index) })
		return nil
	}
	return &value{dataType: p.typeOf(c.signature.Result), dims: p.extents(arrays[0]), at: func(index []ir.Expr) ir.Expr { return once(index).expr() }}
}

// passer builds the arguments of one call.
type passer struct {
	*parser
	args, lengths []ir.Expr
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
	if r != nil {
		for i, d := range r.dummies {
			s.pass(d, values[i])
		}
		if call.Func = r.inner; r.resultShape != nil || t.base == syntax.Character {
			result = p.temporary("result", t, r.resultShape)
			s.args = append(s.args, ir.Address(result.first()))
			result.isVariable = false
		}
		for i, param := range r.inner.Params {
			s.args[i] = ir.Cast(s.args[i], param.Type)
		}
	} else {
		s.passExternally(c, values)
		call.Func = p.linked(c, s.args, t, isFunction)
	}
	if call.Args = s.args; isFunction && result == nil {
		call.Result = ir.NewTemp("t", call.Func.Type.Result)
		result = scalar(t, ir.Use(call.Result))
	}
	p.block.Add(call)
	p.block.Add(s.after.Stmts...)
	return result
}

func (s *passer) pass(d *dummy, v *value) {
	if v == nil {
		s.args = append(s.args, ir.Number(0, voidPointer))
		s.args = append(s.args, slices.Repeat([]ir.Expr{zero}, 2*len(d.extents))...)
		return
	}
	if t := s.typeOf(d.entity); len(d.entity.Dims) == 0 && (v.rank() > 0 || !accepts(t, v.dataType)) || d.passing == byShape && v.rank() != len(d.entity.Dims) {
		s.fail("the argument for '%s' has another type or rank", d.entity.Name)
	}
	if d.passing == byValue {
		s.args = append(s.args, v.expr())
		return
	}
	v = s.inMemory(v, d.mayChange, d.passing != byShape || d.entity.Attributes&syntax.Contiguous != 0, d.entity.Attributes&syntax.Value != 0)
	s.args = append(s.args, addressOf(v))
	if d.passing == byShape {
		for _, dim := range s.extents(v) {
			s.args = append(s.args, dim.extent)
		}
		for _, dim := range v.dims {
			s.args = append(s.args, dim.stride)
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
		}
		return v
	}
	asItIs := contiguous(v)
	if even := v.isVariable && !slices.ContainsFunc(v.dims, func(d dimension) bool { return d.stride == nil }); !copied && (ir.IsConst(asItIs, 1) || even && !dense) {
		return v
	} else if copied {
		asItIs = ir.Number(0, ir.Int)
	}
	asItIs = s.hold(asItIs)
	shape := s.extents(v)
	for d := range shape {
		shape[d].extent = ir.Choose(asItIs, zero, shape[d].extent)
	}
	packed := s.temporary("packed", v.dataType, shape)
	s.each(packed.dims, func(index []ir.Expr) { s.set(packed.at(index), v.at(index)) })
	if mayChange && v.isVariable && !copied {
		s.into(s.after, func() { s.each(packed.dims, func(index []ir.Expr) { s.set(v.at(index), packed.at(index)) }) })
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
		mayChange := d.Attributes&(syntax.IntentIn|syntax.IntentOut) != syntax.IntentIn
		var arg ir.Expr
		switch {
		case v == nil:
			arg = ir.Number(0, voidPointer)
		case d.Attributes&syntax.Value != 0:
			arg = v.first()
		case isAssumedShape(d):
			arg = s.descriptor(s.inMemory(v, mayChange, d.Attributes&syntax.Contiguous != 0, false), v.exists)
		default:
			arg = ir.Cast(addressOf(s.inMemory(v, mayChange, true, false)), voidPointer)
		}
		if s.args = append(s.args, arg); v != nil && v.base == syntax.Character && (c.signature == nil || !c.signature.BindC) {
			s.lengths = append(s.lengths, ir.LongConst(v.length))
		} else if v == nil && s.typeOf(d).base == syntax.Character && !c.signature.BindC {
			s.lengths = append(s.lengths, zero)
		}
	}
	s.args = append(s.args, s.lengths...)
}

func isAssumedShape(e *syntax.Entity) bool { return len(e.Dims) > 0 && e.Dims[0].Upper == nil }

// checkExternal refuses a dummy that cannot pass between files.
func (p *parser) checkExternal(u *syntax.Unit, d *syntax.Entity) {
	if isDeferred(d) || isProcedure(d) || d.Attributes&syntax.AssumedRank != 0 || d.Type != nil && d.Type.Class || u.BindC && isAssumedShape(d) ||
		d.Attributes&syntax.Value != 0 && d.Attributes&syntax.Optional != 0 {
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
