package c

import (
	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/front/clauses"
	"gangway/internal/ir"
)

// function-definition: specifiers declarator declaration* block
func (p *parser) functionDefinition(f *function, def *definition, d *declarator) {
	start := p.next
	p.skipTo("{")
	def.body, f.definition = p.next, def
	p.skipToken()
	if end := p.next; p.hasDirective(start, end) {
		p.next = start
		sites := len(p.unit.Sites)
		if body := p.functionBody(d); len(p.unit.Sites) > sites {
			p.unit.Hosts = append(p.unit.Hosts, body)
		}
		p.next = end
	}
}

// functionBody reads from the end of a function's declarator, and completes its parameters.
func (p *parser) functionBody(d *declarator) *ir.Block {
	saved, list := p.context, d.parameters
	p.body = &functionBody{name: d.name, result: d.Type.(*ir.Signature).Result, labels: map[string]*target{}}
	p.scope, p.block = list.scope, list.extents
	for p.text() != "{" {
		s := p.specifiers()
		for p.parameter(s); p.accept(","); {
			p.parameter(s)
		}
		p.expect(";")
	}
	for _, name := range list.oldStyle {
		if list.scope.symbols[name] == nil {
			p.declareVariable(&declarator{ctype: ctype{Type: ir.Int}, name: name}, ir.Local)
		}
	}
	list.extents.Add(p.compoundStatement().Stmts...)
	p.checkGotos()
	p.context = saved
	return list.extents
}

// want notes that device code may call f.
func (p *parser) want(f *function) {
	if !f.wanted {
		f.wanted = true
		p.wanted = append(p.wanted, f)
	}
}

// lowerRoutines runs at the end of the file, when every body and routine directive is known.
func (p *parser) lowerRoutines() {
	byAddress := map[*ir.Func]*function{}
	for i := 0; i < len(p.wanted); i++ {
		f := p.wanted[i]
		if f.definition != nil && !f.replaceable {
			p.lowerRoutine(f)
		}
		if f.Body == nil && f.internal {
			byAddress[f.Func] = f
		}
	}
	// The linker does not know a static function, so kernels call it through its address.
	redirect := func(call *ir.Call) {
		if f := byAddress[call.Func]; f != nil {
			call.Func, call.Pointer = nil, ir.Address(ir.Use(f.variable))
		}
	}
	for _, f := range p.unit.Funcs {
		ir.Each(f.Body, redirect)
	}
	for _, site := range p.unit.Sites {
		if site.Region != nil {
			ir.Each(site.Region.Body, redirect)
		}
	}
	p.warnOfIdleLoops()
}

// lowerRoutine parses a body as device code. One that cannot be lowered is called as the host
// compiled it, which works on every device that runs CPU kernels.
func (p *parser) lowerRoutine(f *function) {
	p.next, p.block = f.definition.declarator, ir.NewBlock()
	failed := p.attempt(func() {
		p.routine = f
		d := p.declarator(f.definition.result)
		p.trailer(&attributes{})
		if d.parameters.oldStyle != nil || d.Type.(*ir.Signature).Variadic {
			p.failAt(d.pos, "it has old-style or variable arguments")
		}
		for _, param := range d.parameters.vars {
			p.requireUsable(param, param.Pos)
		}
		f.Pos, f.Params, f.Body = d.pos, d.parameters.vars, p.functionBody(d)
		p.routine = nil
	})
	if failed == nil {
		f.Public = f.Routine != nil && !f.internal && !f.inlineOnly
		p.unit.Funcs = append(p.unit.Funcs, f.Func)
		return
	}
	severity := diag.Remark
	if f.Routine != nil {
		severity = diag.Warning
	}
	p.log.Add(diag.Diagnostic{Severity: severity, Pos: failed.pos,
		Message: "regions call the host's version of '" + f.Name + "', since it cannot be compiled for devices: " + failed.message})
}

// pendingRoutine is a routine directive that waits for the next function.
type pendingRoutine struct {
	pos     diag.Pos
	routine *ir.Routine
}

func (p *parser) routineDirective(d *directive.Directive, b *clauses.Builder) {
	p.dropPendingRoutine()
	p.pendingRoutine = &pendingRoutine{d.Pos, b.Routine()}
	if len(d.Own.Arguments) == 0 {
		return
	}
	name := d.Own.Arguments[0]
	if sym := p.scope.lookup(name.Text); sym != nil && sym.function != nil {
		p.applyPendingRoutine(sym.function)
	} else if intrinsics[name.Text] == nil {
		p.log.Errorf(name.Pos, "'%s' is not a declared function", name.Text)
	}
	p.pendingRoutine = nil
}

func (p *parser) applyPendingRoutine(f *function) {
	pending := p.pendingRoutine
	if pending == nil {
		return
	}
	if f.Routine != nil && f.Routine.Levels.Default != pending.routine.Levels.Default {
		p.log.Errorf(pending.pos, "'%s' already has a routine directive with another level of parallelism", f.Name)
	}
	if f.Routine == nil || f.Routine.Bind.Default == nil && f.Routine.Bind.Named == nil {
		f.Routine = pending.routine
	}
	p.pendingRoutine = nil
	p.want(f)
}

func (p *parser) dropPendingRoutine() {
	if p.pendingRoutine != nil {
		p.log.Errorf(p.pendingRoutine.pos, "a 'routine' directive with no name must come just before a function")
		p.pendingRoutine = nil
	}
}

// boundFunction finds the target of a bind clause, which may be declared later or in another file.
func (p *parser) boundFunction(name string) *ir.Func {
	sym := p.file.symbols[name]
	if sym == nil || sym.function == nil {
		sym = p.newFunction(name, &ir.Signature{Result: ir.Int, Unprototyped: true})
	}
	p.want(sym.function)
	return sym.function.Func
}
