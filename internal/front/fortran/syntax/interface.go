package syntax

// interfaceBlock: [abstract] interface [genericName] { procedure | [module] procedure [::] NAME {, NAME} } end
func (p *parser) interfaceBlock() {
	f := &frame{keyword: "interface"}
	if u := p.unit(); !p.atEnd() {
		f.generic = p.genericName()
		p.addSpecifics(u, f.generic, nil)
	}
	f.member = func() {
		if p.oneOf("module procedure", "procedure") != "" {
			p.accept("::")
			p.addSpecifics(f.unit, f.generic, p.nameList())
		} else if !p.procedureHead() && !p.missingInclude() {
			p.misnest(p.head.Pos, "expected a procedure or 'end interface'")
		}
	}
	p.push(f)
}

// genericStatement: generic [, access] :: genericName => NAME {, NAME}
func (p *parser) genericStatement() {
	access := p.oneOf(", public", ", private")
	p.expect("::")
	u, generic := p.unit(), p.genericName()
	if access != "" {
		u.Public[generic] = access == ", public"
	}
	p.expect("=>")
	p.addSpecifics(u, generic, p.nameList())
}

func (p *parser) addSpecifics(u *Unit, generic string, names []*Name) {
	if generic == "" || p.failed {
		return
	}
	specifics := u.Generics[generic]
	for _, name := range names {
		specifics = append(specifics, u.newEntity(name))
	}
	u.Generics[generic] = specifics
}

// resolveGenerics puts the unit's own procedures in place of their names, now that it has them all.
func resolveGenerics(u *Unit) {
	for _, specifics := range u.Generics {
		for i, specific := range specifics {
			if e := u.Entities[specific.Name]; e != nil {
				specifics[i] = e
			}
		}
	}
}

// genericName: NAME | operator ( OPERATOR ) | assignment ( = ) | (read | write) ( NAME )
func (p *parser) genericName() string {
	name := p.tag()
	if !p.accept("(") {
		return name
	}
	end := p.at
	for end < len(p.text) && p.text[end] != ')' && p.text[end] != ' ' && p.text[end] != '(' && !isQuote(p.text[end]) {
		end++
	}
	if p.require(end > p.at); p.failed {
		return name
	}
	name += "(" + spelling(p.advance(end, false)) + ")"
	p.expect(")")
	return name
}

func (p *parser) nameList() []*Name {
	var names []*Name
	p.list(func() { names = append(names, p.name()) })
	return names
}
