package gpu

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target"
	"gangway/internal/target/prim"
)

// window is what a cache directive names, taken apart.
type window struct {
	ir.Window
	array  ir.Expr
	lowers []ir.Expr
}

// cacheWindows has a gang copy to shared memory the windows that the loops of a kernel name. A window
// that moves with a vector loop serves a strip of that loop's iterations.
func (r *region) cacheWindows(host *ir.Block, s *spread, isReadOnly func(ir.Expr) bool) {
	var loops []*ir.For
	ir.Each(s.nest[0], func(loop *ir.For) {
		if loop.Cached != nil {
			loops = append(loops, loop)
		}
	})
	var taken budget
	for _, loop := range loops {
		t := s.team
		isLast := loop == s.nest[len(s.nest)-1]
		slides := asked(loop).Levels&ir.Vector != 0 || !t.hasTeamwork(loop.Body)
		var windows []window
		for _, named := range loop.Cached {
			w, why := r.takeApart(named, loop, isReadOnly)
			switch {
			case why != "":
			case slides && (!isLast && !t.canShare(loop) || !w.movesWith(loop) || !canStrip(s, loop)):
				why = "no threads would share it"
			case slices.Contains(s.nest, loop) && !isLast:
				why = "its loop is collapsed with the next"
			case !taken.takes(w.tileType(slides, r.targets.Lanes), target.GPU.SharedBytes):
				why = "it is too large"
			}
			if why != "" {
				r.log.RemarkOn(r.label, named.Pos, "'%s' is left to the hardware's cache: %s", named.Text, why)
				continue
			}
			r.log.RemarkOn(r.label, named.Pos, "'%s' is cached in shared memory", named.Text)
			windows = append(windows, w)
		}
		loop.Cached = nil
		if windows == nil {
			continue
		}
		beyond := zero // how far the window moves
		if slides {
			beyond = r.strip(s, loop, windows)
		}
		code := loop.Body
		loop.Body = ir.NewBlock()
		for _, w := range windows {
			r.copyWindow(host, loop.Body, code, w, w.tileType(slides, r.targets.Lanes), beyond)
		}
		loop.Body.Add(code)
	}
}

// takeApart says why a window cannot be cached, or gives "".
func (r *region) takeApart(named ir.Window, loop *ir.For, isReadOnly func(ir.Expr) bool) (window, string) {
	named.First = ir.Replace(named.First, definitionsIn(loop.Body))
	w := window{Window: named}
	w.array, w.lowers = subscripts(named.First, len(named.Lengths))
	free := ir.Free(loop)
	changing := ir.Varying(loop.Body)
	switch v := ir.VarOf(w.array); {
	case !r.parameters.Has(v) || ir.IsPointer(v.Type) && !r.onHost(w.array) || !ir.IsNumber(named.First.Type()):
		return w, "it is not part of an array of numbers from outside the region"
	case ir.Contains(named.First, func(e ir.Expr) bool {
		v := ir.VarOf(e)
		return v != nil && v != ir.VarOf(w.array) && (changing.Has(v) || v != loop.Var && !free.Has(v))
	}):
		return w, "its bounds are not known at the top of the loop's body"
	case !isReadOnly(named.First):
		return w, "the kernel may write it; 'restrict' on its pointers may show otherwise"
	}
	return w, ""
}

// tileType gives the type of the window's copy, which is longer if it serves a strip of lanes.
func (w window) tileType(slides bool, lanes int) ir.Type {
	t := w.First.Type()
	for d, length := range slices.Backward(w.Lengths) {
		if slides && d == len(w.Lengths)-1 {
			length += int64(lanes) - 1
		}
		t = (&ir.Array{Elem: t, Len: min(length, target.GPU.SharedBytes+1)})
		if ir.SizeOf(t) > target.GPU.SharedBytes {
			break
		}
	}
	return t
}

// subscripts splits an element of a dense array into the array and its last n subscripts, or gives nil.
func subscripts(place ir.Expr, n int) (array ir.Expr, indices []ir.Expr) {
	for ; n > 0; n-- {
		element, ok := place.(*ir.Index)
		if !ok || n > 1 && ir.IsPointer(element.X.Type()) {
			return nil, nil
		}
		place = element.X
		indices = slices.Insert(indices, 0, ir.Cast(element.I, ir.Long))
	}
	return place, indices
}

// movesWith reports whether the window moves by one element, along its rows, in each iteration.
func (w window) movesWith(loop *ir.For) bool {
	// A read outside the copy goes to memory, so overflow cannot make the answer wrong.
	motion := access.MotionOf(loop, access.UnsignedWrap)
	last := len(w.lowers) - 1
	along := motion.Value(w.lowers[last])
	return ir.IsConst(loop.Step, 1) && !slices.ContainsFunc(w.lowers[:last], motion.Moves) && along.Is(1)
}

// planFor gives the plan that lists the variables of a loop's threads.
func planFor(s *spread, loop *ir.For) *ir.Plan {
	if slices.Contains(s.nest, loop) {
		return s.plan
	}
	return loop.Plan
}

func canStrip(s *spread, loop *ir.For) bool {
	plan := planFor(s, loop)
	return plan.Condition == nil && plan.Last == nil && loop.Declares && ir.IsInteger(loop.Var.Type) &&
		!slices.ContainsFunc(plan.Reductions, func(r ir.Reduction) bool { return !ir.IsScalar(r.Place.Type()) })
}

// strip makes a loop run over strips of its iterations, with a vector loop over each strip inside. It
// moves the windows to the start of the strip, and returns the strip's length less one.
func (r *region) strip(s *spread, loop *ir.For, windows []window) ir.Expr {
	plan := planFor(s, loop)
	schedule := asked(loop)
	width := ir.LongConst(int64(r.targets.Lanes))
	whole := lower.Axis{Start: loop.Start, Step: loop.Step}
	trips := loop.Trips()
	index := loop.Var
	loop.Var = &ir.Var{Name: index.Name, Type: ir.Long, Storage: index.Storage}
	done := ir.Arith(ir.Mul, ir.Use(loop.Var), width)
	length := ir.Arith(ir.Min, ir.Arith(ir.Sub, trips, done), width)
	for _, w := range windows {
		last := &w.lowers[len(w.lowers)-1]
		*last = ir.Replace(*last, ir.Substitute(map[*ir.Var]ir.Expr{index: whole.At(done)}))
	}

	body := ir.NewBlock()
	lanes := body.Count(index.Name, zero, length)
	lanes.Origin = loop.Origin
	lanes.Var.Storage = index.Storage
	lanes.Body.Add(&ir.Decl{Var: index, Init: whole.At(ir.Arith(ir.Add, done, ir.Use(lanes.Var)))}, loop.Body)
	lanes.Plan = &ir.Plan{
		Independent:  true,
		Collapse:     1,
		Private:      slices.Clone(plan.Private),
		FirstPrivate: slices.Clone(plan.FirstPrivate),
		Reductions:   slices.Clone(plan.Reductions),
	}
	lanes.Directive = onLanes(schedule.Lanes)
	if plan != s.plan {
		loop.Plan = nil
		s.team.shareable[loop] = false
	}
	loop.Start = zero
	loop.Cmp = ir.Lt
	loop.Body = body
	loop.Limit = ir.Arith(ir.Div, ir.Arith(ir.Add, trips, ir.Arith(ir.Sub, width, one)), width)
	return ir.Arith(ir.Sub, length, one)
}

// copyWindow appends to b the copy of a window, and makes code read from that. Its rows are longer
// by `beyond`.
func (r *region) copyWindow(host, b, code *ir.Block, w window, t ir.Type, beyond ir.Expr) {
	tile := &ir.Var{Name: ir.VarOf(w.array).Name + "_cached", Type: t, Pos: w.Pos}
	b.Add(&ir.Decl{Var: tile})
	lowers := make([]ir.Expr, len(w.lowers))
	lengths := make([]ir.Expr, len(w.lowers))
	for d := range lowers {
		lowers[d] = b.Hold("lower", w.lowers[d])
		lengths[d] = ir.LongConst(w.Lengths[d])
	}
	lengths[len(lengths)-1] = b.Hold("length", ir.Arith(ir.Add, lengths[len(lengths)-1], beyond))

	// A window may hang over the edge of its array, where the code guards its own accesses.
	start := ir.Cast(ir.Offset(w.array, zero), ir.Long)
	low := lower.Evaluate(host, ir.NewTemp("low", ir.Long), prim.MappedEdge, ir.Use(r.host), start, intConst(0))
	high := lower.Evaluate(host, ir.NewTemp("high", ir.Long), prim.MappedEdge, ir.Use(r.host), start, intConst(1))
	to := ir.Use(tile)
	from := w.array
	each := b
	for d := range lowers {
		loop := each.Count("element", zero, lengths[d])
		loop.Plan = &ir.Plan{Independent: true, Collapse: 1}
		loop.Directive = onLanes(0)
		to = ir.At(to, ir.Use(loop.Var))
		from = ir.At(from, ir.Arith(ir.Add, lowers[d], ir.Use(loop.Var)))
		each = loop.Body
	}
	address := ir.Cast(ir.Address(from), ir.Long)
	highest := ir.Arith(ir.Sub, high, ir.Bytes(from.Type()))
	each.When(ir.Logical(ir.And, ir.Compare(ir.Ge, address, low), ir.Compare(ir.Le, address, highest))).Set(to, from)

	ir.Each(code, func(s ir.Stmt) {
		mapOwnLoads(s, func(place ir.Expr) ir.Expr {
			array, indices := subscripts(place, len(lowers))
			if array == nil || !ir.Equal(array, w.array) {
				return place
			}
			inside := intConst(1)
			copied := ir.Use(tile)
			for d, i := range indices {
				i = ir.Arith(ir.Sub, i, lowers[d])
				isInRange := ir.Compare(ir.Lt, ir.Cast(i, ir.ULong), ir.Cast(lengths[d], ir.ULong))
				inside = ir.Logical(ir.And, inside, isInRange)
				copied = ir.At(copied, i)
			}
			return ir.Choose(inside, copied, place)
		})
	})
}
