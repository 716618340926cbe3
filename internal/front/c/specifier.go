package c

import (
	"gangway/internal/ir"
)

// specifiers is what stands before the declarators of a declaration.
type specifiers struct {
	ctype
	attributes
	typedef, static, extern, inline, constexpr bool
	threadLocal                                bool
	deduced                                    bool // the type comes from the initializer
	register                                   register
}

var qualifiers = map[string]ir.Quals{
	"const": ir.Const, "volatile": ir.Volatile, "__restrict": ir.Restrict, "_Atomic": ir.AtomicQual,
	"_Nullable": 0, "_Nonnull": 0, "_Null_unspecified": 0,
}

var specifierKeywords = func() map[string]bool {
	words := map[string]bool{}
	for _, word := range []string{
		"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "_Complex", "__int128",
		"struct", "union", "enum", "__typeof__", "__typeof_unqual__", "_BitInt", "__auto_type", "_Alignas", "__attribute__",
		"typedef", "static", "extern", "auto", "register", "inline", "_Noreturn", "_Thread_local", "__constexpr__",
	} {
		words[word] = true
	}
	for word := range qualifiers {
		words[word] = true
	}
	return words
}()

// atKeyword reports whether the next token is a word that is a keyword unless the program declares it.
func (p *parser) atKeyword(word string) bool { return p.text() == word && p.scope.lookup(word) == nil }

func (p *parser) atTypeName() bool {
	if p.kind() != identifier {
		return false
	}
	if sym := p.scope.lookup(p.text()); sym != nil {
		return sym.typedef != nil
	}
	return specifierKeywords[p.text()] || p.text() == "typeof" && p.peek(1) == "("
}

// typeWords counts the keywords of a basic type.
type typeWords struct {
	base                      string
	long                      int
	signed, unsigned, complex bool
}

// specifiers: (storage-class | qualifier | type-specifier | attribute)*
func (p *parser) specifiers() specifiers {
	defer p.nest()()
	var s specifiers
	var words typeWords
	auto := false
	for p.kind() == identifier || p.atAttribute() {
		word := p.text()
		untyped := s.Type == nil && words.base == "" && words.long == 0 && !words.signed && !words.unsigned
		if p.atAttribute() {
			p.attributes(&s.attributes)
		} else if quals, ok := qualifiers[word]; ok && (word != "_Atomic" || p.peek(1) != "(") {
			s.quals |= quals
			p.next++
		} else if p.storageClass(&s) || words.add(word) {
			auto = auto || word == "auto"
			p.next++
		} else if !untyped || !p.namedType(&s) {
			break
		}
	}
	if s.Type == nil {
		s.deduced = s.deduced || auto && words == typeWords{} && p.options.Standard >= 2023
		if s.Type = p.basicType(words); words == (typeWords{}) {
			s.register.instead = "int"
		}
	}
	if words.complex {
		if part := s.Type; part == complexOf(part).Part {
			s.Type = complexOf(part)
		} else {
			s.Type = &ir.Opaque{Name: "_Complex " + part.String()}
		}
	}
	s.Type = p.retyped(s.Type, &s.attributes)
	return s
}

func (p *parser) storageClass(s *specifiers) bool {
	switch p.text() {
	case "typedef":
		s.typedef = true
	case "static":
		s.static = true
	case "extern":
		s.extern = true
	case "inline":
		s.inline = true
	case "register":
		s.register.token = p.next
	case "__constexpr__":
		s.constexpr, s.quals = true, s.quals|ir.Const
	case "__auto_type":
		s.deduced = true
	case "_Thread_local":
		s.threadLocal = true
	case "auto", "_Noreturn", "__extension__":
	default:
		return false
	}
	return true
}

func (w *typeWords) add(word string) bool {
	switch word {
	case "void", "char", "short", "float", "double", "_Bool", "__int128":
		w.base = word
	case "int":
		if w.base == "" {
			w.base = word
		}
	case "long":
		w.long++
	case "signed":
		w.signed = true
	case "unsigned":
		w.unsigned = true
	case "_Complex":
		w.complex = true
	default:
		return false
	}
	return true
}

func (p *parser) basicType(w typeWords) *ir.Basic {
	pick := func(signed, unsigned *ir.Basic) *ir.Basic {
		if w.unsigned {
			return unsigned
		}
		return signed
	}
	switch {
	case w.base == "void":
		return ir.Void
	case w.base == "_Bool":
		return ir.Bool
	case w.base == "float":
		return ir.Float
	case w.base == "double" && w.long > 0:
		return ir.LongDouble
	case w.base == "double", w == typeWords{complex: true}:
		return ir.Double
	case w.base == "char" && !w.signed && !w.unsigned:
		return p.char
	case w.base == "char":
		return pick(ir.SChar, ir.UChar)
	case w.base == "short":
		return pick(ir.Short, ir.UShort)
	case w.base == "__int128":
		return pick(ir.Int128, ir.UInt128)
	case w.long == 1:
		return pick(ir.Long, ir.ULong)
	case w.long > 1:
		return pick(ir.LongLong, ir.ULongLong)
	}
	return pick(ir.Int, ir.UInt)
}

func complexOf(t ir.Type) *ir.Basic {
	switch t {
	case ir.Float, ir.Half, ir.ComplexFloat:
		return ir.ComplexFloat
	case ir.LongDouble, ir.Quad, ir.ComplexLongDouble:
		return ir.ComplexLongDouble
	}
	return ir.ComplexDouble
}

// namedType: struct-or-union | enum | typeof '(' ... ')' | '_Atomic' '(' type-name ')' | typedef-name
func (p *parser) namedType(s *specifiers) bool {
	var t ctype
	switch word := p.text(); {
	case word == "struct" || word == "union":
		t.Type = p.structSpecifier()
	case word == "enum":
		t.Type = p.enumSpecifier()
		t.isEnum = true
	case word == "_BitInt":
		p.next++
		p.skipToken()
		t.Type = &ir.Opaque{Name: word}
	case word == "_Atomic" || word == "__typeof__" || word == "__typeof_unqual__" || p.atKeyword("typeof") && p.peek(1) == "(":
		p.next++
		p.expect("(")
		t = p.typeOrExpression()
		p.expect(")")
		switch word {
		case "_Atomic":
			t.quals |= ir.AtomicQual
		case "__typeof_unqual__":
			t.quals = 0
		}
	default:
		sym := p.scope.lookup(word)
		if sym == nil || sym.typedef == nil {
			return false
		}
		t = *sym.typedef
		p.next++
	}
	s.Type, s.quals, s.align = t.Type, s.quals|t.quals, t.align
	s.isEnum = t.isEnum
	return true
}

func (p *parser) typeOrExpression() ctype {
	if p.atTypeName() {
		return p.typeName()
	}
	return p.typeOf(p.expression, func(t ir.Type) bool { return ir.ShapeVars(t) != nil })
}

// type-name: specifiers abstract-declarator
func (p *parser) typeName() ctype {
	d := p.declarator(p.specifiers().ctype)
	if d.name != "" {
		p.failAt(d.pos, "expected a type, not a declaration of '%s'", d.name)
	}
	return d.ctype
}
