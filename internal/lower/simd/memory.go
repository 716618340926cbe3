package simd

import (
	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// private gives the vector for a part of a private variable, whose subscripts are scalars.
func (v *vectorizer) private(place ir.Expr) ir.Expr {
	switch e := place.(type) {
	case *ir.Index:
		return &ir.Index{X: v.private(e.X), I: e.I}
	case *ir.Member:
		whole := v.private(e.X)
		return &ir.Member{X: whole, Field: whole.Type().(*ir.Struct).Fields[e.Field.Index]}
	}
	return ir.Use(v.vectors[ir.VarOf(place)])
}

func (n *nest) hasVaryingSubscript(place ir.Expr) (found bool) {
	eachSubscript(place, func(e ir.Expr) { found = found || n.varies(e) })
	return found
}

// layout is how the lanes of an access to memory lie.
type layout int

const (
	adjacent layout = iota
	// likelyAdjacent lanes have subscripts, such as clamped or periodic ones, that a test may find in order.
	likelyAdjacent
	apart
)

func (n *nest) layoutOf(place ir.Expr, lanes access.Motion) layout {
	t := place.Type()
	bytes, own := ir.SizeOf(t), lanes.Place(place)
	switch {
	case bytes < 4:
		return apart
	case own.Is(bytes):
		return adjacent
	case !own.IsRegular() && n.expectedSteps(place, lanes) != nil:
		return likelyAdjacent
	}
	return apart
}

// expectedSteps gives, for each irregular term of a place, the step from lane to lane that would make the
// lanes adjacent; or nil if that is not worth testing.
func (n *nest) expectedSteps(place ir.Expr, lanes access.Motion) map[ir.Expr]int64 {
	bytes := ir.SizeOf(place.Type())
	steps := map[ir.Expr]int64{}
	regular, irregular := lanes.Split(place)
	var mover ir.Expr
	for _, term := range irregular {
		_, repeated := steps[term.Value]
		if repeated || n.isScattered(term.Value) || ir.SizeOf(term.Value.Type()) < 4 {
			return nil
		}
		steps[term.Value] = 0
		if term.Unit.Is(bytes) || ir.IsPointer(term.Value.Type()) {
			mover = term.Value
		}
	}
	switch {
	case regular.Is(bytes):
	case mover == nil || regular.Kind != access.Same:
		return nil
	case ir.IsPointer(mover.Type()):
		steps[mover] = bytes
	default:
		steps[mover] = 1
	}
	return steps
}

// perLane evaluates the subscripts of a place, and returns a function that gives each lane's place.
func (v *vectorizer) perLane(place ir.Expr) func(lane int64) ir.Expr {
	terms := map[ir.Expr]func(int64) ir.Expr{}
	eachSubscript(place, func(e ir.Expr) { terms[e] = v.scalars(e) })
	return func(lane int64) ir.Expr {
		return withSubscripts(place, func(e ir.Expr) ir.Expr { return terms[e](lane) })
	}
}

// scalars evaluates an integer or a pointer, and returns a function that gives its value in each lane.
func (v *vectorizer) scalars(e ir.Expr) func(lane int64) ir.Expr {
	index := v.loop.Var
	if !v.varies(e) {
		value := v.uniform(e)
		return func(int64) ir.Expr { return value }
	}
	// Scalar code that needs no vector is faster than taking one apart.
	if v.given[e] == nil && !v.needsVector(e) {
		return func(lane int64) ir.Expr {
			distance := ir.LongConst(lane)
			if v.tail != nil && lane > 0 {
				distance = ir.Arith(ir.Min, distance, ir.Arith(ir.Sub, v.lanesOn, ir.LongConst(1)))
			}
			step := ir.Cast(ir.Arith(ir.Mul, distance, v.loop.Step), index.Type)
			return ir.Replace(e, ir.Substitute(map[*ir.Var]ir.Expr{index: ir.Arith(ir.Add, ir.Use(index), step)}))
		}
	}
	value := v.let("at", v.vector(e))
	return func(lane int64) ir.Expr { return ir.Cast(laneAt(value, lane), e.Type()) }
}

// repeatsLast reports whether the only lanes that are off are those past the end of the loop, and perLane gives them the
// place of the last that is on. They need no test then.
func (v *vectorizer) repeatsLast(place ir.Expr) bool {
	repeats := v.tail != nil && v.mask == v.tail
	eachSubscript(place, func(e ir.Expr) { repeats = repeats && (!v.varies(e) || v.given[e] == nil && !v.needsVector(e)) })
	return repeats
}

func (v *vectorizer) needsVector(e ir.Expr) bool {
	return ir.Contains(e, func(e ir.Expr) bool { return v.vectors[ir.VarOf(e)] != nil || dividesAsReals(e) && v.varies(e) }) ||
		v.mask != nil && mayTrap(e) && !v.motion.Value(e).IsRegular() || v.mayBeOff && mayTrap(e)
}

// firstLane gives the address of an access whose lanes are adjacent, as that of a vector.
func (v *vectorizer) firstLane(place ir.Expr) ir.Expr {
	var hoist func(e ir.Expr) ir.Expr
	hoist = func(e ir.Expr) ir.Expr {
		if !v.varies(e) {
			return v.uniform(e)
		} else if address, ok := e.(*ir.AddressOf); ok {
			return ir.Address(withSubscripts(address.X, hoist))
		}
		return ir.Rebuild(e, hoist)
	}
	return v.asVector(withSubscripts(place, hoist))
}

func (v *vectorizer) asVector(place ir.Expr) ir.Expr {
	return &ir.Convert{X: ir.Address(place), T: ir.PointerTo(v.holding(place.Type()))}
}

// eitherWay writes an access whose lanes are likely to be adjacent: whole if they are, and else lane by lane.
func (v *vectorizer) eitherWay(place ir.Expr, whole func(address ir.Expr), piecemeal func(at func(int64) ir.Expr)) {
	steps, test := v.expectedSteps(place, v.motion), ir.Number(1, ir.Int)
	eachSubscript(place, func(term ir.Expr) {
		if step, irregular := steps[term]; irregular {
			v.given[term] = v.let("at", v.vector(term))
			test = ir.Logical(ir.And, test, ir.Invoke(prim.Steps, ir.Int, v.given[term], ir.Number(step, ir.Int)))
		}
	})
	at := v.perLane(place)
	for term := range steps {
		delete(v.given, term)
	}
	v.out.Add(&ir.If{
		Cond: test,
		Then: v.into(ir.NewBlock(), func() { whole(v.asVector(at(0))) }),
		Else: v.into(ir.NewBlock(), func() { piecemeal(at) }),
	})
}

// maskOf gives the mask that a whole vector's access to a place needs, or nil.
func (v *vectorizer) maskOf(place ir.Expr) ir.Expr {
	if v.padded.Has(ir.RootOf(place)) {
		return nil
	}
	return v.mask
}

func (v *vectorizer) load(place ir.Expr) ir.Expr {
	t, mask := v.holding(place.Type()), v.maskOf(place)
	if v.vectors[ir.VarOf(ir.Outermost(place))] != nil {
		return v.loadPrivate(place)
	}
	whole := func(address ir.Expr) ir.Expr {
		if mask == nil {
			return ir.Deref(address)
		}
		return ir.Invoke(prim.LoadIf, t, address, v.maskFor(mask, t))
	}
	gather := func(at func(int64) ir.Expr) ir.Expr {
		asStored := v.width.vector(laneOf(place.Type()))
		isSafe := v.layoutOf(place, v.motion) == apart && v.repeatsLast(place)
		lanes := v.each(asStored, func(lane int64) ir.Expr {
			if isSafe {
				return at(lane)
			}
			return v.ifOn(at(lane), lane)
		})
		if place.Type() == ir.Bool {
			return v.compare(ir.Ne, lanes, splat(ir.Number(0, ir.Int), v.width.vector(ir.Int)))
		}
		return lanes
	}
	switch v.layoutOf(place, v.motion) {
	case adjacent:
		address := v.firstLane(place)
		v.prefetchColumns(place, address, false)
		return whole(address)
	case apart:
		if gap := v.cpu.fieldGap(place, v.motion, v.width.count); gap > 0 && v.mask == nil {
			return v.loadField(place, gap)
		}
		return gather(v.perLane(place))
	}
	loaded := ir.NewTemp("loaded", t)
	v.out.Add(&ir.Decl{Var: loaded})
	v.eitherWay(place,
		func(address ir.Expr) { v.out.Set(ir.Use(loaded), whole(address)) },
		func(at func(int64) ir.Expr) { v.out.Set(ir.Use(loaded), gather(at)) })
	return ir.Use(loaded)
}

// ifOn gives a place that a lane can read without a branch: zeros, if the lane is off.
func (v *vectorizer) ifOn(place ir.Expr, lane int64) ir.Expr {
	if v.mask == nil {
		return place
	}
	address := ir.Address(place)
	safe := ir.Invoke(prim.OrZeros, ir.PointerTo(ir.Void), laneAt(v.mask, lane), address)
	return ir.Deref(ir.Cast(safe, address.Type()))
}

func (v *vectorizer) loadPrivate(place ir.Expr) ir.Expr {
	t := v.holding(place.Type())
	if !v.hasVaryingSubscript(place) {
		own := v.private(withSubscripts(place, v.uniform))
		if v.mayBeOff && !isFixedPart(place) {
			return ir.Choose(isAny(v.mask), own, splat(ir.Number(0, t.Part), t))
		}
		return own
	}
	at := v.perLane(place)
	return v.each(t, func(lane int64) ir.Expr { return laneAt(v.ifOn(v.private(at(lane)), lane), lane) })
}

// isFixedPart reports whether a place has only constant subscripts.
func isFixedPart(place ir.Expr) bool {
	fixed := true
	eachSubscript(place, func(e ir.Expr) { fixed = fixed && isConstant(e) })
	return fixed
}

func isConstant(e ir.Expr) bool { _, fixed := ir.ConstOf(e); return fixed }

func (v *vectorizer) store(s *ir.Assign) {
	value, mask := s.Value, v.maskOf(s.Target)
	if value.Type() == ir.Bool {
		value = &ir.Convert{X: value, T: ir.Int}
	}
	value = v.let("value", v.vector(value))
	whole := func(address ir.Expr) {
		switch {
		case mask != nil:
			v.out.Add(lower.Call(prim.StoreIf, address, v.maskFor(mask, value.Type()), value))
		case v.traffic != nil && v.ahead != nil && v.isWriteOnly(s.Target):
			v.out.Add(lower.Call(prim.Stream, address, value, v.streams()))
			v.streamed = true
		default:
			v.out.Set(ir.Deref(address), value)
		}
	}
	scatter := func(at func(int64) ir.Expr) {
		v.eachActive(func(b *ir.Block, lane int64) { b.Set(at(lane), laneAt(value, lane)) })
	}
	switch v.layoutOf(s.Target, v.motion) {
	case adjacent:
		address := v.firstLane(s.Target)
		v.prefetchColumns(s.Target, address, true)
		whole(address)
	case likelyAdjacent:
		v.eitherWay(s.Target, whole, scatter)
	default:
		at := v.perLane(s.Target)
		if !v.repeatsLast(s.Target) {
			scatter(at)
			break
		}
		for lane := v.width.count - 1; lane >= 0; lane-- { // so that the last lane that is on overwrites the others
			v.out.Set(at(lane), laneAt(value, lane))
		}
	}
	v.stored = true
}
