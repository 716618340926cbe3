package syntax

import (
	"slices"
	"strings"
)

// specification reads a statement that is not executable, if this is one.
func (p *parser) specification() bool {
	u := p.unit()
	if keyword := p.anywhereStatement(); keyword != "" {
		if !p.inSpecification() {
			p.skipRest()
			p.add(&Other{Header: p.header(), Keyword: keyword})
			return true
		}
	} else if !p.declaration(nil) && !p.definition() && !p.attributeStatement() {
		return false
	}
	u.SpecificationEnd = p.head.Span.To
	return true
}

// anywhereStatement reads a statement that may also stand among executable ones, and gives its keyword.
func (p *parser) anywhereStatement() string {
	keyword := p.oneOf("format", "data", "entry", "namelist")
	switch {
	case keyword == "format" && !p.atEnd():
		p.advance(len(p.text), false)
		p.noteFormat()
	case keyword == "data":
		p.data()
	case keyword == "entry":
		p.entry()
	case keyword == "namelist":
		p.noteNamelists()
	}
	return keyword
}

// noteNamelists records the rest of a namelist statement: {/ NAME / NAME {, NAME} [,]}
func (p *parser) noteNamelists() {
	u := p.unit()
	if u.Namelists == nil {
		u.Namelists = map[string][]string{}
	}
	isPunctuation := func(c rune) bool { return c == ',' || c == ' ' }
	parts := strings.Split(p.text[p.at:], "/")
	for i := 1; i+1 < len(parts); i += 2 {
		group := strings.TrimSpace(parts[i])
		u.Namelists[group] = append(u.Namelists[group], strings.FieldsFunc(parts[i+1], isPunctuation)...)
	}
}

// Namelisted lists the members of all a unit's namelists.
func (u *Unit) Namelisted() []string { return slices.Concat(SortedValues(u.Namelists)...) }

// noteFormat records the format statement that has just been read, with the procedure that it is in.
func (p *parser) noteFormat() {
	u := p.unit()
	for u.Kind == BlockConstruct {
		u = u.Host
	}
	if u.Formats == nil {
		u.Formats = map[int]Span{}
	}
	h := p.header()
	u.Formats[h.Label] = h.Span
}

func (p *parser) definition() bool {
	switch {
	case p.keyword("use"):
		p.use()
	case p.keyword("import"):
	case p.keyword("implicit none"):
		if !p.keyword("( external )") {
			p.unit().ImplicitNone = true
		}
	case p.keyword("implicit"):
		p.list(p.implicitRule)
	case p.keyword("parameter"):
		p.parameters()
	case p.keyword("common"):
		p.common()
	case p.keyword("equivalence"):
		p.list(p.equivalenceSet)
	case p.keyword("interface") || p.keyword("abstract interface"):
		p.interfaceBlock()
	case p.keyword("generic"):
		p.genericStatement()
	case p.keyword("enum ,"):
		p.enumeration()
	case p.keyword("structure"):
		p.structure()
	case p.seesTypeDefinition():
		p.keyword("type")
		p.typeDefinition()
	default:
		return false
	}
	return true
}

// seesTypeDefinition tells one from a type guard, and from DEC's synonym of print.
func (p *parser) seesTypeDefinition() bool {
	start := p.mark()
	defer p.reset(start)
	if _, inSelect := p.top().construct.(*SelectType); inSelect || !p.keyword("type") {
		return false
	}
	return p.sees(",") || p.sees("::") || p.seesName() && !p.seesNameThen(",") && p.inSpecification()
}

// use: use [[, NATURE] ::] NAME [, only :] {, [genericName =>] genericName}
func (p *parser) use() {
	use := &Use{Pos: p.head.Pos, Names: map[string]string{}}
	use.Intrinsic = p.oneOf(", intrinsic", ", non_intrinsic") == ", intrinsic"
	p.accept("::")
	if use.Module = p.tag(); p.failed {
		return
	}
	use.Only = p.keyword(", only :")
	for p.accept(","); p.seesName(); p.accept(",") {
		local := p.genericName()
		if use.Names[local] = local; p.accept("=>") {
			use.Names[local] = p.genericName()
		}
	}
	p.unit().Uses = append(p.unit().Uses, use)
}

// implicitRule: declaredType ( LETTER [- LETTER] {, LETTER [- LETTER]} )
func (p *parser) implicitRule() {
	t := p.declaredType(true)
	p.expect("(")
	p.list(func() {
		first := p.tag()
		last := first
		if p.accept("-") {
			last = p.tag()
		}
		if p.failed {
			return
		}
		for letter := first[0]; letter <= last[0]; letter++ {
			p.unit().Implicit[lower(letter)-'a'] = t
		}
	})
	p.expect(")")
}

// parameters: parameter ( NAME = expr {, NAME = expr} ), whose parentheses old programs leave out
func (p *parser) parameters() {
	p.accept("(")
	p.list(func() {
		e := p.unit().entity(p.name())
		e.Attributes |= Parameter
		p.expect("=")
		start := p.mark()
		p.unusual = ""
		e.Init = p.expr()
		if p.require(p.atEnd() || p.sees(",") || p.sees(")")); p.failed || p.unusual != "" {
			e.Attributes |= Unreadable
			e.Init = nil
			p.reset(start)
			p.skipTo(p.find(',', p.at))
		}
	})
}

// common: common { [/ [NAME] /] NAME [dimensions] [,] }
func (p *parser) common() {
	u, block := p.unit(), ""
	for !p.atEnd() {
		if p.accept("/") {
			block = p.optionalTag()
			p.expect("/")
		}
		e := u.entity(p.name())
		if p.failed {
			return
		}
		e.Attributes |= InCommon
		e.Common, u.Commons[block] = block, append(u.Commons[block], e)
		if p.shape(e); p.failed {
			e.Attributes |= Unreadable
		}
		p.accept(",")
	}
}

// equivalenceSet: ( designator {, designator} )
func (p *parser) equivalenceSet() {
	p.expect("(")
	p.list(func() { p.markObject(p.designator(), Equivalenced) })
	p.expect(")")
}

// data: data { primary {, primary} dataValues [,] }
func (p *parser) data() {
	for !p.atEnd() {
		var objects []Expr
		p.list(func() {
			objects = append(objects, p.primary())
			p.markObject(objects[len(objects)-1], InData|Save)
		})
		p.dataValues(objects...)
		p.accept(",")
	}
}

// dataValues: / dataValue {, dataValue} /
func (p *parser) dataValues(objects ...Expr) {
	set := DataSet{Objects: objects}
	p.expect("/")
	start := p.mark()
	p.list(func() { set.Values = append(set.Values, p.dataValue()) })
	if !p.sees("/") {
		set.Values = nil
		p.reset(start)
	}
	for end := p.find('/', p.at); !p.atEnd() && p.at < end; {
		p.anyToken(true)
	}
	p.expect("/")
	p.unit().Data = append(p.unit().Data, set)
}

// dataValue: [primary *] [+ | -] primary
func (p *parser) dataValue() DataValue {
	signed := func() Expr {
		at := At{p.pos()}
		if p.accept("-") {
			return &Unary{at, "-", p.primary()}
		}
		p.accept("+")
		return p.primary()
	}
	first := signed()
	if p.accept("*") {
		return DataValue{Repeat: first, Value: signed()}
	}
	return DataValue{Value: first}
}

// markObject gives attributes to the variables that a designator or an implied do is part of.
func (p *parser) markObject(object Expr, set Attributes) {
	switch o := object.(type) {
	case *Name:
		p.unit().entity(o).Attributes |= set
	case *Apply:
		p.markObject(o.X, set)
	case *Component:
		p.markObject(o.X, set)
	case *ImpliedDo:
		for _, item := range o.Items {
			p.markObject(item, set)
		}
	}
}

// attributeStatement: access [[::] genericName {, genericName}] | attribute [[::] object {, object}]
func (p *parser) attributeStatement() bool {
	u := p.unit()
	if access := p.oneOf("public", "private"); access != "" {
		if p.accept("::"); p.atEnd() {
			u.PrivateByDefault = access == "private"
		}
		for ; p.seesName(); p.accept(",") {
			u.Public[p.genericName()] = access == "public"
		}
		return true
	}
	var a attributes
	if !p.attribute(&a) {
		return false
	}
	if p.accept("::"); p.atEnd() && a.set == Save {
		u.SavesAll = true
	}
	p.list(func() {
		switch {
		case p.accept("/"):
			p.optionalTag()
			p.expect("/")
		case p.sees("("):
			p.crayPointer()
		default:
			p.entityRest(u.entity(p.name()), a, true)
		}
	})
	return true
}

// crayPointer: ( NAME , NAME [dimensions] )
func (p *parser) crayPointer() {
	const addressKind = 8
	p.expect("(")
	pointer := p.unit().entity(p.name())
	if pointer.Type == nil {
		pointer.Type = &TypeSpec{Base: Integer, Kind: integer(addressKind, At{pointer.Pos})}
	}
	p.expect(",")
	pointee := p.unit().entity(p.name())
	pointee.CrayPointer = pointer
	p.shape(pointee)
	p.expect(")")
}

// assignmentOrFormula: assignment | NAME ( [NAME {, NAME}] ) = expr
func (p *parser) assignmentOrFormula() {
	s := p.action()
	if assign, ok := s.(*Assign); !ok || !p.inSpecification() || !p.formula(assign) {
		p.add(s)
	}
}

// formula declares a statement function, if the assignment has that shape and cannot be to an array.
func (p *parser) formula(assign *Assign) bool {
	u := p.unit()
	target, ok := assign.Target.(*Apply)
	if !ok || assign.Pointer || u.Kind == BlockConstruct {
		return false
	}
	name, ok := target.X.(*Name)
	if !ok {
		return false
	}
	e := u.Entities[name.Name]
	if e != nil && (e.Dims != nil || e.Attributes&(Dummy|External|Unreadable) != 0) {
		return false
	}
	if seesOthers := len(u.Uses) > 0 || u.Host != nil; seesOthers && (e == nil || e.Type == nil) {
		return false
	}
	formula := &Formula{Value: assign.Value}
	for _, arg := range target.Args {
		dummy, ok := arg.Value.(*Name)
		if !ok {
			return false
		}
		formula.Dummies = append(formula.Dummies, dummy.Name)
	}
	u.entity(name).Formula, u.SpecificationEnd = formula, p.head.Span.To
	return true
}
