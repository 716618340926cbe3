package random

import "slices"

// effects says what some statements of an application and their callees may do.
type effects struct {
	names    []*Variable        // that the statements themselves use
	owners   []*Variable        // of all that is used, in the order of first use
	written  map[*Variable]bool // by owner
	byCallee map[*Variable]bool // a callee reaches this owner as a global
	impure   bool               // they hold something that a pure procedure may not
	trips    int                // of the longest nest of loops
}

func effectsOf(body ...Stmt) *effects {
	e := &effects{written: map[*Variable]bool{}, byCallee: map[*Variable]bool{}}
	e.run(body, 1)
	return e
}

func (e *effects) run(body []Stmt, trips int) {
	e.trips = max(e.trips, trips)
	for _, s := range body {
		switch s := s.(type) {
		case Assign:
			e.use(s.Target, true)
			e.read(s.Value)
		case ArrayAssign:
			e.use(s.Target.First, true)
			e.read(s.Value)
		case Update:
			e.use(s.Target, true)
			e.read(s.Value)
			e.impure = e.impure || s.Atomic
		case Call:
			e.read(s)
		case If:
			e.read(s.Condition.Left)
			e.run(s.Then, trips)
		case Bind:
			e.read(s.Alias.Of)
			e.run(s.Body, trips)
			e.impure = e.impure || s.Alias.Kind == Pointer
		case *Loop:
			e.read(s.Limit)
			e.run(s.Body, trips*shortLength)
			if s.Directive != nil {
				for _, r := range s.Directive.Reductions {
					e.use(Element{Variable: r.Variable}, true)
				}
			}
		}
	}
}

func (e *effects) read(x Expr) {
	switch x := x.(type) {
	case Element:
		e.use(x, false)
	case Section:
		e.use(x.First, false)
	case Binary:
		e.read(x.Left)
		e.read(x.Right)
	case Truncate:
		e.read(x.Operand)
	case Call:
		e.call(x)
	}
}

func (e *effects) call(call Call) {
	f := call.Function
	e.read(call.Arguments[0])
	for at, parameter := range f.Parameters[1:] {
		e.use(call.Arguments[1+at].(Section).First, f.effects.written[parameter])
	}
	for _, global := range f.globals() {
		e.touch(global, f.effects.written[global])
		e.byCallee[global] = true
	}
	e.impure = e.impure || !f.isPure()
	e.trips = max(e.trips, f.effects.trips)
}

func (e *effects) use(element Element, writes bool) {
	v := element.Variable
	if v.Place == nil {
		return // an index
	}
	if !slices.Contains(e.names, v) {
		e.names = append(e.names, v)
	}
	e.touch(v.owner(), writes)
	for _, subscript := range element.Subscripts {
		e.read(subscript)
	}
}

func (e *effects) touch(owner *Variable, writes bool) {
	if !slices.Contains(e.owners, owner) {
		e.owners = append(e.owners, owner)
	}
	if writes {
		e.written[owner] = true
	}
}
