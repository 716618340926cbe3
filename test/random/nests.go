package random

import (
	"math/rand/v2"
	"slices"
)

// A feature is something that may keep an optimisation from applying. Each program has only a few,
// so that each is often the only obstacle.
type feature int

const (
	mixedTypes feature = iota
	oddSubscripts
	oddSteps
	raggedBounds
	branches
	jumps
	whileLoops
	privateArrays
	calls
	maths
	nans
	traps
	histograms
	overlaps
	features
)

// A nester generates loop nests. It knows a bound on every value, and keeps it within what its type
// holds exactly.
type nester struct {
	*generator
	has       [features]bool
	typ       Type // of most variables
	budget    int  // for the iterations of a nest
	narrowing narrowing
	backward  int // the chance that an array's subscripts are in the wrong order for its loops

	obstacles []func(*site) []Stmt // makers of the statements that its features call for

	sources []*source
	spans   map[int]span // the last at each depth, for a neighbouring loop to repeat
}

// A site is a place in a nest.
type site struct {
	axes   []*axis // the loops around it, outermost first
	locals []*local
	sinks  []*sink
	level  int  // how many of gang, worker and vector are out of reach
	room   int  // how much deeper statements may nest
	pure   bool // it is in a function, and so sees only its locals
}

// An axis is a loop that is being generated.
type axis struct {
	index     value
	highest   int        // of the index, even where a test has narrowed its range
	trips     int        // at most; never 0
	parallel  bool       // its iterations store to different elements
	claimed   bool       // and a directive says that they are independent
	directive *Directive // that governs it, or nil
}

func (s site) inside(a *axis) site {
	s.axes = append(slices.Clip(s.axes), a)
	return s
}

func (s site) parallelAxes() []*axis {
	return slices.DeleteFunc(slices.Clone(s.axes), func(a *axis) bool { return !a.parallel })
}

func iterations(axes []*axis) int {
	product := 1
	for _, a := range axes {
		product *= a.trips
	}
	return product
}

// GenerateNests returns the program of loop nests for a seed, the same one every time.
func GenerateNests(seed uint64) *Program {
	p := &Program{Seed: seed}
	g := &nester{generator: &generator{Rand: rand.New(rand.NewPCG(seed, 1)), program: p}, spans: map[int]span{}}
	g.typ = pick(g.generator, Float64, Float64, Float64, Float32, Float32, Int32, Int64)
	g.budget = pick(g.generator, 20_000, 100_000, 100_000, 400_000, 3_000_000)
	g.narrowing = pick(g.generator, byClamp, byClamp, byFloor, byRemainder)
	g.backward = pick(g.generator, 0, 0, 0, 30, 50, 100)
	for range g.IntN(6) {
		g.has[g.IntN(int(features))] = true
	}
	g.has[traps] = g.has[traps] || g.chance(10)
	for f, maker := range []func(*site) []Stmt{
		branches: g.branch, whileLoops: g.whileLoop, privateArrays: g.privateArray, calls: g.procedureCall, traps: g.trap, histograms: g.histogram,
		jumps: g.search,
	} {
		if maker != nil && g.has[f] {
			g.obstacles = append(g.obstacles, maker)
		}
	}
	for range pick(g.generator, 1, 1, 1, 1, 2) {
		p.Regions = append(p.Regions, g.nestRegion())
	}
	for _, v := range p.Data {
		if v.Pool != nil {
			v.Pool.Extents[0] = max(v.Pool.Extents[0], v.Offset+v.Length())
		} else if len(v.Extents) > 0 {
			p.Mapped = append(p.Mapped, v)
		}
	}
	return p
}

// sometimes is chance, in a program that has a feature.
func (g *nester) sometimes(f feature, percent int) bool { return g.has[f] && g.chance(percent) }

// nestRegion relies on the barrier that Gangway puts between loops where one needs the other's results.
func (g *nester) nestRegion() *Region {
	r := &Region{Construct: pick(g.generator, Parallel, Kernels)}
	g.region = r
	s, depth := site{room: 3}, pick(g.generator, 1, 1, 2, 2, 2, 3)
	count := pick(g.generator, 1, 1, 1, 2, 2, 3)
	if count > 1 {
		s.room = g.IntN(3)
	}
	nests := func(s site) (body []Stmt) {
		for range count {
			body = append(body, g.outerNest(s, depth))
		}
		return body
	}
	switch form := g.IntN(8); {
	case r.Construct == Kernels && form == 0:
		r.Body = []Stmt{g.countedLoop(s, g.size(g.between(2, 3)), nests)}
	case r.Construct == Kernels && form == 1:
		r.Body = g.wavefront(&s)
	case form == 2 || form == 3 && g.chance(50):
		r.Body = []Stmt{g.reorderedProduct(s)}
	default:
		r.Body = nests(s)
		r.Combined = count == 1 && r.Body[0].(*Loop).Directive != nil && g.chance(70)
	}
	if r.Construct == Parallel && g.chance(15) {
		r.Gangs, r.VectorLength = g.size(pick(g.generator, 1, 3, 64)).Expr, Constant(pick(g.generator, 32, 128))
	}
	return r
}

// outerNest may reduce into scalars of the program.
func (g *nester) outerNest(s site, depth int) *Loop {
	for range pick(g.generator, 0, 0, 0, 0, 1, 1, 2) {
		total := g.newSink(g.scalar("s", g.sumType()), 1)
		g.program.Data = append(g.program.Data, total.target.Variable)
		g.region.Copy = append(g.region.Copy, total.target.Variable)
		total.target.Variable.Initial = g.start(total)
		s.sinks = append(slices.Clip(s.sinks), total)
	}
	nest := g.parallelNest(s, depth, g.nestBody)
	// In a parallel construct, a reduction ends only with the region.
	if g.region.Construct == Kernels {
		for _, total := range s.sinks {
			g.sources = append(g.sources, &source{variable: total.target.Variable, bound: total.bound})
		}
	}
	return nest
}
