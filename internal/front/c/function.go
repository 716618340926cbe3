package c

import (
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// function-definition: specifiers declarator declaration* block
func (p *parser) functionDefinition(f *function, def *definition, d *declarator) {
	start := p.next
	p.skipTo("{")
	if p.text() != "{" {
		p.failExpecting("'{'")
	}
	def.body, f.definition, p.definitions = p.next, def, append(p.definitions, f)
	p.skipToken()
	if end := p.next; p.hasDirective(start, end) {
		p.next = start
		sites := len(p.unit.Sites)
		if body := p.functionBody(d); len(p.unit.Sites) > sites {
			p.noteUnordered(body, start, end)
			p.unit.Hosts = append(p.unit.Hosts, body)
		}
		p.next = end
	}
}

// noteUnordered tells liveness of the OpenMP directives and the non-local jumps among a function's tokens.
func (p *parser) noteUnordered(body *ir.Block, start, end int) {
	unknown := &ir.Unknown{}
	for _, t := range p.tokens[start:end] {
		name := strings.TrimLeft(strings.TrimPrefix(t.text, "__builtin_"), "_")
		unknown.Unordered = unknown.Unordered || slices.Contains(nonLocalJumps, name) || name == "getcontext"
	}
	var names []string
	for _, other := range p.foreignBetween(start, end-1) {
		if p.options.OpenMP && !other.yielded && slices.Index(other.words, "omp") == 0 {
			unknown.Unordered = true
			names = append(names, acc.ReadByOpenMP(p.source.text[other.offset:other.end])...)
		}
	}
	if !unknown.Unordered {
		return
	}
	for _, v := range ir.Assigned(body).List {
		if slices.Contains(names, v.Name) {
			unknown.Reads = append(unknown.Reads, v)
		}
	}
	body.Add(unknown)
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
	p.completeOldStyle(list)
	list.extents.Add(p.compoundStatement().Stmts...)
	p.checkGotos()
	p.context = saved
	return list.extents
}

// completeOldStyle lists the parameters that were declared after the parenthesis. Callers promote a float or a
// narrow integer, so that one is a local variable, which starts from a parameter of the promoted type.
func (p *parser) completeOldStyle(list *parameters) {
	narrowed := ir.NewBlock()
	for _, name := range list.oldStyle {
		sym := list.scope.symbols[name]
		if sym == nil || sym.variable == nil {
			sym = p.declareVariable(&declarator{ctype: ctype{Type: ir.Int}, name: name, pos: p.pos()}, ir.Local)
		}
		v := sym.variable
		if passed := promoteArgument(ir.Use(v)).Type(); passed != v.Type {
			v = &ir.Var{Name: name, Type: passed, Pos: v.Pos, Storage: v.Storage}
			narrowed.Add(&ir.Decl{Var: sym.variable, Init: ir.Cast(ir.Use(v), sym.variable.Type)})
		}
		list.vars = append(list.vars, v)
	}
	list.extents.Stmts = append(narrowed.Stmts, list.extents.Stmts...)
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
		p.rules.CompiledForDevices(f.procedure())
		if f.definition != nil && !f.replaceable {
			p.lowerRoutine(f)
		}
		if f.Body == nil && f.internal {
			byAddress[f.Func] = f
		}
	}
	p.dispatchPointerCalls()
	// The linker does not know a static function, so kernels call it through its address.
	redirect := func(call *ir.Call) {
		p.matchDefinition(call)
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
}

// matchDefinition converts the arguments of a call that had no prototype in sight.
func (p *parser) matchDefinition(call *ir.Call) {
	f := call.Func
	if f == nil || f.Body == nil {
		return
	}
	failed := p.attempt(func() {
		signature := &ir.Signature{}
		for _, param := range f.Params {
			signature.Params = append(signature.Params, param.Type)
		}
		if f.Type.Unprototyped { // old programs pass more than is taken
			call.Args = call.Args[:min(len(call.Args), len(f.Params))]
		}
		call.Args = p.pass(call.Origin, signature, call.Args)
		if result := call.Result; result != nil && !ir.SameType(result.Type, f.Type.Result) {
			p.fail("'%s' is defined with another result", f.Name)
		}
	})
	if failed != nil {
		p.report(&failure{pos: call.Pos, message: "this call does not match the definition of '" + f.Name + "'"})
	}
}

// lowerRoutine parses a body as device code. One that cannot be lowered is called as the host
// compiled it, which works on every device that runs CPU kernels.
func (p *parser) lowerRoutine(f *function) {
	p.next, p.block = f.definition.declarator, ir.NewBlock()
	failed := p.attempt(func() {
		p.routine = f
		d := p.declarator(f.definition.result)
		p.trailer(&attributes{})
		if d.Type.(*ir.Signature).Variadic {
			p.failAt(d.pos, "it has variable arguments")
		}
		body := p.functionBody(d)
		for _, param := range d.parameters.vars {
			p.requireUsable(param, param.Pos)
		}
		f.Pos, f.Params, f.Body = d.pos, d.parameters.vars, body
		p.routine = nil
	})
	if failed == nil {
		f.Public = f.Routine != nil && !f.internal && !f.inlineOnly
		p.unit.Funcs = append(p.unit.Funcs, f.Func)
		return
	}
	if f.alwaysInline && f.inlineOnly && !f.internal {
		p.log.Errorf(failed.pos, "'%s' cannot be compiled for devices, and exists only inline on the host: %s", f.Name, failed.message)
		return
	}
	severity := diag.Remark
	if f.Routine != nil {
		severity = diag.Warning
	}
	p.log.Add(diag.Diagnostic{Severity: severity, Pos: failed.pos,
		Message: "regions call the host's version of '" + f.Name + "', since it cannot be compiled for devices: " + failed.message})
}
