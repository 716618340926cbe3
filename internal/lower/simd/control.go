package simd

import (
	"maps"
	"math"
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// region is where vector code stands among diverging branches and loops.
type region struct {
	mask ir.Expr // nil when all lanes are on
	// mayBeOff is set unless some lane is known to be on.
	mayBeOff bool
	end      int
}

// vectorizer writes the body of a nest for several iterations at once. In what it writes, the nest's
// index is that of the first lane.
type vectorizer struct {
	*nest
	width
	region
	// tail, if not nil, is the mask that leaves on only the first lanes, and lanesOn counts those.
	tail, lanesOn ir.Expr
	// motion is how values change from one lane to the next.
	motion  access.Motion
	out     *ir.Block
	vectors map[*ir.Var]*ir.Var
	// unset holds the scalars in which no lane has a value to keep yet.
	unset map[*ir.Var]bool
	// copiedFor gives the end of the arm that has a scalar to itself.
	copiedFor map[*ir.Var]int
	records   map[*ir.Struct]*ir.Struct
	// sweep is the long loop around the code, if its reads are to be prefetched.
	sweep *sweep
	// padded holds the arrays that have room for all lanes, whichever are on.
	padded *ir.VarSet
	// given holds the expressions whose vectors have been made already.
	given map[ir.Expr]ir.Expr
	// ahead, if not nil, receives invariant reads; stored is set once the body has written memory.
	ahead  *ir.Block
	stored bool
	// streamed is set once some store may bypass the cache.
	streamed bool
}

// lanes describes how values change from one lane to the next. It adds to dense the run-time strides that must be 1.
func (n *nest) lanes(dense *ir.VarSet) access.Motion {
	return access.Motion{Loop: n.loop, Moving: &n.varying, Overflow: n.cpu.overflow, Dense: dense}
}

func newVectorizer(n *nest, w width, dense *ir.VarSet) *vectorizer {
	return &vectorizer{
		nest: n, width: w, padded: &ir.VarSet{}, motion: n.lanes(dense), region: region{end: math.MaxInt},
		vectors:   map[*ir.Var]*ir.Var{},
		records:   map[*ir.Struct]*ir.Struct{},
		given:     map[ir.Expr]ir.Expr{},
		unset:     map[*ir.Var]bool{},
		copiedFor: map[*ir.Var]int{},
	}
}

func (v *vectorizer) widen(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *ir.Array:
		return &ir.Array{Elem: v.widen(t.Elem), Len: t.Len, Extent: t.Extent}
	case *ir.Struct:
		if v.records[t] == nil {
			record := &ir.Struct{Tag: t.Tag + "_lanes"}
			for _, f := range t.Fields {
				record.Fields = append(record.Fields, &ir.Field{Name: f.Name, Type: v.widen(f.Type)})
			}
			record.Layout()
			v.records[t] = record
		}
		return v.records[t]
	}
	return v.holding(t)
}

func (v *vectorizer) let(name string, value ir.Expr) ir.Expr {
	if ir.VarOf(value) != nil {
		return value
	}
	return ir.Use(v.out.Let(name, value))
}

// into runs write with another destination, which it returns.
func (v *vectorizer) into(out *ir.Block, write func()) *ir.Block {
	outer := v.out
	v.out = out
	write()
	v.out = outer
	return out
}

// conditionally runs write for code that may not run, in the given region.
func (v *vectorizer) conditionally(inner region, write func()) {
	outer, ahead := v.region, v.ahead
	v.region = inner
	v.ahead = nil
	write()
	v.region = outer
	v.ahead = ahead
}

func (v *vectorizer) block(b *ir.Block) {
	for _, s := range b.Stmts {
		first := len(v.out.Stmts)
		v.stmt(s)
		if first < len(v.out.Stmts) {
			if decl, ok := v.out.Stmts[first].(*ir.Decl); ok {
				decl.Pos = s.Position()
			}
		}
	}
}

func (v *vectorizer) nested(b *ir.Block, inner region) *ir.Block {
	return v.into(ir.NewBlock(), func() { v.conditionally(inner, func() { v.block(b) }) })
}

func (v *vectorizer) stmt(stmt ir.Stmt) {
	if isLoop(stmt) {
		clear(v.unset)
	}
	if outer := v.sweep; v.cpu.isLong(stmt) && v.prefetches {
		v.sweep = &sweep{v.cpu.motionOf(stmt), access.NewStreams(), !v.isSmall()}
		defer func() { v.sweep = outer }()
	}
	switch s := stmt.(type) {
	case *ir.Block:
		v.out.Add(v.into(ir.NewBlock(), func() { v.block(s) }))
	case *ir.Decl:
		if !v.varying.Has(s.Var) {
			v.out.Add(&ir.Decl{Var: s.Var, Zero: ir.IsScalar(s.Var.Type)})
			return
		}
		v.unset[s.Var] = ir.IsScalar(s.Var.Type)
		// Lanes that are off still compute, and must not meet slow denormals.
		v.vectors[s.Var] = ir.NewTemp(s.Var.Name, v.widen(s.Var.Type))
		v.out.Add(&ir.Decl{Var: v.vectors[s.Var], Zero: !ir.IsRunTimeSized(s.Var.Type) && ir.SizeOf(s.Var.Type) <= 128})
	case *ir.Assign:
		v.assign(s)
	case *ir.Call:
		v.tally(s)
	case *ir.If:
		v.branch(s)
	case *ir.While:
		v.repeat(s)
	case *ir.For:
		loop := &ir.For{Origin: s.Origin, Var: s.Var, Declares: true, Start: v.uniform(s.Start), Cmp: s.Cmp}
		v.conditionally(v.region, func() {
			loop.Limit = v.uniform(s.Limit)
			loop.Step = v.uniform(s.Step)
		})
		loop.Body = v.nested(s.Body, v.region)
		v.out.Add(loop)
	}
}

func (v *vectorizer) assign(s *ir.Assign) {
	variable := ir.VarOf(ir.Outermost(s.Target))
	switch {
	case v.own.Has(variable) && !v.varying.Has(variable):
		v.out.Add(&ir.Assign{Origin: s.Origin, Target: withSubscripts(s.Target, v.uniform), Value: v.uniform(s.Value)})
	case v.vectors[variable] == nil:
		v.store(s)
	case v.hasVaryingSubscript(s.Target):
		value := v.let("value", v.vector(s.Value))
		at := v.perLane(s.Target)
		v.eachActive(func(b *ir.Block, lane int64) {
			place := v.private(at(lane))
			b.Set(place, ir.Invoke(prim.Insert, place.Type(), place, ir.Number(lane, ir.Int), laneAt(value, lane)))
		})
	default:
		value, target := v.vector(s.Value), v.private(withSubscripts(s.Target, v.uniform))
		if v.mask != nil && v.end < v.last[variable] && !v.unset[variable] && v.copiedFor[variable] != v.end {
			value = v.blend(v.mask, value, target)
		}
		delete(v.unset, variable)
		v.out.Add(&ir.Assign{Origin: s.Origin, Target: target, Value: value})
	}
}

// eachActive lets write append what one lane does alone.
func (v *vectorizer) eachActive(write func(b *ir.Block, lane int64)) {
	for lane := range v.width.count {
		if v.mask == nil {
			write(v.out, lane)
		} else {
			write(v.out.When(laneAt(v.mask, lane)), lane)
		}
	}
}

func (v *vectorizer) branch(s *ir.If) {
	if !v.diverges(s) {
		cond := v.uniform(s.Cond)
		then, otherwise := v.nested(s.Then, v.region), v.nested(s.Else, v.region)
		v.out.Add(&ir.If{Origin: s.Origin, Cond: cond, Then: then, Else: otherwise})
	} else if !v.branchAtEdge(s) {
		v.underMasks(s)
	}
}

// underMasks writes both arms of a diverging branch.
func (v *vectorizer) underMasks(s *ir.If) {
	holds := ir.Use(v.out.Let("holds", v.truth(s.Cond)))
	// The first arm works on copies of what the second also uses, so that neither waits for the other.
	originals, used := map[*ir.Var]*ir.Var{}, ir.Free(s.Else)
	shared := slices.DeleteFunc(ir.Assigned(s.Then).List, func(x *ir.Var) bool {
		return !used.Has(x) || v.vectors[x] == nil || !ir.IsScalar(x.Type) || v.unset[x]
	})
	outerCopies := maps.Clone(v.copiedFor)
	for _, x := range shared {
		originals[x] = v.vectors[x]
		v.vectors[x] = v.out.Let(x.Name, ir.Use(originals[x]))
		v.copiedFor[x] = v.shapes.end[s.Then]
	}
	on := v.arm(s.Then, holds)
	for _, x := range shared {
		originals[x], v.vectors[x] = v.vectors[x], originals[x]
	}
	v.copiedFor = outerCopies
	v.arm(s.Else, complement(holds))
	for _, x := range shared {
		v.out.Set(ir.Use(v.vectors[x]), v.blend(on, ir.Use(originals[x]), ir.Use(v.vectors[x])))
	}
}

// arm writes one side of a diverging branch, and returns its mask.
func (v *vectorizer) arm(arm *ir.Block, holds ir.Expr) ir.Expr {
	if len(arm.Stmts) == 0 {
		return nil
	}
	inner := region{v.let("on", both(v.mask, holds)), !v.isWorthSkipping(arm), v.shapes.end[arm]}
	if code := v.nested(arm, inner); inner.mayBeOff {
		v.out.Add(code)
	} else {
		v.out.When(isAny(inner.mask)).Stmts = code.Stmts
	}
	return inner.mask
}

// isWorthSkipping reports whether to test that some lane takes an arm. One with loops, or that writes private
// arrays, must be tested, since its bounds and subscripts make sense only then.
func (v *vectorizer) isWorthSkipping(arm *ir.Block) bool {
	const cheap = 6
	found := false
	eachAccess(arm, func(place ir.Expr, writes bool) {
		found = found || writes && (!v.own.Has(ir.VarOf(ir.Outermost(place))) || !isFixedPart(place))
	})
	return found || ir.HasLoop(arm) || ir.Has[*ir.Call](arm) || v.pricer(v.width, inRegisters).block(arm) > cheap
}

func (v *vectorizer) repeat(s *ir.While) {
	loop := &ir.While{Origin: s.Origin}
	if !v.diverges(s) {
		v.conditionally(v.region, func() { loop.Cond = v.uniform(s.Cond) })
		loop.Body = v.nested(s.Body, v.region)
		v.out.Add(loop)
		return
	}
	live := ir.Use(v.out.Let("live", both(v.mask, v.truth(s.Cond))))
	inner := region{mask: live, end: v.shapes.end[s]}
	loop.Cond = isAny(live)
	loop.Body = v.nested(s.Body, inner)
	v.into(loop.Body, func() { v.conditionally(inner, func() { v.out.Set(live, both(live, v.truth(s.Cond))) }) })
	v.out.Add(loop)
}

// uniform gives a scalar that all lanes agree on. It cannot fault if none of them is on.
func (v *vectorizer) uniform(e ir.Expr) ir.Expr {
	if isAcrossLanes(e) {
		return v.acrossLanes(e.(*ir.Intrinsic))
	}
	if v.mayBeOff && mayTrap(e) {
		return ir.Choose(isAny(v.mask), e, ir.Number(0, e.Type()))
	}
	if v.ahead == nil || !readsMemory(e) {
		return e
	}
	// Only the iteration's own earlier store can have changed what every iteration reads.
	fixed := !ir.Contains(e, func(e ir.Expr) bool { return v.own.Has(ir.VarOf(e)) })
	eachRead(e, func(place ir.Expr) {
		fixed = fixed && (!v.stored || ir.VarOf(place) != nil || ir.IsPointer(place.Type()) && !v.storesAddresses())
	})
	if !fixed {
		return e
	}
	if i := slices.IndexFunc(v.ahead.Stmts, func(s ir.Stmt) bool { return ir.Equal(s.(*ir.Decl).Init, e) }); i >= 0 {
		return ir.Use(ir.DeclaredBy(v.ahead.Stmts[i]))
	}
	return ir.Use(v.ahead.Let("fixed", e))
}

func (v *vectorizer) acrossLanes(e *ir.Intrinsic) ir.Expr {
	lanes := v.vector(e.Args[0])
	if v.mask != nil {
		lanes = v.blend(v.mask, lanes, splat(ir.Identity(extremeOf(e), ir.Int), v.holding(ir.Int)))
	}
	return e.With(lanes)
}

func extremeOf(e *ir.Intrinsic) ir.Op {
	if ir.IsIntrinsic(e, prim.LeastLane) {
		return ir.Min
	}
	return ir.Max
}

func (v *vectorizer) storesAddresses() (found bool) {
	eachAccess(v.loop.Body, func(place ir.Expr, writes bool) {
		found = found || writes && !ir.IsReal(place.Type())
	})
	return found
}
