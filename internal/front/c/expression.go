package c

import (
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// expression: assignment (',' assignment)*
func (p *parser) expression() ir.Expr {
	e := p.assignment()
	for p.accept(",") {
		p.discard(e)
		if e = p.assignment(); ir.IsArray(e.Type()) {
			e = p.value(e)
		}
	}
	return e
}

var compoundAssignments = map[string]ir.Op{
	"+=": ir.Add, "-=": ir.Sub, "*=": ir.Mul, "/=": ir.Div, "%=": ir.Rem,
	"<<=": ir.Shl, ">>=": ir.Shr, "&=": ir.BitAnd, "|=": ir.BitOr, "^=": ir.BitXor,
}

// assignment: conditional [assignment-operator assignment]
func (p *parser) assignment() ir.Expr {
	defer p.nest()()
	pos := p.pos()
	target := p.noteOperand(p.conditional)
	if p.accept("=") {
		return p.assign(pos, target, p.assignment())
	}
	op, ok := compoundAssignments[p.text()]
	if !ok {
		return target
	}
	p.next++
	return p.modify(pos, target, op, p.value(p.assignment()), false)
}

// conditional: binary ['?' [expression] ':' conditional]
func (p *parser) conditional() ir.Expr {
	cond := p.binary(1)
	if p.text() != "?" {
		return cond
	}
	defer p.nest()()
	origin := p.origin()
	cond = p.scalar(cond)
	p.next++
	var then, otherwise ir.Expr
	thenEffects := ir.NewBlock()
	if p.text() == ":" {
		cond = p.hold(cond)
		then = cond
	} else {
		thenEffects = p.capture(func() { then = p.valueOrNothing(p.expression()) })
	}
	p.expect(":")
	elseEffects := p.capture(func() { otherwise = p.valueOrNothing(p.conditional()) })
	p.outlive(thenEffects)
	p.outlive(elseEffects)
	branch := &ir.If{Origin: origin, Cond: cond, Then: thenEffects, Else: elseEffects}
	t := p.commonType(then, otherwise)
	switch {
	case t == ir.Void:
		p.block.Add(branch)
		return nothing{}
	case len(thenEffects.Stmts)+len(elseEffects.Stmts) == 0:
		return ir.Choose(cond, ir.Cast(then, t), ir.Cast(otherwise, t))
	}
	result := ir.NewTemp("t", t)
	thenEffects.Set(ir.Use(result), then)
	elseEffects.Set(ir.Use(result), otherwise)
	p.block.Add(&ir.Decl{Origin: origin, Var: result}, branch)
	return ir.Use(result)
}

var binaryOperators = func() map[string]ir.Op {
	operators := map[string]ir.Op{}
	for op := ir.Add; op <= ir.Or; op++ {
		if op != ir.Min && op != ir.Max {
			operators[op.String()] = op
		}
	}
	return operators
}()

// binary: cast (operator cast)*, by precedence climbing.
func (p *parser) binary(least int) ir.Expr {
	x := p.noteOperand(p.cast)
	for count := 0; p.kind() == punctuator; count++ {
		op, ok := binaryOperators[p.text()]
		if !ok || op.Precedence() < least {
			break
		}
		if count == maxOperators {
			p.exceed("an expression has more than %d operators in a row", maxOperators)
		}
		pos := p.pos()
		x = p.value(x)
		p.next++
		if op == ir.And || op == ir.Or {
			x = p.logical(op, p.scalar(x))
		} else {
			x = p.operate(pos, op, x, p.value(p.binary(op.Precedence()+1)))
		}
	}
	return x
}

func (p *parser) logical(op ir.Op, x ir.Expr) ir.Expr {
	origin := p.lastOrigin()
	var y ir.Expr
	effects := p.capture(func() { y = p.scalar(p.binary(op.Precedence() + 1)) })
	if p.outlive(effects); len(effects.Stmts) == 0 {
		return ir.Logical(op, x, y)
	}
	result := ir.Use(p.block.Let("t", ir.Truth(x)))
	effects.Set(result, ir.Truth(y))
	undecided := result
	if op == ir.Or {
		undecided = ir.Apply(ir.Not, result)
	}
	p.block.Add(&ir.If{Origin: origin, Cond: undecided, Then: effects, Else: ir.NewBlock()})
	return result
}

func (p *parser) atParenthesizedType() bool {
	if !p.accept("(") {
		return false
	}
	defer func() { p.next-- }()
	return p.atTypeName()
}

// cast: '(' type-name ')' (cast | braced suffix*) | unary
func (p *parser) cast() ir.Expr {
	if !p.atParenthesizedType() {
		return p.unary()
	}
	defer p.nest()()
	p.next++
	from := p.next
	t := p.typeName()
	if p.expect(")"); p.text() == "{" {
		if p.onDevice() && t.quals&ir.Const == 0 && p.countOutsideBrackets(from, p.next, "static") > 0 {
			p.fail("a static compound literal must be const in device code")
		}
		return p.postfix(p.compoundLiteral(t))
	}
	x := p.noteOperand(p.cast)
	if t.Type == ir.Void {
		p.discard(x)
		return nothing{}
	}
	return p.explicitly(x, t.Type)
}

// unary: ('++' | '--' | '&' | '*' | '+' | '-' | '~' | '!' | '__real__' | '__imag__') cast
//
//	| ('sizeof' | '_Alignof') (unary | '(' type-name ')') | primary suffix*
func (p *parser) unary() ir.Expr {
	pos, operator := p.pos(), p.text()
	switch operator {
	case "sizeof", "_Alignof", "_Countof":
		return p.sizeOperator()
	case "&&":
		p.fail("the address of a label is not supported in device code")
	case "++", "--", "&", "*", "+", "-", "~", "!", "__real__", "__imag__", "__extension__":
		defer p.nest()()
		p.next++
		return p.prefix(pos, operator, p.noteOperand(p.cast))
	}
	return p.postfix(p.primary())
}

func (p *parser) sizeOperator() ir.Expr {
	defer p.nest()()
	pos, operator := p.pos(), p.text()
	p.next++
	var t ctype
	var operand ir.Expr
	if p.atParenthesizedType() && p.token(int(p.token(p.next).partner)+1).text != "{" {
		p.next++
		t = p.typeName()
		p.expect(")")
	} else {
		t = p.typeOf(func() ir.Expr {
			operand = p.cast()
			return operand
		}, ir.IsRunTimeSized)
	}
	t.Type = p.withLayout(t.Type)
	array, isArray := t.Type.(*ir.Array)
	switch {
	case !ir.IsSized(t.Type) || operator == "_Countof" && !isArray:
		p.failAt(pos, "the size of '%s' is not known here", t.Type)
	case operator == "_Alignof" && mayBeRealigned(operand):
		p.failAt(pos, "the alignment of '%s' is not known in device code", ir.Format(operand))
	case operator == "_Alignof":
		return ir.Number(t.alignment(), ir.ULong)
	case operator == "_Countof":
		return ir.Cast(array.Length(), ir.ULong)
	}
	return ir.Cast(ir.Bytes(t.Type), ir.ULong)
}

// mayBeRealigned reports whether an attribute may give e another alignment than that of its type.
func mayBeRealigned(e ir.Expr) bool {
	m, isMember := e.(*ir.Member)
	if !isMember {
		return e != nil && ir.IsFunction(e.Type())
	}
	record := m.X.Type().(*ir.Struct)
	return m.Field.Packed || m.Field.MinAlign > 0 || record.Packed || record.MaxAlign > 0
}

// typeOf reads an operand for its type. C evaluates it after all if that type varies.
func (p *parser) typeOf(operand func() ir.Expr, varies func(ir.Type) bool) (t ctype) {
	var effects *ir.Block
	p.unevaluated(func() {
		e := operand()
		effects, t = p.block, ctype{Type: e.Type(), quals: ir.QualsOf(e)}
		if v := ir.VarOf(e); v != nil {
			t.align = v.MinAlign
		}
	})
	if varies(t.Type) {
		p.block.Add(effects.Stmts...)
	}
	return t
}

// suffix: '[' expression ']' | '(' arguments ')' | '.' name | '->' name | '++' | '--'
func (p *parser) postfix(x ir.Expr) ir.Expr {
	for count := 0; ; count++ {
		if count > maxNesting {
			p.exceed("nesting is deeper than the limit of %d levels", maxNesting)
		}
		switch pos := p.pos(); {
		case p.text() == "[" && p.next != p.sectionAt && !p.atAttribute():
			if !ir.IsArray(x.Type()) {
				x = p.value(x)
			}
			p.next++
			i := p.value(p.expression())
			p.expect("]")
			if ir.IsInteger(x.Type()) {
				x, i = i, x
			}
			x = p.element(pos, x, p.integer(i))
		case p.text() == "(":
			x = p.call(x)
		case p.accept("."):
			if _, pending := x.(*pendingStore); pending {
				x = p.value(x)
			}
			x = p.selectMember(x)
		case p.accept("->"):
			x = p.selectMember(p.element(pos, p.value(x), ir.Number(0, ir.Int)))
		case p.accept("++"):
			x = p.modify(pos, x, ir.Add, ir.Number(1, ir.Int), true)
		case p.accept("--"):
			x = p.modify(pos, x, ir.Sub, ir.Number(1, ir.Int), true)
		default:
			return x
		}
	}
}

func (p *parser) selectMember(x ir.Expr) ir.Expr {
	pos, name := p.pos(), p.identifier()
	t, ok := x.Type().(*ir.Struct)
	switch {
	case !ok:
		p.failAt(pos, "'%s' is not a struct or a union, so it has no member '%s'", ir.Format(x), name)
	case !t.Complete:
		p.failAt(pos, "'%s' is incomplete, or has a member of a type that is not supported in device code", t)
	}
	found := member(x, name)
	if found == nil {
		var names []string
		for _, f := range t.Fields {
			names = append(names, f.Name)
		}
		p.failAt(pos, "'%s' has no member '%s'%s", t, name, diag.DidYouMean(name, names))
	}
	return found
}

// primary: name | constant | string | '(' expression ')' | '(' block ')' | generic-selection
func (p *parser) primary() ir.Expr {
	switch p.kind() {
	case number:
		return p.numberLiteral()
	case stringLiteral:
		return p.stringLiteral()
	case charLiteral:
		return p.charLiteral()
	case identifier:
		return p.name()
	}
	if !p.accept("(") {
		p.failExpecting("an expression")
	}
	var e ir.Expr
	if p.text() == "{" {
		e = p.statementExpression()
	} else {
		e = p.expression()
	}
	p.expect(")")
	return e
}

func (p *parser) name() ir.Expr {
	at, name := p.next, p.text()
	sym := p.scope.lookup(name)
	if p.next++; p.text() == "(" {
		if e := p.builtinCall(name, sym); e != nil {
			return e
		}
	}
	switch {
	case sym == nil && (name == "__func__" || name == "__FUNCTION__" || name == "__PRETTY_FUNCTION__") && p.body != nil:
		return newString(units(p.body.name, 1), p.char)
	case sym == nil && p.text() == "(" && !specifierKeywords[name]:
		sym = p.newFunction(name, &ir.Signature{Result: ir.Int, Unprototyped: true})
	case sym == nil:
		p.failAt(p.posOf(at), "'%s' is not declared%s", name, p.suggestion(name))
	case sym.constant != nil && (sym.variable == nil || p.token(at-1).text != "&" && at != p.listedAt):
		return sym.constant
	case sym.variable == nil:
		p.failAt(p.posOf(at), "expected an expression, but '%s' is a type", name)
	}
	p.respellUse(at, sym)
	// A region's own extern declaration can reach a global that is hidden at its directive.
	if p.region != nil && (sym.variable.Storage != ir.Global || p.regionScope.lookup(name) == sym || sym.function != nil) {
		p.host.named[p.region].Add(sym.variable)
	}
	p.requireUsable(sym.variable, p.posOf(at))
	return ir.Use(sym.variable)
}

// requireUsable refuses, in device code, a variable whose type kernels cannot hold.
func (p *parser) requireUsable(v *ir.Var, pos diag.Pos) {
	if !p.onDevice() || p.inSizeOrTypeOnly {
		return
	}
	if v.Type == unreadable {
		p.failAt(pos, "'%s' is a nested function, or its declaration uses an extension that device code does not support", v.Name)
	}
	if t := ir.Innermost(v.Type); !ir.IsSized(t) || t == ir.Void || v.Storage != ir.Global && !ir.IsSized(v.Type) {
		p.failAt(pos, "'%s' has the type '%s', which is incomplete or not supported in device code", v.Name, t)
	}
}
