package random

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	// small bounds the magnitude of every stored value, except in wide variables.
	small = 1024
	// iterationBudget bounds the iterations of one nest. With the few dozen statements of a program,
	// it keeps a wide Int32 from overflowing.
	iterationBudget = 6000
	// lengthLimit bounds the elements of an array.
	lengthLimit = 60000
)

type generator struct {
	*rand.Rand
	program *Program
	names   int

	// Of the region being generated:
	region        *Region
	used, changed map[*Variable]bool
}

// Generate returns the program for a seed, the same one every time.
func Generate(seed uint64) *Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), program: &Program{Seed: seed}}
	depth := pick(g, 1, 2, 2, 2, 3, 3, 4)
	g.functions()
	g.data(depth)
	var uses []map[*Variable]bool
	for range pick(g, 1, 1, 1, 2) {
		g.program.Regions = append(g.program.Regions, g.computeRegion(depth))
		uses = append(uses, g.used)
	}
	g.mapArrays(uses)
	return g.program
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// between includes both ends.
func (g *generator) between(low, high int) int { return low + g.IntN(high-low+1) }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) variable(prefix string, rank int) *Variable {
	v := &Variable{
		Name:    g.name(prefix),
		Type:    pick(g, Int16, Int32, Int32, Int64, Float32, Float64, Float64),
		Extents: slices.Repeat([]int{1}, rank),
		Initial: g.between(-99, 99),
	}
	v.wide = v.Type != Int16 && v.Type != Float32 && g.chance(60)
	return v
}

// size returns a number, often as a variable whose value the compiler cannot see.
func (g *generator) size(n int) value {
	if g.chance(30) {
		return constant(n)
	}
	return g.hidden(n)
}

func (g *generator) hidden(n int) value {
	at := slices.IndexFunc(g.program.Sizes, func(v *Variable) bool { return v.Initial == n })
	if at < 0 {
		at = len(g.program.Sizes)
		g.program.Sizes = append(g.program.Sizes, &Variable{Name: g.name("n"), Type: Int32, Initial: n})
	}
	return value{Element{Variable: g.program.Sizes[at]}, Int32, n, n}
}

func (g *generator) functions() {
	g.used = map[*Variable]bool{}
	for range g.IntN(3) {
		f := &Function{Name: g.name("f"), Type: Int32, Routine: g.chance(50)}
		var s scope
		for range 2 {
			parameter := g.variable("x", 0)
			parameter.wide = false
			f.Parameters = append(f.Parameters, parameter)
			s.grants = append(s.grants, grant{variable: parameter})
		}
		f.Result = integer(g.shrink(g.expression(s, 2))).Expr
		g.program.Functions = append(g.program.Functions, f)
	}
}

func (g *generator) data(depth int) {
	p := g.program
	for _, rank := range []int{depth, g.between(1, depth), g.between(1, min(depth, 2))} {
		array := g.variable("a", rank)
		array.Storage = pick(g, Named, Flat, Flat, Shaped)
		p.Data = append(p.Data, array)
	}
	for range g.between(1, 2) {
		p.Data = append(p.Data, g.variable("s", 0))
	}
	if g.chance(40) {
		pool := g.variable("pool", 1)
		pool.Storage = Flat
		p.Data = append(p.Data, pool)
		for range 2 {
			view := g.variable("v", g.between(1, min(depth, 2)))
			view.Type, view.wide, view.Storage = pool.Type, pool.wide, Flat
			view.Pool, view.Offset = pool, pick(g, 0, 0, 1, 2, 7, 40, 7000)
			p.Data = append(p.Data, view)
		}
	}
}

// mapArrays chooses how each array reaches the device. uses[r] holds what region r touches.
func (g *generator) mapArrays(uses []map[*Variable]bool) {
	p := g.program
	p.Mapping = pick(g, Structured, Structured, Unstructured)
	for _, v := range p.Data {
		switch {
		case len(v.Extents) == 0:
		case v.Pool != nil:
			v.Pool.Extents[0] = max(v.Pool.Extents[0], v.Offset+v.Length())
		case p.isPool(v) || g.chance(35):
			p.Mapped = append(p.Mapped, v)
		default:
			for r, region := range p.Regions {
				implicit := (v.Storage == Named || !v.irregular) && g.chance(40)
				switch {
				case implicit || !uses[r][v]:
				case v.written:
					region.Copy = append(region.Copy, v)
				default:
					region.CopyIn = append(region.CopyIn, v)
				}
			}
		}
	}
}

func (p *Program) isPool(v *Variable) bool {
	return slices.ContainsFunc(p.Data, func(view *Variable) bool { return view.Pool == v })
}

func (g *generator) computeRegion(depth int) *Region {
	r := &Region{Construct: pick(g, Parallel, Parallel, Parallel, Kernels, Kernels, Kernels, Serial), Async: g.chance(10)}
	g.region, g.used, g.changed = r, map[*Variable]bool{}, map[*Variable]bool{}
	s := scope{budget: iterationBudget}
	for _, v := range g.program.Data {
		if !g.program.isPool(v) {
			s.grants = append(s.grants, g.sharedGrant(v))
		}
	}

	nests := pick(g, 1, 1, 1, 2)
	if r.Construct != Serial {
		g.launchSizes(r)
	}
	if r.Construct == Parallel && r.Gangs != Constant(1) {
		// The specification has no barrier between gang loops. Gangway adds one, but a program that
		// counts its gangs is not made to depend on it.
		s.redundant = true
		if r.Gangs != nil {
			nests = 1
		} else if g.chance(20) {
			s.redundant, s.unclaimed, nests = false, true, 1
		}
	}
	for range nests {
		if len(r.Body) > 0 && !s.redundant && g.chance(50) {
			r.Body = append(r.Body, g.statement(s)...)
		}
		r.Body = append(r.Body, g.loop(s, depth))
	}
	first, isLoop := r.Body[0].(*Loop)
	r.Combined = len(r.Body) == 1 && isLoop && first.Directive != nil && g.chance(70)

	for _, v := range g.program.Data {
		if len(v.Extents) == 0 && g.changed[v] && (r.Construct != Kernels || g.chance(30)) {
			r.Copy = append(r.Copy, v)
		}
	}
	return r
}

func (g *generator) launchSizes(r *Region) {
	if g.chance(15) {
		r.Gangs = Constant(1)
	} else if g.chance(25) {
		r.Gangs = g.size(pick(g, 2, 3, 5, 64)).Expr
	}
	if g.chance(15) {
		r.Workers = g.size(pick(g, 1, 2, 4)).Expr
	}
	if g.chance(15) {
		r.VectorLength = Constant(pick(g, 1, 8, 32, 128))
	}
}

// sharedGrant says what a region may do with one of the program's data.
func (g *generator) sharedGrant(v *Variable) grant {
	access := grant{variable: v, mode: writable, aliased: v.Pool != nil}
	if g.region.Construct == Kernels {
		access.reducible = true
	} else if access.canReduce() && g.chance(50-35*len(v.Extents)) {
		// Such a reduction ends only with the region, so nothing else in it may use the variable.
		access.mode, access.op = awaitingReduction, g.updateOp(v)
	}
	return access
}
