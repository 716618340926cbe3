package random

import "slices"

// A source is shared data that later statements may read.
type source struct {
	variable *Variable
	bound    int
	places   []place   // one for each dimension
	twin     *Variable // a view that overlaps variable, or nil
	busy     *axis     // nothing inside this loop may read it
}

// A place is how a subscript follows a loop. No two iterations have the same one.
type place struct {
	axis          *axis
	depth         int // of the axis in its nest
	stride, shift int
	owned         bool // the loop writes the array there
}

func (p place) subscript() value {
	index := p.axis.index
	if p.stride < 0 {
		return combine(Subtract, constant(p.shift), index)
	}
	return combine(Add, scale(index, constant(p.stride)), constant(p.shift))
}

func (g *nester) place(s site, a *axis) place {
	p := place{axis: a, depth: slices.Index(s.axes, a), stride: 1, shift: pick(g.generator, 0, 0, 1)}
	if g.sometimes(oddSubscripts, 25) {
		p.stride = 2
	} else if g.sometimes(oddSubscripts, 25) {
		p.stride, p.shift = -1, a.highest
	}
	return p
}

// grow makes an array just large enough for an element.
func grow(v *Variable, subscripts ...value) Element {
	e := Element{Variable: v}
	for at, subscript := range subscripts {
		v.Extents[at] = max(v.Extents[at], subscript.high+1)
		e.Subscripts = append(e.Subscripts, subscript.Expr)
	}
	return e
}

// own is the element that belongs to the current iterations.
func (from *source) own() Element { return from.shifted(nil) }

// shifted is own, moved along some axes.
func (from *source) shifted(by map[*axis]int) Element {
	var subscripts []value
	for _, p := range from.places {
		p.shift += by[p.axis]
		subscripts = append(subscripts, p.subscript())
	}
	return grow(from.variable, subscripts...)
}

// pinned reports whether other iterations may be writing the rest of a dimension.
func (s site) pinned(p place) bool {
	return p.owned && p.axis.claimed && slices.Contains(s.axes, p.axis)
}

func (g *nester) array(t Type, rank int) *Variable {
	v := &Variable{Name: g.name("a"), Type: t, Extents: slices.Repeat([]int{1}, rank), Initial: g.IntN(100), Digits: true}
	v.Storage = pick(g.generator, Named, Flat, Flat, Shaped, Shaped)
	if v.Storage != Named {
		v.Guard = pick(g.generator, GuardAfter, GuardAfter, GuardAfter, GuardBefore, Unguarded)
	}
	g.program.Data = append(g.program.Data, v)
	return v
}

// newSource has a dimension for each of the axes. Nothing reads it until it is among g.sources.
func (g *nester) newSource(s site, t Type, axes []*axis, owned bool) *source {
	from := &source{variable: g.array(t, len(axes)), bound: digit}
	for _, a := range axes {
		p := g.place(s, a)
		p.owned = owned
		from.places = append(from.places, p)
	}
	if g.chance(g.backward) {
		slices.Reverse(from.places)
	}
	// A sequential loop is often inside the parallel ones, yet has the slowest dimension.
	if at := slices.IndexFunc(from.places, func(p place) bool { return !p.axis.parallel }); at > 0 && g.chance(55) {
		to := g.IntN(at)
		from.places = slices.Insert(slices.Delete(slices.Clone(from.places), at, at+1), to, from.places[at])
	}
	return from
}

// overlap makes a new source one of two views of a pool.
func (g *nester) overlap(from *source) *source {
	if !g.sometimes(overlaps, 60) {
		return from
	}
	view := from.variable
	pool := g.array(view.Type, 1)
	pool.Name, pool.Storage = g.name("pool"), Flat
	view.Storage, view.Guard, view.Pool, view.Offset = Flat, Unguarded, pool, pick(g.generator, 0, 0, 1)
	twin := *view
	twin.Name, twin.Offset = g.name("v"), pick(g.generator, 0, view.Offset, 1, 2, 5, 40)
	from.twin = &twin
	g.program.Data = append(g.program.Data, from.twin)
	return from
}

// output has an element for each parallel iteration, and for those of the axes given.
func (g *nester) output(s site, t Type, also ...*axis) *source {
	axes := slices.DeleteFunc(slices.Clone(s.axes), func(a *axis) bool { return !a.parallel && !slices.Contains(also, a) })
	return g.overlap(g.newSource(s, t, axes, true))
}

// input follows some of the loops, so that the iterations of the others share it.
func (g *nester) input(s site, t Type) *source {
	axes := slices.Clone(s.axes)
	for len(axes) > 1 && (len(axes) > 3 || iterations(axes) > cellBudget || g.chance(25*len(axes)-10)) {
		at := g.IntN(len(axes))
		if at < len(axes)-1 || g.chance(25) {
			axes = slices.Delete(axes, at, at+1)
		}
	}
	return g.newSource(s, t, axes, false)
}

// table reads integers that nothing writes.
func (g *nester) table(s site) value {
	return value{g.newSource(s, Int32, []*axis{pick(g.generator, s.axes...)}, false).own(), Int32, -digit, digit}
}

// holey reads a real that may be NaN.
func (g *nester) holey(s site, t Type) Expr {
	from := g.input(s, max(t, Float32))
	from.variable.Holes = true
	return from.own()
}

// load prefers what was written last, which is what would keep two loops from being fused.
func (g *nester) load(s site) value {
	if s.pure {
		return g.local(s)
	}
	ready := slices.DeleteFunc(slices.Clone(g.sources), func(from *source) bool { return slices.Contains(s.axes, from.busy) })
	if len(ready) == 0 || g.chance(max(10, 80-15*len(ready))) {
		from := g.overlap(g.input(s, g.anyType()))
		g.sources = append(g.sources, from)
		return value{from.own(), from.variable.Type, -digit, digit}
	}
	from := ready[len(ready)-1-g.IntN(1+g.IntN(len(ready)))]
	v := from.variable
	if from.twin != nil && g.chance(60) && (from.twin.Offset == v.Offset || !slices.ContainsFunc(from.places, s.pinned)) {
		v = from.twin
	}
	var subscripts []value
	length := v.Length()
	for at, p := range from.places {
		subscript := g.subscript(s, p)
		if grown := length / v.Extents[at] * max(v.Extents[at], subscript.high+1); grown <= 2*cellBudget || s.pinned(p) {
			length = grown
		} else {
			subscript = constant(v.Extents[at] - 1)
		}
		subscripts = append(subscripts, subscript)
	}
	return value{grow(v, subscripts...), v.Type, -from.bound, from.bound}
}

// subscript is mostly the same as in the loop that first used the array, or next to it.
func (g *nester) subscript(s site, p place) value {
	switch {
	case s.pinned(p):
		return p.subscript()
	case g.sometimes(oddSubscripts, 10):
		return mask(g.table(s), 7)
	case p.depth >= len(s.axes) || p.stride < 0 || g.chance(10):
		return g.place(s, pick(g.generator, s.axes...)).subscript()
	case g.chance(30):
		p.shift = g.IntN(3)
	}
	p.axis = s.axes[p.depth]
	return p.subscript()
}

// reuse may give the iterations of a new nest an element each of an array that is already in use.
func (g *nester) reuse(s site, axes []*axis) *source {
	if len(g.sources) == 0 || !g.chance(60) {
		return nil
	}
	from := pick(g.generator, g.sources...)
	free := slices.DeleteFunc(slices.Clone(from.places), s.pinned)
	shared := slices.ContainsFunc(s.axes[:len(s.axes)-len(axes)], func(a *axis) bool {
		return a.claimed && !slices.ContainsFunc(from.places, func(p place) bool { return p.owned && p.axis == a })
	})
	if shared || len(free) != len(axes) || slices.Contains(s.axes, from.busy) {
		return nil
	}
	slices.SortFunc(free, func(p, q place) int { return p.depth - q.depth })
	places, length := slices.Clone(from.places), 1
	for at, p := range from.places {
		if rank := slices.Index(free, p); rank >= 0 {
			places[at] = g.place(s, axes[rank])
			places[at].owned = true
		}
		length *= max(from.variable.Extents[at], places[at].subscript().high+1)
	}
	if length > 2*cellBudget {
		return nil
	}
	from.places = places
	return from
}
