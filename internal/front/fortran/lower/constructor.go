package lower

import (
	"slices"
	"strconv"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// constructor lowers [items]. One with a single implied do or array needs no storage.
func (ex *expressions) constructor(e *syntax.Constructor) *sema.Value {
	if len(e.Items) == 1 && e.Type == nil {
		if loop, ok := e.Items[0].(*syntax.ImpliedDo); ok && len(loop.Items) == 1 {
			if v := ex.sequence(loop); v != nil {
				return v
			}
		}
	}
	var items []*sema.Value
	ex.flatten(e.Items, e.Type, &items)
	var t sema.DataType
	switch {
	case e.Type != nil:
		t = ex.Types.Resolve(e.Type)
	case items == nil:
		ex.Refuse("an empty array constructor")
	default:
		t = items[0].DataType
	}
	total := arith.Zero
	constant := t.Base <= syntax.Logical
	for _, item := range items {
		total = arith.Plus(total, ex.code.Size(item))
	}
	var elements []ir.Expr
	if count, fixed := ir.ConstOf(total); fixed && constant && count <= build.MaxConstantElements {
		trial := ex.code.Capture(func() {
			for _, item := range items {
				elements = append(elements, ex.code.ElementsOf(ex.code.Converted(item, t))...)
			}
		})
		if trial.Stmts == nil && !slices.ContainsFunc(elements, build.NeedsCode) {
			return ex.code.ConstantArray("constants", t, []sema.Dimension{{Lower: arith.One, Extent: total}}, elements)
		}
	}
	whole := ex.code.Temporary("items", t, []sema.Dimension{{Extent: total}})
	done := arith.Zero
	for _, item := range items {
		done = ex.storeItem(item, whole, done)
	}
	return &sema.Value{DataType: t, Dims: sema.ShapeOf(whole.Dims), At: whole.At}
}

// sequence gives an implied do of one scalar as an array, or nil for any other.
func (ex *expressions) sequence(loop *syntax.ImpliedDo) *sema.Value {
	if _, nested := loop.Items[0].(*syntax.ImpliedDo); nested {
		return nil
	}
	around := ex.Names.Scope
	start, step, trips := ex.triplet(loop.Start, loop.End, loop.Step)
	item := func(k ir.Expr) (v *sema.Value) {
		ex.Names.In(around, func() {
			ex.withIndex(loop, arith.Plus(start, arith.Times(k, step)), func() { v = ex.expr(loop.Items[0]) })
		})
		return v
	}
	var sample *sema.Value
	var madeAside *ir.VarSet
	ex.hostVars.Aside(func() {
		sample = item(anyIndex())
		madeAside = ir.Declared(ex.code.Block)
	})
	if sample.Rank() > 0 {
		return nil
	}
	t := sample.DataType
	if t.HeldLength != nil && madeAside.Has(t.HeldLength) { // each element has its own
		t.HeldLength = nil
	}
	return &sema.Value{
		DataType: t,
		Dims:     []sema.Dimension{{Lower: arith.One, Extent: trips}},
		At:       func(index []ir.Expr) ir.Expr { return item(index[0]).Expr() },
	}
}

func (ex *expressions) flatten(items []syntax.Expr, spec *syntax.TypeSpec, values *[]*sema.Value) {
	for _, item := range items {
		loop, ok := item.(*syntax.ImpliedDo)
		if !ok {
			*values = append(*values, ex.expr(item))
			continue
		}
		start, step, trips := ex.triplet(loop.Start, loop.End, loop.Step)
		count, fixed := ir.ConstOf(trips)
		if (!fixed || count > build.LeastLoop) && len(loop.Items) == 1 {
			if v := ex.sequence(loop); v != nil {
				*values = append(*values, v)
				continue
			}
		}
		if !fixed || count > build.LeastLoop && ex.readsVariables(loop, spec) {
			*values = append(*values, ex.impliedDo(loop, spec))
			continue
		}
		for k := range count {
			ex.work++
			if len(*values) > build.MaxConstantElements || ex.work > 64*build.MaxConstantElements {
				ex.Refuse("an implied do that gives more than %d constants", build.MaxConstantElements)
			}
			index := arith.Plus(start, arith.Times(ir.LongConst(k), step))
			ex.withIndex(loop, index, func() { ex.flatten(loop.Items, spec, values) })
		}
	}
}

// structure lowers a structure constructor.
func (ex *expressions) structure(d *sema.Derived, args []syntax.Arg) *sema.Value {
	whole := ex.code.Temporary(d.Definition.Name, sema.DataType{Base: syntax.Derived, Derived: d}, nil)
	paths := d.All()
	ex.locals.initialize(whole)
	for i, arg := range args {
		path := d.Find(arg.Keyword)
		if arg.Keyword == "" && i < len(paths) {
			path = paths[i]
		}
		if path == nil {
			ex.Fail("the type '%s' has no component %s", d.Definition.Name, strconv.Quote(arg.Keyword))
		}
		switch c := path[len(path)-1]; {
		case c.IsDeferred() && !c.Opaque && ex.locals.isNull(arg.Value):
			continue // as it is already
		case c.Has(syntax.Pointer) && !c.IsProcedure():
			ex.locals.aim(ex.locals.heldPointer(whole, path), arg.Value, nil)
			continue
		case c.IsDeferred():
			ex.Refuse("constructing a type with a value for an allocatable component or a procedure pointer")
		}
		part := ex.code.ComponentValue(whole, path)
		given := ex.expr(arg.Value)
		if given.Rank() > 0 && given.Rank() != part.Rank() {
			given = ex.code.Reshaped(given, part.Dims)
		}
		ex.code.Assign(part, given, nil)
	}
	return sema.Scalar(whole.DataType, whole.Expr())
}
