package fortran

import (
	"maps"
	"slices"
	"strings"

	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Analysis asks whether host code reads what a region leaves in a scalar. For that, host statements
// become an outline of which names they read, and which they surely assign first.

var unknownTest = ir.Use(ir.NewTemp("unknown", ir.Int))

type flow struct {
	unit  *syntax.Unit
	steps []flowStep
	// regions holds the text of the compute constructs, in which OpenMP directives have no effect.
	regions []syntax.Span
}

type flowStep struct {
	block *ir.Block
	reads []string
	// jumps is set for a statement after which anything may run.
	jumps       bool
	assigns     string
	isDirective bool
}

func (p *parser) addStep(step flowStep) {
	step.block = ir.NewBlock()
	p.block.Add(step.block)
	p.flow.steps = append(p.flow.steps, step)
}

func (p *parser) noteReads(s syntax.Stmt) {
	if do, ok := s.(*syntax.Do); !ok || do.Control == nil {
		_, isDirective := s.(*syntax.Directive)
		p.addStep(flowStep{reads: s.Head().Names, isDirective: isDirective})
	}
}

func (p *parser) noteFlow(s syntax.Stmt) {
	step := flowStep{reads: s.Head().Names}
	switch s := s.(type) {
	case *syntax.Assign:
		if name, ok := s.Target.(*syntax.Name); ok {
			step.assigns = name.Name
		}
	case *syntax.Do:
		if s.Control != nil {
			step.assigns = s.Control.Var.Name
		}
	case *syntax.Block:
		names := map[string]bool{}
		addSpecified(names, s.Unit)
		step.reads = slices.Sorted(maps.Keys(names))
	case *syntax.Leave, *syntax.Goto:
		step.jumps = true
	case *syntax.Allocate:
		isSource := func(t syntax.Token) bool { return t.Text == "source" }
		if !slices.ContainsFunc(p.file.Tokens(s.Span), isSource) {
			step.reads = withoutObjects(step.reads, s)
		}
	case *syntax.Call:
		step.jumps = slices.ContainsFunc(s.Args, isAlternateReturn)
	case *syntax.Other:
		step.jumps = s.Keyword != "format" && !p.isPlainIO(s)
	case *syntax.Print:
		step.jumps = len(s.Items) == 0
	}
	if i := slices.Index(step.reads, step.assigns); i >= 0 && p.scope == p.scopeOf(p.flow.unit) {
		step.reads = slices.Delete(slices.Clone(step.reads), i, i+1)
	} else {
		step.assigns = ""
	}
	p.addStep(step)
}

// withoutObjects takes from a statement's names the variables that it only allocates or frees.
func withoutObjects(names []string, s *syntax.Allocate) []string {
	names = slices.Clone(names)
	for _, object := range s.Objects {
		if apply, ok := object.(*syntax.Apply); ok {
			object = apply.X
		}
		name, isWhole := object.(*syntax.Name)
		if !isWhole {
			continue
		}
		if i := slices.Index(names, name.Name); i >= 0 {
			names = slices.Delete(names, i, i+1)
		}
	}
	return names
}

func isAlternateReturn(arg syntax.Arg) bool {
	_, is := arg.Value.(*syntax.Star)
	return is
}

// readAnytime lists the names that OpenMP directives and namelists let a unit read with no statement that has them.
// It reports whether the unit has either.
func (p *parser) readAnytime(u *syntax.Unit) (names []string, found bool) {
	names = slices.Clone(u.Namelisted)
	for _, inner := range u.Contains {
		names = append(names, inner.Namelisted...)
	}
	found = len(names) > 0
	for _, line := range p.file.OpenMP {
		holds := func(s syntax.Span) bool { return s.From <= line.From && line.From < s.To }
		isOwn := holds(syntax.Span{From: u.Head.From, To: u.End.To}) && !slices.ContainsFunc(p.flow.regions, holds)
		if p.options.OpenMP && isOwn {
			found = true
			names = append(names, acc.ReadByOpenMP(strings.ToLower(p.file.Text[line.From:line.To]))...)
		}
	}
	return names, found
}

// isPlainIO reports whether a statement works on a file, reads only what it names, and goes on to the next.
func (p *parser) isPlainIO(s *syntax.Other) bool {
	transfers := s.Keyword == "read" || s.Keyword == "write"
	if !transfers && !slices.Contains([]string{"open", "close", "inquire", "rewind", "backspace", "flush"}, s.Keyword) {
		return false
	}
	tokens, open := p.file.Tokens(s.Span)[min(s.Label, 1)+1:], 0
	for i, t := range tokens {
		if t.Text == "err" || t.Text == "end" || t.Text == "eor" {
			return false
		} else if open += nestingOf(t); open == 0 {
			return !transfers || t.Text == ")" && i+1 < len(tokens) // with no items, it may have a namelist
		}
	}
	return false
}

func (p *parser) resolveFlow(host *ir.Block) {
	var all ir.VarSet
	byName := map[string][]*ir.Var{}
	ir.Each(host, func(c *ir.Compute) {
		for _, v := range ir.Writable(c.Region.Body).List {
			if p.byVar[v] != nil && !all.Has(v) {
				all.Add(v)
				byName[v.Name] = append(byName[v.Name], v)
			}
		}
	})
	for name, e := range p.flow.unit.Entities {
		if e.Formula != nil { // it may read anything
			byName[name] = all.List
		}
	}
	names, unordered := p.readAnytime(p.flow.unit)
	anytime := &ir.Unknown{Unordered: unordered}
	for _, name := range names {
		anytime.Reads = append(anytime.Reads, byName[name]...)
	}
	host.Add(anytime)
	if p.flow.unit.HasEntry { // any variable may be an entry's result
		host.Add(&ir.Unknown{Reads: all.List})
	}
	for _, step := range p.flow.steps {
		reads := &ir.Unknown{}
		for _, name := range step.reads {
			reads.Reads = append(reads.Reads, byName[name]...)
		}
		if step.jumps {
			step.block.Add(&ir.Unknown{Reads: all.List, Jumps: true})
		}
		step.block.Add(reads)
		if assigned := byName[step.assigns]; len(assigned) == 1 && ir.IsScalar(assigned[0].Type) {
			step.block.Set(ir.Use(assigned[0]), ir.Number(0, assigned[0].Type))
		} else {
			step.block.Add(&ir.Unknown{Reads: assigned})
		}
	}
}
