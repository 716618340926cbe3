package ir

import "slices"

// Clone copies a block, with labels of its own. The copy declares the same variables, so the two
// must not nest; lowering never lets their lifetimes overlap.
func Clone(b *Block) *Block {
	c := cloner{}
	Each(b, func(label *Label) { c[label] = shallow(label) })
	return c.block(b)
}

type cloner map[*Label]*Label

func shallow[T any](p *T) *T { c := *p; return &c }

func (c cloner) label(l *Label) *Label {
	if twin, ok := c[l]; ok {
		return twin
	}
	return l
}

func (c cloner) block(b *Block) *Block {
	twin := &Block{b.Origin, make([]Stmt, len(b.Stmts))}
	for i, s := range b.Stmts {
		twin.Stmts[i] = c.stmt(s)
	}
	return twin
}

func (c cloner) stmt(s Stmt) Stmt {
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
	case *Label:
		return c.label(s)
	case *Goto:
		return &Goto{s.Origin, c.label(s.Target)}
	case *If:
		return &If{s.Origin, s.Cond, c.block(s.Then), c.block(s.Else)}
	case *While:
		return &While{s.Origin, s.Cond, c.block(s.Body)}
	case *Call:
		return &Call{s.Origin, s.Result, s.Func, s.Pointer, slices.Clone(s.Args), s.Reaches, slices.Clone(s.Defines)}
	case *Switch:
		twin := &Switch{s.Origin, s.X, slices.Clone(s.Cases), c.label(s.Default), c.block(s.Body)}
		for i := range twin.Cases {
			twin.Cases[i].Label = c.label(twin.Cases[i].Label)
		}
		return twin
	case *For:
		return c.loop(s)
	}
	return s
}

func (c cloner) loop(s *For) *For {
	twin := shallow(s)
	twin.Body, twin.Cached = c.block(s.Body), slices.Clone(s.Cached)
	if s.Directive != nil {
		d := shallow(s.Directive)
		d.Private, d.Reductions = slices.Clone(d.Private), slices.Clone(d.Reductions)
		d.Schedules.Default.Tile = slices.Clone(d.Schedules.Default.Tile)
		twin.Directive = d
	}
	if s.Plan != nil {
		p := shallow(s.Plan)
		p.Private, p.FirstPrivate, p.Last = slices.Clone(p.Private), slices.Clone(p.FirstPrivate), slices.Clone(p.Last)
		p.Reductions, p.Redundant, p.Tile = slices.Clone(p.Reductions), slices.Clone(p.Redundant), slices.Clone(p.Tile)
		twin.Plan = p
	}
	return twin
}
