package syntax

var unitKeywords = [...]string{
	Program: "program", Module: "module", Submodule: "submodule", Subroutine: "subroutine", Function: "function",
	SeparateBody: "procedure", BlockData: "block data", BlockConstruct: "block",
}

// newUnit makes a unit that starts with the current statement.
func (p *parser) newUnit(kind UnitKind) *Unit {
	return &Unit{
		Kind: kind, Pos: p.head.Pos, Host: p.unit(), Head: p.head.Span, SpecificationEnd: p.head.Span.To,
		Entities: map[string]*Entity{}, Types: map[string]*DerivedType{}, Generics: map[string][]*Entity{},
		Commons: map[string][]*Entity{}, Public: map[string]bool{},
	}
}

func (p *parser) openUnit(u *Unit) {
	if u.Host == nil {
		p.dropLeading()
		p.file.Units = append(p.file.Units, u)
	}
	p.push(&frame{keyword: unitKeywords[u.Kind], unit: u, isScope: true, body: &u.Body})
}

// entity gives what the unit declares by a name, which it adds if that is new.
func (u *Unit) entity(name *Name) *Entity {
	e := u.Entities[name.Name]
	if e == nil {
		e = u.newEntity(name)
		if name.Name != "" {
			u.Entities[name.Name] = e
		}
	}
	return e
}

func (u *Unit) newEntity(name *Name) *Entity {
	return &Entity{Name: name.Name, Pos: name.Pos, Owner: u}
}

// needUnit starts a main program that has no program statement, if no unit is open.
func (p *parser) needUnit() {
	if p.top() != nil {
		return
	}
	u, leading := p.newUnit(Program), p.leading
	start := u.Head.From
	if len(leading) > 0 {
		start, u.Pos = leading[0].Span.From, leading[0].Pos
	}
	u.Head, u.SpecificationEnd, p.leading = Span{start, start}, start, nil
	p.openUnit(u)
	for _, d := range leading {
		p.directive(d)
	}
}

// unitHead: program NAME | module NAME | submodule ( NAME [: NAME] ) NAME | block data [NAME]
func (p *parser) unitHead() bool {
	var u *Unit
	switch {
	case p.keyword("program"):
		u = p.newUnit(Program)
	case p.keyword("module"):
		u = p.newUnit(Module)
		u.PrivateByDefault = p.modulePrivate
	case p.keyword("block data"):
		u = p.newUnit(BlockData)
	case p.keyword("submodule ("):
		u = p.newUnit(Submodule)
		if u.Ancestor = p.tag(); p.accept(":") {
			u.Parent = p.tag()
		}
		p.expect(")")
	default:
		return false
	}
	u.Name = p.optionalTag()
	p.openUnit(u)
	return true
}

// procedureHead: module procedure NAME | {prefix} (subroutine NAME [dummies] | function NAME dummies) {suffix}
func (p *parser) procedureHead() bool {
	start, outer := p.mark(), p.top()
	u := p.newUnit(SeparateBody)
	var name *Name
	if p.word("module procedure") {
		name = p.name()
	} else {
		name = p.signature(u)
	}
	if p.expectEnd(); p.failed {
		p.reset(start)
		p.unusual = ""
		return false
	}
	u.Name = name.Name
	if outer != nil {
		declareProcedure(u, name, outer)
	}
	p.adoptEarlyRoutines(u)
	p.openUnit(u)
	return true
}

func (p *parser) signature(u *Unit) *Name {
	resultType := p.prefixes(u)
	if p.word("function") {
		u.Kind = Function
	} else {
		u.Kind = Subroutine
		p.require(p.word("subroutine") && resultType == nil)
	}
	name := p.name()
	if u.Kind == Function || p.sees("(") {
		u.Dummies = p.dummies(u)
	}
	result := name
	for !p.atEnd() {
		if p.keyword("result (") {
			result = p.name()
			p.expect(")")
		} else {
			p.require(p.keyword("bind"))
			u.BindC, u.BindName = true, p.binding()
		}
	}
	if u.Kind == Function {
		u.Result = u.entity(result)
		if u.Result.Type = resultType; p.unusual != "" {
			u.Result.Attributes |= Unreadable
		}
	}
	return name
}

// prefixes: { declaredType | elemental | pure | impure | recursive | non_recursive | module }
func (p *parser) prefixes(u *Unit) (resultType *TypeSpec) {
	for {
		switch p.oneOf("elemental", "pure", "simple", "recursive", "module", "impure", "non_recursive") {
		case "elemental":
			u.Elemental = true
		case "pure", "simple":
			u.Pure = true
		case "recursive":
			u.Recursive = true
		case "module":
			u.ModulePrefix = true
		case "":
			if resultType != nil {
				return resultType
			}
			if resultType = p.declaredType(false); resultType == nil {
				return nil
			}
		}
	}
}

// dummies: ( [ (NAME | *) {, (NAME | *)} ] )
func (p *parser) dummies(u *Unit) []*Entity {
	var dummies []*Entity
	if p.expect("("); p.accept(")") {
		return nil
	}
	p.list(func() {
		var dummy *Entity
		if !p.accept("*") {
			dummy = u.entity(p.name())
			dummy.Attributes |= Dummy
		}
		dummies = append(dummies, dummy)
	})
	p.expect(")")
	return dummies
}

// binding: ( c [, name = expr] )
func (p *parser) binding() (name Expr) {
	p.require(p.keyword("( c"))
	if p.keyword(", name =") {
		name = p.expr()
	}
	p.expect(")")
	return name
}

// declareProcedure makes a contained procedure or an interface body known to its host.
func declareProcedure(u *Unit, name *Name, outer *frame) {
	e := u.Host.entity(name)
	if u.IsInterface = !outer.isScope; u.IsInterface {
		e.Procedure = u
		e.Attributes |= External
		if outer.generic != "" {
			u.Host.Generics[outer.generic] = append(u.Host.Generics[outer.generic], e)
		}
		return
	}
	u.Host.Contains = append(u.Host.Contains, u)
	e.Attributes &^= External
	// Only the interface has the dummies of a separate body.
	if u.Kind != SeparateBody || e.Procedure == nil {
		e.Procedure = u
	}
}

// containsStatement: contains
func (p *parser) containsStatement() bool {
	if !p.keyword("contains") {
		return false
	}
	if f := p.top(); f.isScope && f.construct == nil {
		f.contains, f.body, f.unit.ContainsAt = true, nil, p.head.Span
	} else {
		p.misnest(p.head.Pos, "expected 'end "+f.keyword+"'")
	}
	return true
}

// entry: entry NAME [dummies] {suffix}
func (p *parser) entry() {
	u, name := p.unit(), p.name()
	u.HasEntry = true
	if u.Host != nil {
		u.Host.entity(name).Attributes |= Unreadable
	}
	if p.sees("(") {
		p.dummies(u)
	}
}
