// Package build writes the IR of Fortran's operations on values: arithmetic, conversions, array assignments, strings
// and pointers. It reads no statement or expression of the source; packages intrinsic and lower do, and call it.
//
// A [Builder] adds statements to its current block. An array expression adds none until its elements are asked for,
// so a whole statement becomes one loop nest:
//
//	a = b + 2*c    becomes    for i in 0..size(a): a[i] = b[i] + 2*c[i]
//
// A temporary is made only if one iteration may read what another has stored (overlap.go).
package build

import (
	"gangway/internal/analysis/storage"
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/fault"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/ir"
)

// A Builder writes the IR of operations on values.
type Builder struct {
	*sema.Source
	// Block is where statements go.
	Block *ir.Block
	// Pinning is set while an associate's selector is lowered, whose subscripts must all be held.
	Pinning bool
	// Storage tells what code may read and write.
	Storage *storage.Analysis
	// reassigned holds the temporaries that have more than one value.
	reassigned ir.VarSet
	// allocatables holds device code's own allocatable variables, by their addresses.
	allocatables map[*ir.Var]*sema.Value
}

// New gives a Builder for a source's unit.
func New(source *sema.Source) *Builder {
	bd := &Builder{Source: source, Block: ir.NewBlock(), Storage: storage.New(source.Unit)}
	bd.allocatables = map[*ir.Var]*sema.Value{}
	fault.Track(source.Cursor, &bd.Block)
	fault.Track(source.Cursor, &bd.Pinning)
	return bd
}

// Capture returns the statements that a rule emits.
func (bd *Builder) Capture(rule func()) *ir.Block {
	inner := &ir.Block{Origin: bd.Origin()}
	bd.Into(inner, rule)
	return inner
}

// Into runs a rule that adds its statements to another block.
func (bd *Builder) Into(b *ir.Block, rule func()) {
	outer := bd.Block
	bd.Block = b
	rule()
	bd.Block = outer
}

// Hold evaluates an expression once, so that later stores cannot change it.
func (bd *Builder) Hold(e ir.Expr) ir.Expr {
	if !arith.HasVariables(e) || bd.IsHeld(ir.VarOf(e)) || ir.IsArray(e.Type()) {
		return e
	}
	v := ir.NewTemp("t", e.Type())
	bd.Block.Add(&ir.Decl{Origin: bd.Origin(), Var: v, Init: e})
	return ir.Use(v)
}

// Share makes an expression cheap to use several times in one statement.
func (bd *Builder) Share(e ir.Expr) ir.Expr {
	if ir.VarOf(ir.Unconverted(e)) != nil {
		return e
	}
	return bd.Hold(e)
}

// Steady holds a subscript that reads an array, which the statement might change as it runs. In a
// selector it holds any.
func (bd *Builder) Steady(e ir.Expr) ir.Expr {
	if bd.Pinning || ir.Contains(e, func(e ir.Expr) bool { return ir.IsPlace(e) && ir.VarOf(e) == nil }) {
		return bd.Hold(e)
	}
	return e
}

// Accumulator declares a temporary that will be assigned again.
func (bd *Builder) Accumulator(name string, first ir.Expr) ir.Expr {
	v := ir.NewTemp(name, first.Type())
	bd.reassigned.Add(v)
	bd.Block.Add(&ir.Decl{Origin: bd.Origin(), Var: v, Init: first})
	return ir.Use(v)
}

// Set emits an assignment of one element, converted as C would.
func (bd *Builder) Set(target, e ir.Expr) {
	bd.Block.Add(&ir.Assign{Origin: bd.Origin(), Target: target, Value: ir.Cast(e, target.Type())})
}

// When emits a rule's statements under a condition. One of nil always holds.
func (bd *Builder) When(cond ir.Expr, rule func()) {
	if cond == nil {
		rule()
		return
	}
	then := bd.Capture(rule)
	bd.Block.Add(&ir.If{Origin: bd.Origin(), Cond: cond, Then: then, Else: ir.NewBlock()})
}

// StopBecause ends the program with an error at the current line.
func (bd *Builder) StopBecause(reason string) { bd.Block.Add(ir.Stop(bd.Pos, reason)) }

// IsHeld reports whether a variable, which may be nil, is a temporary that keeps its first value.
func (bd *Builder) IsHeld(v *ir.Var) bool {
	return v != nil && v.Storage == ir.Temporary && !bd.reassigned.Has(v)
}
