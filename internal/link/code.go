package link

import (
	"maps"
	"slices"

	"gangway/internal/ir"
)

// code is some regions and routines, with all the routines that they reach.
type code struct {
	bodies []*ir.Block
	// funcs lists the routines, each after those that it calls, and has is the same as a set.
	funcs []*ir.Func
	has   map[*ir.Func]bool
}

// bodiesOf lists a routine's source, and its body for each class of device.
func bodiesOf(f *ir.Func) []*ir.Block {
	bodies := []*ir.Block{f.Body}
	for _, t := range slices.Sorted(maps.Keys(f.Bodies)) {
		if !slices.Contains(bodies, f.Bodies[t]) {
			bodies = append(bodies, f.Bodies[t])
		}
	}
	return bodies
}

func (c *code) addRegion(r *ir.Region) {
	for _, kernel := range r.DistinctKernels() {
		c.addBody(kernel.Whole())
	}
}

func (c *code) addRoutine(f *ir.Func) {
	if f == nil || f.Body == nil || c.has[f] {
		return
	}
	if c.has == nil {
		c.has = map[*ir.Func]bool{}
	}
	c.has[f] = true
	for _, body := range bodiesOf(f) {
		c.addBody(body)
	}
	c.funcs = append(c.funcs, f)
}

func (c *code) addBody(body *ir.Block) {
	c.bodies = append(c.bodies, body)
	ir.Each(body, func(call *ir.Call) { c.addRoutine(call.Func) })
}

func (c *code) eachCall(visit func(*ir.Call)) {
	for _, body := range c.bodies {
		ir.Each(body, visit)
	}
}

func (c *code) eachExpr(visit func(ir.Expr)) {
	for _, body := range c.bodies {
		ir.EachExpr(body, visit)
	}
}

// staticsOf lists those of a unit's static variables that the code names.
func (c *code) staticsOf(unit *ir.Unit) []*ir.StaticInit {
	if unit.Statics == nil {
		return nil
	}
	var named ir.VarSet
	c.eachExpr(func(e ir.Expr) {
		if v := ir.VarOf(e); v != nil && v.Storage == ir.Static {
			named.Add(v)
		}
	})
	return slices.DeleteFunc(slices.Clone(unit.Statics), func(s *ir.StaticInit) bool { return !named.Has(s.Var) })
}

// state finds a static variable that keeps the code from being compiled a second time, or nil. Static variables
// live with the kernels, so a second compilation would have copies of its own. Only plain constants can bear that.
func (c *code) state(unit *ir.Unit) *ir.Var {
	for _, static := range c.staticsOf(unit) {
		if v := static.Var; v.Quals&ir.Const == 0 || ir.HoldsPointers(v.Type) {
			return v
		}
	}
	return nil
}

func (c *code) usesComplex() (uses bool) {
	c.eachExpr(func(e ir.Expr) { uses = uses || ir.IsComplex(e.Type()) })
	return uses
}
