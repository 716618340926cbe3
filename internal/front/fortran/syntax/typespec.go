package syntax

var intrinsicTypes = []struct {
	keyword string
	spec    TypeSpec
}{
	{"integer", TypeSpec{Base: Integer}},
	{"real", TypeSpec{Base: Real}},
	{"complex", TypeSpec{Base: Complex}},
	{"logical", TypeSpec{Base: Logical}},
	{"character", TypeSpec{Base: Character}},
	{"double precision", TypeSpec{Base: Real, Double: true}},
	{"double complex", TypeSpec{Base: Complex, Double: true}},
}

// declaredType: intrinsicType | (type | class) ( (* | namedType) )
//
// It gives nil, and takes nothing, if no type comes next. With beforeLetters, the last group in parentheses
// is not the type's.
func (p *expressions) declaredType(beforeLetters bool) *TypeSpec {
	keyword := p.oneOf("type (", "class (")
	if keyword == "" {
		return p.intrinsicType(beforeLetters)
	}
	t := &TypeSpec{Base: Unlimited}
	if !p.accept("*") {
		t = p.namedType()
	}
	t.Class = keyword == "class ("
	p.expect(")")
	return t
}

// namedType: intrinsicType | NAME [parameters]
func (p *expressions) namedType() *TypeSpec {
	start := p.mark()
	// The name of a derived type may start with that of an intrinsic one.
	if t := p.intrinsicType(false); t != nil && (p.failed || p.at >= p.afterName(start.at)) {
		return t
	}
	p.reset(start)
	t := &TypeSpec{Base: Derived, Name: p.name().Name}
	if p.sees("(") {
		p.skipGroup()
		p.unusual = "parameterized type"
	}
	return t
}

// intrinsicType: byte | KEYWORD [* length | ( parameter {, parameter} )]
func (p *expressions) intrinsicType(beforeLetters bool) *TypeSpec {
	at := At{p.pos()}
	if p.keyword("byte") {
		return &TypeSpec{Base: Integer, Kind: integer(1, at)}
	}
	for i := range intrinsicTypes {
		if !p.keyword(intrinsicTypes[i].keyword) {
			continue
		}
		t := intrinsicTypes[i].spec
		switch {
		case t.Base == Character && p.accept("*"):
			t.Length = p.length()
		case p.accept("*"):
			bytes := p.number()
			if p.require(bytes > 0); t.Base == Complex {
				bytes /= 2
			}
			t.Kind = integer(bytes, at)
		case p.sees("(") && (!beforeLetters || p.char(p.after(p.at)) == '('):
			p.typeParameters(&t)
		}
		return &t
	}
	return nil
}

func (p *expressions) typeParameters(t *TypeSpec) {
	for i, arg := range p.arguments() {
		if t.Base == Character && (arg.Keyword == "len" || arg.Keyword == "" && i == 0) {
			t.Length = arg.Value
		} else {
			t.Kind = arg.Value
		}
	}
}

// length: DIGITS | ( argument )
func (p *expressions) length() Expr {
	if at := (At{p.pos()}); isDigit(p.peek()) {
		return integer(p.number(), at)
	}
	p.expect("(")
	length := p.argument()
	p.expect(")")
	return length
}

// typePrefix: [namedType ::]
func (p *expressions) typePrefix() *TypeSpec {
	if !p.seesName() {
		return nil
	}
	i := p.afterName(p.afterName(p.at))
	if p.char(i) == '*' {
		i = p.pastBlank(skipWhile(p.text, p.after(i), isDigit))
	}
	if p.char(i) == '(' {
		i = p.after(i)
	}
	if !p.isAt(i, "::") {
		return nil
	}
	t := p.namedType()
	p.expect("::")
	return t
}
