package lower

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Device code may point its own pointers: those of a routine or a block, and its copies of the
// host's. Each is an address and a shape, in plain variables. It may point a component too, which it keeps as gfortran does.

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

// pointerComponent gives the path to the data pointer at which a designator ends, or nil.
func (lo *locals) pointerComponent(e syntax.Expr) []*sema.Component {
	part, isComponent := e.(*syntax.Component)
	if !isComponent || lo.Types.DeclaredType(part.X).Derived == nil {
		return nil
	}
	path := lo.Types.DeclaredType(part.X).Derived.Find(part.Name)
	if path == nil || !path[len(path)-1].Has(syntax.Pointer) || path[len(path)-1].IsProcedure() {
		return nil
	}
	return path
}

// pointable gives a pointer that is about to get another target.
func (lo *locals) pointable(e syntax.Expr) *sema.Value {
	if name, isName := e.(*syntax.Name); isName && lo.exprs.name(name.Name).Repointable {
		return lo.exprs.name(name.Name)
	} else if lo.exprs.procedureComponent(e) != nil {
		return lo.exprs.expr(e)
	} else if lo.pointerComponent(e) == nil {
		lo.Refuse("pointing '%s', which is not the region's or the routine's own,", syntax.Format(e))
	}
	part := e.(*syntax.Component)
	parent := lo.exprs.scalarOf(part.X)
	if root := lo.hostVars.ByVar[ir.RootOf(parent.Expr())]; root != nil && !lo.hostVars.Privatized[syntax.RootName(e)] {
		lo.Log.Warnf(e.Position(), "on separate memory this leaves a device address in '%s', which host code must not follow",
			syntax.Format(e))
	}
	return lo.heldPointer(parent, lo.Types.ComponentPath(parent.DataType, part.Name))
}

// heldPointer gives a pointer component, to be pointed.
func (lo *locals) heldPointer(parent *sema.Value, path []*sema.Component) *sema.Value {
	// The host's table of a type, and the length of a string, would have to be stored too.
	if c := path[len(path)-1]; c.Class || c.Opaque {
		lo.Refuse("pointing the component '%s', which is polymorphic or a string of deferred length,", c.Name)
	}
	// The parent may be reached through the pointer itself.
	parent = sema.Variable(parent.DataType, ir.Deref(lo.code.Hold(sema.AddressOf(parent))), nil)
	pointer := lo.code.ComponentValue(parent, path)
	pointer.Holder = build.MemberAt(parent.Expr(), path)
	return pointer
}

// point lowers a pointer assignment, which may give the pointer lower bounds, or a whole new shape.
func (lo *locals) point(s *syntax.Assign) {
	if bounds, ok := s.Target.(*syntax.Apply); ok {
		lo.aim(lo.pointable(bounds.X), s.Value, bounds.Args)
	} else {
		lo.aim(lo.pointable(s.Target), s.Value, nil)
	}
}

func (lo *locals) isNull(e syntax.Expr) bool {
	return syntax.IsNull(e) && !lo.Names.Lookup("null").Exists()
}

// aim points a pointer at what an expression names. The bounds may be nil.
func (lo *locals) aim(pointer *sema.Value, at syntax.Expr, bounds []syntax.Arg) {
	if lo.isNull(at) {
		lo.code.Nullify(pointer)
		return
	}
	target := lo.exprs.expr(at)
	if !target.IsVariable || !sema.Accepts(pointer.DataType, target.DataType) {
		lo.Fail("the target must be a variable of the pointer's type")
	}
	lo.code.RequireStrides(target)
	dims := slices.Clone(target.Dims)
	if bounds != nil {
		dims = lo.remapped(dims, bounds)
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
