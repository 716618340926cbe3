package simd

import (
	"cmp"
	"math/bits"
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/target"
	"gangway/internal/target/prim"
)

// An order is how the iterations of a nest take their turns.
type order int

const (
	// inOrder runs one iteration at a time.
	inOrder order = iota
	// inRegisters runs the whole body for one vector of iterations at a time.
	inRegisters
	// inStrips runs each run of statements for a long strip of iterations, before it goes on to the next.
	inStrips
)

// listTrips is the typical length of a loop whose bounds are read from memory.
const listTrips = 20

// pricer estimates the cycles of one pass through a nest's code.
type pricer struct {
	*nest
	costs *target.Cycles
	order order
	width float64
	lanes access.Motion
	// innermost is the long loop around the code, which may be the nest's own.
	innermost access.Motion
	masked    bool
	// hoists is set in an inner loop that writes no memory, from which the C compiler moves what it can.
	hoists  bool
	tallies int
	// shared holds the reads that the rows of a block share.
	shared []ir.Expr
	// innerHaveLanes is set if inner loops may have lanes of their own.
	innerHaveLanes bool
	// parts is how many vectors must run together to hide the latency of the loops seen so far.
	parts int64
}

func (n *nest) pricer(w width, o order) *pricer {
	lanes := n.lanes(&ir.VarSet{})
	return &pricer{
		nest: n, costs: &n.cpu.Cycles, order: o, width: float64(w.count), lanes: lanes, innermost: lanes, parts: 1,
	}
}

// perIteration prices the whole nest, for one of its iterations.
func (p *pricer) perIteration() float64 {
	return p.iteration(p.loop, func() float64 { return p.block(p.loop.Body) }) / p.width
}

func (p *pricer) isVector(e ir.Expr) bool { return p.order != inOrder && p.varies(e) }

func (p *pricer) block(b *ir.Block) (cycles float64) {
	for _, s := range b.Stmts {
		cycles += p.stmt(s)
	}
	return cycles
}

func (p *pricer) under(diverges bool, b *ir.Block) float64 {
	outer := p.masked
	p.masked = outer || diverges
	defer func() { p.masked = outer }()
	return p.block(b)
}

func (p *pricer) stmt(stmt ir.Stmt) float64 {
	switch s := stmt.(type) {
	case *ir.Block:
		return p.block(s)
	case *ir.Assign:
		cycles := p.expr(s.Value)
		if p.masked && p.isVector(s.Target) {
			cycles += p.costs.Simple
		}
		return cycles + p.access(s.Target, true)
	case *ir.Call:
		return p.tally(s)
	case *ir.If:
		diverges := p.isVector(s.Cond)
		arms := p.under(diverges, s.Then) + p.under(diverges, s.Else)
		switch {
		case diverges:
			return p.expr(s.Cond) + arms + 1
		case p.varies(s.Cond) && p.isScattered(s.Cond):
			return p.expr(s.Cond) + arms/2 + p.costs.Branch
		}
		return p.expr(s.Cond) + arms/2 + p.costs.Simple
	case *ir.While:
		if lanes := p.searches[s.Pos]; lanes > 0 && p.innerHaveLanes {
			return p.costs.LoopStart + listTrips*(p.expr(s.Cond)+p.block(s.Body))/float64(lanes)
		}
		diverges := p.isVector(s.Cond)
		trip := p.iteration(s, func() float64 { return p.expr(s.Cond) + p.under(diverges, s.Body) })
		cycles := cmp.Or(p.trips[s], listTrips) * trip
		if diverges {
			return 1.5 * cycles // the longest lane decides
		}
		return cycles
	case *ir.For:
		cycles := tripsOf(s) * p.iteration(s, func() float64 { return p.block(s.Body) })
		if p.innerHaveLanes {
			if other, ok := p.cpu.cyclesWithLanes(s); ok {
				return min(cycles, other)
			}
		}
		return cycles
	}
	return 0
}

func tripsOf(loop *ir.For) float64 {
	if trips, fixed := ir.ConstOf(loop.Trips()); fixed {
		return float64(min(trips, 10*access.TypicalLength))
	} else if readsMemory(loop.Start) {
		return listTrips
	}
	return access.TypicalLength
}

// iteration prices one trip of a loop, which can be no faster than the chain from one trip to the next.
func (p *pricer) iteration(loop ir.Stmt, body func() float64) float64 {
	if !p.cpu.isLong(loop) {
		return body()
	}
	outer, hoists := p.innermost, p.hoists
	p.hoists = len(p.stores(loop)) == 0
	if loop != ir.Stmt(p.loop) && p.order == inOrder {
		p.innermost = p.cpu.motionOf(loop)
	} else if loop != ir.Stmt(p.loop) { // outer lanes miss wherever those of this loop would
		p.innermost = p.cpu.unrolledMotionOf(loop)
	}
	cycles := body() + p.costs.Simple
	p.innermost = outer
	p.hoists = hoists
	chain, carried := p.cpu.latency(loop)
	if p.order == inOrder {
		return max(cycles, chain)
	}
	if p.order == inStrips {
		return cycles + float64(carried)*(p.costs.Load+p.costs.Store)
	}
	const operandRegisters, mostParts = 4, 4
	registers := p.cpu.Vectors.Registers - operandRegisters
	toHideChain := int64(chain/max(cycles-p.costs.Simple, p.costs.Simple) + 0.75)
	parts := min(toHideChain, registers/int64(max(carried, 1)), mostParts)
	if _, isWhile := loop.(*ir.While); isWhile && p.diverges(loop) && cycles < 4*p.cpu.Latencies.Test {
		parts = max(parts, 2)
	}
	p.parts = max(p.parts, 1<<bits.Len64(uint64(max(parts, 1)-1)))
	return max(cycles, chain/float64(p.parts))
}

func (p *pricer) expr(e ir.Expr) (cycles float64) {
	if p.hoists && !p.innermost.Moves(e) && (p.order != inStrips || !p.varies(e)) {
		return 0
	} else if ir.IsPlace(e) {
		return p.access(e, false)
	}
	if address, ok := e.(*ir.AddressOf); ok {
		eachSubscript(address.X, func(e ir.Expr) { cycles += p.subscript(e) })
		return cycles + p.laneByLane(e, p.costs.Simple)
	}
	ir.Operands(e, func(e ir.Expr) { cycles += p.expr(e) })
	switch e := e.(type) {
	case *ir.Binary:
		_, byConstant := ir.ConstOf(e.Y)
		divides := e.Op == ir.Div || e.Op == ir.Rem
		switch {
		case divides && ir.IsReal(e.T):
			return cycles + p.costs.Division
		case dividesAsReals(e) && p.isVector(e) && p.varies(e.Y):
			return cycles + p.costs.Division + 8*p.costs.Simple
		case dividesAsReals(e) && p.isVector(e):
			return cycles + 8*p.costs.Simple
		case divides && (!byConstant || ir.SizeOf(e.T) > 4 && !isPowerOfTwo(e.Y)):
			return cycles + p.laneByLane(e, p.costs.Division)
		case divides || e.Op == ir.Mul && ir.IsInteger(e.T) && ir.SizeOf(e.T) > 4 && p.isVector(e):
			return cycles + 4*p.costs.Simple
		}
	case *ir.Convert:
		isLong := func(t ir.Type) bool { return laneOf(t) == ir.Long || laneOf(t) == ir.ULong }
		if from := e.X.Type(); ir.IsReal(from) != ir.IsReal(e.T) && (isLong(from) || isLong(e.T)) {
			return cycles + p.laneByLane(e, 2*p.costs.Simple)
		}
	case *ir.Select:
		if !p.isVector(e.Cond) && p.varies(e.Cond) && mayTrap(e.Then) {
			return cycles + p.costs.Branch/2.0
		}
	case *ir.Intrinsic:
		switch id := ir.IntrinsicOf(e); {
		case isAcrossLanes(e):
		case id.Info().Cost == prim.RootCost:
			return cycles + 2*p.costs.Division
		case isLibraryMaths(e) && p.isVector(e) && p.costs.VectorMath > 0:
			return cycles + p.costs.VectorMath
		case isLibraryMaths(e) || !id.Has(prim.HasVectorForm) && id != prim.Square && id != prim.Abs:
			return cycles + p.laneByLane(e, p.costs.ScalarMath)
		}
	case *ir.IntConst, *ir.RealConst:
		return 0
	}
	return cycles + p.costs.Simple
}

func isPowerOfTwo(e ir.Expr) bool {
	value, ok := ir.ConstOf(e)
	return ok && value > 0 && value&(value-1) == 0
}

// laneByLane prices an operation that vectors lack.
func (p *pricer) laneByLane(e ir.Expr, cycles float64) float64 {
	if p.isVector(e) {
		return p.width * (cycles + 2*p.costs.Simple)
	}
	return cycles
}

// subscript prices what a subscript needs beyond the arithmetic that loops turn into increments.
func (p *pricer) subscript(e ir.Expr) float64 {
	if readsMemory(e) || !p.lanes.Value(e).IsRegular() {
		return p.expr(e)
	}
	return 0
}

func (p *pricer) access(place ir.Expr, writes bool) (cycles float64) {
	root := ir.VarOf(ir.Outermost(place))
	if ir.VarOf(place) != nil || p.own.Has(root) && !p.hasVaryingSubscript(place) {
		return 0
	}
	eachSubscript(place, func(e ir.Expr) { cycles += p.subscript(e) })
	one, along := p.costs.Load, p.innermost.Place(place)
	if writes {
		one = p.costs.Store
	}
	miss := 0.0
	mayCrossRows := !along.IsRegular() && !p.isScattered(place) && p.innermost.Loop != p.loop
	if p.cpu.isFar(along) || mayCrossRows {
		miss = p.costs.Miss
	}
	if !p.isVector(place) {
		if p.order == inStrips {
			return 0
		}
		if p.shared != nil { // all the vectors of a block's row use it
			return (cycles + one + miss) / float64(p.cpu.Vectors.BlockVectors)
		}
		return cycles + one + miss
	}
	if slices.Contains(p.shared, place) {
		return one / float64(p.cpu.Vectors.BlockRows)
	}
	layout := p.layoutOf(place, p.lanes)
	if p.order == inStrips {
		miss = 0
		if p.cpu.isFar(p.lanes.Place(place)) {
			miss = p.costs.Miss
		}
	}
	switch gap := p.cpu.fieldGap(place, p.lanes, int64(p.width)); {
	case gap > 0 && !writes && !p.masked:
		return cycles + float64(gap)*(one+p.costs.Simple) + miss
	case layout == apart || p.own.Has(root):
		if p.masked {
			one += 2 * p.costs.Simple
		}
		if p.cpu.isFar(p.lanes.Place(place)) && p.innermost.Moves(place) {
			one += p.costs.Stream
		}
		return cycles + p.width*(one+p.costs.Simple+miss)
	case writes && p.masked:
		one = p.costs.MaskedStore
	case p.masked:
		one = p.costs.MaskedLoad
	}
	if layout == likelyAdjacent {
		cycles += 2
	}
	return cycles + one + miss
}

// latency gives the cycles of the longest chain through a loop's body that the next iteration must wait
// for, and counts the values that are carried.
func (cpu machine) latency(loop ir.Stmt) (cycles float64, carried int) {
	body := ir.Blocks(loop)[0]
	if cpu.hasLongLoop(body) {
		return 0, 0
	}
	own, ready := ir.Declared(body), map[*ir.Var]float64{}
	counted, _ := loop.(*ir.For)
	inMemory := counted == nil || counted.Plan == nil || !counted.Plan.Independent
	ir.Each(body, func(s *ir.Assign) {
		root := ir.RootOf(s.Target)
		if _, known := ready[root]; known || own.Has(root) {
			return
		} else if ir.VarOf(s.Target) != nil {
			ready[root] = 0
			carried++
		} else if inMemory {
			ready[root] = cpu.Latencies.Forwarding
		}
	})
	var chain func(e ir.Expr) (float64, bool)
	chain = func(e ir.Expr) (longest float64, waits bool) {
		if ir.IsPlace(e) {
			longest, waits = ready[ir.RootOf(e)]
			return longest, waits
		}
		ir.Operands(e, func(e ir.Expr) {
			if time, ok := chain(e); ok {
				longest = max(longest, time)
				waits = true
			}
		})
		return longest + cpu.latencyOf(e), waits
	}
	ir.Each(body, func(s *ir.Assign) {
		if time, waits := chain(s.Value); waits {
			root := ir.RootOf(s.Target)
			ready[root] = time
			if !own.Has(root) {
				cycles = max(cycles, time)
			}
		}
	})
	if _, isWhile := loop.(*ir.While); isWhile {
		cycles += cpu.Latencies.Test
	}
	return cycles, carried
}

func (cpu machine) latencyOf(e ir.Expr) float64 {
	_, isIntrinsic := e.(*ir.Intrinsic)
	binary, isBinary := e.(*ir.Binary)
	switch {
	case isIntrinsic:
		return cpu.Latencies.Math
	case isBinary && binary.Op == ir.Div && !isPowerOfTwo(binary.Y):
		return cpu.Latencies.Division
	case ir.IsReal(e.Type()):
		return cpu.Latencies.Real
	}
	return cpu.Latencies.Integer
}

// widthOf fills a register with values of four bytes if none that varies has more, and otherwise with values of eight.
func (n *nest) widthOf() width {
	wide, isRare, lanes := false, false, n.lanes(&ir.VarSet{})
	var value func(e ir.Expr)
	value = func(e ir.Expr) {
		if wide || !n.varies(e) {
			return
		}
		if isRare {
			if operands, ok := n.singleOperands(e); ok {
				for _, operand := range operands {
					value(operand)
				}
				return
			}
		}
		wide = ir.SizeOf(e.Type()) > 4 || dividesAsReals(e)
		if !ir.IsPlace(e) {
			ir.Operands(e, value)
			return
		}
		eachSubscript(e, func(term ir.Expr) {
			if !lanes.Value(term).IsRegular() {
				value(term)
			}
		})
	}
	values := func(s ir.Stmt) { ir.Slots(s, func(slot *ir.Expr) { value(*slot) }) }
	hasLongLoop := n.cpu.hasLongLoop(n.loop.Body)
	ir.Walk(n.loop.Body, func(s ir.Stmt) bool {
		if isRare = hasLongLoop && !n.cpu.isLong(s); isRare {
			values(s)
		} else {
			ir.Each(s, values)
		}
		return isRare
	})
	most := n.cpu.Vectors.Lanes(4)
	if trips, fixed := ir.ConstOf(n.loop.Trips()); wide || fixed && trips < most {
		return n.cpu.width(n.cpu.Vectors.Lanes(8))
	}
	return n.cpu.width(most)
}
