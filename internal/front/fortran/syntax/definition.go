package syntax

import "cmp"

// typeDefinition: type {, attribute} [::] NAME [( parameters )] {component} [contains {binding}] end
func (p *parser) typeDefinition() {
	u := p.unit()
	t := &DerivedType{Owner: u}
	access := ""
	for p.accept(",") {
		if p.keyword("extends (") {
			t.Extends = &TypeSpec{Base: Derived, Name: p.tag()}
			p.expect(")")
		} else if keyword := p.tag(); keyword == "public" || keyword == "private" {
			access = keyword
		}
		p.skipGroup()
	}
	p.accept("::")
	name := p.name()
	t.Name, t.Pos, t.Unreadable = name.Name, name.Pos, p.failed || !p.atEnd()
	if u.Types[t.Name] = t; access != "" {
		u.Public[t.Name] = access == "public"
	}
	inBindings := false
	p.push(&frame{keyword: "type", member: func() {
		switch {
		case p.keyword("contains"):
			inBindings = true
		case p.oneOf("private", "sequence") != "":
		case inBindings:
			p.typeBinding(t)
		case !p.declaration(t) || p.failed:
			t.Unreadable = true
		}
	}})
}

// typeBinding: final ... | (procedure [( NAME )] | generic) [{, attribute} ::] genericName [=> NAME] {, ...}
func (p *parser) typeBinding(t *DerivedType) {
	keyword := p.oneOf("final", "procedure", "generic")
	if keyword == "final" {
		t.HasFinal = true
		return
	}
	p.require(keyword != "")
	model := ""
	if p.accept("(") {
		model = p.name().Name
		p.expect(")")
	}
	binding := p.attributeList().binding
	binding.Deferred = model != ""
	p.list(func() {
		name := p.genericName()
		if !p.failed {
			t.Bindings = append(t.Bindings, name)
		}
		if binding.Procedure = name; keyword == "generic" {
			p.expect("=>")
			for _, specific := range p.nameList() {
				t.AddToGeneric(name, specific.Name)
			}
			return
		} else if p.accept("=>") {
			binding.Procedure = p.name().Name
		}
		binding.Interface = &Entity{Name: cmp.Or(model, binding.Procedure), Owner: t.Owner}
		t.AddSpecific(name, binding)
	})
	t.Unreadable = t.Unreadable || p.failed
}

// AddSpecific notes a specific binding.
func (t *DerivedType) AddSpecific(name string, binding Binding) {
	if t.Specifics == nil {
		t.Specifics = map[string]Binding{}
	}
	t.Specifics[name] = binding
}

// AddToGeneric notes that a generic binding may mean a specific one.
func (t *DerivedType) AddToGeneric(generic, specific string) {
	if t.Generics == nil {
		t.Generics = map[string][]string{}
	}
	t.Generics[generic] = append(t.Generics[generic], specific)
}

// structure: structure [/ NAME /] ... end, which is DEC's. Its members are not read.
func (p *parser) structure() {
	if u := p.unit(); p.accept("/") {
		name := p.name()
		u.Types[name.Name] = &DerivedType{Name: name.Name, Pos: name.Pos, Owner: u, Unreadable: true}
	}
	p.push(&frame{keyword: "structure", member: func() {
		if p.keyword("structure") {
			p.structure()
		}
	}})
}

// enumeration: enum, bind(c) { enumerator [::] NAME [= expr] {, NAME [= expr]} } end
func (p *parser) enumeration() {
	const intKind = 4
	// Each value counts on from the last one that was given, so that no long chain of names arises.
	var given *Name
	count := 0
	p.push(&frame{keyword: "enum", member: func() {
		p.require(p.keyword("enumerator"))
		p.accept("::")
		p.list(func() {
			e := p.declared(nil, "")
			at := At{e.Pos}
			e.Type = &TypeSpec{Base: Integer, Kind: integer(intKind, At{})} // with no position, no flag promotes it
			switch p.entityRest(e, attributes{set: Parameter}, true); {
			case e.Init != nil || e.Attributes&Unreadable != 0:
				given, count = &Name{at, e.Name}, 0
			case given != nil:
				e.Init = &Binary{at, "+", given, integer(count, at)}
			default:
				e.Init = integer(count, at)
			}
			count++
		})
	}})
}
