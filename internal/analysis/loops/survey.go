// Package loops finds what is known of a loop's iterations: whether they can be counted, whether they are
// independent, and of which variables each thread needs a copy. It changes no code. Packages data and plan, and the
// optimisations between them, decide by its answers.
package loops

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/live"
	"gangway/internal/ir"
)

// Survey answers questions on the loops of one region or routine, for as long as the code stays as it is.
type Survey struct {
	*Device
	Body *ir.Block
	// InRegister reports whether only assignments by name can change a variable.
	InRegister func(*ir.Var) bool
	// OwnedByGang reports whether each gang has its own copy of a variable from outside the loop.
	OwnedByGang func(*ir.Var) bool
	Context     depend.Context
	// Live follows the variables in registers.
	Live *live.Analysis
	// PointsInto gives the variable into which a pointer is made to point.
	PointsInto map[*ir.Var]*ir.Var
	// Automatic is set in a kernels construct, where loops need no directive.
	Automatic bool
	// InParallel is set in a parallel construct, where only some loops need none.
	InParallel bool
	InRoutine  bool

	index *useIndex // made when first needed
	jumps map[*ir.Label]int
}

// Place is what the enclosing constructs mean for a loop.
type Place struct {
	// FreeDims counts the gang dimensions not yet shared out, in code that several gangs may run.
	FreeDims   int
	Reductions []ir.Reduction
	// Undirected is set in a nest that a parallel construct shares out although it has no directive.
	Undirected bool
}

// SurveyRoutine surveys the body of a routine.
func (d *Device) SurveyRoutine(body *ir.Block) *Survey {
	p := d.survey(body, func(*ir.Var) bool { return false })
	p.InRoutine = true
	p.OwnedByGang = func(v *ir.Var) bool { return v.Storage <= ir.Temporary }
	return p
}

// SurveyRegion surveys code of a region whose Params are decided, such as a kernel's Whole.
func (d *Device) SurveyRegion(r *ir.Region, code *ir.Block) *Survey {
	shared := r.Shared()
	p := d.survey(code, r.InMemory().Has)
	p.Automatic = r.Site.Directive == ir.Kernels
	p.InParallel = r.Site.Directive == ir.Parallel
	p.Context.Section = r.SectionOf
	// A kernels construct has no gangs' copies of its own, but the routines that it calls do.
	ofRoutines := ir.DeclaredByInlined(code)
	p.OwnedByGang = func(v *ir.Var) bool {
		return (!p.Automatic || ofRoutines.Has(v)) && v.Storage <= ir.Temporary && !shared.Has(v)
	}
	return p
}

func (d *Device) survey(body *ir.Block, inMemory func(*ir.Var) bool) *Survey {
	p := &Survey{Device: d, Body: body, InRegister: RegistersOf(body, inMemory), PointsInto: pointerTargets(body)}
	p.Context = d.ContextFor(p.InRegister)
	p.followFlow()
	return p
}

func (p *Survey) followFlow() {
	p.Live = live.Track(slices.DeleteFunc(ir.Assigned(p.Body).List, p.InMemory)).Solve(p.Body)
	p.jumps = map[*ir.Label]int{}
	ir.CountJumps(p.Body, p.jumps)
}

// OfStandIn surveys code that might take the place of some of the surveyed code. It must use the same variables, and
// leave no value in a register that is needed later.
func (p *Survey) OfStandIn(code *ir.Block) *Survey {
	own := *p
	own.Body = code
	own.index = nil
	own.followFlow()
	return &own
}

// InMemory is the opposite of InRegister.
func (p *Survey) InMemory(v *ir.Var) bool { return !p.InRegister(v) }

// RegistersOf returns the test for variables that only assignments by name can change.
func RegistersOf(body ir.Stmt, inMemory func(*ir.Var) bool) func(*ir.Var) bool {
	addressed := ir.Addressed(body)
	return func(v *ir.Var) bool {
		return ir.IsScalar(v.Type) && v.Storage <= ir.Temporary && v.Quals&(ir.Volatile|ir.AtomicQual) == 0 && !addressed.Has(v) && !inMemory(v)
	}
}

// TakesGangs reports whether a loop is one for the gangs: by its clause, or because nothing in it is.
func (p *Survey) TakesGangs(loop *ir.For) bool {
	switch {
	case !loop.MayUse(ir.Gang):
		return false
	case loop.Asked().Levels&ir.Gang != 0 || p.IsAutomatic(loop):
		return true
	}
	return loop.Directive != nil && p.TraitsOf(loop.Body).Levels&ir.Gang == 0
}

// IsAutomatic reports whether a loop needs no directive to be parallel. One from a routine does, wherever it stands.
func (p *Survey) IsAutomatic(loop *ir.For) bool { return p.Automatic && !loop.Inlined }

// NeedsNoDirective is IsAutomatic for a loop whose place is known.
func (p *Survey) NeedsNoDirective(loop *ir.For, at Place) bool {
	return p.IsAutomatic(loop) || at.Undirected && !loop.Inlined
}

// IsUndirected reports whether a loop of a parallel construct starts a nest in which the user asks for no parallelism,
// as an array statement does. Where one gang stands for all, such a nest is treated as it would be in kernels.
func (p *Survey) IsUndirected(loop *ir.For) bool {
	if !p.InParallel || loop.Directive != nil || loop.Inlined {
		return false
	}
	isDirected := false
	ir.Each(loop.Body, func(inner *ir.For) {
		isDirected = isDirected || inner.Directive != nil && inner.Asked().Mode != ir.Seq
	})
	return !isDirected && p.TraitsOf(loop.Body).Levels == 0
}
