package data

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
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
	isIndirect := func(a *depend.Access) bool { return a.Write && !a.Base.Named }
	return !s.inRegister(v) && !slices.ContainsFunc(s.through(v), isIndirect)
}

func (s *study) isRead(v *ir.Var) bool {
	return slices.ContainsFunc(s.Of(v), func(a *depend.Access) bool { return !a.Write || a.Unbounded })
}

// mayMeet reports whether iterations may touch the same part of a variable, and not just to store the same value.
func (s *study) mayMeet(v *ir.Var) bool {
	trusted := s.loop.Asked().Mode == ir.Independent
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
		isUnseen := call.Func == nil || call.Func.Body == nil && !call.Func.Builtin && !call.Func.Library
		mayName := isUnseen && v.Storage == ir.Global || !isUnseen && slices.Contains(call.Func.Globals, v)
		can = can && !mayName
	})
	if denseType(v.Type) != v.Type { // its strides go with its address
		return can && !ir.Addressed(s.loop).Has(v) && !CalleeGlobals(s.loop).Has(v)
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

// clashIn looks for a place, reached through a variable, in which the iterations get in each other's way; or nil.
func (s *study) clashIn(v *ir.Var) *ir.Clash {
	byBase := map[*depend.Base][]*depend.Access{}
	for _, a := range s.through(v) {
		byBase[a.Base] = append(byBase[a.Base], a)
	}
	for _, write := range s.through(v) {
		if !write.Write || write.Atomic || write.Unbounded || s.apart.ofPlace(write.Place) && !s.loop.IsConcurrent() {
			continue
		}
		isApart := func(a *depend.Access) bool { return s.Meeting(write, a) == depend.Never }
		rivals := slices.DeleteFunc(slices.Clone(byBase[write.Base]), isApart)
		if !slices.ContainsFunc(rivals, func(a *depend.Access) bool { return a.Write && !a.IsUniform() }) {
			continue
		}
		read := slices.IndexFunc(rivals, func(a *depend.Access) bool { return !a.Write || a.Passed })
		isScratch := read > 0 && rivals[0] == write
		isCommon := !s.guarded.ofPlace(write.Place) && (read >= 0 || !write.IsGuarded())
		if !isScratch && !isCommon || s.Within(func(a *depend.Access) bool { return a == write }).Doubt == "" {
			continue
		}
		return &ir.Clash{Root: v, Write: touchOf(write), Rival: touchOf(rivals[max(read, 0)]), IsScratch: isScratch}
	}
	return nil
}

func touchOf(a *depend.Access) ir.Touch { return ir.Touch{Pos: a.Pos, Place: a.Place, Write: a.Write} }
