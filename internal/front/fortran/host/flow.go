package host

import (
	"maps"
	"slices"
	"strings"

	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Analysis asks whether host code reads what a region leaves in a scalar. For that, host statements
// become an outline of which names they read, and which they surely assign first.

// outline records the flow of one unit after another.
type outline struct {
	*sema.Source
	code     *build.Builder
	hostVars *hostvar.Table

	flow flow
}

var unknownTest = ir.Use(ir.NewTemp("unknown", ir.Int))

type flow struct {
	unit  *syntax.Unit
	steps []flowStep
	// regions holds the text of the compute constructs, in which OpenMP directives have no effect.
	regions []syntax.Span
	// hasRegion is set from the first compute construct on.
	hasRegion bool
}

type flowStep struct {
	block *ir.Block
	reads []string
	// jumps is set for a statement after which anything may run.
	jumps       bool
	assigns     string
	isDirective bool
	// goesBack and inClause are as in [ir.Unknown].
	goesBack, inClause bool
	// does is set if the statement is an interlude.
	does *ir.Interlude
}

func (ol *outline) addStep(step flowStep) {
	step.block = ir.NewBlock()
	ol.code.Block.Add(step.block)
	ol.flow.steps = append(ol.flow.steps, step)
	if step.does != nil {
		ol.Unit.Flow.NoteInterlude(step.block, step.does)
	}
}

// noteTest follows the end of a loop's body, after which a loop that does not count reads its test again.
func (ol *outline) noteTest(s *syntax.Do) {
	if s.Control == nil {
		ol.addStep(flowStep{reads: s.Head().Names})
	}
}

// noteDirective follows a directive of host code. The builder is nil if it could not be read.
func (ol *outline) noteDirective(d *syntax.Directive, g *lower.Pragma) {
	step := flowStep{reads: d.Head().Names, isDirective: true, inClause: g != nil && !g.D.Consults}
	if g != nil && g.IsInterlude() {
		step.does = &ir.Interlude{}
	}
	ol.addStep(step)
}

// noteEnd follows the end of a scope, where its variables are freed.
func (ol *outline) noteEnd() { ol.addStep(flowStep{}) }

func (ol *outline) noteFlow(s syntax.Stmt) {
	step := flowStep{reads: s.Head().Names, does: ol.interludeOf(s)}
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
		syntax.AddSpecified(names, s.Unit)
		step.reads = slices.Sorted(maps.Keys(names))
	case *syntax.Leave, *syntax.Goto:
		step.jumps = true
	case *syntax.Allocate:
		isSource := func(t syntax.Token) bool { return t.Text == "source" }
		if !slices.ContainsFunc(ol.File.Tokens(s.Span), isSource) {
			step.reads = withoutObjects(step.reads, s)
		}
	case *syntax.Call:
		step.jumps = slices.ContainsFunc(s.Args, isAlternateReturn)
	case *syntax.Other:
		step.jumps = s.Keyword != "format" && !isPlainIO(s)
	case *syntax.Print:
		step.jumps = len(s.Items) == 0
	}
	_, leaves := s.(*syntax.Leave)
	step.goesBack = step.jumps && !leaves
	if i := slices.Index(step.reads, step.assigns); i >= 0 && ol.Names.Scope == ol.Names.ScopeOf(ol.flow.unit) {
		step.reads = slices.Delete(slices.Clone(step.reads), i, i+1)
	} else {
		step.assigns = ""
	}
	ol.addStep(step)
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
func (ol *outline) readAnytime(u *syntax.Unit) (names []string, found bool) {
	names = u.Namelisted()
	for _, inner := range u.Contains {
		names = append(names, inner.Namelisted()...)
	}
	found = len(names) > 0
	for _, line := range ol.File.OpenMP {
		holds := func(s syntax.Span) bool { return s.From <= line.From && line.From < s.To }
		isOwn := holds(syntax.Span{From: u.Head.From, To: u.End.To}) && !slices.ContainsFunc(ol.flow.regions, holds)
		if ol.Options.OpenMP && isOwn {
			found = true
			names = append(names, acc.ReadByOpenMP(strings.ToLower(ol.File.Text[line.From:line.To]))...)
		}
	}
	return names, found
}

// isPlainIO reports whether a statement works on a file, reads only what it names, and goes on to the next.
func isPlainIO(s *syntax.Other) bool {
	transfers := s.Keyword == "read" || s.Keyword == "write"
	mayHaveNamelist := transfers && s.Items == nil
	return s.Specifiers != nil && syntax.JumpsOf(s) == nil && !mayHaveNamelist
}

// startsEmpty is false for an array that may have values before any statement gives it some.
func (ol *outline) startsEmpty(v *ir.Var) bool {
	e := ol.flow.unit.Entities[v.Name]
	hasValues := e != nil && (e.Init != nil || e.Has(syntax.InData))
	hasDefaults := ol.hostVars.ByVar[v].Derived != nil || ol.Options.Presets != sema.Presets{}
	return !ir.IsArray(v.Type) || !hasValues && !hasDefaults
}

func (ol *outline) resolveFlow(host *ir.Block) {
	var all ir.VarSet
	byName := map[string][]*ir.Var{}
	ir.Each(host, func(c *ir.Compute) {
		followed := ir.Writable(c.Region.Body)
		// An array that regions only read may hold the host's values.
		ir.EachExpr(c.Region.Body, func(e ir.Expr) {
			if v := ir.VarOf(e); v != nil && !ir.IsNumber(v.Type) {
				followed.Add(v)
			}
		})
		for _, v := range followed.List {
			if ol.hostVars.ByVar[v] != nil && !all.Has(v) {
				all.Add(v)
				byName[v.Name] = append(byName[v.Name], v)
			}
		}
	})
	for name, e := range ol.flow.unit.Entities {
		if e.Formula != nil { // it may read anything
			byName[name] = all.List
		}
	}
	names, unordered := ol.readAnytime(ol.flow.unit)
	anytime := &ir.Unknown{Unordered: unordered}
	for _, name := range names {
		anytime.Reads = append(anytime.Reads, byName[name]...)
	}
	host.Add(anytime)
	// These stand ahead of all regions, so that they make no region's results live.
	given := &ir.Unknown{Reads: slices.DeleteFunc(slices.Clone(all.List), ol.startsEmpty)}
	host.Stmts = slices.Insert(host.Stmts, 0, ir.Stmt(given))
	if ol.flow.unit.HasEntry { // any variable may be an entry's result
		host.Add(&ir.Unknown{Reads: all.List})
	}
	for _, step := range ol.flow.steps {
		reads := &ir.Unknown{InClause: step.inClause, GoesBack: step.goesBack}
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
