package simd

import (
	"cmp"
	"math"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// shapes says which variables differ from lane to lane.
type shapes struct {
	varying ir.VarSet
	// scattered holds those of them whose lanes are unlikely to be neighbours, as when read from memory.
	scattered ir.VarSet
	// Statements are numbered in order. A value can still be read after the block or loop that has
	// `end` only if that is below the variable's `last`.
	last map[*ir.Var]int
	end  map[ir.Stmt]int
}

func (s *shapes) varies(e ir.Expr) bool {
	return !isAcrossLanes(e) && ir.Contains(e, func(e ir.Expr) bool { return s.varying.Has(ir.VarOf(e)) })
}

// isAcrossLanes recognises the least and the greatest of a variable's values in the lanes that are on. Such an
// intrinsic is only ever the whole value of an assignment.
func isAcrossLanes(e ir.Expr) bool { return ir.IsIntrinsic(e, prim.LeastLane, prim.GreatestLane) }

// spellOutDiverging spells out a counted loop. If lanes start it at different rows of an array whose
// columns they share, they all go through the rows together, and each joins in at its own start.
func (n *nest) spellOutDiverging(loop *ir.For) ir.Stmt {
	together := false
	if n.varies(loop.Start) && hasUnitStep(loop) && loop.Var.Type == ir.Int && loop.Cmp != ir.Ne {
		eachAccess(loop.Body, func(place ir.Expr, _ bool) {
			isAdjacent := n.lanes(&ir.VarSet{}).Place(place).Is(ir.SizeOf(place.Type()))
			together = together || ir.Mentions(place, loop.Var) && isAdjacent
		})
	}
	if !together {
		return asWhile(loop, nil)
	}
	own, first := loop.Var.Twin(), loop.Var.Twin()
	whole, across, reached := ir.NewBlock(&ir.Decl{Var: own}, &ir.Decl{Var: first}), prim.LeastLane, ir.Ge
	if !loop.Ascends() {
		across = prim.GreatestLane
		reached = ir.Le
	}
	whole.Set(ir.Use(own), loop.Start)
	runs := whole.When(entersTest(&ir.For{Start: ir.Use(own), Cmp: loop.Cmp, Limit: loop.Limit}))
	runs.Set(ir.Use(first), ir.Invoke(across, ir.Int, ir.Use(own)))
	joined := ir.NewBlock()
	joined.When(ir.Compare(reached, ir.Use(loop.Var), ir.Use(own))).Stmts = loop.Body.Stmts
	loop.Start = ir.Use(first)
	loop.Body = joined
	runs.Add(asWhile(loop, nil))
	return whole
}

func hasUnitStep(loop *ir.For) bool { return ir.IsConst(loop.Step, 1) || ir.IsConst(loop.Step, -1) }

// diverges reports whether lanes may disagree about a branch or a loop.
func (s *shapes) diverges(stmt ir.Stmt) (found bool) {
	ir.Slots(stmt, func(slot *ir.Expr) { found = found || s.varies(*slot) })
	return found
}

func (s *shapes) isScattered(e ir.Expr) bool {
	return !isAcrossLanes(e) && ir.Contains(e, func(e ir.Expr) bool {
		binary, isBinary := e.(*ir.Binary)
		jumbles := isBinary && binary.Op > ir.Mul && binary.Op != ir.Rem && binary.Op < ir.Min && binary.Op != ir.BitAnd
		_, loads := e.(*ir.Index)
		isUnforeseeable := jumbles || loads && ir.IsScalar(e.Type()) || ir.IsReal(e.Type())
		return s.scattered.Has(ir.VarOf(e)) || isUnforeseeable && s.varies(e)
	})
}

// findShapes also spells out the counted loops that diverge.
func (n *nest) findShapes() {
	n.shapes = shapes{}
	if n.trips == nil {
		n.trips = map[*ir.While]float64{}
		ir.Each(n.loop.Body, func(loop *ir.While) { n.trips[loop] = listTrips })
	}
	n.varying.Add(n.loop.Var)
	for _, r := range n.reductions {
		n.varying.Add(ir.VarOf(r.Place))
	}
	for known := 0; known < len(n.varying.List)+len(n.scattered.List); {
		known = len(n.varying.List) + len(n.scattered.List)
		n.number()
		n.spread(n.loop.Body, math.MaxInt)
	}
	n.own = ir.Declared(n.loop.Body)
}

// spread marks the variables that code makes vary. The innermost diverging construct around it ends at end.
func (n *nest) spread(code *ir.Block, end int) {
	for i, stmt := range code.Stmts {
		switch s := stmt.(type) {
		case *ir.Assign:
			if v := ir.VarOf(ir.Outermost(s.Target)); n.last[v] > 0 && (n.diverges(s) || end < n.last[v]) {
				n.varying.Add(v)
				if !ir.IsReal(v.Type) && n.isScattered(s.Value) {
					n.scattered.Add(v)
				}
			}
			continue
		case *ir.For:
			if n.diverges(s) {
				trips := tripsOf(s)
				code.Stmts[i] = n.spellOutDiverging(s)
				ir.Each(code.Stmts[i], func(loop *ir.While) { n.trips[loop] = cmp.Or(n.trips[loop], trips) })
				n.varying.Add(s.Var) // which is gone, but brings another round
				continue
			}
		}
		for _, block := range ir.Blocks(stmt) {
			switch {
			case !n.diverges(stmt):
				n.spread(block, end)
			case isLoop(stmt):
				n.spread(block, n.end[stmt])
			default:
				n.spread(block, n.end[block])
			}
		}
	}
}

func (n *nest) number() {
	n.last = map[*ir.Var]int{}
	n.end = map[ir.Stmt]int{}
	// A variable that a loop uses, but does not declare, may be read in the next iteration.
	depths, count := map[*ir.Var]int{}, 0
	var loops []*ir.VarSet
	use := func(e ir.Expr) {
		if depth, own := depths[ir.VarOf(e)]; own && depth < len(loops) {
			loops[depth].Add(ir.VarOf(e))
		} else if own {
			n.last[ir.VarOf(e)] = count
		}
	}
	var visit func(s ir.Stmt)
	visit = func(s ir.Stmt) {
		count++
		if ir.DeclaredBy(s) != nil {
			depths[ir.DeclaredBy(s)] = len(loops)
		}
		if isLoop(s) {
			loops = append(loops, &ir.VarSet{})
		}
		ir.Slots(s, func(slot *ir.Expr) { ir.Inspect(*slot, use) })
		for _, block := range ir.Blocks(s) {
			for _, inner := range block.Stmts {
				visit(inner)
			}
			count++
			n.end[block] = count
		}
		if isLoop(s) {
			count++
			for _, v := range loops[len(loops)-1].List {
				n.last[v] = count
			}
			n.end[s] = count
			loops = loops[:len(loops)-1]
		}
	}
	visit(n.loop.Body)
	for _, r := range n.reductions {
		n.last[ir.VarOf(r.Place)] = math.MaxInt
	}
}
