package syntax

// attributes is what a declaration says of all its entities.
type attributes struct {
	binding Binding
	set     Attributes
	dims    []Bounds
	// access is "public", "private" or "".
	access string
}

var plainAttributes = []struct {
	keyword string
	set     Attributes
}{
	{"allocatable", Allocatable}, {"pointer", Pointer}, {"target", Target}, {"contiguous", Contiguous},
	{"optional", Optional}, {"value", Value}, {"parameter", Parameter}, {"save", Save}, {"static", Save},
	{"volatile", Volatile}, {"external", External}, {"intrinsic", Intrinsic}, {"codimension", Unreadable},
	{"intent ( in out )", IntentIn | IntentOut}, {"intent ( in )", IntentIn}, {"intent ( out )", IntentOut},
	{"asynchronous", 0}, {"protected", 0}, {"automatic", Automatic}, {"dimension", 0},
}

// attribute takes an attribute's keyword, if one comes next.
func (p *parser) attribute(a *attributes) bool {
	for _, plain := range plainAttributes {
		if p.keyword(plain.keyword) {
			a.set |= plain.set
			return true
		}
	}
	if p.seesNameThen("(") && p.keyword("bind") {
		p.binding()
		a.set |= BindC
		return true
	}
	return false
}

// attributeList: {, attribute} [::]
func (p *parser) attributeList() attributes {
	var a attributes
	// Old programs may put a comma after character*8, with no attribute.
	if !p.isAt(p.find(':', p.at), "::") {
		p.accept(",")
		return a
	}
	for p.accept(",") {
		switch keyword := p.oneOf("public", "private", "dimension", "nopass", "pass", "non_overridable"); {
		case keyword == "dimension":
			a.dims = p.dimensions(&a.set)
		case keyword == "nopass":
			a.binding.NoPass = true
		case keyword == "non_overridable":
			a.binding.NonOverridable = true
		case keyword == "pass":
			if p.accept("(") {
				a.binding.Pass = p.name().Name
				p.require(p.accept(")"))
			}
		case keyword != "":
			a.access = keyword
		case p.attribute(&a):
			p.skipGroup()
		default:
			p.tag()
			p.skipGroup()
			a.set |= Unreadable
		}
	}
	p.expect("::")
	return a
}

// dimensions: ( .. ) | ( bounds {, bounds} )
func (p *parser) dimensions(set *Attributes) []Bounds {
	if p.keyword("( .. )") {
		*set |= AssumedRank
		return nil
	}
	var dims []Bounds
	for _, arg := range p.arguments() {
		if r, ok := arg.Value.(*Range); ok {
			dims = append(dims, Bounds{r.Low, r.High})
		} else {
			dims = append(dims, Bounds{Upper: arg.Value})
		}
	}
	return dims
}

// declaration: (declaredType | procedure ( [NAME | declaredType] ) | record / NAME /) attributeList entities
//
// The entities are the components of a type, if one is given.
func (p *parser) declaration(owner *DerivedType) bool {
	start := p.mark()
	var model Entity
	switch {
	case p.keyword("procedure ("):
		model.Attributes = External
		if p.seesNameThen(")") && !p.seesIntrinsicType() {
			model.Interface = p.name().Name
		} else {
			model.Type = p.declaredType(false)
		}
		p.expect(")")
	case p.keyword("record /"):
		model.Type, model.Attributes = &TypeSpec{Base: Derived, Name: p.tag()}, Unreadable
		p.expect("/")
		p.hasRecords = true
	default:
		if model.Type = p.declaredType(false); model.Type == nil {
			return false
		}
	}
	a := p.attributeList()
	if a.set |= model.Attributes; p.failed || p.unusual != "" {
		a.set |= Unreadable
	}
	if p.failed {
		p.reset(start)
		p.skipTo(p.find(':', p.at))
		p.accept("::")
	}
	p.list(func() {
		e := p.declared(owner, a.access)
		e.Type, e.Interface = model.Type, model.Interface
		e.Passing = a.binding
		p.entityRest(e, a, owner == nil)
	})
	return true
}

func (p *parser) seesIntrinsicType() bool {
	start := p.mark()
	found := p.intrinsicType(false) != nil && p.sees(")")
	p.reset(start)
	return found
}

// declared takes the name of a new entity or component.
func (p *parser) declared(owner *DerivedType, access string) *Entity {
	u, name := p.unit(), p.name()
	if owner != nil {
		owner.Components = append(owner.Components, u.newEntity(name))
		return owner.Components[len(owner.Components)-1]
	}
	if access != "" {
		u.Public[name.Name] = access == "public"
	}
	e := u.entity(name)
	e.Pos = name.Pos
	return e
}

// entityRest: [dimensions] [[ codimensions ]] [* length] [= expr | => expr | / values /]
//
// A fault makes this entity unreadable, and spares the next.
func (p *parser) entityRest(e *Entity, a attributes, isVariable bool) {
	start := p.mark()
	p.unusual = ""
	if e.Attributes |= a.set; a.dims != nil {
		e.Dims = a.dims
	}
	p.shape(e)
	if e.Type != nil && p.accept("*") {
		own := *e.Type
		if e.Type = &own; own.Base == Character {
			own.Length = p.length()
		} else {
			p.length()
			e.Attributes |= Unreadable
		}
		p.shape(e)
	}
	if p.accept("=") || p.accept("=>") {
		if e.Init = p.expr(); isVariable && e.Attributes&Parameter == 0 {
			e.Attributes |= Save
		}
	} else if p.sees("/") {
		p.dataValues(&Name{At{e.Pos}, e.Name})
		e.Attributes |= Save | InData
	}
	if p.require(p.atEnd() || p.sees(",")); p.failed || p.unusual != "" {
		e.Attributes |= Unreadable
		e.Init = nil
		p.reset(start)
		p.skipTo(p.find(',', p.at))
	}
}

// shape: [dimensions] [[ codimensions ]]
func (p *parser) shape(e *Entity) {
	if p.sees("(") {
		e.Attributes &^= AssumedRank
		e.Dims = p.dimensions(&e.Attributes)
	}
	if p.sees("[") {
		p.skipGroup()
		e.Attributes |= Unreadable
	}
}
