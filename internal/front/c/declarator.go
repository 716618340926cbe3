package c

import (
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// declarator is a name, which may be absent, with its full type.
type declarator struct {
	ctype
	name string
	pos  diag.Pos
	// parameters belongs to the function type that is nearest to the name, and length and
	// bracketQuals to the array type that is.
	parameters   *parameters
	length       ir.HostExpr
	bracketQuals ir.Quals
	derivations  int
}

// parameters is a parameter list, with what a function's body needs of it.
type parameters struct {
	scope    *scope
	vars     []*ir.Var
	oldStyle []string
	// extents computes the lengths of variably modified parameters.
	extents *ir.Block
}

// declarator: ('*' qualifier*)* (name | '(' declarator ')')? suffix*
func (p *parser) declarator(base ctype) *declarator {
	d := &declarator{ctype: base, pos: p.pos()}
	p.derive(d)
	return d
}

func (p *parser) derived(d *declarator, t ir.Type, quals ir.Quals) {
	if d.derivations++; d.derivations > maxDerivations {
		p.exceed("a declarator has more than %d levels", maxDerivations)
	}
	p.measure(t)
	if d.Type, d.quals = t, quals; !ir.IsArray(t) {
		d.align = 0
	}
}

// measure enforces the limits on a new type. A few lines can nest types that are too large to walk.
func (p *parser) measure(t ir.Type) {
	parts, depth := 1, 0
	count := func(inner ir.Type) {
		for ; ir.ElemOf(inner) != nil && (ir.IsArray(inner) || !isStruct(ir.ElemOf(inner))); inner = ir.ElemOf(inner) {
			depth++
		}
		parts += max(p.parts[inner], 1)
	}
	var bytes float64
	switch t := t.(type) {
	case *ir.Struct:
		for _, f := range t.Fields {
			count(f.Type)
			bytes += float64(ir.SizeOf(f.Type))
		}
		p.parts[t] = parts
	case *ir.Signature:
		for _, inner := range append([]ir.Type{t.Result}, t.Params...) {
			count(inner)
		}
		p.parts[t] = parts
	default:
		if count(t); depth > maxDerivations {
			p.exceed("a type has more than %d levels", maxDerivations)
		}
		if array, ok := t.(*ir.Array); ok {
			bytes = float64(array.Len) * float64(max(ir.SizeOf(array.Elem), 1))
		}
	}
	if parts > maxTypeParts {
		p.exceed("a type has more than %d members and parameters, counting nested ones", maxTypeParts)
	}
	if bytes > maxObjectBytes {
		p.exceed("a type is larger than %d bytes", maxObjectBytes)
	}
}

func isStruct(t ir.Type) bool { _, ok := t.(*ir.Struct); return ok }

func (p *parser) derive(d *declarator) {
	defer p.nest()()
	p.attributes(&attributes{})
	for p.accept("*") {
		p.derived(d, &ir.Pointer{Elem: d.Type, Quals: d.quals}, p.qualifierList())
	}
	if p.text() == "(" && p.groupsDeclarator() {
		inner := p.next + 1
		p.skipToken()
		p.suffixes(d)
		end := p.next
		p.next = inner
		p.derive(d)
		p.expect(")")
		p.next = end
		return
	}
	if p.kind() == identifier && !specifierKeywords[p.text()] && p.text() != "__asm__" {
		d.pos = p.pos()
		d.name = p.identifier()
	}
	p.suffixes(d)
}

// groupsDeclarator tells a parenthesis around a declarator from one around parameters.
func (p *parser) groupsDeclarator() bool {
	p.next++
	defer func() { p.next-- }()
	return p.text() == "__attribute__" || p.text() != ")" && p.text() != "..." && !p.atTypeName()
}

func (p *parser) qualifierList() (all ir.Quals) {
	for {
		p.attributes(&attributes{})
		quals, ok := qualifiers[p.text()]
		if !ok && p.text() != "static" {
			return all
		}
		all |= quals
		p.next++
	}
}

// suffix: '[' qualifier* [length] ']' | '(' parameters ')'
func (p *parser) suffixes(d *declarator) {
	defer p.nest()()
	switch {
	case p.atAttribute() && p.text() == "[":
		p.attributes(&attributes{})
		p.suffixes(d)
	case p.accept("["):
		quals, from := p.qualifierList(), p.next
		array := p.arrayLength()
		length := p.hostText(from, p.next)
		p.expect("]")
		p.suffixes(d)
		if array.Elem = d.Type; d.Type == ir.Void || ir.IsFunction(d.Type) {
			p.fail("an array cannot hold %s", d.Type)
		}
		p.derived(d, array, d.quals)
		if d.length, d.bracketQuals = "", quals; array.Len >= 0 || array.Extent != nil {
			d.length = length
		}
	case p.accept("("):
		signature := &ir.Signature{}
		list := p.parameterList(signature)
		if p.suffixes(d); ir.IsArray(d.Type) || ir.IsFunction(d.Type) {
			p.fail("a function cannot return '%s'", d.Type)
		}
		signature.Result, d.parameters = d.Type, list
		p.derived(d, signature, 0)
	}
}

func (p *parser) arrayLength() *ir.Array {
	if p.text() == "]" || p.peek(1) == "]" && p.accept("*") {
		return &ir.Array{Len: -1}
	}
	origin := p.origin()
	length := ir.Use(ir.NewTemp("unknown", ir.Long))
	p.tolerate(func() { length = p.integer(p.assignment()) }, "]")
	if p.scope == p.file || p.inMembers {
		length = p.fold(length)
	}
	if value, ok := ir.ConstOf(length); ok {
		if value < 0 {
			p.fail("the length of an array is negative")
		}
		return &ir.Array{Len: value}
	}
	if p.scope == p.file {
		return &ir.Array{Len: -1}
	}
	extent := ir.NewTemp("extent", ir.Long)
	if v := ir.VarOf(ir.Unconverted(length)); v != nil {
		extent.Name = v.Name
	}
	extent.Pos, p.isExtent[extent] = origin.Pos, true
	p.block.Add(&ir.Decl{Origin: origin, Var: extent, Init: ir.Cast(length, ir.Long)})
	return &ir.Array{Len: -1, Extent: extent}
}

// parameters: 'void' | name (',' name)* | parameter (',' parameter)* [',' '...']
func (p *parser) parameterList(signature *ir.Signature) *parameters {
	list := &parameters{}
	list.extents = p.scoped(func() {
		list.scope = p.scope
		switch {
		case p.text() == ")":
			signature.Unprototyped = true
		case p.text() == "void" && p.peek(1) == ")":
			p.next++
		case p.kind() == identifier && !p.atTypeName() && (p.peek(1) == "," || p.peek(1) == ")"):
			signature.Unprototyped = true
			for more := true; more; more = p.accept(",") {
				list.oldStyle = append(list.oldStyle, p.identifier())
			}
		default:
			for more := true; more && !signature.Variadic; more = p.accept(",") {
				if signature.Variadic = p.accept("..."); !signature.Variadic {
					v := p.parameter(p.specifiers())
					list.vars, signature.Params = append(list.vars, v), append(signature.Params, v.Type)
				}
			}
		}
		p.expect(")")
	})
	return list
}

func (p *parser) parameter(s specifiers) *ir.Var {
	d := p.declarator(s.ctype)
	p.attributes(&s.attributes)
	d.Type = p.retyped(d.Type, &s.attributes)
	var length ir.HostExpr
	if array, ok := d.Type.(*ir.Array); ok {
		if length = d.length; array.Len >= 0 {
			length = hostNumber(array.Len)
		}
		d.ctype = ctype{Type: &ir.Pointer{Elem: array.Elem, Quals: d.quals}, quals: d.bracketQuals}
	} else if ir.IsFunction(d.Type) {
		d.Type = ir.PointerTo(d.Type)
	}
	sym := p.declareVariable(d, ir.Local)
	sym.register, sym.declaredLength = s.register, length
	return sym.variable
}
