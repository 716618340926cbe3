package modfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

func kindOf(kind int) syntax.Expr {
	return &syntax.Literal{Base: syntax.Integer, Text: strconv.Itoa(kind)}
}

func literal(base syntax.Base, text string, kind int) *syntax.Literal {
	return &syntax.Literal{Base: base, Text: text, Kind: kindOf(kind)}
}

func apply(name string, args ...syntax.Arg) *syntax.Apply {
	return &syntax.Apply{X: &syntax.Name{Name: name}, Args: args}
}

// speller reads one expression.
type speller struct {
	*reader
	*cursor
	depth int
	// lost is set once a part of the expression has no spelling outside its module.
	lost bool
}

// bound reads a bound or a length: nil if there is none, and a Name of "" if it has no spelling.
func (r *reader) bound(c *cursor) syntax.Expr {
	s := speller{reader: r, cursor: c}
	if x := s.optional(); !s.lost {
		return x
	}
	return &syntax.Name{}
}

// constant reads a value, and gives nil if it has no spelling.
func (r *reader) constant(c cursor) syntax.Expr {
	s := speller{reader: r, cursor: &c}
	if x := s.expression(); !s.lost {
		return x
	}
	return nil
}

func (s *speller) lose() syntax.Expr {
	s.lost = true
	return nil
}

func (s *speller) expression() syntax.Expr {
	if x := s.optional(); x != nil {
		return x
	}
	return s.lose()
}

// expression = "(" [ form type rank operands … ] ")"
func (s *speller) optional() syntax.Expr {
	if !s.enter() {
		return nil
	}
	if s.depth++; s.depth > maxDepth {
		s.fail("an expression is nested more than %d deep", maxDepth)
	}
	form, t := s.word(), readType(s.cursor)
	s.number()
	x := s.operands(form, t)
	s.leave()
	s.depth--
	return x
}

func (s *speller) operands(form string, t typeSpec) syntax.Expr {
	switch form {
	case "CONSTANT":
		return s.scalar(t)
	case "ARRAY":
		return s.array()
	case "STRUCTURE":
		return s.structure(t)
	case "NULL":
		return apply("null")
	case "OP":
		return s.operation()
	case "VARIABLE":
		return s.variable()
	case "FUNCTION":
		return s.call(t)
	}
	return s.lose()
}

var integerPattern = regexp.MustCompile(`^-?[0-9]+$`)

// scalar = integer | real | real real | 0 | 1 | length string
func (s *speller) scalar(t typeSpec) syntax.Expr {
	switch t.base {
	case "INTEGER":
		digits := s.quoted()
		if !integerPattern.MatchString(digits) {
			s.fail("expected an integer")
		}
		return literal(syntax.Integer, digits, t.kind)
	case "REAL":
		return s.real(t.kind)
	case "COMPLEX":
		return &syntax.ComplexValue{Re: s.real(t.kind), Im: s.real(t.kind)}
	case "LOGICAL":
		return literal(syntax.Logical, fmt.Sprintf(".%t.", s.number() != 0), t.kind)
	case "CHARACTER":
		s.number()
		return literal(syntax.Character, s.characters(t.kind), t.kind)
	}
	return s.lose()
}

var realPattern = regexp.MustCompile(`^(-?)0\.([0-9a-f]+)@(-?[0-9]{1,6})$`)

// real = hexadecimal fraction "@" power of sixteen
func (s *speller) real(kind int) syntax.Expr {
	text := s.quoted()
	switch text {
	case "@Inf@", "-@Inf@", "@NaN@":
		return literal(syntax.Real, strings.ToLower(strings.ReplaceAll(text, "@", "")), kind)
	}
	parts := realPattern.FindStringSubmatch(text)
	if parts == nil {
		s.fail("expected a real")
	}
	power, _ := strconv.Atoi(parts[3])
	digits := parts[2][:1] + strings.TrimRight(parts[2][1:], "0")
	return literal(syntax.Real, fmt.Sprintf("%s0x0.%sp%d", parts[1], digits, 4*power), kind)
}

// characters = { character | `\\` | `\U` eight hexadecimal digits }
func (s *speller) characters(kind int) string {
	var text strings.Builder
	for rest := s.quoted(); ; {
		plain, escape, found := strings.Cut(rest, `\`)
		text.WriteString(plain)
		switch {
		case !found:
			return text.String()
		case strings.HasPrefix(escape, `\`):
			text.WriteByte('\\')
			rest = escape[1:]
			continue
		case len(escape) < 9 || escape[0] != 'U':
			s.fail("a string has an unknown escape")
		}
		code, err := strconv.ParseUint(escape[1:9], 16, 32)
		switch {
		case err != nil:
			s.fail("a string has an unknown escape")
		case kind == 1:
			text.WriteByte(byte(code))
		default:
			text.WriteRune(rune(code))
		}
		rest = escape[9:]
	}
}

// items = "(" { "(" expression iterator ")" } ")"
//
// An item that is left out is nil.
func (s *speller) items() (items []syntax.Expr) {
	for s.open(); s.more(); s.leave() {
		s.open()
		items = append(items, s.optional())
		if iterator := s.list(); iterator.enter() {
			s.lose()
		}
	}
	return items
}

func (s *speller) array() syntax.Expr {
	array := &syntax.Constructor{}
	for _, item := range s.items() {
		switch item := item.(type) {
		case nil:
			s.lose()
		case *syntax.Constructor:
			array.Items = append(array.Items, item.Items...)
		default:
			array.Items = append(array.Items, item)
		}
	}
	return array
}

func (s *speller) structure(t typeSpec) syntax.Expr {
	if t.base != "DERIVED" {
		return s.lose()
	}
	definition := s.symbol(s.cursor, t.kind)
	structure := apply(strings.ToLower(definition.name))
	items := s.items()
	for i, member := range definition.components {
		var value syntax.Expr
		switch {
		case i < len(items) && items[i] != nil:
			value = items[i]
		case member.is(syntax.Pointer | syntax.Allocatable), member.has(isProcedurePointer), member.base == "CLASS":
			value = apply("null")
		case strings.HasPrefix(member.name, "_"):
			value = integer(0, member.kind)
		default:
			return s.lose()
		}
		if parent, whole := value.(*syntax.Apply); whole && i == 0 && definition.extends {
			structure.Args = parent.Args
		} else {
			structure.Args = append(structure.Args, syntax.Arg{Keyword: member.name, Value: value})
		}
	}
	return structure
}

var (
	unaryOperators  = map[string]string{"UPLUS": "+", "UMINUS": "-", "NOT": ".not."}
	binaryOperators = map[string]string{
		"PLUS": "+", "MINUS": "-", "TIMES": "*", "DIVIDE": "/", "POWER": "**", "CONCAT": "//",
		"AND": ".and.", "OR": ".or.", "EQV": ".eqv.", "NEQV": ".neqv.",
		"EQ": "==", "NE": "/=", "GT": ">", "GE": ">=", "LT": "<", "LE": "<=",
	}
)

// operation = operator expression [ expression ]
func (s *speller) operation() syntax.Expr {
	operator := strings.TrimSuffix(s.word(), "_SIGN")
	switch {
	case operator == "PARENTHESES":
		return &syntax.Paren{X: s.expression()}
	case unaryOperators[operator] != "":
		return &syntax.Unary{Op: unaryOperators[operator], X: s.expression()}
	case binaryOperators[operator] != "":
		return &syntax.Binary{Op: binaryOperators[operator], X: s.expression(), Y: s.expression()}
	}
	return s.lose()
}

// variable = symbol "(" { "(" ( "ARRAY" subscripts | "COMPONENT" type component ) ")" } ")"
func (s *speller) variable() syntax.Expr {
	dummy := s.symbols[s.number()]
	if dummy == nil || !dummy.is(syntax.Dummy) {
		return s.lose()
	}
	var x syntax.Expr = &syntax.Name{Name: dummy.name}
	for s.open(); s.more(); s.leave() {
		s.open()
		switch s.word() {
		case "ARRAY":
			x = s.subscripts(x)
		case "COMPONENT":
			s.number()
			// The step into the container of a class has no spelling, and needs none.
			if name := s.componentNames[s.number()]; name != "_data" {
				x = &syntax.Component{X: x, Name: name}
			}
		default:
			s.lose()
		}
	}
	return x
}

// subscripts = "(" ( "FULL" | "ELEMENT" rank { expression } | "SECTION" rank { low high step } ) { dimension } ")"
func (s *speller) subscripts(array syntax.Expr) syntax.Expr {
	s.open()
	form, rank := s.word(), s.number()
	x := &syntax.Apply{X: array}
	switch form {
	case "FULL":
		s.leave()
		return array
	case "ELEMENT":
		for range rank {
			x.Args = append(x.Args, syntax.Arg{Value: s.expression()})
		}
	case "SECTION":
		for range rank {
			x.Args = append(x.Args, syntax.Arg{Value: &syntax.Range{Low: s.optional(), High: s.optional(), Step: s.optional()}})
		}
		const isRange = 2
		for i := range x.Args {
			if s.number() != isRange {
				x.Args[i].Value = x.Args[i].Value.(*syntax.Range).Low
			}
		}
	default:
		s.lose()
	}
	s.leave()
	return x
}

// call = symbol "(" { "(" keyword expression ")" } ")" specific-name ( 0 intrinsic-name | … )
func (s *speller) call(t typeSpec) syntax.Expr {
	s.number()
	var args []syntax.Arg
	skipped := false
	for s.open(); s.more(); s.leave() {
		s.open()
		arg := syntax.Arg{Keyword: s.quoted(), Value: s.optional()}
		switch {
		case arg.Value == nil:
			skipped = true
		case skipped && arg.Keyword == "":
			s.lose()
		default:
			args = append(args, arg)
		}
	}
	s.quoted()
	if s.number() != 0 {
		return s.lose()
	}
	name := s.quoted()
	switch {
	case strings.HasPrefix(name, "__convert_") && t.base == "INTEGER":
		return apply("int", append(args, syntax.Arg{Value: integer(t.kind, 4)})...)
	case name == "" || name[0] == '_':
		return s.lose()
	}
	return apply(name, args...)
}
