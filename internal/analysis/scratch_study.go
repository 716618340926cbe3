package analysis

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/opt/inline"
)

// A study is what a loop does to memory, told from a copy in which the routines stand in place of their calls.
type study struct {
	depend.Reuse
	loop, copied *ir.For
	inRegister   func(*ir.Var) bool
	// apart holds the distinctions without and with the conditions on subscripts.
	apart, guarded *distinctions
	readByAll      *ir.VarSet
}

// studies makes each study once.
type studies struct {
	target *target
	// reductions are those of the region.
	reductions []ir.Reduction
	made       map[*ir.For]*study
	bodies     map[*ir.Func]*ir.Block
}

// newStudies works for a device like t. It says nothing, since planning the same code does.
func newStudies(t *target) *studies {
	quiet := *t
	quiet.log = &diag.Log{}
	return &studies{target: &quiet, made: map[*ir.For]*study{}, bodies: map[*ir.Func]*ir.Block{}}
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
	s.inRegister = registersOf(copied, func(v *ir.Var) bool { return !own.Has(v) && !inRegister(v) })
	s.readByAll = readByAll(copied, s.inRegister)
	spellOutCalls(copied.Body, s.readByAll)
	s.Reuse = depend.NewReuse(copied, all.target.context(s.inRegister))
	s.apart = distinctionsIn(copied, s.inRegister, false)
	s.guarded = distinctionsIn(copied, s.inRegister, true)
	all.made[loop] = s
	return s
}

// maxStudied bounds the statements that inlining adds to a loop.
const maxStudied = 5000

// inline puts the bodies of some routines in place of their calls, as far as it can.
func (all *studies) inline(code ir.Stmt, chosen func(*ir.Func) bool) {
	budget := maxStudied
	var expand func(code ir.Stmt, active []*ir.Func)
	expand = func(code ir.Stmt, active []*ir.Func) {
		for _, block := range ir.Blocks(code) {
			var stmts []ir.Stmt
			for _, s := range block.Stmts {
				var whole *ir.Block
				call, ok := s.(*ir.Call)
				if ok && budget > 0 && call.Func != nil && call.Func.Body != nil && !slices.Contains(active, call.Func) && chosen(call.Func) && inline.Matches(call) {
					whole = inline.Call(call, all.bodyOf(call.Func))
				}
				if whole == nil {
					expand(s, active)
					stmts = append(stmts, s)
					continue
				}
				ir.Each(whole, func(ir.Stmt) { budget-- })
				expand(whole, append(slices.Clip(active), call.Func))
				stmts = append(stmts, whole.Stmts...)
			}
			block.Stmts = stmts
		}
	}
	expand(code, nil)
}

func (all *studies) bodyOf(f *ir.Func) *ir.Block {
	if all.bodies[f] == nil {
		all.bodies[f] = all.prepared(f.Body)
	}
	return all.bodies[f]
}

// prepared copies some code, with its private clauses turned into declarations.
func (all *studies) prepared(code *ir.Block) *ir.Block {
	code = all.target.specialize(code)
	all.target.privatize(code, func(*ir.Var) bool { return false })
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
		if name := call.Func.Name; (name == "memset" || name == "memcpy") && len(call.Args) == 3 && ir.IsPointer(call.Args[0].Type()) {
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

// readByAll collects the variables of which all of a loop's iterations read the same parts.
func readByAll(loop *ir.For, inRegister func(*ir.Var) bool) *ir.VarSet {
	read, apart := &ir.VarSet{}, distinctionsIn(loop, inRegister, true)
	ir.Each(loop.Body, func(s ir.Stmt) {
		ir.EachOwnLoad(s, func(place ir.Expr) {
			if !apart.ofPlace(place) {
				read.Add(ir.VarOf(ir.Outermost(place)))
			}
		})
	})
	return read
}

// written lists the variables from outside the loop that it may write, or write through.
func (s *study) written() []*ir.Var {
	var roots ir.VarSet
	for _, a := range s.Accesses {
		if a.Write {
			roots.Add(a.Base.Root)
		}
	}
	for _, b := range s.Strays {
		if b.Named && s.Obstacle != "" {
			roots.Add(b.Root)
		}
	}
	own := ir.Declared(s.copied)
	return slices.DeleteFunc(roots.List, own.Has)
}

func (s *study) through(v *ir.Var) []*depend.Access {
	return slices.DeleteFunc(slices.Clone(s.Accesses), func(a *depend.Access) bool { return a.Base.Root != v })
}

// isNamed reports whether all that the loop writes through a variable is the variable's own bytes.
func (s *study) isNamed(v *ir.Var) bool {
	return !s.inRegister(v) && !slices.ContainsFunc(s.through(v), func(a *depend.Access) bool { return a.Write && !a.Base.Named })
}

func (s *study) isRead(v *ir.Var) bool {
	return slices.ContainsFunc(s.Of(v), func(a *depend.Access) bool { return !a.Write || a.Unbounded })
}

// mayMeet reports whether iterations may touch the same part of a variable, and not just to store the same value.
func (s *study) mayMeet(v *ir.Var) bool {
	trusted := schedule(s.loop).Mode == ir.Independent
	matters := func(a *depend.Access) bool { return a.Write && !a.Atomic && (!trusted || !a.IsUniform()) }
	if !slices.ContainsFunc(s.through(v), matters) {
		return s.goesUnseen(v)
	}
	return s.Within(func(a *depend.Access) bool { return a.Base.Root == v }).Doubt != ""
}

// canCopy reports whether a variable can be replaced by a dense one, wherever the loop and its routines use it.
func (s *study) canCopy(v *ir.Var) bool {
	can := ir.IsSized(v.Type) && v.Storage != ir.Static && v.Quals&(ir.Volatile|ir.AtomicQual|ir.Const) == 0
	can = can && (ir.IsRunTimeSized(v.Type) || ir.SizeOf(v.Type) <= largestScratch)
	ir.Each(s.copied, func(call *ir.Call) {
		mayName := call.Func == nil || call.Func.Body == nil && !call.Func.Builtin && !call.Func.Library
		can = can && !(mayName && v.Storage == ir.Global) && (call.Func == nil || !slices.Contains(call.Func.Globals, v))
	})
	if denseType(v.Type) != v.Type { // its strides go with its address
		return can && !ir.Addressed(s.loop).Has(v) && !calleeGlobals(s.loop).Has(v)
	}
	return can
}

// define examines the iterations of the nest that goes so deep.
func (s *study) define(depth int, v *ir.Var) depend.Definition {
	nest := s.copied.Nest(depth)
	if len(nest) < depth {
		return depend.Definition{}
	}
	return s.Define(nest[depth-1].Body, v)
}

// commonWrite finds a write whose place is the same for all iterations, or nil. It may be asked to mind the
// conditions that tie a subscript to the iteration.
func (s *study) commonWrite(v *ir.Var, mindsGuards bool) *depend.Access {
	apart := s.apart
	if mindsGuards {
		apart = s.guarded
	}
	for _, a := range s.through(v) {
		if a.Write && !a.Atomic && !a.Unbounded && !apart.ofPlace(a.Place) {
			return a
		}
	}
	return nil
}

// goesUnseen reports whether every iteration hands the same part of a variable to a routine that cannot be seen.
func (s *study) goesUnseen(v *ir.Var) bool {
	handed := slices.ContainsFunc(s.Of(v), func(a *depend.Access) bool { return a.Passed && a.Write })
	same := true
	ir.EachExpr(s.copied, func(e ir.Expr) {
		if address, ok := e.(*ir.AddressOf); ok && ir.VarOf(ir.Outermost(address.X)) == v {
			same = same && !s.apart.ofPlace(address.X)
		}
	})
	return same && (handed || s.Obstacle != "" && s.HasStrayed(v))
}

// isEvidentScratch reports whether a variable that goes unseen cannot have a part for each iteration: it has no
// elements, or every iteration reads the same ones.
func (s *study) isEvidentScratch(v *ir.Var) bool {
	return s.goesUnseen(v) && (!ir.HasArray(v.Type) || s.readByAll.Has(v))
}

// clashIn looks for a place, reached through a variable, in which the iterations get in each other's way.
func (s *study) clashIn(v *ir.Var) (verdict depend.Verdict, found bool) {
	byBase := map[*depend.Base][]*depend.Access{}
	for _, a := range s.through(v) {
		byBase[a.Base] = append(byBase[a.Base], a)
	}
	for _, write := range s.through(v) {
		if !write.Write || write.Atomic || write.Unbounded || s.apart.ofPlace(write.Place) && !isConcurrent(s.loop) {
			continue
		}
		rivals := slices.DeleteFunc(slices.Clone(byBase[write.Base]), func(a *depend.Access) bool { return s.Meeting(write, a) == depend.Never })
		if !slices.ContainsFunc(rivals, func(a *depend.Access) bool { return a.Write && !a.IsUniform() }) {
			continue
		}
		read := slices.IndexFunc(rivals, func(a *depend.Access) bool { return !a.Write || a.Passed })
		isScratch := read > 0 && rivals[0] == write
		isCommon := !s.guarded.ofPlace(write.Place) && (read >= 0 || !write.IsGuarded())
		if !isScratch && !isCommon || s.Within(func(a *depend.Access) bool { return a == write }).Doubt == "" {
			continue
		}
		_, line := write.Pos.Line()
		verdict = depend.Verdict{Certain: true, Root: v, Conflict: []*depend.Access{write, rivals[max(read, 0)]}}
		verdict.Doubt = fmt.Sprintf("different iterations write '%s' (line %d)", ir.Format(write.Place), line)
		if isScratch {
			verdict.Pattern = depend.Scratch
		}
		return verdict, true
	}
	return verdict, false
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
		return ok && schedule(loop).Mode == ir.Independent && ir.Free(loop).Has(v) && all.alone(loop).isEvidentScratch(v)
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
