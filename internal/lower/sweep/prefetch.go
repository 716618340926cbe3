package sweep

import (
	"maps"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// mostStreams bounds the rows that a loop prefetches, and leastOperations is the work that hides some of their latency.
const (
	mostStreams     = 16
	leastOperations = 24
)

// upcoming is a variable that holds where a stream's next row starts.
type upcoming struct {
	row     depend.Row
	address ir.Expr
	// nests are those that go through the stream.
	nests []*nest
}

// prefetchRows has the nests that compute most ask for the rows that all the nests will need next. Otherwise memory would
// rest while those run, and the others would wait for it. It declares its variables in the block ahead of the sweep's loop.
func (g *Group) prefetchRows(b *ir.Block) {
	if slices.ContainsFunc(g.nests, func(n *nest) bool { return g.longLoopsOf(n) > 2 }) {
		return
	}
	busiest := g.busiestLoops()
	if len(busiest) == 0 {
		return
	}
	streams := g.noteRows(b)
	for _, n := range g.nests {
		loop := busiest[n]
		if loop == nil {
			continue
		}
		done := ir.Arith(ir.Sub, ir.Cast(ir.Use(loop.Var), ir.Long), ir.Cast(loop.Start, ir.Long))
		for _, s := range streams {
			mayRun := slices.ContainsFunc(s.nests, func(user *nest) bool { return !user.excludes(n) })
			if mayRun && len(loop.Plan.Upcoming) < mostStreams {
				offset := ir.Arith(ir.Mul, done, ir.LongConst(s.row.ElementBytes))
				loop.Plan.Upcoming = append(loop.Plan.Upcoming, ir.Arith(ir.Add, s.address, offset))
			}
		}
	}
}

// busiestLoops gives the inner loop of each nest that computes much, and more than any that runs with it.
func (g *Group) busiestLoops() map[*nest]*ir.For {
	loops, operations := map[*nest]*ir.For{}, map[*nest]int64{}
	for i, n := range g.nests {
		loop := innerLoop(g.axes[0].axes[i].Loop.Body, ir.Declared(n.whole))
		if loop != nil && loop.Plan != nil && ir.IsConst(loop.Step, 1) && !ir.Contains(loop.Start, ir.MayTrap) {
			loops[n], operations[n] = loop, g.finder.Operations(loop.Body)
		}
	}
	maps.DeleteFunc(loops, func(n *nest, _ *ir.For) bool {
		isBusier := func(other *nest) bool { return operations[other] > operations[n] && !other.excludes(n) }
		return operations[n] < leastOperations || slices.ContainsFunc(g.nests, isBusier)
	})
	return loops
}

// noteRows has each nest note, as it runs, the furthest rows that its next iteration will reach.
func (g *Group) noteRows(b *ir.Block) (streams []*upcoming) {
	for i, n := range g.nests {
		if g.axes[0].axes[i].Loop != n.root { // its notes would be in another loop
			continue
		}
		notes := ir.NewBlock()
		for _, row := range g.Upcoming(n.whole, n.root) {
			at := slices.IndexFunc(streams, func(s *upcoming) bool { return s.row.Stream == row.Stream })
			if at < 0 {
				at, streams = len(streams), append(streams, &upcoming{row: row, address: ir.Use(b.Let("upcoming", row.First))})
			}
			streams[at].nests = append(streams[at].nests, n)
			notes.Set(streams[at].address, ir.Arith(ir.Max, streams[at].address, row.Address))
		}
		n.root.Body.Stmts = slices.Concat(notes.Stmts, n.root.Body.Stmts)
	}
	return streams
}
