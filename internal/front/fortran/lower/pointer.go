package lower

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Device code may point its own pointers: those of a routine or a block, and its copies of the
// host's. Each is an address and a shape, in plain variables.

func (lo *locals) localPointer(e *syntax.Entity) *sema.Value {
	if e.IsProcedure() {
		pointer := lo.code.NewPointer(e.Name, sema.ProcedureType, 0)
		pointer.Callable = e
		return pointer
	}
	t := lo.Types.TypeOf(e)
	if t.Class && e.Dims != nil {
		lo.Refuse("the polymorphic array '%s'", e.Name)
	}
	return lo.code.NewPointer(e.Name, t, len(e.Dims))
}

// unsavedPointer is localPointer for one that a routine or a block declares, and whose old target it does not use.
func (lo *locals) unsavedPointer(e *syntax.Entity) *sema.Value {
	if reads, _ := firstUse(e.Owner.Body, e.Name); reads && (lo.isAlwaysSaved(e) || lo.mayBeSavedByFlag(e)) {
		lo.Refuse("the saved pointer '%s'", e.Name)
	}
	return lo.localPointer(e)
}

// point lowers a pointer assignment, which may give the pointer lower bounds, or a whole new shape.
func (lo *locals) point(s *syntax.Assign) {
	var pointer *sema.Value
	if name := syntax.PointerName(s.Target); name != "" {
		pointer = lo.exprs.name(name)
	}
	isInParent := lo.exprs.procedureComponent(s.Target) != nil
	if isInParent {
		pointer = lo.exprs.expr(s.Target)
	}
	if pointer == nil || !pointer.Repointable && !isInParent {
		lo.Refuse("pointing a component, or a routine's argument or global pointer,")
	}
	call, isCall := s.Value.(*syntax.Apply)
	if isCall && syntax.PointerName(call) == "null" && !lo.Names.Lookup("null").Exists() {
		lo.code.Set(pointer.Exists, ir.Number(0, pointer.Exists.Type()))
		return
	}
	target := lo.exprs.expr(s.Value)
	if !target.IsVariable || !sema.Accepts(pointer.DataType, target.DataType) {
		lo.Fail("the target must be a variable of the pointer's type")
	}
	lo.code.RequireStrides(target)
	dims := slices.Clone(target.Dims)
	if bounds, ok := s.Target.(*syntax.Apply); ok {
		dims = lo.remapped(dims, bounds.Args)
	}
	if len(dims) != pointer.Rank() {
		lo.Fail("the target has another rank than the pointer")
	}
	lo.code.Aim(pointer, target, dims)
}

func (lo *locals) remapped(target []sema.Dimension, bounds []syntax.Arg) (dims []sema.Dimension) {
	for d, arg := range bounds {
		r, ok := arg.Value.(*syntax.Range)
		if !ok || len(target) == 0 || r.High == nil && len(bounds) != len(target) {
			lo.Fail("these bounds do not suit the target")
		}
		dim := target[min(d, len(target)-1)]
		dim.Lower = lo.exprs.index(r.Low)
		if r.High != nil {
			dim.Extent = arith.TripCount(dim.Lower, lo.exprs.index(r.High), arith.One)
			if d > 0 {
				dim.Stride = arith.Times(dims[d-1].Stride, lo.code.ExtentOf(dims[d-1]))
			}
		}
		dims = append(dims, dim)
	}
	return dims
}
