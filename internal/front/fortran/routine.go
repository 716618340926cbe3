package fortran

import (
	"cmp"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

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
	// lowers are those of an allocatable or pointer array.
	lowers []*ir.Var
}

// routine is a procedure lowered as device code. Calls from this file go to inner, which is all that
// analysis needs to see through; others go to entry, which takes its arguments as gfortran passes them.
type routine struct {
	unit         *syntax.Unit
	inner, entry *ir.Func
	dummies      []*dummy
	result       *syntax.Entity

	end    *target
	failed *failure
	// pointers lists the host's pointers that it and its callees use.
	pointers []*syntax.Entity
	// inline is set if inner is to take the place of one call.
	inline bool
	// savedByFlag is a variable, here or in a callee, that only -fno-automatic saves; or nil.
	savedByFlag *syntax.Entity
}

type procedures struct {
	externals map[string]*syntax.Unit
	lowered   map[*syntax.Unit]*routine
	// bindings gives, by link name, the procedures that this file's bind clauses name.
	bindings map[string]*callee
	// linkedFuncs holds the procedures of other files, by link name and signature.
	linkedFuncs map[string]*ir.Func
	prints      bool
	inlined     int
	// formats holds the format statements of each unit, by label.
	formats map[*syntax.Unit]map[int]syntax.Span
}

func newProcedures() procedures {
	return procedures{
		formats:   map[*syntax.Unit]map[int]syntax.Span{},
		externals: map[string]*syntax.Unit{}, lowered: map[*syntax.Unit]*routine{}, bindings: map[string]*callee{}, linkedFuncs: map[string]*ir.Func{},
	}
}

// signatureOf gives the unit that declares a procedure's dummies.
func (p *parser) signatureOf(u *syntax.Unit) *syntax.Unit {
	if u.Kind == syntax.SeparateBody {
		return cmp.Or(p.interfaceOf(u), u)
	}
	return u
}

// routineFor gives the routine through which this file calls a procedure, or nil if the linker must find it.
func (p *parser) routineFor(c *callee) *routine {
	if info := p.side.Routines[c.symbol]; c.body == nil || info != nil && info.Bind != nil {
		return nil
	}
	r := p.lowerRoutine(c.body)
	if p.needsOwnPointers(r) {
		return p.lowerInline(c.body)
	}
	if r.failed == nil {
		return r
	} else if p.isInside(c.body.Host) && r.failed.unsupported {
		return p.lowerInline(c.body)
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

// lowerRoutine lowers a procedure's body as device code, once.
func (p *parser) lowerRoutine(u *syntax.Unit) *routine {
	if r := p.lowered[u]; r != nil {
		return r
	}
	p.rules.CompiledForDevices(p.identify(u))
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
		r.dummies, own.dummies[e], f.Params = append(r.dummies, d), d, slices.Concat(f.Params, []*ir.Var{d.param}, d.extents, d.strides, d.lowers)
	}
	if e := r.result; e != nil {
		if t := p.typeOf(e); isDeferred(e) {
			p.refuse("an allocatable or pointer result")
		} else if e.Dims == nil && t.base != syntax.Character {
			f.Type.Result = p.irType(t)
		} else {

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
		if e := r.result; e != nil && p.typeOf(e).derived != nil {
			p.variableValue(e, e.Name) // which gives it its default value, even if nothing names it
		}
		for _, d := range r.dummies {
			if e := d.entity; isIntentOut(e) && p.typeOf(e).derived != nil && !isAssumedSize(e) {
				v := p.variableValue(e, e.Name)
				p.when(v.exists, func() { p.reset(v, e.Name) })
			}
		}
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
	if e == nil || isProcedure(e) || e.Attributes&syntax.AssumedRank != 0 {
		p.refuse("an argument that is a procedure, a label or of assumed rank")
	} else if isDeferred(e) && (e.Attributes&syntax.Optional != 0 || isIntentOut(e)) {
		p.refuse("an allocatable or pointer argument that is optional or 'intent(out)'")
	}
	p.at(e.Pos)
	t := p.typeOf(e)
	elem := p.irType(t)
	d := &dummy{entity: e, mayChange: isDeferred(e) || isTarget(e) && (e.Dims == nil || !isIntentIn(e)) || p.mayChange(u, e), param: &ir.Var{Name: e.Name, Type: ir.PointerTo(elem), Pos: e.Pos}}
	if t.class && e.Dims != nil {
		p.refuse("the polymorphic array '%s'", e.Name)
	} else if e.Attributes&(syntax.Target|syntax.Pointer) == 0 {
		d.param.Quals = ir.Restrict
	}
	isValue := e.Attributes&syntax.Value != 0 && t.base != syntax.Character || !d.mayChange && ir.IsNumber(elem)
	if isAssumedShape(e) {
		d.passing = byShape
		for range e.Dims {
			d.extents, d.strides = append(d.extents, ir.NewTemp(e.Name+"_extent", ir.Long)), append(d.strides, ir.NewTemp(e.Name+"_stride", ir.Long))
			if isDeferred(e) {
				d.lowers = append(d.lowers, ir.NewTemp(e.Name+"_lower", ir.Long))
			}
		}
	} else if isValue && e.Dims == nil && e.Attributes&syntax.Optional == 0 {
		d.passing, d.param.Type, d.param.Quals = byValue, elem, 0
	}
	return d
}

// isTarget reports whether a dummy may be used, and changed, under other names during a call.
func isTarget(dummy *syntax.Entity) bool {
	return dummy.Attributes&(syntax.Target|syntax.Volatile) != 0
}

func isIntentIn(dummy *syntax.Entity) bool {
	return dummy.Attributes&(syntax.IntentIn|syntax.IntentOut) == syntax.IntentIn
}

// mayChange reports whether a procedure may define a dummy: by its intent, or else by assigning it or
// handing it on.
func (p *parser) mayChange(u *syntax.Unit, e *syntax.Entity) bool {
	if intent := e.Attributes & (syntax.IntentIn | syntax.IntentOut); intent != 0 {
		return intent != syntax.IntentIn
	}
	may := assignedIn(u.Body)[e.Name] || p.namedInside(u)[e.Name]
	handed := func(args []syntax.Arg) {
		may = may || slices.ContainsFunc(args, func(arg syntax.Arg) bool { return rootName(arg.Value) == e.Name })
	}
	eachStmt(u.Body, func(s syntax.Stmt) {
		if call, ok := s.(*syntax.Call); ok {
			handed(call.Args)
		} else if associate, ok := s.(*syntax.Associate); ok {
			may = may || slices.ContainsFunc(associate.Associations, func(a syntax.Association) bool { return rootName(a.Selector) == e.Name })
		}
	})
	eachExpr(u.Body, func(x syntax.Expr) {
		if apply, ok := x.(*syntax.Apply); ok {
			if name, ok := apply.X.(*syntax.Name); ok {
				m := p.lookup(name.Name)
				_, onlyReads := intrinsics[name.Name]
				onlyReads = onlyReads && !m.exists() && p.isIntrinsic(name.Name, nil, true)
				if !p.isData(m, apply.Args) && !onlyReads {
					handed(apply.Args)
				}
			}
		}
	})
	return may
}
