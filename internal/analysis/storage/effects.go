package storage

import (
	"slices"

	"gangway/internal/ir"
)

// Analysis finds the effects of code in one unit, and remembers those of its routines.
type Analysis struct {
	unit      *ir.Unit
	summaries map[*ir.Func]*summary
	// fresh lists the summaries that have been begun since none was unfinished.
	fresh []*summary
}

// New starts the analysis of a unit, which may still grow.
func New(unit *ir.Unit) *Analysis { return &Analysis{unit: unit, summaries: map[*ir.Func]*summary{}} }

// TypesKeepApart reports whether the rule of TypesMeet holds in the unit.
func (a *Analysis) TypesKeepApart() bool { return !a.unit.MixesTypes }

// Access is a read or a write that some code may make.
type Access struct {
	Object
	// Type is nil if it is not known, or cannot be trusted.
	Type  ir.Type
	Write bool
	// Atomic is set when an atomic statement makes it.
	Atomic bool
	// ByCallee is set when a routine makes it, and Guessed when that is one which cannot be seen.
	ByCallee, Guessed bool
	// Argument, from 1, is the argument of the call whose own target it is, or 0. Only ByCall tells it for sure.
	Argument int
	// Walks is set when it goes along an array behind a pointer, as p[i] does in a loop over i.
	Walks bool
}

// Effects is all that some code may do to memory.
type Effects struct {
	analysis *Analysis
	// Accesses has no repeats.
	Accesses []Access
	byRoot   map[*ir.Var][]int
	origins  *origins
	// varying holds the variables that change within a loop.
	varying   ir.VarSet
	addressed *ir.VarSet
	// partial is set when a call leads to a routine whose summary is unfinished.
	partial bool
}

// Of finds the effects of some code.
func (a *Analysis) Of(code ir.Stmt) *Effects { return a.effectsIn(code, nil) }

// effectsIn is Of for code that may be the body of a routine, with some parameters.
func (a *Analysis) effectsIn(code ir.Stmt, params []*ir.Var) *Effects {
	e := &Effects{analysis: a, byRoot: map[*ir.Var][]int{}, addressed: ir.Addressed(code)}
	e.origins = originsIn(code, e.addressed)
	ir.Walk(code, func(s ir.Stmt) bool {
		switch s.(type) {
		case *ir.For, *ir.While:
			e.varying.Add(ir.Varying(s).List...)
			return false
		}
		return true
	})
	e.varying.Add(params...) // the caller may be a loop
	ir.Each(code, func(s ir.Stmt) { e.add(e.statement(s)...) })
	return e
}

func (e *Effects) add(accesses ...Access) {
	for _, a := range accesses {
		isKnown := slices.ContainsFunc(e.byRoot[a.Root], func(i int) bool { return e.Accesses[i].equal(a) })
		if !isKnown {
			e.byRoot[a.Root] = append(e.byRoot[a.Root], len(e.Accesses))
			e.Accesses = append(e.Accesses, a)
		}
	}
}

func (a Access) equal(b Access) bool {
	sameObject := a.Root == b.Root && a.Restrict == b.Restrict && a.Deep == b.Deep && a.Outside == b.Outside
	sameUse := a.Type == b.Type && a.Write == b.Write && a.ByCallee == b.ByCallee && a.Guessed == b.Guessed
	sameWay := a.Walks == b.Walks && a.Argument == b.Argument && a.Atomic == b.Atomic
	return sameObject && sameUse && sameWay && slices.Equal(a.Path, b.Path)
}

// statement lists the accesses of a statement, without those of the statements inside it.
func (e *Effects) statement(s ir.Stmt) []Access {
	var accesses []Access
	ir.EachOwnLoad(s, func(place ir.Expr) { accesses = append(accesses, e.At(place, false)...) })
	switch s := s.(type) {
	case *ir.Assign:
		accesses = append(accesses, e.At(s.Target, true)...)
	case *ir.Atomic:
		for _, a := range e.At(s.Target, s.New != nil) {
			a.Atomic = true
			accesses = append(accesses, a)
		}
	case *ir.For:
		accesses = append(accesses, e.At(ir.Use(s.Var), true)...)
	case *ir.Call:
		accesses = append(accesses, e.ByCall(s)...)
	}
	return accesses
}

// At lists what it may mean to read or write a place in the code.
func (e *Effects) At(place ir.Expr, write bool) []Access {
	var accesses []Access
	walks := e.walks(place)
	for _, o := range e.origins.ofPlace(place) {
		a := Access{Object: o.Object, Write: write, Walks: walks}
		if !o.punned {
			a.Type = ir.Innermost(place.Type())
		}
		accesses = append(accesses, a)
	}
	return accesses
}

// walks reports whether a place is an element, behind a pointer, that is not always the first.
func (e *Effects) walks(place ir.Expr) bool {
	element, behindPointer := ir.Outermost(place).(*ir.Index)
	if !behindPointer {
		return false
	}
	if element != place && !ir.IsNumber(element.Type()) {
		return true // it is a part of an array or a struct
	}
	i, fixed := ir.ConstOf(element.I)
	if fixed {
		return i > 0 || e.varying.Has(ir.VarOf(element.X)) && e.origins.moves(ir.VarOf(element.X))
	}
	return ir.Contains(element.I, func(part ir.Expr) bool { return e.varying.Has(ir.VarOf(part)) })
}

// MayOverlap reports whether two accesses in the code may touch the same memory.
func (e *Effects) MayOverlap(x, y Access) bool {
	isOneVariable := x.Root == y.Root && x.IsNamed() && y.IsNamed()
	if !isOneVariable && e.analysis.TypesKeepApart() && !TypesMeet(x.Type, y.Type) {
		return false
	}
	return MayOverlap(x.Object, y.Object) && e.mayFind(x, y) && e.mayFind(y, x)
}

// Touching lists those of the code's accesses that may touch the same memory as one more.
func (e *Effects) Touching(other Access) []Access {
	var found []Access
	for _, a := range e.Accesses {
		if e.MayOverlap(a, other) {
			found = append(found, a)
		}
	}
	return found
}

// mayFind rules out that a pointer leads to a lone scalar whose address nothing takes. A walk along an array
// meets such a scalar only if the array is that scalar alone, which is allowed for wherever this file makes a
// pointer to it. UnlikelyPointers lists what is left to be tested.
func (e *Effects) mayFind(a, scalar Access) bool {
	v := scalar.Root
	if !scalar.IsNamed() || !ir.IsScalar(v.Type) || a.IsNamed() || a.Outside || e.addressed.Has(v) {
		return true
	}
	if v.Identity != nil && !ir.IsPointer(v.Type) {
		return a.Identity() != nil || v.Identity.Sharing != ir.Unshared
	}
	return (v.Storage >= ir.Global || v.Escapes) && (v.Pointed || !a.Walks)
}

// Changing lists the code's writes that may change the value of an expression.
func (e *Effects) Changing(value ir.Expr) []Access {
	var writes []Access
	ir.EachLoad(value, func(place ir.Expr) {
		for _, read := range e.At(place, false) {
			writes = append(writes, slices.DeleteFunc(e.Touching(read), func(a Access) bool { return !a.Write })...)
		}
	})
	return writes
}

// MayChange reports whether an expression may have another value once the code has run.
func (e *Effects) MayChange(value ir.Expr) bool { return len(e.Changing(value)) > 0 }

// Indirect lists the accesses that may reach a variable other than by the code's own use of its name.
func (e *Effects) Indirect(v *ir.Var) []Access {
	all := e.Touching(Access{Object: Variable(v), Type: v.Type})
	return slices.DeleteFunc(all, func(a Access) bool { return a.Root == v && a.IsNamed() && !a.ByCallee })
}

// UnlikelyPointers lists the pointer variables through which the code walks, and which only another file could have
// aimed at a scalar. With onlyWrites, it leaves out those that are only read through.
func (e *Effects) UnlikelyPointers(v *ir.Var, onlyWrites bool) []*ir.Var {
	var pointers ir.VarSet
	scalar := Access{Object: Variable(v), Type: v.Type}
	for _, a := range e.Accesses {
		if !a.Walks || onlyWrites && !a.Write || a.Root == v || len(a.Path) != 1 || a.Path[0] != nil || e.MayOverlap(a, scalar) {
			continue
		}
		a.Walks = false
		if e.MayOverlap(a, scalar) {
			pointers.Add(a.Root)
		}
	}
	return pointers.List
}
