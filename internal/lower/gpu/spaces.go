package gpu

import (
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// In OpenCL 1.2 a pointer's type says which memory it leads into. Pointers that meet form a class, with
// the variables that they may point at. If those live in different memories, they all move to global
// memory, which always works. A class of nothing but a routine's parameters is left to each caller.

type class struct {
	parent *class
	// homes has a bit for the space of each variable in the class.
	homes     int
	hasParams bool
}

func (c *class) root() *class {
	for c.parent != nil {
		if c.parent.parent != nil {
			c.parent = c.parent.parent
		}
		c = c.parent
	}
	return c
}

// join merges two classes, of which nil is that of a null pointer.
func join(a, b *class) *class {
	if a == nil {
		return b
	} else if b == nil || a.root() == b.root() {
		return a
	}
	a, b = a.root(), b.root()
	b.parent = a
	a.homes |= b.homes
	a.hasParams = a.hasParams || b.hasParams
	return a
}

func global() *class { return &class{homes: 1 << ir.GlobalSpace} }

// isOpen reports whether the caller chooses the space.
func (c *class) isOpen() bool { return c.root().hasParams && c.root().homes == 0 }

func (c *class) space(chosen map[*class]ir.Space) ir.Space {
	c = c.root()
	switch {
	case c.isOpen():
		return chosen[c]
	case c.hasParams:
	case c.homes == 1<<ir.PrivateSpace:
		return ir.PrivateSpace
	case c.homes == 1<<ir.SharedSpace:
		return ir.SharedSpace
	}
	return ir.GlobalSpace
}

// classes are those of one function.
type classes struct {
	// targets has a class for each pointer variable, and objects one for each variable that is pointed at.
	targets, objects map[*ir.Var]*class
	result           *class
	// evicted holds the variables that had to leave shared memory.
	evicted ir.VarSet
}

func newClasses() *classes {
	return &classes{targets: map[*ir.Var]*class{}, objects: map[*ir.Var]*class{}, result: &class{}}
}

type inference struct {
	*classes
	platform  *platform
	homes     map[*ir.Var]ir.Space
	addressed *ir.VarSet
	// atomics are the classes that atomic operations reach, which a thread's own memory cannot serve.
	atomics []*class
}

// inferSpaces finds the classes of a function, and changes the homes of the variables that must move.
func (p *platform) inferSpaces(f *placed, homes map[*ir.Var]ir.Space) {
	in := &inference{classes: f.classes, platform: p, homes: homes, addressed: ir.Addressed(f.body)}
	for _, v := range f.f.Params {
		if ir.IsPointer(v.Type) {
			f.targets[v] = &class{hasParams: true}
		}
	}
	ir.Each(f.body, in.statement)
	for _, c := range in.atomics {
		if c != nil && c.space(nil) != ir.SharedSpace {
			join(c, global())
		}
	}
	if !f.result.isOpen() {
		join(f.result, global())
	}
	for v, c := range f.objects {
		homes[v] = c.space(nil)
	}
	for v, home := range homes {
		if home != ir.SharedSpace && f.f.shared.Has(v) {
			f.evicted.Add(v)
		}
	}
}

func (in *inference) of(pointer ir.Expr) *class {
	switch e := pointer.(type) {
	case *ir.IntConst:
		if e.Value == 0 {
			return nil
		}
	case *ir.Ref:
		if in.addressed.Has(e.Var) || in.inStack(e.Var) {
			break
		} else if in.targets[e.Var] == nil {
			in.targets[e.Var] = &class{}
		}
		return in.targets[e.Var]
	case *ir.Convert:
		if ir.IsPointer(e.X.Type()) {
			return in.of(e.X)
		}
	case *ir.Select:
		return join(in.of(e.Then), in.of(e.Else))
	case *ir.AddressOf:
		whole := ir.Outermost(e.X)
		if element, ok := whole.(*ir.Index); ok {
			return in.of(element.X)
		}
		v := ir.VarOf(whole)
		if v == nil { // a literal for the log
			return nil
		} else if in.objects[v] == nil {
			in.objects[v] = &class{homes: 1 << ir.PrivateSpace}
			if home, ok := in.homes[v]; ok {
				in.objects[v].homes = 1 << home
			}
		}
		return in.objects[v]
	}
	return global()
}

func (in *inference) inStack(v *ir.Var) bool {
	home, ok := in.homes[v]
	return ok && home != ir.PrivateSpace
}

func (in *inference) statement(s ir.Stmt) {
	flows := func(to, from ir.Expr) {
		if from != nil && ir.IsPointer(from.Type()) {
			join(in.of(to), in.of(from))
		}
	}
	switch s := s.(type) {
	case *ir.Decl:
		flows(ir.Use(s.Var), s.Init)
	case *ir.Assign:
		flows(s.Target, s.Value)
	case *ir.For:
		flows(ir.Use(s.Var), s.Start)
		flows(ir.Use(s.Var), s.Limit)
	case *ir.Return:
		if s.Value != nil && ir.IsPointer(s.Value.Type()) {
			join(in.result, in.of(s.Value))
		}
	case *ir.Call:
		in.call(s)
	}
	ir.Slots(s, func(slot *ir.Expr) { in.expression(*slot, false) })
}

// expression joins the pointers that e compares or selects. One that becomes an integer may come back as
// a pointer to global memory, unless the integer is only compared or subtracted.
func (in *inference) expression(e ir.Expr, harmless bool) {
	switch e := e.(type) {
	case *ir.Select:
		if ir.IsPointer(e.Type()) {
			in.of(e)
		}
	case *ir.Convert:
		if ir.IsPointer(e.X.Type()) && !ir.IsPointer(e.T) && !harmless {
			join(in.of(e.X), global())
		}
	case *ir.Binary:
		if ir.IsPointer(e.X.Type()) && e.Op.IsComparison() {
			join(in.of(e.X), in.of(e.Y))
		}
		isAddress := func(e ir.Expr) bool { return ir.IsPointer(ir.Unconverted(e).Type()) }
		harmless = harmless || e.Op.IsComparison() || e.Op == ir.Sub && isAddress(e.X) && isAddress(e.Y)
	}
	harmless = harmless && !ir.IsPointer(e.Type())
	ir.Operands(e, func(e ir.Expr) { in.expression(e, harmless) })
}

func (in *inference) call(call *ir.Call) {
	callee := in.platform.functions[call.Func]
	if callee == nil {
		if ir.PrimitiveOf(call).Has(prim.Atomic) {
			in.atomics = append(in.atomics, in.of(call.Args[0]))
		}
		return
	}
	theirs := newClasses()
	mine := map[*class]*class{}
	if callee.Body != nil {
		theirs = in.platform.place(callee).classes
	}
	pass := func(own ir.Expr, c *class) {
		switch {
		case !ir.IsPointer(own.Type()):
		case c == nil || !c.isOpen():
			join(in.of(own), global())
		default:
			mine[c.root()] = join(mine[c.root()], in.of(own))
		}
	}
	for i, arg := range call.Args {
		pass(arg, theirs.targets[callee.Params[i]])
	}
	if call.Result != nil {
		pass(ir.Use(call.Result), theirs.result)
	}
}

// spacesFor gives the spaces that a call chooses for its callee.
func (p *platform) spacesFor(callee *function, call *ir.Call, caller *ir.Memory) map[*class]ir.Space {
	if callee.Body == nil {
		return nil
	}
	theirs := p.place(callee).classes
	chosen := map[*class]ir.Space{}
	choose := func(c *class, own ir.Expr) {
		if c != nil && c.isOpen() {
			chosen[c.root()] = max(chosen[c.root()], caller.SpaceOf(own)) // a null pointer counts as global
		}
	}
	for i, arg := range call.Args {
		choose(theirs.targets[callee.Params[i]], arg)
	}
	if call.Result != nil {
		choose(theirs.result, ir.Use(call.Result))
	}
	return chosen
}

// isGeneric reports whether callers may need different forms of the function.
func (f *placed) isGeneric() bool { return f.signature(nil) != "" }

func (f *placed) signature(chosen map[*class]ir.Space) string {
	var spaces []byte
	for _, v := range f.f.Params {
		if c := f.targets[v]; c != nil && c.isOpen() {
			spaces = append(spaces, byte(c.space(chosen)))
		}
	}
	return string(spaces)
}

func (f *placed) memory(chosen map[*class]ir.Space) *ir.Memory {
	m := &ir.Memory{IsKernel: f.f.isKernel, Targets: map[*ir.Var]ir.Space{}, Result: f.result.space(chosen)}
	for v, c := range f.targets {
		m.Targets[v] = c.space(chosen)
	}
	for _, v := range f.f.shared.List {
		if !f.evicted.Has(v) {
			m.Shared.Add(v)
		}
	}
	return m
}
