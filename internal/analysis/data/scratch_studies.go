package data

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/loops"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/opt/inline"
	"gangway/internal/opt/simplify"
)

// studies makes each study once.
type studies struct {
	device *loops.Device
	// reductions are those of the region.
	reductions []ir.Reduction
	made       map[*ir.For]*study
	bodies     map[*ir.Func]*ir.Block
}

func newStudies(d *loops.Device) *studies {
	return &studies{device: d, made: map[*ir.For]*study{}, bodies: map[*ir.Func]*ir.Block{}}
}

// forget drops the studies of code that has changed.
func (all *studies) forget() { clear(all.made) }

// of studies a loop. Of the variables from outside it, the test tells those that only their names can change.
func (all *studies) of(loop *ir.For, inRegister func(*ir.Var) bool) *study {
	if all.made[loop] != nil {
		return all.made[loop]
	}
	copied := ir.Clone(ir.NewBlock(loop)).Stmts[0].(*ir.For)
	all.inline(copied.Body, func(*ir.Func) bool { return true })
	own := ir.Declared(copied)
	s := &study{loop: loop, copied: copied}
	s.inRegister = loops.RegistersOf(copied, func(v *ir.Var) bool { return !own.Has(v) && !inRegister(v) })
	s.readByAll = readByAll(copied, s.inRegister)
	spellOutCalls(copied.Body, s.readByAll)
	s.Reuse = depend.NewReuse(copied, all.device.ContextFor(s.inRegister))
	s.apart = distinctionsIn(copied, s.inRegister, false)
	s.guarded = distinctionsIn(copied, s.inRegister, true)
	all.made[loop] = s
	return s
}

// maxStudied bounds the statements that inlining adds to a loop.
const maxStudied = 5000

// inline puts the bodies of some routines in place of their calls, as far as it can.
func (all *studies) inline(code *ir.Block, chosen func(*ir.Func) bool) {
	budget := maxStudied
	inline.Calls(code, func(call *ir.Call) *ir.Block {
		if budget <= 0 || !chosen(call.Func) {
			return nil
		}
		body := all.bodyOf(call.Func)
		ir.Each(body, func(ir.Stmt) { budget-- })
		return body
	})
	simplify.Block(code, func(*ir.Var) bool { return true })
}

func (all *studies) bodyOf(f *ir.Func) *ir.Block {
	if all.bodies[f] == nil {
		all.bodies[f] = all.prepared(f.Body)
	}
	return all.bodies[f]
}

// prepared copies some code, with its private clauses turned into declarations. It says nothing, since the
// work on the code itself does.
func (all *studies) prepared(code *ir.Block) *ir.Block {
	code = specialize(code, all.device.Type)
	privatize(code, &diag.Log{}, func(*ir.Var) bool { return false })
	return code
}

// spellOutCalls adds to a study's code what is known of the calls that are left: memset and memcpy become loops,
// and an argument that a routine defines is assigned first. Programs also say intent(out) of an array of which each
// call sets a part, so that is believed only of those that are read by all iterations.
func spellOutCalls(code *ir.Block, readByAll *ir.VarSet) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		call, ok := s.(*ir.Call)
		if !ok || call.Func == nil || call.Func.Body != nil {
			return nil
		}
		whole := &ir.Block{Origin: call.Origin}
		fillsBytes := call.Func.Name == "memset" || call.Func.Name == "memcpy"
		if fillsBytes && len(call.Args) == 3 && ir.IsPointer(call.Args[0].Type()) {
			each := whole.Count("byte", ir.LongConst(0), ir.Cast(call.Args[2], ir.Long))
			byteOf := func(e ir.Expr) ir.Expr {
				if !ir.IsPointer(e.Type()) {
					return e
				}
				return ir.At(ir.Cast(e, ir.PointerTo(ir.UChar)), ir.Use(each.Var))
			}
			each.Body.Set(byteOf(call.Args[0]), byteOf(call.Args[1]))
			return whole
		}
		for _, place := range call.Defines {
			if ir.HasArray(place.Type()) && !readByAll.Has(ir.RootOf(place)) {
				continue
			}
			value := ir.NewTemp("defined", place.Type())
			whole.Add(&ir.Decl{Var: value}, &ir.Assign{Origin: call.Origin, Target: place, Value: ir.Use(value)})
		}
		whole.Add(call)
		return whole
	})
}

// definesFirst reports whether a loop reads of a variable only what the same iteration has stored.
func (all *studies) definesFirst(loop *ir.For, v *ir.Var) bool {
	if !ir.Free(loop).Has(v) {
		return false
	}
	isOutside := func(e ir.Expr) bool { return ir.Mentions(e, v) }
	if isOutside(loop.Start) || isOutside(loop.Limit) || isOutside(loop.Step) {
		return false
	}
	definition := all.alone(loop).define(1, v)
	return definition.First && !definition.ReadsOld
}

// keepsToItself reports whether a loop leaves no pointer into a variable behind.
func (all *studies) keepsToItself(loop *ir.For, v *ir.Var) bool {
	if !ir.Addressed(loop).Has(v) {
		return true
	}
	keeps := true
	study := all.alone(loop)
	own := ir.Declared(study.copied)
	ir.Each(study.copied, func(s *ir.Assign) {
		keeps = keeps && (own.Has(ir.VarOf(ir.Outermost(s.Target))) || !ir.HoldsPointers(s.Target.Type()))
	})
	return keeps
}

// alone studies a loop whose surroundings are not known.
func (all *studies) alone(loop *ir.For) *study {
	return all.of(loop, func(*ir.Var) bool { return true })
}

// onlyEvidentUses reports whether code uses a variable only in parallel loops of which it is evident scratch.
func (all *studies) onlyEvidentUses(code ir.Stmt, v *ir.Var) bool {
	return !mentionsOutside(code, v, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		isParallel := ok && loop.Asked().Mode == ir.Independent
		return isParallel && ir.Free(loop).Has(v) && all.alone(loop).isEvidentScratch(v)
	})
}

// mentionsOutside reports whether code uses a variable, or gives it a value, outside some statements.
func mentionsOutside(code ir.Stmt, v *ir.Var, skips func(ir.Stmt) bool) (found bool) {
	ir.Walk(code, func(s ir.Stmt) bool {
		if found || skips(s) {
			return false
		}
		switch s := s.(type) {
		case *ir.Decl:
			found = s.Var == v && (s.Init != nil || s.Zero)
		case *ir.Unknown:
			found = slices.Contains(s.Reads, v)
		}
		ir.Slots(s, func(slot *ir.Expr) { found = found || ir.Mentions(*slot, v) })
		return true
	})
	return found
}
