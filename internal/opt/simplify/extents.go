package simplify

import (
	"slices"
	"sync"

	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// HoistShapes moves, out of the CPU's independent loops, the extents and strides that are the same in all iterations.
// Lanes can only share arrays of one shape, and a thread can then allocate an array once.
//
//	for (i = 0; i < n; i++) {                    long extent = max(levels, 0);
//	    long extent = max(levels, 0);            for (i = 0; i < n; i++) {
//	    double column[extent]; ...                   double column[extent]; ...
//	}                                            }
//
// It is not for GPUs, where reading a size from memory ahead of a loop would take a launch.
func HoistShapes(unit *ir.Unit) {
	effects := storage.New(unit)
	done := map[*ir.Block]bool{}
	hoistIn := func(body *ir.Block) {
		if !done[body] {
			done[body] = true
			hoistFromLoops(body, 0, effects)
		}
	}
	for _, t := range device.CPUTypes() {
		for _, f := range unit.Funcs {
			hoistIn(f.Bodies[t])
		}
		for _, site := range unit.Sites {
			if site.Region != nil {
				hoistIn(site.Region.Kernels[t].Body)
			}
		}
	}
}

// hoistFromLoops works outermost first. It puts nothing between loops that run as one, of which covered counts those
// from here down.
func hoistFromLoops(code ir.Stmt, covered int, effects *storage.Analysis) {
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok {
			return nil
		}
		before, depth := ir.NewBlock(), covered
		if plan := loop.Plan; plan != nil && covered == 0 {
			depth = plan.Collapse
			if plan.Independent && plan.Redundant == nil {
				hoist(before, loop, effects)
			}
		}
		hoistFromLoops(loop, max(depth-1, 0), effects)
		return append(before.Stmts, loop)
	})
}

// hoist appends the declarations that it takes from a loop.
func hoist(before *ir.Block, loop *ir.For, effects *storage.Analysis) {
	shapes, sizes := shapesIn(loop.Body)
	if shapes.List == nil {
		return
	}
	same := sameEachTime(loop.Body, ir.Varying(loop), alwaysDeclared(loop.Body))
	done := sync.OnceValue(func() *storage.Effects { return effects.Of(loop) })
	var hoisted []shape
	values := map[*ir.Var]ir.Expr{}
	for _, v := range shapes.List {
		value := same[v]
		if value == nil || done().MayChange(value) {
			continue
		}
		if ir.Contains(value, ir.MayTrap) {
			value = ir.Choose(loop.Trips(), value, ir.Number(0, v.Type))
		} else if sizes.Has(v) && !isNeverNegative(value) { // where the loop does not run, it may be anything
			value = ir.Arith(ir.Max, value, ir.Number(0, v.Type))
		}
		i := slices.IndexFunc(hoisted, func(other shape) bool { return ir.Equal(other.value, value) })
		if i < 0 {
			i = len(hoisted)
			hoisted = append(hoisted, shape{before.Let(v.Name, value), value})
		}
		values[v] = ir.Use(hoisted[i].variable)
	}
	if len(values) > 0 {
		removeStores(loop.Body, func(v *ir.Var) bool { return values[v] != nil })
		loop.Body = ir.CloneWith(loop.Body, values)
	}
}

// alwaysDeclared collects variables whose declarations every run of a body comes to.
func alwaysDeclared(body *ir.Block) *ir.VarSet {
	declared, mayHaveLeft := &ir.VarSet{}, false
	ir.Walk(body, func(s ir.Stmt) bool {
		if _, isBlock := s.(*ir.Block); isBlock || mayHaveLeft {
			return !mayHaveLeft
		}
		mayHaveLeft = ir.Has[*ir.Goto](s) || ir.Has[*ir.Call](s) || ir.Has[*ir.While](s)
		declared.Add(ir.DeclaredBy(s))
		return false
	})
	return declared
}

func isNeverNegative(e ir.Expr) bool {
	larger, ok := e.(*ir.Binary)
	return ok && larger.Op == ir.Max && ir.IsConst(larger.Y, 0)
}

// shapesIn collects the variables in the types that a body declares, and among them the sizes of its arrays. It leaves
// out the size of an array under a condition, since the test may be what keeps that sensible.
func shapesIn(body *ir.Block) (shapes, sizes *ir.VarSet) {
	var all, guarded ir.VarSet
	sizes = &ir.VarSet{}
	var visit func(code ir.Stmt, found *ir.VarSet)
	visit = func(code ir.Stmt, found *ir.VarSet) {
		switch s := code.(type) {
		case *ir.If, *ir.Switch:
			found = &guarded
		case *ir.Decl:
			all.Add(ir.ShapeVars(s.Var.Type)...)
			if ir.IsArray(s.Var.Type) {
				found.Add(ir.ShapeVars(s.Var.Type)...)
			}
		}
		for _, block := range ir.Blocks(code) {
			for _, inner := range block.Stmts {
				visit(inner, found)
			}
		}
	}
	visit(body, sizes)
	shapes = &ir.VarSet{}
	shapes.Add(slices.DeleteFunc(all.List, guarded.Has)...)
	return shapes, sizes
}

// maxSameNodes bounds the expressions of SameEachTime, which could otherwise double with each declaration.
const maxSameNodes = 100

// SameEachTime gives the integers that a loop's body declares with the same value in every iteration, each as
// an expression that is safe before the loop. It does not know of changes through pointers.
func SameEachTime(body *ir.Block, changing *ir.VarSet) map[*ir.Var]ir.Expr {
	return sameEachTime(body, changing, &ir.VarSet{})
}

// sameEachTime also allows, for some variables, expressions that are safe only if the loop runs.
func sameEachTime(body *ir.Block, changing, mayTrap *ir.VarSet) map[*ir.Var]ir.Expr {
	same, writable := map[*ir.Var]ir.Expr{}, ir.Writable(body)
	ir.Each(body, func(s *ir.Decl) {
		if s.Init == nil || !ir.IsInteger(s.Var.Type) || writable.Has(s.Var) {
			return
		}
		value := ir.Replace(s.Init, ir.Substitute(same))
		nodes := 0
		isUnfit := func(e ir.Expr) bool {
			nodes++
			varies := changing.Has(ir.VarOf(e)) || writable.Has(ir.VarOf(e)) || isVolatile(ir.QualsOf(e))
			return varies || ir.MayTrap(e) && !mayTrap.Has(s.Var)
		}
		if !ir.Contains(value, isUnfit) && nodes <= maxSameNodes {
			same[s.Var] = value
		}
	})
	return same
}
