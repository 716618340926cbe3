// Package hoist chooses the allocatable and pointer components that the host finds for a region.
//
// The host looks up a component such as tiles(k)%u ahead of a region, and passes it as an array of its own. That
// needs no deep copy, and gives kernels plain arrays. It is right only if the region would find the same one: k is
// safe to evaluate, has its current value on the host, and is changed by nothing that the region runs.
//
// A [Hoister] first takes each such component for one that the host can find. If the lowered region turns out to change
// a subscript, that component is marked unsteady, and the region is lowered again.
package hoist

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A Hoister chooses the components that the host looks up, for one region after another.
type Hoister struct {
	*sema.Source
	code     *build.Builder
	hostVars *hostvar.Table

	// hoists lists the region's components that the host looks up, and unsteady the texts of those that it cannot.
	hoists   []hoist
	unsteady map[string]bool
	// earlierRegions has what the regions so far in the file write.
	earlierRegions storage.History
	deepCopies     deepCopies
}

// New gives a Hoister for a source.
func New(source *sema.Source, code *build.Builder, hostVars *hostvar.Table) *Hoister {
	return &Hoister{Source: source, code: code, hostVars: hostVars}
}

// hoist is what the host reads to look a component up.
type hoist struct {
	text       string
	subscripts []ir.Expr
	// inputs are the variables and elements in the subscripts that the device may have too.
	inputs []Input
	// pointers are the pointer components on the way.
	pointers []*ir.StorageID
}

// A Input is a variable or an element in a subscript.
type Input struct {
	hostvar.Designator
	Spelling string // as the user wrote it
}

// Hoisted gives an allocatable or pointer component as a variable of its own, if the host can tell which
// one the region means; otherwise nil. isLocal tells the variables of device code.
func (ho *Hoister) Hoisted(e *syntax.Component, isLocal func(*syntax.Entity) bool) *hostvar.Variable {
	var d hostvar.Data
	if !ho.isHostDesignator(e, isLocal) || ho.Attempt(func() { d = ho.hostVars.Describe(e) }) != nil {
		return nil
	}
	if d.Component == nil || d.Component.Opaque || ho.unsteady[d.Text] {
		return nil
	}
	h := hoist{text: d.Text}
	var guards []string
	failed := ho.Attempt(func() { guards = ho.readAhead(e, &h) })
	if failed != nil || slices.ContainsFunc(h.subscripts, ho.mayBeNewerOnDevice) {
		return nil
	}
	if ho.isBetterFoundOnDevice(d, h.subscripts) {
		return nil
	}
	ho.hoists = append(ho.hoists, h)
	d.Parent.Guards = slices.Concat(guards, d.Parent.Guards)
	component := ho.hostVars.Component(d.Parent, syntax.Format(e), d.Component)
	component.Var.Identity = ho.hostVars.IdentityAt(e)
	return component
}

// isHostDesignator reports whether the way to a component has only the host's variables, and no step that may fail.
func (ho *Hoister) isHostDesignator(e *syntax.Component, isLocal func(*syntax.Entity) bool) bool {
	steady := true
	syntax.Walk(e.X, func(part syntax.Expr) bool {
		switch part := part.(type) {
		case *syntax.Name:
			m := ho.Names.Lookup(part.Name)
			onHost := m.Entity != nil && m.Value == nil && !m.Entity.IsProcedure() && !isLocal(m.Entity)
			if part.Name == syntax.RootName(e) {
				steady = steady && onHost && !m.Entity.Has(syntax.Parameter) && !ho.hostVars.Privatized[part.Name]
			} else {
				steady = steady && onHost && !ho.hostVars.Assigned[part.Name]
			}
		case *syntax.Binary:
			if part.Op == "/" {
				divisor, fixed := ho.Types.ConstantOf(part.Y)
				steady = steady && fixed && divisor != 0
			}
		case *syntax.Range, *syntax.Constructor:
			steady = false
		}
		return steady
	})
	return steady
}

// readAhead notes what it takes to find a designator, and gives the guards under which its subscripts exist.
func (ho *Hoister) readAhead(e syntax.Expr, h *hoist) (guards []string) {
	switch e := e.(type) {
	case *syntax.Component:
		if c := ho.hostVars.Describe(e).Component; c != nil && c.Field.Holding == ir.ByPointer {
			h.pointers = append(h.pointers, ho.hostVars.IdentityAt(e.X).Member(&ir.Field{Name: c.Name}))
		}
		return ho.readAhead(e.X, h)
	case *syntax.Apply:
		guards = ho.readAhead(e.X, h)
		for _, arg := range e.Args {
			subscript := ho.hostVars.ScalarOnHost(arg.Value)
			h.subscripts = append(h.subscripts, subscript.Expr())
			guards = append(guards, ho.guardsIn(arg.Value, h)...)
		}
	}
	return guards
}

// guardsIn gives the guards of the designators in a subscript, inner ones first, and notes those that are inputs.
func (ho *Hoister) guardsIn(subscript syntax.Expr, h *hoist) (guards []string) {
	var inputs []Input
	syntax.Walk(subscript, func(part syntax.Expr) bool {
		if syntax.RootName(part) == "" {
			return true
		}
		d := ho.hostVars.Describe(part)
		guards = slices.Concat(d.Guards, guards)
		_, isName := part.(*syntax.Name)
		isFirstPrivate := isName && ho.hostVars.Region.Site.Directive != ir.Kernels
		if d.Rank == 0 && d.Base == syntax.Integer && !d.Root.Has(syntax.Parameter) && !isFirstPrivate {
			inputs = append(inputs, Input{d.Designator, syntax.Format(part)})
		}
		return true
	})
	for _, input := range inputs {
		input.Guards = guards
		h.inputs = append(h.inputs, input)
	}
	return guards
}

// BeginRegion forgets the components of the last region.
func (ho *Hoister) BeginRegion() {
	ho.hoists = nil
	ho.unsteady = map[string]bool{}
}

// Inputs lists what the host reads to look up the region's components, each once.
func (ho *Hoister) Inputs() (inputs []Input) {
	for _, h := range ho.hoists {
		for _, input := range h.inputs {
			if !slices.ContainsFunc(inputs, func(other Input) bool { return other.Text == input.Text }) {
				inputs = append(inputs, input)
			}
		}
	}
	return inputs
}

// mayBeNewerOnDevice reports whether a subscript reads a scalar that a clause puts on the device, or an array or a
// component that an earlier region changes.
func (ho *Hoister) mayBeNewerOnDevice(subscript ir.Expr) bool {
	isMappedScalar := func(e ir.Expr) bool {
		h := ho.hostVars.ByVar[ir.VarOf(e)]
		if h == nil {
			return false
		}
		isMapped := h.Var.Declared || ho.Rules.Visible.Has(h.AccName())
		return isMapped && ir.IsScalar(h.Var.Type)
	}
	isInAggregate := func(write storage.Access) bool {
		return !write.Guessed && (write.Root == nil || !ir.IsScalar(write.Root.Type))
	}
	return ir.Contains(subscript, isMappedScalar) ||
		slices.ContainsFunc(ho.earlierRegions.Changing(ho.code.Storage, subscript), isInAggregate)
}

// WithSteadyComponents lowers a region's statements, and does so again if they turn out to change what the host
// would have read ahead of them. It returns their code.
func (ho *Hoister) WithSteadyComponents(lower func()) *ir.Block {
	inClauses := len(ho.hoists)
	for {
		ho.hoists = ho.hoists[:inClauses]
		code := ho.code.Capture(lower)
		if !ho.markUnsteady(code) {
			ho.earlierRegions.Add(code)
			return code
		}
	}
}

func (ho *Hoister) markUnsteady(code *ir.Block) (found bool) {
	var effects *storage.Effects
	for _, h := range ho.hoists {
		if ho.unsteady[h.text] || h.subscripts == nil && h.pointers == nil {
			continue
		}
		if effects == nil {
			effects = ho.code.Storage.Of(code)
		}
		isRepointed := func(pointer *ir.StorageID) bool { return mayRepoint(effects, pointer) }
		if slices.ContainsFunc(h.subscripts, effects.MayChange) || slices.ContainsFunc(h.pointers, isRepointed) {
			ho.unsteady[h.text] = true
			found = true
		}
	}
	return found
}

// mayRepoint reports whether code may change a pointer component, as an assignment of its whole parent does.
func mayRepoint(effects *storage.Effects, pointer *ir.StorageID) bool {
	descriptor := &ir.Var{Type: &ir.Struct{}, Identity: pointer}
	touching := effects.Touching(storage.Access{Object: storage.Variable(descriptor)})
	return slices.ContainsFunc(touching, func(a storage.Access) bool {
		holdsPointers := a.Type != nil && ir.HoldsPointers(a.Type)
		isUntypedArgument := a.Guessed && a.Type == nil && a.Argument > 0
		return a.Write && (holdsPointers || isUntypedArgument)
	})
}
