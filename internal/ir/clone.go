package ir

import (
	"maps"
	"slices"
)

// Clone copies a block. The copy has its own labels, and its own version of each variable that the block declares,
// so it may stand anywhere that the free variables are in scope, even inside the original:
//
//	{ long n = m; double row[n]; ... row[i] ... }      { long n' = m; double row'[n']; ... row'[i] ... }
//
// Whatever mentions such a variable follows it: types with run-time shapes, bounds, identities, directives, plans and
// cache windows. Static variables are not declared in code, so there stays one of each.
func Clone(b *Block) *Block { return CloneWith(b, nil) }

// CloneWith is Clone, and puts expressions in place of some free variables. One that gives an array its stride
// can only be replaced by another variable, and an extent by a variable or a constant. If a replacement is just a
// variable that the block declares, its copy is used.
func CloneWith(b *Block, free map[*Var]Expr) *Block {
	twin := CloneSharing(b)
	declared := ownVariables(b)
	if len(declared)+len(free) > 0 {
		newRenamer(declared, free).apply(twin)
	}
	return twin
}

// ownVariables lists the variables that belong to a block alone. The body of a routine also declares the extents and
// bounds of its parameters; those belong to the parameters, which a copy shares.
func ownVariables(b *Block) []*Var {
	declared := Declared(b)
	if declared.List == nil {
		return nil
	}
	var free, borrowed VarSet
	EachExpr(b, func(e Expr) {
		if v := VarOf(e); v != nil && !IsNumber(v.Type) && !declared.Has(v) {
			free.Add(v)
		}
	})
	for _, v := range free.List {
		borrowed.Add(ShapeVars(v.Type)...)
		for _, lower := range v.LowerBounds {
			borrowed.Add(VarOf(lower))
		}
	}
	return slices.DeleteFunc(declared.List, borrowed.Has)
}

// CloneSharing copies a block's statements and labels, but declares the very same variables. It is for a copy that is
// studied or printed in place of the original, and to which tables of the original's variables must still apply.
func CloneSharing(b *Block) *Block {
	labels := labelTwins{}
	Each(b, func(label *Label) { labels[label] = shallow(label) })
	return labels.block(b)
}

func shallow[T any](p *T) *T {
	twin := *p
	return &twin
}

// labelTwins copies statements. It holds the copy of each label that they place.
type labelTwins map[*Label]*Label

func (c labelTwins) label(l *Label) *Label {
	if twin, ok := c[l]; ok {
		return twin
	}
	return l
}

func (c labelTwins) block(b *Block) *Block {
	twin := shallow(b)
	twin.Stmts = make([]Stmt, len(b.Stmts))
	for i, s := range b.Stmts {
		twin.Stmts[i] = c.stmt(s)
	}
	return twin
}

func (c labelTwins) stmt(s Stmt) Stmt {
	switch s := s.(type) {
	case *Block:
		return c.block(s)
	case *Decl:
		return shallow(s)
	case *Assign:
		return shallow(s)
	case *Return:
		return shallow(s)
	case *Atomic:
		return shallow(s)
	case *Pace:
		return shallow(s)
	case *Label:
		return c.label(s)
	case *Goto:
		return &Goto{s.Origin, c.label(s.Target)}
	case *If:
		return &If{s.Origin, s.Cond, c.block(s.Then), c.block(s.Else)}
	case *While:
		return &While{s.Origin, s.Cond, c.block(s.Body)}
	case *Call:
		twin := shallow(s)
		twin.Args = slices.Clone(s.Args)
		twin.Defines = slices.Clone(s.Defines)
		return twin
	case *Switch:
		twin := &Switch{s.Origin, s.X, slices.Clone(s.Cases), c.label(s.Default), c.block(s.Body)}
		for i := range twin.Cases {
			twin.Cases[i].Label = c.label(twin.Cases[i].Label)
		}
		return twin
	case *For:
		twin := shallow(s)
		twin.Body = c.block(s.Body)
		twin.Cached = slices.Clone(s.Cached)
		twin.Directive = cloneDirective(s.Directive)
		twin.Plan = clonePlan(s.Plan)
		return twin
	}
	return s
}

func cloneDirective(d *LoopDirective) *LoopDirective {
	if d == nil {
		return nil
	}
	twin := shallow(d)
	twin.Private = slices.Clone(d.Private)
	twin.Reductions = slices.Clone(d.Reductions)
	twin.Schedules.Default.Tile = slices.Clone(d.Schedules.Default.Tile)
	twin.Schedules.Named = maps.Clone(d.Schedules.Named)
	return twin
}

func clonePlan(p *Plan) *Plan {
	if p == nil {
		return nil
	}
	twin := shallow(p)
	twin.Private = slices.Clone(p.Private)
	twin.FirstPrivate = slices.Clone(p.FirstPrivate)
	twin.Last = slices.Clone(p.Last)
	twin.Reductions = slices.Clone(p.Reductions)
	twin.Redundant = slices.Clone(p.Redundant)
	twin.Tile = slices.Clone(p.Tile)
	twin.Upcoming = slices.Clone(p.Upcoming)
	return twin
}
