package fortran

import (
	"cmp"
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// hostIntrinsics are intrinsic procedures that device code lacks, and that would otherwise be taken for
// external ones.
var hostIntrinsics = strings.Fields(`abort adjustl adjustr bessel_j0 bessel_j1 bessel_jn bessel_y0 bessel_y1 bessel_yn bge bgt ble blt
	command_argument_count cpu_time date_and_time dshiftl dshiftr erfc_scaled execute_command_line exit extends_type_of flush
	get_command get_command_argument get_environment_variable is_contiguous lge lgt lle llt loc maskl maskr merge_bits move_alloc
	nearest new_line null pack rand random_number random_seed repeat rrspacing same_type_as scan set_exponent sleep spacing srand
	system_clock trim unpack verify`)

// callee is a procedure that device code calls.
type callee struct {
	entity *syntax.Entity
	symbol string
	// signature is nil for an implicit interface, and body unless this file has that.
	signature, body *syntax.Unit
}

// passing is how a routine in this file takes an argument.
type passing int

const (
	byReference passing = iota
	byValue             // a scalar that it only reads
	byShape             // an address, extents and strides
)

type dummy struct {
	entity           *syntax.Entity
	passing          passing
	mayChange        bool
	param            *ir.Var
	extents, strides []*ir.Var
}

// routine is a procedure lowered as device code. Calls from this file go to inner, which is all that
// analysis needs to see through; others go to entry, which takes its arguments as gfortran passes them.
type routine struct {
	unit         *syntax.Unit
	inner, entry *ir.Func
	dummies      []*dummy
	result       *syntax.Entity
	// resultShape is that of an array result, which the caller provides, as it does a string.
	resultShape []dimension
	end         *target
	failed      *failure
}

type procedures struct {
	externals map[string]*syntax.Unit
	lowered   map[*syntax.Unit]*routine
	// bindings gives, by link name, the procedures that this file's bind clauses name.
	bindings map[string]*callee
	// linkedFuncs holds the procedures of other files, by link name and signature.
	linkedFuncs map[string]*ir.Func
	prints      bool
}

func newProcedures() procedures {
	return procedures{externals: map[string]*syntax.Unit{}, lowered: map[*syntax.Unit]*routine{}, bindings: map[string]*callee{}, linkedFuncs: map[string]*ir.Func{}}
}

// signatureOf gives the unit that declares a procedure's dummies.
func (p *parser) signatureOf(u *syntax.Unit) *syntax.Unit {
	if u.Kind == syntax.SeparateBody {
		return cmp.Or(p.interfaceOf(u), u)
	}
	return u
}

func (p *parser) externalName(name string) string {
	switch {
	case p.options.NoUnderscore:
		return name
	case p.options.SecondUnderscore && strings.Contains(name, "_"):
		return name + "__"
	}
	return name + "_"
}

// linkName gives a procedure's name for the linker, or for an internal one a name that no other has. The
// module is that of one from a module file.
func (p *parser) linkName(u *syntax.Unit, name, module string) string {
	if signature := p.signatureOf(u); signature.BindC && signature.BindName == nil {
		return name
	} else if signature.BindC {
		var label string
		p.in(p.scopeOf(signature.Host), func() {
			label, _ = literalText(p.aside(func() *value { return p.scalarOf(signature.BindName) }).expr())
		})
		return strings.TrimSpace(label)
	}
	separate := u.ModulePrefix || u.Kind == syntax.SeparateBody
	switch {
	case module != "":
	case u.Host == nil || u.IsInterface && !separate:
		return p.externalName(name)
	case !isModule(u.Host):
		return p.linkName(u.Host, u.Host.Name, "") + "." + name
	case separate && u.Host.Kind == syntax.Submodule:
		module = u.Host.Ancestor
	default:
		module = moduleOf(&syntax.Entity{Owner: u.Host})
	}
	return "__" + module + "_MOD_" + name
}

func (p *parser) calleeOf(e *syntax.Entity) *callee {
	c, u := &callee{entity: e, symbol: p.externalName(e.Name)}, e.Procedure
	if e.Attributes&(syntax.Dummy|syntax.Pointer) != 0 {
		p.refuse("calling '%s', which is a dummy procedure or a procedure pointer,", e.Name)
	}
	if model := p.lookupIn(p.scopeOf(e.Owner), e.Interface).entity; u == nil && model != nil && model.Procedure != nil {
		c.signature = model.Procedure
	} else if u != nil {
		if c.signature, c.symbol = p.signatureOf(u), p.linkName(u, e.Name, e.Module); !u.IsInterface && e.Owner != nil {
			c.body = u
		}
	}
	if own := p.externals[e.Name]; own != nil && c.symbol == p.linkName(own, own.Name, "") {
		c.signature, c.body = own, own
	}
	return c
}

// routineFor gives the routine through which this file calls a procedure, or nil if the linker must find it.
func (p *parser) routineFor(c *callee) *routine {
	if info := p.side.Routines[c.symbol]; c.body == nil || info != nil && info.Bind != nil {
		return nil
	}
	r := p.lowerRoutine(c.body)
	if r.failed == nil {
		return r
	}
	host := c.body.Host
	isPublic := host == nil
	if host != nil && host.Kind == syntax.Module {
		public, stated := host.Public[c.body.Name]
		isPublic = public || !stated && !host.PrivateByDefault
	}
	if !isPublic || !r.failed.unsupported {
		panic(r.failed)
	}
	p.warnOfHostVersion(r)
	return nil
}

func (p *parser) warnOfHostVersion(r *routine) {
	p.log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: r.failed.pos,
		Message: "regions call the host's version of '" + r.unit.Name + "', since it cannot be compiled for devices: " + r.failed.message})
}

// linked gives the function for a call that passes its arguments as gfortran does.
func (p *parser) linked(c *callee, args []ir.Expr, result dataType, isFunction bool) *ir.Func {
	signature := &ir.Signature{Result: ir.Void}
	if isFunction {
		if result.base == syntax.Character || c.signature != nil && (c.signature.Result.Dims != nil || isDeferred(c.signature.Result)) {
			p.refuse("calling '%s', a function in another file whose result is an array, a string or a pointer,", c.entity.Name)
		}
		signature.Result = p.irType(result)
	}
	for _, arg := range args {
		signature.Params = append(signature.Params, arg.Type())
	}
	return p.linkedAs(c, signature)
}

func (p *parser) linkedAs(c *callee, signature *ir.Signature) *ir.Func {
	key := c.symbol + " " + signature.Result.String()
	for _, t := range signature.Params {
		key += " " + t.String()
	}
	if f := p.linkedFuncs[key]; f != nil {
		return f
	}
	f := &ir.Func{Name: c.entity.Name, Symbol: c.symbol, Type: signature, Pos: p.pos}
	if c.body != nil {
		if r := p.lowerRoutine(c.body); r.failed == nil {
			f = p.entryOf(r)
		}
	}
	info := p.side.Routines[c.symbol]
	if p.linkedFuncs[key] = f; info == nil {
		return f
	}
	f.Routine = info.routine()
	for t, symbol := range info.Bind {
		bound := p.linkedAs(cmp.Or(p.bindings[symbol], &callee{entity: &syntax.Entity{Name: symbol}, symbol: symbol}), signature)
		if bound.Routine == nil {
			bound.Routine = info.routine()
		}
		setFor(&f.Routine.Bind, t, bound)
	}
	return f
}

// lowerRoutine lowers a procedure's body as device code, once.
func (p *parser) lowerRoutine(u *syntax.Unit) *routine {
	if r := p.lowered[u]; r != nil {
		return r
	}
	r := &routine{unit: u, result: p.signatureOf(u).Result, end: newTarget("end")}
	saved := p.context
	p.context, p.lowered[u] = context{scope: p.scopeOf(u), pos: u.Pos, routine: r, block: ir.NewBlock(), nesting: saved.nesting}, r
	if r.failed = p.attempt(func() { p.in(p.scope, func() { p.lowerBody(r) }) }); r.failed == nil {
		p.unit.Funcs = append(p.unit.Funcs, r.inner)
	} else if r.inner != nil {
		r.inner.Body = nil
	}
	p.context = saved
	return r
}

func (p *parser) lowerBody(r *routine) {
	u, own := r.unit, p.openFrame(r.unit)
	if u.HasEntry {
		p.refuse("an 'entry' statement")
	}
	f := &ir.Func{Name: u.Name, Symbol: p.linkName(u, u.Name, ""), Pos: u.Pos, Type: &ir.Signature{Result: ir.Void}, Body: ir.NewBlock()}
	if info := p.side.Routines[f.Symbol]; info != nil {
		f.Routine = info.routine()
	}
	for _, e := range p.signatureOf(u).Dummies {
		d := p.newDummy(u, e)
		r.dummies, own.dummies[e], f.Params = append(r.dummies, d), d, slices.Concat(f.Params, []*ir.Var{d.param}, d.extents, d.strides)
	}
	if e := r.result; e != nil {
		if t := p.typeOf(e); isDeferred(e) {
			p.refuse("an allocatable or pointer result")
		} else if e.Dims == nil && t.base != syntax.Character {
			f.Type.Result = p.irType(t)
		} else {
			r.resultShape = p.constantDims(e, scalar(t, nil))
			own.dummies[e] = &dummy{entity: e, param: &ir.Var{Name: e.Name, Type: ir.PointerTo(p.irType(t)), Quals: ir.Restrict}}
			f.Params = append(f.Params, own.dummies[e].param)
		}
	}
	for _, param := range f.Params {
		f.Type.Params = append(f.Type.Params, param.Type)
	}
	r.inner = f
	p.enterBody(u.Body, u.EndLabel)
	body := p.capture(func() {
		p.block.Add(p.body(u.Body))
		p.label(u.EndLabel)
		p.place(r.end)
		if f.Type.Result != ir.Void {
			p.block.Add(&ir.Return{Value: p.variableValue(r.result, r.result.Name).expr()})
		}
	})
	f.Body.Stmts = slices.Concat(own.prologue.Stmts, body.Stmts)
}

func (p *parser) newDummy(u *syntax.Unit, e *syntax.Entity) *dummy {
	if e == nil || isProcedure(e) || isDeferred(e) || e.Attributes&syntax.AssumedRank != 0 {
		p.refuse("an argument that is allocatable, a pointer, a procedure, a label or of assumed rank")
	}
	p.at(e.Pos)
	t := p.typeOf(e)
	elem := p.irType(t)
	d := &dummy{entity: e, mayChange: p.mayChange(u, e), param: &ir.Var{Name: e.Name, Type: ir.PointerTo(elem), Pos: e.Pos}}
	if t.class && e.Dims != nil {
		p.refuse("the polymorphic array '%s'", e.Name)
	} else if e.Attributes&syntax.Target == 0 {
		d.param.Quals = ir.Restrict
	}
	isValue := e.Attributes&syntax.Value != 0 && t.base != syntax.Character || !d.mayChange && ir.IsNumber(elem) && e.Attributes&(syntax.Target|syntax.Volatile) == 0
	if isAssumedShape(e) {
		d.passing = byShape
		for range e.Dims {
			d.extents, d.strides = append(d.extents, ir.NewTemp(e.Name+"_extent", ir.Long)), append(d.strides, ir.NewTemp(e.Name+"_stride", ir.Long))
		}
	} else if isValue && e.Dims == nil && e.Attributes&syntax.Optional == 0 {
		d.passing, d.param.Type, d.param.Quals = byValue, elem, 0
	}
	return d
}

// mayChange reports whether a procedure may define a dummy: by its intent, or else by assigning it or
// handing it on.
func (p *parser) mayChange(u *syntax.Unit, e *syntax.Entity) bool {
	if intent := e.Attributes & (syntax.IntentIn | syntax.IntentOut); intent != 0 {
		return intent != syntax.IntentIn
	}
	may := assignedIn(u.Body)[e.Name]
	handed := func(args []syntax.Arg) {
		may = may || slices.ContainsFunc(args, func(arg syntax.Arg) bool { return rootName(arg.Value) == e.Name })
	}
	eachStmt(u.Body, func(s syntax.Stmt) {
		if call, ok := s.(*syntax.Call); ok {
			handed(call.Args)
		} else if associate, ok := s.(*syntax.Associate); ok {
			may = may || slices.ContainsFunc(associate.Associations, func(a syntax.Association) bool { return rootName(a.Selector) == e.Name })
		}
		for _, whole := range syntax.Exprs(s) {
			syntax.Walk(whole, func(x syntax.Expr) bool {
				if apply, ok := x.(*syntax.Apply); ok {
					if name, ok := apply.X.(*syntax.Name); ok {
						m := p.lookup(name.Name)
						if _, isIntrinsic := intrinsics[name.Name]; !p.isData(m, apply.Args) && (!isIntrinsic || m.exists()) {
							handed(apply.Args)
						}
					}
				}
				return true
			})
		}
	})
	return may
}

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
		} else if r.failed != nil {
			p.warnOfHostVersion(r)
		} else if p.pos = u.Pos; u.Host == nil || isModule(u.Host) {
			if failed := p.attempt(func() { p.entryOf(r).Public = true }); failed != nil {
				p.log.Remarkf(u.Pos, "only regions in this file can call '%s': %s", u.Name, failed.message)
			}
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
