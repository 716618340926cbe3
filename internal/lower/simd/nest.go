// Package simd turns independent loops into code on vectors. Any loop of a nest can supply the lanes:
// the loops and branches inside it run for all lanes together, under masks where lanes disagree.
//
// Its passes are methods of [Code]. [Code.Reorder] runs before loops fan out to threads. Afterwards
// [Code.MarkPromotions], [Code.OfferOuterLanes] and [Code.OfferJams] record in each loop's plan what could be done, as
// priced [ir.Form]s, and [Code.Vectorize] takes the steps of the cheapest.
package simd

import (
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// nest is a copy of an independent loop, in the plain form that the rest of the package expects. It has
// no jumps and no copies of aggregates. It assigns only its own variables, its reductions and memory,
// and each of its variables is declared, with no value, at the start of the smallest block that uses it.
type nest struct {
	cpu        machine
	loop       *ir.For
	reductions []ir.Reduction
	own        *ir.VarSet
	// keepsLast is set when the code after the loop needs values from its last iteration.
	keepsLast bool
	// promoted is a place in memory that an inner loop now keeps in a variable, or nil.
	promoted ir.Expr
	// traffic is the plan's, or nil.
	traffic ir.Expr
	// prefetches is set if inner loops that go down columns may ask for the next columns.
	prefetches bool
	// counted is the loop as it was before the inner loops that diverge were spelt out.
	counted *ir.For
	// trips holds the typical trips of each loop that is not counted.
	trips map[*ir.While]float64
	// searches gives, by their places in the source, the lanes with which inner loops can search.
	searches map[diag.Pos]int64
	// places holds the accesses to each array, once isWriteOnly has asked for them.
	places map[*ir.Var][]ir.Expr
	shapes
}

// prepare gives the nest for a loop, or says why it has none.
func (cpu machine) prepare(source *ir.For) (*nest, string) {
	if why := obstacle(source); why != "" {
		return nil, why
	}
	loop, ok := plainForm(source)
	if !ok {
		return nil, "its jumps go backwards or into blocks"
	}
	plan := loop.Plan
	n := &nest{cpu: cpu, loop: loop, counted: loop, reductions: plan.Reductions}
	if !n.isSmall() {
		cpu.forward(loop.Body, ir.Declared(loop.Body))
	}
	n.keepsLast = len(plan.Last) > 0
	n.traffic = plan.Traffic
	n.searches = map[diag.Pos]int64{}
	ir.Each(source.Body, func(s ir.Stmt) {
		if found := cpu.findSearch(s); found != nil {
			n.searches[s.Position()] = found.widthOf().count
		}
	})
	if ir.Has[*ir.For](loop.Body) {
		n.counted = ir.CloneSharing(ir.NewBlock(loop)).Stmts[0].(*ir.For)
	}
	why := n.classify()
	n.blendChosenReads()
	return n, why
}

// plainForm copies a loop that has no obstacle. It fails if jumps cannot be removed.
func plainForm(source *ir.For) (loop *ir.For, ok bool) {
	plan := source.Plan
	loop = cloneLoop(source)
	index := loop.Var.Twin()
	renamed := map[*ir.Var]ir.Expr{loop.Var: ir.Use(index)}
	loop.Var = index
	loop.Declares = true
	var copies []ir.Stmt
	for _, v := range slices.Backward(slices.Concat(plan.Private, plan.FirstPrivate)) {
		decl := &ir.Decl{Var: v.Twin()}
		if slices.Contains(plan.FirstPrivate, v) { // as on a GPU, where an iteration has a thread to itself
			decl.Init = ir.Use(v)
		}
		renamed[v] = ir.Use(decl.Var)
		copies = append(copies, decl)
	}
	ir.Rewrite(loop.Body, ir.Substitute(renamed))
	for i, address := range loop.Plan.Upcoming {
		loop.Plan.Upcoming[i] = ir.Replace(address, ir.Substitute(renamed))
	}
	loop.Body.Stmts = append(copies, loop.Body.Stmts...)
	for _, r := range plan.Reductions {
		lower.SelectExtremes(loop.Body, ir.VarOf(r.Place))
	}
	spellOut(loop.Body)
	if !structure(loop.Body) {
		return nil, false
	}
	sinkStores(loop.Body)
	selectIndices(loop)
	propagate(loop, localize(loop.Body))
	return loop, true
}

func cloneLoop(loop *ir.For) *ir.For { return ir.Clone(ir.NewBlock(loop)).Stmts[0].(*ir.For) }

// classify finds the shapes of a nest in plain form, and says why it cannot have lanes, or "".
func (n *nest) classify() (why string) {
	n.own = ir.Declared(n.loop.Body)
	if slices.ContainsFunc(ir.Addressed(n.loop.Body).List, n.own.Has) {
		return "it takes the address of a private variable"
	}
	n.findShapes()
	ir.Each(n.loop.Body, func(s *ir.Assign) {
		if v := ir.VarOf(ir.Outermost(s.Target)); !n.own.Has(v) && !n.reduces(v) && !n.varies(s.Target) {
			why = "all its iterations write '" + ir.Format(s.Target) + "'"
		}
	})
	return why
}

func (n *nest) reduces(v *ir.Var) bool {
	return v != nil && slices.ContainsFunc(n.reductions, func(r ir.Reduction) bool { return ir.VarOf(r.Place) == v })
}

func isLoop(s ir.Stmt) bool {
	switch s.(type) {
	case *ir.For, *ir.While:
		return true
	}
	return false
}

// eachRead calls visit with every place that e reads, and not with those whose address it only computes.
func eachRead(e ir.Expr, visit func(place ir.Expr)) {
	if address, ok := e.(*ir.AddressOf); ok {
		eachSubscript(address.X, func(e ir.Expr) { eachRead(e, visit) })
	} else if ir.IsPlace(e) {
		eachSubscript(e, func(e ir.Expr) { eachRead(e, visit) })
		visit(e)
	} else {
		ir.Operands(e, func(e ir.Expr) { eachRead(e, visit) })
	}
}

// eachSubscript calls visit with the subscripts of a place, and with the pointer that it starts from.
func eachSubscript(place ir.Expr, visit func(ir.Expr)) {
	withSubscripts(place, func(e ir.Expr) ir.Expr {
		visit(e)
		return e
	})
}

// withSubscripts gives a place whose subscripts and pointer have been mapped through f, outermost first.
func withSubscripts(place ir.Expr, f func(ir.Expr) ir.Expr) ir.Expr {
	container := ir.Container(place)
	return ir.Rebuild(place, func(e ir.Expr) ir.Expr {
		if e == container {
			return withSubscripts(e, f)
		}
		return f(e)
	})
}

// eachAccess calls visit with every place, other than a plain variable, that code reads or writes.
func eachAccess(code ir.Stmt, visit func(place ir.Expr, writes bool)) {
	read := func(e ir.Expr) {
		eachRead(e, func(place ir.Expr) {
			if ir.VarOf(place) == nil {
				visit(place, false)
			}
		})
	}
	ir.Each(code, func(s ir.Stmt) {
		store, ok := s.(*ir.Assign)
		if !ok {
			ir.Slots(s, func(slot *ir.Expr) { read(*slot) })
			return
		}
		read(store.Value)
		eachSubscript(store.Target, read)
		if ir.VarOf(store.Target) == nil {
			visit(store.Target, true)
		}
	})
}

func readsMemory(e ir.Expr) (found bool) {
	eachRead(e, func(place ir.Expr) { found = found || ir.VarOf(place) == nil })
	return found
}

func mayTrap(e ir.Expr) bool { return readsMemory(e) || ir.Contains(e, dividesIntegers) }

func dividesIntegers(e ir.Expr) bool {
	return !ir.IsPlace(e) && ir.IsInteger(e.Type()) && ir.MayTrap(e)
}

func size(e ir.Expr) (nodes int) {
	ir.Inspect(e, func(ir.Expr) { nodes++ })
	return nodes
}
