package build

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/ir"
)

// A static variable's initial value is lowered as any assignment is. That code then runs here, while compiling, and
// what it leaves in the variable are the constants that it starts with:
//
//	for i in 0..2: t[i].n = 10*i    becomes    static t = {[0].n = 0, [1].n = 10}

// mostSteps bounds the statements that are run for one variable.
const mostSteps = 64 * MaxConstantElements

// image is the memory of such a run. It has each variable's scalars, by their offsets in bytes.
type image struct {
	bd    *Builder
	name  string
	cells map[*ir.Var]map[int64]ir.Expr
	steps int
}

// DefineStatic makes a variable static, with the value that some code gives it. What that leaves alone is zero.
func (bd *Builder) DefineStatic(v *ir.Var, code *ir.Block) {
	if ir.IsRunTimeSized(v.Type) {
		bd.Fail("the saved variable '%s' must have a constant shape", v.Name)
	}
	im := &image{bd: bd, name: v.Name, cells: map[*ir.Var]map[int64]ir.Expr{}}
	im.run(code)
	static := &ir.StaticInit{Var: v}
	if len(im.cells[v]) > 0 {
		eachScalar(ir.Use(v), 0, func(place ir.Expr, offset int64) {
			if value := im.cells[v][offset]; value != nil {
				static.Values = append(static.Values, &ir.Assign{Target: place, Value: value})
			}
		})
	}
	v.Storage = ir.Static
	bd.Unit.Statics = append(bd.Unit.Statics, static)
}

// Table gives a constant array that is made once, from what a rule assigns to it. It gives nil if that takes code.
func (bd *Builder) Table(name string, t sema.DataType, dims []sema.Dimension, fill func(*sema.Value)) *sema.Value {
	dims = slices.Clone(dims)
	v := &ir.Var{Name: name, Type: sema.ArrayType(bd.Types.IRType(t), dims, false)}
	table := sema.Variable(t, ir.Use(v), dims)
	if bd.Attempt(func() { bd.DefineStatic(v, bd.Capture(func() { fill(table) })) }) != nil {
		return nil
	}
	v.Quals = ir.Const
	return &sema.Value{DataType: t, Dims: dims, At: table.At}
}

// eachScalar visits the numbers and pointers in a place of a fixed size.
func eachScalar(place ir.Expr, offset int64, visit func(place ir.Expr, offset int64)) {
	switch t := place.Type().(type) {
	case *ir.Array:
		for i := range t.Len {
			eachScalar(ir.At(place, ir.LongConst(i)), offset+i*ir.SizeOf(t.Elem), visit)
		}
	case *ir.Struct:
		for _, f := range t.Fields {
			eachScalar(&ir.Member{X: place, Field: f}, offset+f.Offset, visit)
		}
	default:
		visit(place, offset)
	}
}

func (im *image) need(holds bool) {
	if !holds {
		im.bd.Refuse("the value of '%s', which takes code to compute,", im.name)
	}
}

func (im *image) run(s ir.Stmt) {
	im.steps++
	im.need(im.steps < mostSteps)
	switch s := s.(type) {
	case *ir.Block:
		for _, inner := range s.Stmts {
			im.run(inner)
		}
	case *ir.Decl:
		im.need(!ir.IsRunTimeSized(s.Var.Type))
		delete(im.cells, s.Var)
		if s.Init != nil {
			im.store(ir.Use(s.Var), s.Init)
		}
	case *ir.Assign:
		im.store(s.Target, s.Value)
	case *ir.If:
		if im.integer(s.Cond) != 0 {
			im.run(s.Then)
		} else {
			im.run(s.Else)
		}
	case *ir.For:
		im.run(s.AsWhile())
	case *ir.While:
		for im.integer(s.Cond) != 0 {
			im.run(s.Body)
		}
	default:
		im.need(false)
	}
}

func (im *image) store(target, value ir.Expr) {
	to, start := im.locate(target)
	if ir.IsScalar(target.Type()) {
		constant := im.value(value)
		im.need(!NeedsCode(constant))
		to[start] = constant
		return
	}
	from, offset := im.locate(value)
	eachScalar(target, 0, func(_ ir.Expr, within int64) { to[start+within] = from[offset+within] })
}

// locate gives the cells of the variable that holds a place, and the place's offset there.
func (im *image) locate(place ir.Expr) (cells map[int64]ir.Expr, offset int64) {
	switch e := place.(type) {
	case *ir.Ref:
		return im.cellsOf(e.Var), 0
	case *ir.String:
		cells = map[int64]ir.Expr{}
		for i, unit := range e.Units {
			cells[int64(i)] = ir.Number(int64(unit), e.T.Elem)
		}
		return cells, 0
	case *ir.Member:
		cells, offset = im.locate(e.X)
		return cells, offset + e.Field.Offset
	case *ir.Index:
		whole := e.X
		if address, ok := ir.Unconverted(whole).(*ir.AddressOf); ok {
			whole = address.X
		} else {
			im.need(ir.IsArray(whole.Type()))
		}
		cells, offset = im.locate(whole)
		return cells, offset + im.integer(arith.Times(ir.Cast(e.I, ir.Long), ir.Bytes(e.Type())))
	}
	im.need(false)
	return nil, 0
}

// cellsOf gives a variable's cells. A constant table starts with its values.
func (im *image) cellsOf(v *ir.Var) map[int64]ir.Expr {
	if im.cells[v] != nil {
		return im.cells[v]
	}
	im.cells[v] = map[int64]ir.Expr{}
	for _, static := range im.bd.Unit.Statics {
		if static.Var == v && v.Quals&ir.Const != 0 {
			for _, store := range static.Values {
				im.store(store.Target, store.Value)
			}
		}
	}
	return im.cells[v]
}

func (im *image) integer(e ir.Expr) int64 {
	n, fixed := ir.ConstOf(im.value(e))
	im.need(fixed)
	return n
}

// value puts constants in place of an expression's loads, and folds the integers.
func (im *image) value(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Ref, *ir.Index, *ir.Member:
		cells, offset := im.locate(e)
		cell := cells[offset]
		if cell == nil { // which nothing has defined
			im.need(ir.IsScalar(e.Type()))
			return ir.Number(0, e.Type())
		}
		im.need(cell.Type() == e.Type() || ir.SizeOf(cell.Type()) == 1 && ir.SizeOf(e.Type()) == 1)
		return ir.Cast(cell, e.Type())
	case *ir.AddressOf: // of the text that a NaN takes
		return e
	case *ir.Convert:
		return ir.Cast(im.value(e.X), e.T)
	case *ir.Unary:
		return ir.Apply(e.Op, im.value(e.X))
	case *ir.Select:
		return im.choice(e)
	case *ir.Binary:
		return im.operation(e)
	}
	return ir.Rebuild(e, im.value)
}

func (im *image) choice(e *ir.Select) ir.Expr {
	cond := im.value(e.Cond)
	if _, fixed := ir.ConstOf(cond); fixed {
		return im.value(ir.Choose(cond, e.Then, e.Else))
	}
	return ir.Choose(cond, im.value(e.Then), im.value(e.Else))
}

func (im *image) operation(e *ir.Binary) ir.Expr {
	x := im.value(e.X)
	y := im.value(e.Y)
	switch {
	case e.Op == ir.And || e.Op == ir.Or:
		return ir.Logical(e.Op, x, y)
	case e.Op.IsComparison():
		return ir.Compare(e.Op, x, y)
	}
	return ir.Arith(e.Op, x, y)
}
