package syntax

import (
	"fmt"
	"slices"

	"gangway/internal/diag"
)

// The precedences, from the loosest.
const (
	definedBinaryLevel = iota + 1
	equivalenceLevel
	orLevel
	andLevel
	notLevel
	comparisonLevel
	concatenationLevel
	sumLevel
	productLevel
	powerLevel
	definedUnaryLevel
	primaryLevel
)

var spellings = map[string]string{
	".eq.": "==", ".ne.": "/=", ".lt.": "<", ".le.": "<=", ".gt.": ">", ".ge.": ">=", ".xor.": ".neqv.",
}

func spelling(op string) string {
	if len(op) > 2 && spellings[op] != "" {
		return spellings[op]
	}
	return op
}

func binaryLevel(op string) int {
	switch op {
	case "**":
		return powerLevel
	case "*", "/":
		return productLevel
	case "+", "-":
		return sumLevel
	case "//":
		return concatenationLevel
	case "==", "/=", "<", "<=", ">", ">=":
		return comparisonLevel
	case ".and.":
		return andLevel
	case ".or.":
		return orLevel
	case ".eqv.", ".neqv.":
		return equivalenceLevel
	}
	return definedBinaryLevel
}

// expressions reads expressions and types. It never goes back over one, so it takes linear time.
type expressions struct {
	cursor
	backslash bool
	// hasRecords is set from the first of DEC's records, after which .NAME. is more likely a member than an operator.
	hasRecords bool
	depth      int
	// operators is the greatest number of operators above any operand so far, which bounds the tree's height.
	operators int
	// unusual names what the statement holds that is valid but that the tree has no node for.
	unusual string
	// excess is the limit that the source went past.
	excess *diag.Diagnostic
}

// ParseExpr reads some tokens of a directive as one expression.
func ParseExpr(tokens []Token) (Expr, bool) {
	var chars []byte
	var offsets []int32
	for i, t := range tokens {
		text := t.Text
		if i+1 < len(tokens) && !slices.Contains([]string{"(/", "/)", "//", "::"}, text+tokens[i+1].Text) {
			text += " "
		}
		chars = append(chars, text...)
		for range len(text) {
			offsets = append(offsets, int32(t.Pos.Offset))
		}
	}
	if len(chars) == 0 {
		return nil, false
	}
	p := &expressions{cursor: cursor{chars: string(chars), offsets: offsets, source: tokens[0].Pos.Source}}
	p.open(0, len(chars))
	e := p.expr()
	if p.expectEnd(); p.failed || p.unusual != "" {
		return nil, false
	}
	return e, true
}

func (p *expressions) exceed(pos diag.Pos, format string, limit int) {
	if p.excess == nil {
		p.excess = &diag.Diagnostic{Severity: diag.Error, Pos: pos, Message: fmt.Sprintf(format, limit)}
	}
	p.failed = true
}

// beyondTree gives what stands in for an expression that the tree cannot hold.
func (p *expressions) beyondTree(what string, at At) Expr {
	p.unusual = what
	return &Star{at}
}

func (p *expressions) countOperator() {
	if p.operators++; p.operators > maxOperators {
		p.exceed(p.pos(), "more than %d operators in a row", maxOperators)
	}
}

func (p *expressions) expr() Expr { return p.binary(definedBinaryLevel) }

// binary: unary { OPERATOR binary }, with the operators of at least a level
func (p *expressions) binary(level int) Expr {
	if p.depth >= maxNesting {
		p.exceed(p.pos(), "expressions are nested more than %d deep", maxNesting)
		return &Star{At{p.pos()}}
	}
	p.depth++
	outside := p.operators
	p.operators = 0
	x := p.unary(level)
	for {
		end := p.operatorEnd()
		op := spelling(p.text[p.at:end])
		if op == "" || binaryLevel(op) < level {
			break
		}
		p.advance(end, false)
		x = &Binary{At{x.Position()}, op, x, p.binary(min(binaryLevel(op)+1, powerLevel))}
		p.countOperator()
	}
	p.operators = max(p.operators, outside)
	p.depth--
	return x
}

// operatorEnd gives the end of the binary operator that comes next, if one does.
func (p *expressions) operatorEnd() int {
	switch ch, next := p.peek(), p.char(p.at+1); {
	case ch == '.':
		return p.dottedEnd(p.at)
	case next == '=' && (ch == '=' || ch == '/' || ch == '<' || ch == '>'), next == ch && (ch == '*' || ch == '/'):
		return p.at + 2
	case ch == '+' || ch == '-' || ch == '*' || ch == '<' || ch == '>', ch == '/' && next != ')':
		return p.at + 1
	}
	return p.at
}

// unary: [ + | - | .not. | .NAME. ] operand. As in gfortran, a sign may follow another operator.
func (p *expressions) unary(level int) Expr {
	at := At{p.pos()}
	switch ch := p.peek(); {
	case ch == '+' || ch == '-':
		return &Unary{at, p.advance(p.at+1, false), p.binary(max(level, productLevel))}
	case p.accept(".not."):
		return &Unary{at, ".not.", p.binary(max(level, notLevel))}
	case ch == '.' && p.dottedEnd(p.at) > p.at && p.literalEnd(p.at) == p.at:
		return &Unary{at, p.advance(p.dottedEnd(p.at), false), p.binary(definedUnaryLevel)}
	}
	return p.primary()
}

// primary: literal | designator | constructor | parenthesized | %NAME condition
func (p *expressions) primary() Expr {
	at := At{p.pos()}
	if end := p.literalEnd(p.at); end > p.at && !p.failed {
		literal := p.literal(end)
		if p.sees("(") && isQuote(p.text[end-1]) {
			return &Apply{at, literal, p.arguments()}
		}
		return literal
	}
	switch {
	case p.seesName():
		return p.designator()
	case p.accept("["):
		return p.constructor(at, "]")
	case p.accept("(/"):
		return p.constructor(at, "/)")
	case p.accept("("):
		return p.parenthesized(at)
	case p.accept("%"):
		return &Apply{at, &Name{at, "%" + p.tag()}, []Arg{{Value: p.condition()}}}
	}
	p.failed = true
	return &Star{at}
}

// designator: NAME { arguments | % NAME | [ cosubscripts ] }
func (p *expressions) designator() Expr {
	name := p.name()
	for x := Expr(name); ; p.countOperator() {
		switch {
		case p.sees("("):
			x = &Apply{name.At, x, p.arguments()}
		case p.accept("%") || p.seesMemberDot() && p.accept("."):
			x = &Component{name.At, x, p.tag()}
		case p.sees("["):
			p.skipGroup()
			x = p.beyondTree("coarray", name.At)
		default:
			return x
		}
	}
}

// seesMemberDot reports whether a dot comes next that is DEC's spelling of %.
func (p *expressions) seesMemberDot() bool {
	if p.peek() != '.' || !isLetter(p.char(p.at+1)) {
		return false
	}
	word := p.text[p.at:p.dottedEnd(p.at)]
	return word == "" || p.hasRecords && p.text[p.at-1] != ' ' && binaryLevel(spelling(word)) == definedBinaryLevel
}

// arguments: ( [ [NAME =] argument {, [NAME =] argument} ] )
func (p *expressions) arguments() []Arg {
	var args []Arg
	if p.expect("("); p.accept(")") {
		return nil
	}
	p.list(func() {
		keyword := p.argumentKeyword()
		args = append(args, Arg{keyword, p.argument()})
	})
	p.expect(")")
	return args
}

func (p *expressions) argumentKeyword() string {
	if !p.seesNameThen("=") {
		return ""
	}
	keyword := p.tag()
	p.expect("=")
	return keyword
}

// argument: * | *LABEL | expr | [expr] : [expr] [: expr]
func (p *expressions) argument() Expr {
	at := At{p.pos()}
	if p.accept("*") || p.accept("&") {
		if p.number() != 0 {
			return p.beyondTree("alternate return", at)
		}
		return &Star{at}
	}
	var low Expr
	if !p.sees(":") {
		low = p.expr()
	}
	if !p.accept(":") {
		return low
	}
	r := &Range{At: at, Low: low}
	if !p.sees(":") && !p.sees(",") && !p.sees(")") {
		r.High = p.exprOrStar()
	}
	if p.accept(":") {
		r.Step = p.expr()
	}
	return r
}

func (p *expressions) exprOrStar() Expr {
	if at := (At{p.pos()}); p.accept("*") {
		return &Star{at}
	}
	return p.expr()
}

// parenthesized: ( expr ) | ( expr , expr ) | ( expr {, expr} , control )
func (p *expressions) parenthesized(at At) Expr {
	items := []Expr{p.expr()}
	for p.accept(",") {
		if p.seesNameThen("=") {
			loop := &ImpliedDo{at, items, p.control(",")}
			p.expect(")")
			return loop
		}
		items = append(items, p.expr())
	}
	p.expect(")")
	if p.require(len(items) <= 2); len(items) == 2 {
		return &ComplexValue{at, items[0], items[1]}
	}
	return &Paren{at, items[0]}
}

// control: NAME = expr SEPARATOR expr [SEPARATOR expr]
func (p *expressions) control(separator string) Control {
	c := Control{Var: p.name()}
	p.expect("=")
	c.Start = p.expr()
	p.expect(separator)
	c.End = p.expr()
	if p.accept(separator) {
		c.Step = p.expr()
	}
	return c
}

// constructor: [type ::] [expr {, expr}] CLOSER
func (p *expressions) constructor(at At, closer string) Expr {
	c := &Constructor{At: at, Type: p.typePrefix()}
	if !p.sees(closer) {
		c.Items = p.exprs()
	}
	p.expect(closer)
	return c
}

func (p *expressions) exprs() []Expr {
	var items []Expr
	p.list(func() { items = append(items, p.expr()) })
	return items
}

// condition: ( expr )
func (p *expressions) condition() Expr {
	p.expect("(")
	e := p.expr()
	p.expect(")")
	return e
}
