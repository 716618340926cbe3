package lower

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// dataList gives out the values of one set of a data statement, in order.
type dataList struct {
	*locals
	values []syntax.DataValue
	// current is the value of which left repeats remain.
	current *sema.Value
	left    int64
}

// assignData emits the assignments that a unit's data statements stand for, as far as they are to one variable.
func (lo *locals) assignData(e *syntax.Entity, own *sema.Value) {
	lo.Names.In(lo.Names.Scope, func() {
		lo.Names.Bind()[e.Name] = sema.Meaning{Value: own}
		for _, set := range e.Owner.Data {
			named := map[string]bool{}
			syntax.AddNames(named, set.Objects...)
			if !named[e.Name] {
				continue
			} else if set.Values == nil {
				lo.Refuse("the data statement for '%s'", e.Name)
			}
			list := &dataList{locals: lo, values: set.Values}
			list.fill(set.Objects, e.Name)
		}
	})
}

// fill gives the next values to some objects. Those of other variables are only counted.
func (d *dataList) fill(objects []syntax.Expr, name string) {
	for _, object := range objects {
		if loop, ok := object.(*syntax.ImpliedDo); ok {
			d.fillInLoop(loop, name)
			continue
		}
		if syntax.RootName(object) != name {
			for range d.countOf(object) {
				d.next()
			}
			continue
		}
		part := d.exprs.expr(object)
		for _, place := range d.code.ElementsOf(part) {
			if given := d.next(); given != nil {
				element := sema.Variable(part.DataType, place, nil)
				d.code.Assign(element, given, nil)
			}
		}
	}
}

func (d *dataList) fillInLoop(loop *syntax.ImpliedDo, name string) {
	t := d.Types.IndexTypeOf(loop.Var)
	start, step, trips := d.exprs.triplet(loop.Start, loop.End, loop.Step)
	for k := range d.constant(trips) {
		index := ir.Cast(arith.Plus(start, arith.Times(ir.LongConst(k), step)), d.Types.IRType(t))
		d.Names.In(d.Names.Scope, func() {
			d.Names.Bind()[loop.Var.Name] = sema.Meaning{Value: sema.Scalar(t, index)}
			d.fill(loop.Items, name)
		})
	}
}

// countOf counts the elements of an object, whose variable is not declared for that.
func (d *dataList) countOf(object syntax.Expr) (count int64) {
	d.hostVars.Aside(func() {
		name := syntax.RootName(object)
		if e := d.Names.Lookup(name).Entity; e != nil {
			t := d.Types.TypeOf(e)
			dims := d.declaredBounds(e, nil)
			standIn := ir.NewTemp(name, sema.ArrayType(d.Types.IRType(t), dims, false))
			d.Names.Bind()[name] = sema.Meaning{Value: sema.Variable(t, ir.Use(standIn), dims)}
		}
		count = d.constant(d.code.Size(d.exprs.expr(object)))
	})
	return count
}

func (d *dataList) constant(count ir.Expr) int64 {
	n, fixed := ir.ConstOf(count)
	if !fixed || n > build.MaxConstantElements {
		d.Refuse("a data statement for more than %d elements", build.MaxConstantElements)
	}
	return n
}

// next gives nil once the values have run out, which gfortran allows.
func (d *dataList) next() *sema.Value {
	for d.left <= 0 {
		if len(d.values) == 0 {
			return nil
		}
		d.left = 1
		if d.values[0].Repeat != nil {
			d.left = d.Types.IntegerConstant(d.values[0].Repeat)
		}
		d.current = d.exprs.scalarOf(d.values[0].Value)
		d.values = d.values[1:]
	}
	d.left--
	return d.current
}
