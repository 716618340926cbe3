package syntax

// constructName: NAME :
func (p *parser) constructName() bool {
	if !p.seesNameThen(":") || p.seesNameThen("::") {
		return false
	}
	p.head.Name = p.tag()
	return p.accept(":")
}

// executable: the first or a later statement of a construct | action
func (p *parser) executable() {
	start := p.mark()
	if p.nextArm() {
		return
	}
	p.reset(start)
	if p.construct() {
		return
	}
	p.reset(start)
	p.add(p.action())
}

// checked gives an expression of a construct's statement, which has been read to its end. If it could not
// be, a *Star stands in, so that the construct keeps its shape.
func (p *parser) checked(e Expr) Expr {
	if p.expectEnd(); p.failed || p.unusual != "" {
		return &Star{At{p.head.Pos}}
	}
	return e
}

func (p *parser) begin(s Stmt, keyword string, body *[]Stmt) {
	*s.Head() = p.header()
	p.add(s)
	p.push(&frame{keyword: keyword, construct: s, body: body})
}

// construct reads the first statement of a construct, if this is one.
func (p *parser) construct() bool {
	switch keyword := p.oneOf("if", "do", "select case", "select type", "select rank", "where", "forall", "associate", "block"); {
	case keyword == "if" && p.text[p.after(p.at):] == "then":
		cond := p.condition()
		p.keyword("then")
		s := &If{Arms: []Arm{{Pos: p.head.Pos, Cond: p.checked(cond)}}}
		p.begin(s, keyword, &s.Arms[0].Body)
	case keyword == "do":
		p.do()
	case keyword == "select case":
		p.begin(&Select{X: p.checked(p.condition())}, "select", nil)
	case keyword == "select type" || keyword == "select rank":
		p.expect("(")
		s := &SelectType{Selector: p.association(), Rank: keyword == "select rank"}
		p.expect(")")
		s.Selector.Selector = p.checked(s.Selector.Selector)
		p.begin(s, "select", nil)
	case keyword == "where" && p.after(p.at) == len(p.text):
		s := &Where{Arms: []Arm{{Pos: p.head.Pos, Cond: p.checked(p.condition())}}}
		p.begin(s, keyword, &s.Arms[0].Body)
	case keyword == "forall" && p.after(p.at) == len(p.text):
		s := &Forall{Concurrent: *p.concurrent()}
		s.Mask = p.checked(s.Mask)
		p.begin(s, keyword, &s.Body)
	case keyword == "associate":
		p.associate()
	case keyword == "block" && p.atEnd():
		s := &Block{Unit: p.newUnit(BlockConstruct)}
		s.Unit.Name = p.head.Name
		p.begin(s, keyword, &s.Unit.Body)
		p.top().unit, p.top().isScope = s.Unit, true
	default:
		return false
	}
	return true
}

// do: do [LABEL] [,] [control | while condition | concurrent concurrent {locality}]
func (p *parser) do() {
	s := &Do{}
	label := p.number()
	switch p.accept(","); {
	case p.seesNameThen("="):
		control := p.control(",")
		s.Control = &control
	case p.keyword("while"):
		s.While = p.condition()
	case p.keyword("concurrent"):
		s.Concurrent = p.concurrent()
		if !p.atEnd() {
			s.Concurrent.LocalityAt = p.posAt(int(p.tokens[len(p.tokens)-1].from)).Offset + 1
		}
		for !p.atEnd() {
			p.locality(s.Concurrent)
		}
	}
	if unread := p.checked(nil); unread != nil {
		s = &Do{While: unread}
	}
	p.begin(s, "do", &s.Body)
	p.top().endLabel = label
}

// concurrent: ( typePrefix control {, control} [, expr] )
func (p *parser) concurrent() *Concurrent {
	p.expect("(")
	c := &Concurrent{Type: p.typePrefix()}
	p.list(func() {
		if p.seesNameThen("=") {
			c.Controls = append(c.Controls, p.control(":"))
		} else {
			c.Mask = p.expr()
		}
	})
	p.expect(")")
	return c
}

// locality: (local | local_init | shared) ( names ) | reduce ( OPERATOR : names ) | default ( none )
func (p *parser) locality(c *Concurrent) {
	switch {
	case p.keyword("local ("):
		c.Local = append(c.Local, p.nameList()...)
	case p.keyword("local_init ("):
		c.LocalInit = append(c.LocalInit, p.nameList()...)
	case p.keyword("shared ("):
		p.nameList()
	case p.keyword("reduce ("):
		op := p.oneOf("+", "*", ".and.", ".or.", ".eqv.", ".neqv.")
		if op == "" {
			op = p.tag()
		}
		p.expect(":")
		for _, name := range p.nameList() {
			c.Reductions = append(c.Reductions, Reduce{op, name})
		}
	default:
		p.require(p.keyword("default ( none"))
	}
	p.expect(")")
}

// associate: associate ( association {, association} )
func (p *parser) associate() {
	s := &Associate{}
	p.expect("(")
	p.list(func() { s.Associations = append(s.Associations, p.association()) })
	p.expect(")")
	for i := range s.Associations {
		s.Associations[i].Selector = p.checked(s.Associations[i].Selector)
	}
	p.begin(s, "associate", &s.Body)
}

// association: [NAME =>] expr
func (p *parser) association() Association {
	var a Association
	if p.seesNameThen("=>") {
		a.Name = p.name().Name
		p.expect("=>")
	}
	a.Selector = p.expr()
	return a
}

// nextArm reads a statement that starts another arm of the open construct, if this is one.
func (p *parser) nextArm() bool {
	f, arm := p.top(), Arm{Pos: p.head.Pos}
	var arms *[]Arm
	switch s := f.construct.(type) {
	case *If:
		if p.elseArm(&arm) {
			arms = &s.Arms
		}
	case *Where:
		if p.elsewhereArm(&arm) {
			arms = &s.Arms
		}
	case *Select:
		if p.caseArm("case", &arm) {
			arms = &s.Arms
		}
	case *SelectType:
		if p.caseArm("rank", &arm) || p.typeGuard(&arm) {
			arms = &s.Arms
		}
	}
	if arms == nil {
		keyword := p.oneOf("else", "case", "rank", "type is", "class is", "class default")
		if keyword != "" {
			p.misnest(arm.Pos, "'"+keyword+"' cannot stand before 'end "+f.keyword+"'")
		}
		return keyword != ""
	}
	*arms = append(*arms, arm)
	f.body = &(*arms)[len(*arms)-1].Body
	h := f.construct.Head()
	h.Names = append(h.Names, p.header().Names...)
	return true
}

// elseArm: else [if condition then] [NAME]
func (p *parser) elseArm(arm *Arm) bool {
	if !p.keyword("else") {
		return false
	}
	if p.seesNameThen("(") {
		p.require(p.keyword("if"))
		arm.Cond = p.condition()
		p.require(p.keyword("then"))
	}
	p.optionalTag()
	arm.Cond = p.checked(arm.Cond)
	return true
}

// elsewhereArm: else where [condition] [NAME]
func (p *parser) elsewhereArm(arm *Arm) bool {
	if !p.keyword("else where") {
		return false
	}
	if p.sees("(") {
		arm.Cond = p.condition()
	}
	p.optionalTag()
	arm.Cond = p.checked(arm.Cond)
	return true
}

// caseArm: (case | rank) (default | arguments) [NAME]
func (p *parser) caseArm(keyword string, arm *Arm) bool {
	if !p.keyword(keyword) {
		return false
	}
	if !p.keyword("default") {
		for _, arg := range p.arguments() {
			arm.Cases = append(arm.Cases, arg.Value)
		}
	}
	p.optionalTag()
	if unread := p.checked(nil); unread != nil {
		arm.Cases = []Expr{unread}
	}
	return true
}

// typeGuard: ((type | class) is ( namedType ) | class default) [NAME]
func (p *parser) typeGuard(arm *Arm) bool {
	switch keyword := p.oneOf("type is (", "class is (", "class default"); keyword {
	case "":
		return false
	case "type is (", "class is (":
		arm.Type = p.namedType()
		arm.Type.Class = keyword == "class is ("
		p.expect(")")
	}
	p.optionalTag()
	return true
}
