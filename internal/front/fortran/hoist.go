package fortran

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// The host looks up a component such as tiles(k)%u ahead of a region, and passes it as an array of its own. That
// needs no deep copy, and gives kernels plain arrays. It is right only if the region would find the same one: k is
// safe to evaluate, has its current value on the host, and is changed by nothing that the region runs.

// hoist is what the host reads to look a component up.
type hoist struct {
	text       string
	subscripts []ir.Expr
	// inputs are the variables and elements in the subscripts that the device may have too.
	inputs []hoistInput
	// pointers are the pointer components on the way.
	pointers []*ir.StorageID
}

type hoistInput struct {
	designator
	name string
}

type hoistState struct {
	// assigned holds the names that the region assigns.
	assigned map[string]bool
	// hoists lists the region's components that the host looks up, and unsteady the texts of those that it cannot.
	hoists   []hoist
	unsteady map[string]bool
	// earlierRegions has what the regions so far in the file write.
	earlierRegions storage.History
	deepCopies     deepCopies
}

// hoisted gives an allocatable or pointer component as a variable of its own, if the host can tell which
// one the region means; otherwise nil.
func (p *parser) hoisted(e *syntax.Component) *hostVariable {
	var d hostData
	if !p.isHostDesignator(e) || p.attempt(func() { d = p.describe(e) }) != nil {
		return nil
	}
	if d.component == nil || d.component.opaque || p.unsteady[d.text] {
		return nil
	}
	h := hoist{text: d.text}
	var guards []string
	if p.attempt(func() { guards = p.readAhead(e, &h) }) != nil || slices.ContainsFunc(h.subscripts, p.mayBeNewerOnDevice) {
		return nil
	}
	if p.isBetterFoundOnDevice(d, h.subscripts) {
		return nil
	}
	p.hoists = append(p.hoists, h)
	d.parent.guards = slices.Concat(guards, d.parent.guards)
	component := p.hostComponent(d.parent, syntax.Format(e), d.component)
	component.v.Identity = p.identityAt(e)
	return component
}

// isHostDesignator reports whether the way to a component has only the host's variables, and no step that may fail.
func (p *parser) isHostDesignator(e *syntax.Component) bool {
	steady := true
	syntax.Walk(e.X, func(part syntax.Expr) bool {
		switch part := part.(type) {
		case *syntax.Name:
			m := p.lookup(part.Name)
			onHost := m.entity != nil && m.value == nil && !isProcedure(m.entity) && p.frameOf(m.entity) == nil
			if part.Name == rootName(e) {
				steady = steady && onHost && m.entity.Attributes&syntax.Parameter == 0 && !p.privatized[part.Name]
			} else {
				steady = steady && onHost && !p.assigned[part.Name]
			}
		case *syntax.Binary:
			if part.Op == "/" {
				divisor, fixed := p.constantOf(part.Y)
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
func (p *parser) readAhead(e syntax.Expr, h *hoist) (guards []string) {
	switch e := e.(type) {
	case *syntax.Component:
		if c := p.describe(e).component; c != nil && c.field.Holding == ir.ByPointer {
			h.pointers = append(h.pointers, p.identityAt(e.X).Member(&ir.Field{Name: c.Name}))
		}
		return p.readAhead(e.X, h)
	case *syntax.Apply:
		guards = p.readAhead(e.X, h)
		for _, arg := range e.Args {
			subscript := p.aside(func() *value {
				p.region = nil // so that its own components are not looked up again
				return p.scalarOf(arg.Value)
			})
			h.subscripts = append(h.subscripts, subscript.expr())
			guards = append(guards, p.guardsIn(arg.Value, h)...)
		}
	}
	return guards
}

// guardsIn gives the guards of the designators in a subscript, inner ones first, and notes those that are inputs.
func (p *parser) guardsIn(subscript syntax.Expr, h *hoist) (guards []string) {
	var inputs []hoistInput
	syntax.Walk(subscript, func(part syntax.Expr) bool {
		if rootName(part) == "" {
			return true
		}
		d := p.describe(part)
		guards = slices.Concat(d.guards, guards)
		_, isName := part.(*syntax.Name)
		isFirstPrivate := isName && p.region.Site.Directive != ir.Kernels
		if d.rank == 0 && d.base == syntax.Integer && d.root.Attributes&syntax.Parameter == 0 && !isFirstPrivate {
			inputs = append(inputs, hoistInput{d.designator, syntax.Format(part)})
		}
		return true
	})
	for _, input := range inputs {
		input.guards = guards
		h.inputs = append(h.inputs, input)
	}
	return guards
}

// inputTests gives the host code that stops the program if the device has another value for a subscript that the host
// reads, as it may if a region in another file has changed that.
func (p *parser) inputTests(site *hostSite) func() []string {
	var inputs []hoistInput
	for _, h := range p.hoists {
		for _, input := range h.inputs {
			isKnown := slices.ContainsFunc(inputs, func(other hoistInput) bool { return other.text == input.text })
			if !isKnown && site.If == "" && site.Self == "" {
				inputs = append(inputs, input)
			}
		}
	}
	return func() (code []string) {
		for _, input := range inputs {
			text := p.spell(input.word("@"), site.nameOf)
			if text == "" {
				continue
			}
			message := keptString("the host's '" + input.name + "' chooses a component for this region, " +
				"but the device's differs; bring them into line with an 'update' directive")
			code = append(code, guarded(text, func(value string) string {
				return fmt.Sprintf("if (.not. %s) call gw_fail(%s, %s)", isCurrent(value), placeString(site.Pos), message)
			})...)
		}
		if code == nil {
			return nil
		}
		return inBlock(code...)
	}
}

// mayBeNewerOnDevice reports whether a subscript reads a scalar that a clause puts on the device, or an array or a
// component that an earlier region changes.
func (p *parser) mayBeNewerOnDevice(subscript ir.Expr) bool {
	isMappedScalar := func(e ir.Expr) bool {
		h := p.byVar[ir.VarOf(e)]
		if h == nil {
			return false
		}
		isMapped := h.v.Declared || p.rules.Visible.Has(h.name())
		return isMapped && ir.IsScalar(h.v.Type)
	}
	isInAggregate := func(write storage.Access) bool {
		return !write.Guessed && (write.Root == nil || !ir.IsScalar(write.Root.Type))
	}
	return ir.Contains(subscript, isMappedScalar) ||
		slices.ContainsFunc(p.earlierRegions.Changing(p.storage, subscript), isInAggregate)
}

// withSteadyComponents lowers a region's statements, and does so again if they turn out to change what the host
// would have read ahead of them.
func (p *parser) withSteadyComponents(lower func()) {
	inClauses := len(p.hoists)
	for {
		p.hoists = p.hoists[:inClauses]
		code := p.capture(lower)
		if !p.markUnsteady(code) {
			p.checkHostVersions(code)
			p.block.Add(code.Stmts...)
			p.earlierRegions.Add(code)
			return
		}
	}
}

func (p *parser) markUnsteady(code *ir.Block) (found bool) {
	var effects *storage.Effects
	for _, h := range p.hoists {
		if p.unsteady[h.text] || h.subscripts == nil && h.pointers == nil {
			continue
		}
		if effects == nil {
			effects = p.storage.Of(code)
		}
		isRepointed := func(pointer *ir.StorageID) bool { return mayRepoint(effects, pointer) }
		if slices.ContainsFunc(h.subscripts, effects.MayChange) || slices.ContainsFunc(h.pointers, isRepointed) {
			p.unsteady[h.text] = true
			found = true
		}
	}
	return found
}

// mayRepoint reports whether code may change a pointer component, as an assignment of its whole parent does.
func mayRepoint(effects *storage.Effects, pointer *ir.StorageID) bool {
	descriptor := &ir.Var{Type: &ir.Struct{}, Identity: pointer}
	return slices.ContainsFunc(effects.Touching(storage.Access{Object: storage.Variable(descriptor)}), func(a storage.Access) bool {
		return a.Write && (a.Type != nil && ir.HoldsPointers(a.Type) || a.Guessed && a.Type == nil && a.Argument > 0)
	})
}

// hostComponent gives an allocatable or pointer component as a variable of its own.
func (p *parser) hostComponent(parent designator, name string, c *component) *hostVariable {
	d := parent.then("%"+c.Name, c.Attributes, c.dataType)
	key := variableKey{of: boundKey{procedureOf(p.scope), d.text}}
	if p.hostVariables[key] == nil {
		h := &hostVariable{designator: d, strided: isStrided(c.Entity), mayBeParts: c.Attributes&syntax.Pointer != 0}
		indirect := c.Attributes&syntax.Pointer != 0 || c.Dims == nil && c.base != syntax.Derived
		p.describeHost(h, name, c.dataType, make([]dimension, len(c.Dims)), indirect, false)
		h.ownName = c.Name
		h.v.Pos = p.pos
		h.v.Escapes = !indirect
		p.hostVariables[key] = h
	}
	return p.hostVariables[key]
}

// surveyRegion notes the names that a region assigns, or has copies of.
func (p *parser) surveyRegion(g *pragma, body []syntax.Stmt) {
	p.assigned, p.privatized = assignedIn(body), map[string]bool{}
	p.hoists = nil
	p.repointed, p.unsteady = map[string]bool{}, map[string]bool{}
	for _, name := range pointedIn(body) {
		p.repointed[name] = true
	}
	eachStmt(append([]syntax.Stmt{g.source}, body...), func(s syntax.Stmt) {
		if s, ok := s.(*syntax.Directive); ok {
			clause, depth := "", 0
			for _, t := range s.Tokens {
				if depth += nestingOf(t); depth == 0 {
					clause = t.Text
				} else if clause == "private" || clause == "firstprivate" || clause == "reduction" {
					p.privatized[t.Text] = p.privatized[t.Text] || depth == 1
				}
			}
		}
	})
}
