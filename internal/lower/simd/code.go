package simd

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/analysis/depend"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/target"
)

// Code is the body of a CPU function, with what the passes of this package need to know about it.
type Code struct {
	Body      *ir.Block
	Processor *target.Processor
	Overflow  access.Overflow
	// Dependences is a function because few loops need it.
	Dependences func() depend.Context
	Log         *diag.Log
	// IsWidest is set if only processors that have the widest vectors run it. Another function has the same loops.
	IsWidest bool
}

func (c *Code) cpu() machine { return machine{c.Processor, c.Overflow} }

// apartTest gives a test, to be made before a loop, that no base which it writes overlaps another; or nil.
func (c *Code) apartTest(loop *ir.For) ir.Expr { return depend.NewScan(loop, c.Dependences()).Apart() }

// eachOuterLoop calls visit with the independent loops that have long loops inside them.
func (c *Code) eachOuterLoop(visit func(*ir.For)) {
	ir.Each(c.Body, func(loop *ir.For) {
		if loop.Plan != nil && loop.Plan.Independent && c.cpu().hasLongLoop(loop.Body) {
			visit(loop)
		}
	})
}

// machine answers the questions about code whose answers depend on the processor, or on how its integers overflow.
type machine struct {
	*target.Processor
	overflow access.Overflow
}

// motionOf describes an inner loop. It is for prices, and takes run-time strides to be what they usually are.
func (cpu machine) motionOf(loop ir.Stmt) access.Motion {
	motion := access.MotionOf(loop, cpu.overflow)
	motion.Dense = &ir.VarSet{}
	return motion
}

// unrolledMotionOf is motionOf once the short loops inside are unrolled, and their indices are constants.
func (cpu machine) unrolledMotionOf(loop ir.Stmt) access.Motion {
	motion := cpu.motionOf(loop)
	var unrolled ir.VarSet
	ir.Each(ir.Blocks(loop)[0], func(inner *ir.For) {
		if !cpu.isLong(inner) {
			unrolled.Add(inner.Var)
		}
	})
	moving := motion.Moving.List
	motion.Moving = &ir.VarSet{}
	motion.Moving.Add(slices.DeleteFunc(moving, unrolled.Has)...)
	return motion
}

func (cpu machine) isFar(stride access.Stride) bool { return stride.IsFar(cpu.Memory.LineBytes) }

// isLong reports whether s is a loop that will still be one in the machine code.
func (cpu machine) isLong(s ir.Stmt) bool {
	if loop, ok := s.(*ir.For); ok {
		trips, fixed := ir.ConstOf(loop.Trips())
		return !fixed || trips > cpu.Loops.UnrolledTrips
	}
	return isLoop(s)
}

// hasLongLoop reports whether code is or holds a loop too long to be unrolled whole.
func (cpu machine) hasLongLoop(code ir.Stmt) (found bool) {
	ir.Walk(code, func(s ir.Stmt) bool {
		found = found || cpu.isLong(s)
		return !found
	})
	return found
}

// CanHaveLanes reports whether an independent loop holds nothing that lanes cannot run.
func CanHaveLanes(loop *ir.For, p *target.Processor) bool {
	_, why := machine{Processor: p}.prepare(loop)
	return why == ""
}

// HasLongLoop reports whether code is or holds a loop too long to be unrolled whole.
func HasLongLoop(code ir.Stmt, p *target.Processor) bool {
	return machine{Processor: p}.hasLongLoop(code)
}

func (cpu machine) width(lanes int64) width { return width{lanes, cpu.Vectors.Bytes} }

// scalar is the width of code that has no vectors.
func (cpu machine) scalar() width { return cpu.width(1) }
