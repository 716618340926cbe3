package lower

import (
	"cmp"
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// locals gives device code its variables: its own, which it declares, and the host's.
type locals struct {
	*sema.Source
	code     *build.Builder
	hostVars *hostvar.Table
	exprs    *expressions
	routines *routines

	// frames holds the variables of the routine and the block constructs around.
	frames *frame
	// ownPointers holds the pointers that stand for others in a region or a parallel loop.
	ownPointers map[*syntax.Entity]*sema.Value
	// shared holds the addresses of the allocatable variables that a whole region has for its own.
	shared ir.VarSet
	// copied holds the variables of which some clause has made copies, and those that stand in for an optional dummy.
	copied ir.VarSet
}

// frame holds the variables of a routine, or of a block construct in device code. Each is declared in the
// prologue when it is first used.
type frame struct {
	unit     *syntax.Unit
	outer    *frame
	prologue *ir.Block
	values   map[*syntax.Entity]*sema.Value
	// dummies holds a routine's parameters.
	dummies map[*syntax.Entity]*dummy
	// allocatables are freed when it ends.
	allocatables []*sema.Value
}

func (lo *locals) openFrame(u *syntax.Unit) *frame {
	lo.Types.NeedNoFinalLocals(u)
	lo.frames = &frame{
		unit:     u,
		outer:    lo.frames,
		prologue: ir.NewBlock(),
		values:   map[*syntax.Entity]*sema.Value{},
		dummies:  map[*syntax.Entity]*dummy{},
	}
	return lo.frames
}

// frameOf finds the frame of a variable, or gives nil for one of the host's.
func (lo *locals) frameOf(e *syntax.Entity) *frame {
	for f := lo.frames; f != nil && !e.Has(syntax.InCommon); f = f.outer {
		isResult := lo.routines.current != nil && e == lo.routines.current.result && f.outer == nil
		if f.unit == e.Owner || f.dummies[e] != nil || isResult {
			return f
		}
	}
	return nil
}

// variableValue gives the value of a variable in device code.
func (lo *locals) variableValue(e *syntax.Entity, name string) *sema.Value {
	if f := lo.frameOf(e); f != nil {
		if f.values[e] == nil {
			lo.Names.In(lo.Names.ScopeOf(cmp.Or(e.Owner, f.unit)), func() { // a module file's dummy has no owner
				lo.code.Into(f.prologue, func() { f.values[e] = lo.local(e, f.dummies[e]) })
			})
		}
		if isGrowingText(e) {
			return lo.asText(f.values[e])
		}
		return f.values[e]
	}
	if e.CrayPointer != nil {
		if pointee := lo.hostsPointee(e, name); pointee != nil {
			return pointee
		}
	}
	form := hostvar.UsualForm
	if lo.routines.current != nil {
		form = hostvar.NamedForm
		if lo.routines.lowered[e.Owner] != nil && !e.Has(syntax.InCommon) {
			lo.Forbid("using '" + e.Name + "', a variable of the routine around this one, is not supported in device code")
		}
	}
	h := lo.hostVars.Variable(e, form)
	hostvar.NoteOptional(h, e)
	lo.hostVars.NoteName(e, name)
	if lo.routines.current != nil {
		h.Var.Storage = ir.Global
	}
	return h.Value
}

func (lo *locals) local(e *syntax.Entity, d *dummy) *sema.Value {
	if e.IsProcedure() {
		return lo.localProcedure(e, d)
	} else if e.CrayPointer != nil {
		return lo.localPointee(e)
	}
	if d != nil && d.passing == byState {
		return lo.stateDummy(d)
	}
	t := lo.withLength(e, lo.Types.TypeOf(e), d.passedLength())
	switch {
	case e.Has(syntax.Equivalenced | syntax.AssumedRank):
		lo.Refuse("'%s', a local variable in an equivalence statement,", e.Name)
	case d == nil && e.Has(syntax.Allocatable):
		return lo.localAllocatable(e)
	case d == nil && e.IsDeferred():
		return lo.unsavedPointer(e)
	}
	dims := lo.declaredBounds(e, d.shape())
	lowers := []ir.Expr(nil)
	for _, dim := range dims {
		lowers = append(lowers, dim.Lower)
	}
	if d != nil {
		own := lo.dummyValue(e, d, t, dims, lowers)
		if e == lo.routines.current.result { // in memory that the caller provides
			lo.start(own)
		}
		return own
	}
	v := &ir.Var{
		Name:        e.Name,
		Type:        sema.ArrayType(lo.Types.IRType(t), dims, false),
		Pos:         e.Pos,
		Notation:    &sema.Notation,
		LowerBounds: lowers,
	}
	own := sema.Variable(t, ir.Use(v), dims)
	v.Identity = lo.localIdentity(e)
	if e.Owner != nil && lo.isSaved(e, own) {
		lo.savedLocal(e, v, own)
		return own
	}
	lo.code.Block.Add(&ir.Decl{Origin: ir.Origin{Pos: e.Pos}, Var: v})
	lo.start(own)
	return own
}

// declaredBounds evaluates the bounds of an array. One of assumed or deferred shape has the given ones.
func (lo *locals) declaredBounds(e *syntax.Entity, given []sema.Dimension) []sema.Dimension {
	dims := make([]sema.Dimension, len(e.Dims))
	for i, b := range e.Dims {
		dims[i].Lower = arith.One
		if b.Lower != nil {
			dims[i].Lower = lo.code.Hold(lo.exprs.index(b.Lower))
		}
		switch _, assumed := b.Upper.(*syntax.Star); {
		case b.Upper != nil && !assumed:
			dims[i].Extent = lo.code.Hold(ir.Arith(ir.Max,
				arith.Plus(arith.Minus(lo.exprs.index(b.Upper), dims[i].Lower), arith.One), arith.Zero))
		case assumed && i == len(dims)-1 && e.Has(syntax.Dummy) && !e.IsAssumedShape():
		case assumed || i >= len(given):
			lo.Fail("'%s' has no shape", e.Name)
		case e.IsDeferred():
			dims[i] = given[i]
		default:
			dims[i].Extent = given[i].Extent
			dims[i].Stride = given[i].Stride
		}
	}
	return dims
}

// shape gives what the caller passes of a dummy's shape.
func (d *dummy) shape() (dims []sema.Dimension) {
	for i := 0; d != nil && i < len(d.extents); i++ {
		dims = append(dims, sema.Dimension{Extent: ir.Use(d.extents[i]), Stride: ir.Use(d.strides[i])})
		if d.lowers != nil {
			dims[i].Lower = ir.Use(d.lowers[i])
		}
	}
	return dims
}

func (lo *locals) dummyValue(e *syntax.Entity, d *dummy, t sema.DataType, dims []sema.Dimension,
	lowers []ir.Expr) *sema.Value {
	place := ir.Use(d.param)
	if d.passing != byValue {
		strided := d.passing == byShape && !e.Has(syntax.Contiguous)
		layout := dims
		if strided && t.Base == syntax.Character && t.Length != 1 { // the IR counts strides in the innermost elements
			layout = slices.Clone(dims)
			for i := range layout {
				layout[i].Stride = lo.code.Hold(arith.Times(dims[i].Stride, lo.code.LengthOf(t)))
			}
		}
		view := ir.PointerTo(sema.ArrayType(lo.Types.IRType(t), layout, strided))
		if len(dims) > 0 && !strided { // the pointer walks the last dimension
			view = ir.PointerTo(ir.ElemOf(view.Elem))
		}
		if !ir.SameShape(view, d.param.Type) {
			place = ir.Use(&ir.Var{Name: e.Name, Type: view, Pos: e.Pos, Quals: d.param.Quals})
			lo.code.Block.Add(&ir.Decl{Var: ir.VarOf(place), Init: ir.Cast(ir.Use(d.param), view)})
		}
		ir.VarOf(place).WholeTarget = strided
		ir.VarOf(place).Notation = &sema.Notation
		ir.VarOf(place).LowerBounds = lowers
		ir.VarOf(place).Identity = lo.localIdentity(e)
		if len(dims) == 0 || strided {
			place = ir.Deref(place)
		}
	}
	own := sema.Variable(t, place, dims)
	if len(dims) > 0 && ir.IsPointer(place.Type()) {
		own.Whole = nil
	}
	if d.dynamic != nil {
		own.Dynamic = ir.Use(d.dynamic)
	}
	if e.Has(syntax.Optional) || e.IsDeferred() {
		own.Exists = ir.Use(d.param)
	}
	if e.Has(syntax.Optional) {
		own.Present = own.Exists
	}
	return own
}

// initialize gives a variable of a derived type the default values of its components.
func (lo *locals) initialize(v *sema.Value) {
	for _, path := range v.Derived.All() {
		c := path[len(path)-1]
		mayHaveDefault := c.IsDeferred() || c.Init != nil || c.Derived != nil
		if c.IsProcedure() && c.Init != nil {
			lo.initializeProcedure(v, path)
		}
		if c.Opaque || !mayHaveDefault || c.Class && c.Dims != nil {
			continue
		}
		code := lo.code.Capture(func() {
			lo.code.Each(v.Dims, func(index []ir.Expr) {
				part := lo.code.ComponentValue(sema.Variable(v.DataType, v.At(index), nil), path)
				switch {
				case c.IsDeferred() && c.Init != nil && !syntax.IsNull(c.Init):
					lo.Refuse("the initial target of the component '%s'", c.Name)
				case c.IsDeferred():
					lo.code.Set(part.Exists, ir.Number(0, part.Exists.Type()))
				case c.Init == nil:
					lo.initialize(part)
				default:
					lo.Names.In(lo.Names.ScopeOf(c.Owner), func() {
						lo.code.Assign(part, lo.exprs.initializer(c.Entity, c.DataType), nil)
					})
				}
			})
		})
		if ir.Has[*ir.Assign](code) {
			lo.code.Block.Add(code)
		}
	}
}

// localIdentity gives the identity of a variable of device code, which no other procedure can name.
func (lo *locals) localIdentity(e *syntax.Entity) *ir.StorageID {
	id := lo.hostVars.IdentityOf(e)
	id.Public = false
	id.Name = ""
	return id
}

func (lo *locals) isLocal(e *syntax.Entity) bool {
	return lo.frameOf(e) != nil || lo.ownPointers[e] != nil
}

// start gives a new local variable or a function's result the value that the flags and its type's defaults ask for.
func (lo *locals) start(v *sema.Value) {
	lo.code.ApplyPresets(v)
	if v.Derived != nil {
		lo.initialize(v)
	}
}

// reset gives an intent(out) argument of a derived type its default values.
func (lo *locals) reset(v *sema.Value, name string) {
	lo.Types.NeedNoFinal(v.DataType, "the 'intent(out)' argument '"+name+"'")
	lo.initialize(v)
}
