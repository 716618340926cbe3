package c

import (
	"gangway/internal/ir"
)

// tolerate runs a rule that reads up to one of the stop tokens. Host code that the rule cannot
// understand is skimmed instead.
func (p *parser) tolerate(rule func(), stops ...string) {
	if p.onDevice() {
		rule()
		return
	}
	start := p.next
	if failed := p.attempt(rule); failed != nil {
		p.next = start
		if p.skipTo(stops...); p.hasDirective(start, p.next) {
			panic(failed)
		}
		p.skim(start)
	}
}

// skim assumes the worst of every variable that the tokens from start on name.
func (p *parser) skim(start int) {
	unknown := &ir.Unknown{}
	for i := start; i < p.next; i++ {
		if sym := p.scope.lookup(p.token(i).text); sym != nil && sym.variable != nil {
			sym.variable.Escapes = true
			sym.variable.Confined = false
			unknown.Reads = append(unknown.Reads, sym.variable)
			if before := p.token(i - 1).text; before != "." && before != "->" {
				p.respellUse(i, sym)
			}
		}
	}
	p.block.Add(unknown)
}

// block: '{' block-item* '}'
func (p *parser) compoundStatement() *ir.Block {
	return p.scoped(func() {
		p.scope.brace = p.next
		p.expect("{")
		p.blockItems(nil)
	})
}

// blockItems reads to the closing brace. If last is not nil, it gets the value of a final expression.
func (p *parser) blockItems(last *ir.Expr) {
	defer p.nest()()
	defer p.rules.Visible.Restore(p.rules.Visible.Mark())
	for !p.accept("}") {
		if p.kind() == endOfFile {
			p.failExpecting("'}'")
		}
		start := p.next
		failed := p.attempt(func() { p.blockItem(last) })
		if failed == nil {
			continue
		}
		if p.routine != nil {
			panic(failed)
		}
		p.next = start
		if p.skipStatement(); p.region != nil || p.hasDirective(start, p.next) {
			p.report(failed)
		}
		p.skim(start)
		if end := p.next; p.region == nil {
			p.next = start
			p.declareUnreadable(end)
			p.next = end
		}
	}
}

// skipStatement moves past at least one token, to where another statement probably starts.
func (p *parser) skipStatement() {
	for first := true; p.kind() != endOfFile && (first || p.text() != "}"); first = false {
		before := p.token(p.next - 1).text
		last := p.text() == ";" || p.text() == "{" && (first || before != "=" && p.token(int(p.token(p.next).partner)+1).text != ";")
		if p.skipToken(); last && p.text() != "else" {
			return
		}
	}
}

// block-item: directive | label | declaration | statement
func (p *parser) blockItem(last *ir.Expr) {
	switch {
	case p.kind() == pragmaStart:
		p.statementDirective(true)
	case p.label():
	case p.accept("__label__"):
		p.localLabels()
	case p.atAttribute() && p.skipStatementAttributes():
	case p.atDeclaration():
		p.declaration()
		p.dropPendingRoutine()
	case last != nil && !statementKeywords[p.text()]:
		e := p.expression()
		if p.expect(";"); p.text() == "}" {
			*last = p.valueOrNothing(e)
		} else {
			p.discard(e)
		}
	default:
		p.statement()
	}
}

// skipStatementAttributes moves past attributes unless a declaration follows them.
func (p *parser) skipStatementAttributes() bool {
	start := p.next
	if p.attributes(&attributes{}); p.atDeclaration() {
		p.next = start
		p.declaration()
	}
	return true
}

var statementKeywords = map[string]bool{
	"{": true, ";": true, "if": true, "switch": true, "while": true, "do": true, "for": true,
	"goto": true, "break": true, "continue": true, "return": true, "__asm__": true, "asm": true,
}

// statement: label* (block | if | switch | while | do | for | jump | [expression] ';' | construct)
func (p *parser) statement() {
	defer p.nest()()
	for p.label() {
	}
	p.attributes(&attributes{})
	switch word := p.text(); {
	case p.kind() == pragmaStart:
		p.statementDirective(false)
	case word == "{":
		p.block.Add(p.compoundStatement())
	case word == "if":
		p.ifStatement()
	case word == "switch":
		p.switchStatement()
	case word == "while":
		p.whileStatement()
	case word == "do":
		p.doStatement()
	case word == "for":
		p.forStatement(nil)
	case word == "goto" || word == "break" || word == "continue" || word == "return":
		p.jump()
	case word == "__asm__" || p.atKeyword("asm"):
		if p.peek(1) == "goto" || p.peek(2) == "goto" {
			p.jumpAnywhere()
		}
		p.tolerate(func() { p.fail("inline assembly is not supported in device code") }, ";")
		p.expect(";")
	default:
		p.effects(";")
		p.expect(";")
	}
}

// effects reads an optional expression before stop, for its effects alone.
func (p *parser) effects(stop string) {
	if p.text() != stop {
		p.tolerate(func() {
			if p.discard(p.expression()); p.text() != stop {
				p.failExpecting("'" + stop + "'")
			}
		}, stop)
	}
}

// condition reads a scalar expression before stop.
func (p *parser) condition(stop string) ir.Expr {
	cond := ir.Use(ir.NewTemp("unknown", ir.Int))
	p.tolerate(func() {
		e := p.scalar(p.expression())
		if p.text() != stop {
			p.failExpecting("'" + stop + "'")
		}
		cond = e
	}, stop)
	p.expect(stop)
	return cond
}

// substatement reads the body of a statement, which is a scope even without braces.
func (p *parser) substatement() *ir.Block {
	if p.text() == "{" {
		return p.compoundStatement()
	}
	return p.scoped(p.statement)
}

// if: 'if' '(' expression ')' statement ['else' statement]
func (p *parser) ifStatement() {
	s := &ir.If{Origin: p.origin(), Else: ir.NewBlock()}
	p.next++
	p.expect("(")
	s.Cond = p.condition(")")
	if s.Then = p.substatement(); p.accept("else") {
		s.Else = p.substatement()
	}
	p.block.Add(s)
}

// switch: 'switch' '(' expression ')' statement
func (p *parser) switchStatement() {
	s := &ir.Switch{Origin: p.origin()}
	p.next++
	p.expect("(")
	s.X = p.integer(p.condition(")"))
	saved, exit := p.jumps, p.newTarget("end_switch")
	p.jumps.exit, p.jumps.cases, p.jumps.casesIn = exit, s, p.construct
	s.Body = p.substatement()
	p.jumps = saved
	p.block.Add(s)
	exit.place(p.block)
}

// statementExpression reads GNU's '({' block-item* '})'.
func (p *parser) statementExpression() ir.Expr {
	if p.body == nil {
		p.fail("a statement expression is outside any function")
	}
	var last ir.Expr = nothing{}
	block := p.scoped(func() {
		p.expect("{")
		p.blockItems(&last)
	})
	if last.Type() == ir.Void {
		p.block.Add(block)
		return last
	}
	t := last.Type()
	if ir.ShapeVars(t) != nil { // its extents must outlive the block
		p.block.Add(block.Stmts...)
		return p.hold(last)
	}
	result := ir.NewTemp("t", t)
	block.Set(ir.Use(result), last)
	p.block.Add(&ir.Decl{Origin: block.Origin, Var: result}, block)
	return ir.Use(result)
}
