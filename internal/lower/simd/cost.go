package simd

import (
	"cmp"
	"math/bits"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// A form is a way to run a nest.
type form int

const (
	inOrder form = iota
	// inRegisters runs the whole body for one vector of iterations at a time.
	inRegisters
	// inStrips runs each run of statements for a long strip of iterations, before it goes on to the next.
	inStrips
	// inBlocks is inRegisters for several iterations of the loop around, which share what they read.
	inBlocks
	// jammed has no lanes of its own, but runs several iterations around those of an inner loop.
	jammed
)

// Costs are in cycles, of a processor that starts two vector operations and two loads in each.
const (
	simpleCost     = 0.4
	loadCost       = 0.5
	storeCost      = 1
	maskedCost     = 4
	divisionCost   = 4.5
	scalarMathCost = 20
	vectorMathCost = 28
	branchCost     = 3
	// missCost is for an access that reaches another cache line in each iteration of the innermost loop.
	missCost = 3
	// streamCost is for a lane that needs a stream of its own from memory.
	streamCost = 0.5
	// listTrips is the typical length of a loop whose bounds are read from memory.
	listTrips = 20
)

// pricer estimates the cycles of one pass through a nest's code.
type pricer struct {
	*nest
	form  form
	width float64
	lanes motion
	// innermost is the long loop around the code, which may be the nest's own.
	innermost motion
	masked    bool
	// hoists is set in an inner loop that writes no memory, from which the C compiler moves what it can.
	hoists  bool
	tallies int
	// staged holds the reads that a block shares.
	staged []ir.Expr
	// choices, if not nil, prices an inner loop that could have lanes of its own.
	choices func(*ir.For) (cycles float64, ok bool)
	// parts is how many vectors must run together to hide the latency of the loops seen so far.
	parts int64
}

func (n *nest) pricer(w width, f form) *pricer {
	lanes := n.lanes(&ir.VarSet{})
	return &pricer{nest: n, form: f, width: float64(w), lanes: lanes, innermost: lanes, parts: 1}
}

func (p *pricer) isVector(e ir.Expr) bool { return p.form != inOrder && p.varies(e) }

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
			cycles += simpleCost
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
			return p.expr(s.Cond) + arms/2 + branchCost
		}
		return p.expr(s.Cond) + arms/2 + simpleCost
	case *ir.While:
		diverges := p.isVector(s.Cond)
		cycles := cmp.Or(p.trips[s], listTrips) * p.iteration(s, func() float64 { return p.expr(s.Cond) + p.under(diverges, s.Body) })
		if diverges {
			return 1.5 * cycles // the longest lane decides
		}
		return cycles
	case *ir.For:
		cycles := tripsOf(s) * p.iteration(s, func() float64 { return p.block(s.Body) })
		if p.choices != nil {
			if other, ok := p.choices(s); ok {
				return min(cycles, other)
			}
		}
		return cycles
	}
	return 0
}

func tripsOf(loop *ir.For) float64 {
	if trips, fixed := ir.ConstOf(loop.Trips()); fixed {
		return float64(min(trips, 10*typicalSize))
	} else if readsMemory(loop.Start) {
		return listTrips
	}
	return typicalSize
}

// iteration prices one trip of a loop, which can be no faster than the chain from one trip to the next.
func (p *pricer) iteration(loop ir.Stmt, body func() float64) float64 {
	if !isLong(loop) {
		return body()
	}
	outer, hoists := p.innermost, p.hoists
	if p.hoists = len(p.stores(loop)) == 0; loop != ir.Stmt(p.loop) {
		p.innermost = motionOf(loop)
	}
	cycles := body() + simpleCost
	p.innermost, p.hoists = outer, hoists
	chain, carried := latency(loop)
	if p.form == inOrder {
		return max(cycles, chain)
	}
	if p.form == inStrips {
		return cycles + float64(carried)*(loadCost+storeCost)
	}
	const registers, mostParts = 12, 4
	parts := min(int64(chain/max(cycles-simpleCost, simpleCost)+0.75), registers/int64(max(carried, 1)), mostParts)
	if _, isWhile := loop.(*ir.While); isWhile && p.diverges(loop) && cycles < 4*testLatency {
		parts = max(parts, 2)
	}
	p.parts = max(p.parts, 1<<bits.Len64(uint64(max(parts, 1)-1)))
	return max(cycles, chain/float64(p.parts))
}

func (p *pricer) expr(e ir.Expr) (cycles float64) {
	if p.hoists && !p.innermost.moves(e) && (p.form != inStrips || !p.varies(e)) {
		return 0
	} else if ir.IsPlace(e) {
		return p.access(e, false)
	}
	if address, ok := e.(*ir.AddressOf); ok {
		eachSubscript(address.X, func(e ir.Expr) { cycles += p.subscript(e) })
		return cycles + p.laneByLane(e, simpleCost)
	}
	ir.Operands(e, func(e ir.Expr) { cycles += p.expr(e) })
	switch e := e.(type) {
	case *ir.Binary:
		_, byConstant := ir.ConstOf(e.Y)
		divides := e.Op == ir.Div || e.Op == ir.Rem
		switch {
		case divides && ir.IsReal(e.T):
			return cycles + divisionCost
		case divides && (!byConstant || ir.SizeOf(e.T) > 4 && !isPowerOfTwo(e.Y)):
			return cycles + p.laneByLane(e, divisionCost)
		case divides || e.Op == ir.Mul && ir.IsInteger(e.T) && ir.SizeOf(e.T) > 4 && p.isVector(e):
			return cycles + 4*simpleCost
		}
	case *ir.Convert:
		if from := e.X.Type(); ir.IsReal(from) != ir.IsReal(e.T) && (laneOf(from) == ir.Long || laneOf(from) == ir.ULong || laneOf(e.T) == ir.Long || laneOf(e.T) == ir.ULong) {
			return cycles + p.laneByLane(e, 2*simpleCost)
		}
	case *ir.Select:
		if !p.isVector(e.Cond) && p.varies(e.Cond) && mayTrap(e.Then) {
			return cycles + branchCost/2.0
		}
	case *ir.Intrinsic:
		switch id := ir.IntrinsicOf(e); {
		case isAcrossLanes(e):
		case id.Info().Cost == prim.RootCost:
			return cycles + 2*divisionCost
		case isLibraryMaths(e) && p.isVector(e):
			return cycles + vectorMathCost
		case isLibraryMaths(e) || !id.Has(prim.HasVectorForm) && id != prim.Square && id != prim.Abs:
			return cycles + p.laneByLane(e, scalarMathCost)
		}
	case *ir.IntConst, *ir.RealConst:
		return 0
	}
	return cycles + simpleCost
}

func isPowerOfTwo(e ir.Expr) bool {
	value, ok := ir.ConstOf(e)
	return ok && value > 0 && value&(value-1) == 0
}

// laneByLane prices an operation that vectors lack.
func (p *pricer) laneByLane(e ir.Expr, cycles float64) float64 {
	if p.isVector(e) {
		return p.width * (cycles + 2*simpleCost)
	}
	return cycles
}

// subscript prices what a subscript needs beyond the arithmetic that loops turn into increments.
func (p *pricer) subscript(e ir.Expr) float64 {
	if readsMemory(e) || p.lanes.value(e).irregular {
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
	one, along := loadCost, p.innermost.place(place)
	if writes {
		one = storeCost
	}
	miss := 0.0
	if along.isFar() || along.irregular && !p.isScattered(place) && p.innermost.loop != p.loop {
		miss = missCost
	}
	if !p.isVector(place) {
		if p.form == inStrips {
			return 0
		}
		return cycles + one + miss
	}
	if slices.Contains(p.staged, place) {
		return one / blockRows
	}
	layout := p.layoutOf(place, p.lanes)
	if p.form == inStrips {
		if miss = 0; p.lanes.place(place).isFar() {
			miss = missCost
		}
	}
	switch {
	case layout == apart || p.own.Has(root):
		if p.masked {
			one += 2 * simpleCost
		}
		if p.lanes.place(place).isFar() && p.innermost.moves(place) {
			one += streamCost
		}
		return cycles + p.width*(one+simpleCost+miss)
	case writes && p.masked:
		one = maskedCost
	}
	if layout == likelyAdjacent {
		cycles += 2
	}
	return cycles + one + miss
}

// latency gives the cycles of the longest chain through a loop's body that the next iteration must wait
// for, and counts the values that are carried.
func latency(loop ir.Stmt) (cycles float64, carried int) {
	body := ir.Blocks(loop)[0]
	if HasLongLoop(body) {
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
			ready[root], carried = 0, carried+1
		} else if inMemory {
			ready[root] = forwardingLatency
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
				longest, waits = max(longest, time), true
			}
		})
		return longest + latencyOf(e), waits
	}
	ir.Each(body, func(s *ir.Assign) {
		if time, waits := chain(s.Value); waits {
			root := ir.RootOf(s.Target)
			if ready[root] = time; !own.Has(root) {
				cycles = max(cycles, time)
			}
		}
	})
	if _, isWhile := loop.(*ir.While); isWhile {
		cycles += testLatency
	}
	return cycles, carried
}

const (
	forwardingLatency = 5
	testLatency       = 8
)

func latencyOf(e ir.Expr) float64 {
	if _, ok := e.(*ir.Intrinsic); ok {
		return 15
	} else if binary, ok := e.(*ir.Binary); ok && binary.Op == ir.Div && !isPowerOfTwo(binary.Y) {
		return 13
	} else if ir.IsReal(e.Type()) {
		return 4
	}
	return 1
}

// widthOf chooses eight lanes if no value that varies has more than four bytes, and otherwise four.
func (n *nest) widthOf() width {
	wide, lanes := false, n.lanes(&ir.VarSet{})
	var value func(e ir.Expr)
	value = func(e ir.Expr) {
		if wide || !n.varies(e) {
			return
		}
		if wide = ir.SizeOf(e.Type()) > 4; !ir.IsPlace(e) {
			ir.Operands(e, value)
			return
		}
		eachSubscript(e, func(term ir.Expr) {
			if lanes.value(term).irregular {
				value(term)
			}
		})
	}
	ir.Each(n.loop.Body, func(s ir.Stmt) { ir.Slots(s, func(slot *ir.Expr) { value(*slot) }) })
	if trips, fixed := ir.ConstOf(n.loop.Trips()); wide || fixed && trips < 8 {
		return 4
	}
	return 8
}
