package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// frame holds the variables of a routine, or of a block construct in device code. Each is declared in the
// prologue when it is first used.
type frame struct {
	unit     *syntax.Unit
	outer    *frame
	prologue *ir.Block
	values   map[*syntax.Entity]*value
	// dummies holds a routine's parameters.
	dummies map[*syntax.Entity]*dummy
}

func (p *parser) openFrame(u *syntax.Unit) *frame {
	p.needNoFinalLocals(u)
	p.frames = &frame{unit: u, outer: p.frames, prologue: ir.NewBlock(), values: map[*syntax.Entity]*value{}, dummies: map[*syntax.Entity]*dummy{}}
	return p.frames
}

// frameOf finds the frame of a variable, or gives nil for one of the host's.
func (p *parser) frameOf(e *syntax.Entity) *frame {
	for f := p.frames; f != nil && e.Attributes&syntax.InCommon == 0; f = f.outer {
		if f.unit == e.Owner || f.dummies[e] != nil || p.routine != nil && e == p.routine.result && f.outer == nil {
			return f
		}
	}
	return nil
}

// variableValue gives the value of a variable in device code.
func (p *parser) variableValue(e *syntax.Entity, name string) *value {
	if f := p.frameOf(e); f != nil {
		if f.values[e] == nil {
			p.in(p.scopeOf(e.Owner), func() { p.into(f.prologue, func() { f.values[e] = p.local(e, f.dummies[e]) }) })
		}
		return f.values[e]
	}
	form := usualForm
	if p.routine != nil {
		if form = namedForm; p.lowered[e.Owner] != nil && e.Attributes&syntax.InCommon == 0 {
			p.refuse("using '%s', a variable of the routine around this one,", e.Name)
		}
	}
	h := p.hostVariable(e, form)
	noteOptional(h, e)
	if p.noteName(e, name); p.routine != nil {
		h.v.Storage = ir.Global
	}
	return h.value
}

func (p *parser) local(e *syntax.Entity, d *dummy) *value {
	t := p.typeOf(e)
	if d == nil && e.Attributes&syntax.Allocatable != 0 || e.Attributes&(syntax.Equivalenced|syntax.InData|syntax.AssumedRank) != 0 {
		p.refuse("'%s', a local variable that is allocatable, or in an equivalence or data statement,", e.Name)
	} else if d == nil && isDeferred(e) {
		return p.localPointer(e)
	}
	dims, lowers := p.declaredBounds(e, d.shape()), []ir.Expr(nil)
	for _, dim := range dims {
		lowers = append(lowers, dim.lower)
	}
	if d != nil {
		own := p.dummyValue(e, d, t, dims, lowers)
		if e == p.routine.result { // in memory that the caller provides
			p.start(own)
		}
		return own
	}
	v := &ir.Var{Name: e.Name, Type: arrayType(p.irType(t), dims, false), Pos: e.Pos, Notation: &notation, Lowers: lowers}
	own := variable(t, ir.Use(v), dims)
	v.Identity = p.identityOf(e)
	if p.isSaved(e, own) {
		p.savedLocal(e, v, own)
		return own
	}
	p.block.Add(&ir.Decl{Origin: ir.Origin{Pos: e.Pos}, Var: v})
	p.start(own)
	return own
}

// declaredBounds evaluates the bounds of an array. One of assumed or deferred shape has the given ones.
func (p *parser) declaredBounds(e *syntax.Entity, given []dimension) []dimension {
	dims := make([]dimension, len(e.Dims))
	for i, b := range e.Dims {
		if dims[i].lower = one; b.Lower != nil {
			dims[i].lower = p.hold(p.index(b.Lower))
		}
		switch _, assumed := b.Upper.(*syntax.Star); {
		case b.Upper != nil && !assumed:
			dims[i].extent = p.hold(ir.Arith(ir.Max, plus(minus(p.index(b.Upper), dims[i].lower), one), zero))
		case assumed && i == len(dims)-1 && e.Attributes&syntax.Dummy != 0 && !isAssumedShape(e):
		case assumed || i >= len(given):
			p.fail("'%s' has no shape", e.Name)
		case isDeferred(e):
			dims[i] = given[i]
		default:
			dims[i].extent, dims[i].stride = given[i].extent, given[i].stride
		}
	}
	return dims
}

// shape gives what the caller passes of a dummy's shape.
func (d *dummy) shape() (dims []dimension) {
	for i := 0; d != nil && i < len(d.extents); i++ {
		if dims = append(dims, dimension{extent: ir.Use(d.extents[i]), stride: ir.Use(d.strides[i])}); d.lowers != nil {
			dims[i].lower = ir.Use(d.lowers[i])
		}
	}
	return dims
}

func (p *parser) dummyValue(e *syntax.Entity, d *dummy, t dataType, dims []dimension, lowers []ir.Expr) *value {
	place := ir.Use(d.param)
	if d.passing != byValue {
		strided := d.passing == byShape && e.Attributes&syntax.Contiguous == 0
		layout := dims
		if strided && t.base == syntax.Character && t.length > 1 { // the IR counts strides in the innermost elements
			layout = slices.Clone(dims)
			for i := range layout {
				layout[i].stride = p.hold(times(dims[i].stride, ir.LongConst(t.length)))
			}
		}
		view := ir.PointerTo(arrayType(p.irType(t), layout, strided))
		if len(dims) > 0 && !strided { // the pointer walks the last dimension
			view = ir.PointerTo(ir.ElemOf(view.Elem))
		}
		if !ir.SameShape(view, d.param.Type) {
			place = ir.Use(&ir.Var{Name: e.Name, Type: view, Pos: e.Pos, Quals: d.param.Quals})
			p.block.Add(&ir.Decl{Var: ir.VarOf(place), Init: ir.Cast(ir.Use(d.param), view)})
		}
		ir.VarOf(place).WholeTarget = strided
		ir.VarOf(place).Notation = &notation
		ir.VarOf(place).Lowers = lowers
		ir.VarOf(place).Identity = p.identityOf(e)
		if len(dims) == 0 || strided {
			place = ir.Deref(place)
		}
	}
	own := variable(t, place, dims)
	if len(dims) > 0 && ir.IsPointer(place.Type()) {
		own.whole = nil
	}
	if e.Attributes&syntax.Optional != 0 || isDeferred(e) {
		own.exists = ir.Use(d.param)
	}
	if e.Attributes&syntax.Optional != 0 {
		own.present = own.exists
	}
	return own
}

// initialize gives a variable of a derived type the default values of its components.
func (p *parser) initialize(v *value) {
	for _, path := range v.derived.all() {
		c := path[len(path)-1]
		if c.opaque || !isDeferred(c.Entity) && c.Init == nil && c.derived == nil || c.class && c.Dims != nil {
			continue
		}
		code := p.capture(func() {
			p.each(v.dims, func(index []ir.Expr) {
				part := p.componentValue(variable(v.dataType, v.at(index), nil), path)
				switch {
				case isDeferred(c.Entity) && c.Init != nil && pointerName(c.Init) != "null":
					p.refuse("the initial target of the component '%s'", c.Name)
				case isDeferred(c.Entity):
					p.set(part.exists, ir.Number(0, part.exists.Type()))
				case c.Init == nil:
					p.initialize(part)
				default:
					p.in(p.scopeOf(c.Owner), func() { p.assign(part, p.initializer(c.Entity, c.dataType), nil) })
				}
			})
		})
		if ir.Has[*ir.Assign](code) {
			p.block.Add(code)
		}
	}
}
