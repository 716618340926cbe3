package simd

import (
	"cmp"
	"slices"

	"gangway/internal/ir"
)

// Loops larger or deeper than this are left to the C compiler, which keeps translation time linear.
const (
	maxStatements = 4000
	maxDepth      = 6
)

// obstacle names what a loop holds that lanes cannot run, or gives "".
func obstacle(loop *ir.For) string {
	if why := obstacleInHead(loop); why != "" {
		return why
	}
	own := ir.Declared(loop.Body)
	own.Add(slices.Concat(loop.Plan.Private, loop.Plan.FirstPrivate)...)
	for _, v := range own.List {
		isSpecial := v.Quals&(ir.Volatile|ir.AtomicQual) != 0
		if !canWiden(v.Type) || isSpecial || slices.ContainsFunc(ir.ShapeVars(v.Type), own.Has) {
			return "vectors cannot hold '" + v.Name + "'"
		}
	}
	why, count := "", 0
	ir.Walk(loop.Body, func(s ir.Stmt) bool {
		why = cmp.Or(obstacleIn(s), why)
		count++
		if count > maxStatements {
			why = "it is too large"
		}
		ir.Slots(s, func(slot *ir.Expr) { why = cmp.Or(obstacleInValue(*slot, own), why) })
		return why == ""
	})
	for _, v := range ir.Addressed(loop.Body).List {
		if why == "" && own.Has(v) && ir.IsScalar(v.Type) {
			return "it takes the address of '" + v.Name + "'"
		}
	}
	return why
}

func obstacleInHead(loop *ir.For) string {
	plan, index := loop.Plan, loop.Var.Type
	mayWrap := loop.Cmp == ir.Ne && !ir.IsSigned(index)
	isSometimesAssigned := func(last ir.LastValue) bool {
		return !last.Always || slices.Contains(plan.FirstPrivate, last.Var)
	}
	switch {
	case !ir.IsInteger(index) || ir.SizeOf(index) < 4 || !hasLanes(index) || mayWrap:
		return "of the type of its index"
	case slices.ContainsFunc(plan.Last, isSometimesAssigned):
		return "only some of its iterations assign a variable that is read later"
	case slices.ContainsFunc(plan.FirstPrivate, func(v *ir.Var) bool { return !ir.IsScalar(v.Type) }):
		return "each lane would need a copy of an array or a struct that was filled before the loop"
	case slices.ContainsFunc(plan.Reductions, func(r ir.Reduction) bool { return ir.IsComplex(r.Place.Type()) }):
		return "it reduces a complex number, and cannot all be written in reals"
	case slices.ContainsFunc(plan.Reductions, lacksAccumulator):
		return "it reduces an array or a short integer"
	case depthOf(loop, maxDepth+1) > maxDepth:
		return "it is nested too deeply"
	}
	return ""
}

func lacksAccumulator(r ir.Reduction) bool {
	t := r.Place.Type()
	isLogical := r.Op == ir.And || r.Op == ir.Or
	return ir.VarOf(r.Place) == nil || !ir.IsNumber(t) || ir.SizeOf(t) < 4 && !isLogical
}

func obstacleIn(stmt ir.Stmt) string {
	switch s := stmt.(type) {
	case *ir.Call:
		if !isTally(s) {
			return "it makes a call"
		}
	case *ir.Atomic:
		return "it has atomic operations"
	case *ir.Switch, *ir.Return:
		return "it has a switch"
	case *ir.Assign:
		if !canWiden(s.Target.Type()) {
			return "it copies a large or unusual object"
		}
	case *ir.For:
		if ir.Assigned(s.Body).Has(s.Var) {
			return "an inner loop assigns its own index"
		}
	}
	return ""
}

func obstacleInValue(value ir.Expr, own *ir.VarSet) (why string) {
	var whole ir.Expr // a complex number in memory, of which only a part or the address is used
	ir.Inspect(value, func(e ir.Expr) {
		if part, ok := e.(*ir.Part); ok && ir.IsPlace(part) && !own.Has(ir.VarOf(ir.Outermost(part))) {
			whole = part.X
		} else if address, ok := e.(*ir.AddressOf); ok {
			whole = address.X
		}
		member, isMember := e.(*ir.Member)
		switch t := e.Type(); {
		case ir.IsNumber(t) && !hasLanes(t) && e != whole:
			why = "it computes with " + t.String()
		case isMember && member.Field.BitField || isSpecial(e):
			why = "it uses bit-fields or volatile data"
		case slices.ContainsFunc(ir.ShapeVars(t), own.Has):
			why = "it sizes an array"
		}
	})
	return why
}

// depthOf counts the levels of loops in s, up to a limit.
func depthOf(s ir.Stmt, limit int) (depth int) {
	if isLoop(s) {
		depth = 1
		limit--
	}
	own := depth
	for _, block := range ir.Blocks(s) {
		for _, inner := range block.Stmts {
			if limit > 0 {
				depth = max(depth, own+depthOf(inner, limit))
			}
		}
	}
	return depth
}
