package syntax

// otherKeywords start the statements that the tree only names.
var otherKeywords = []string{
	"pause",
	"sync all", "sync images", "sync memory", "sync team", "lock", "unlock", "event post", "event wait",
	"fail image", "form team", "change team", "end team", "critical", "end critical",
}

// seesAssignment looks for a designator and = or =>. A later comma makes it something else, as in do10i=1,n.
func (p *parser) seesAssignment() bool {
	if !p.seesName() {
		return false
	}
	for i := p.afterName(p.at); ; {
		switch p.char(i) {
		case '(', '[':
			i = p.after(i)
		case '%', '.':
			i = p.afterName(p.after(i))
		case '=':
			return p.char(i+1) != '=' && p.find(',', i) == len(p.text)
		default:
			return false
		}
	}
}

// action reads a statement that is no part of a construct.
func (p *parser) action() Stmt {
	s := p.actionBody()
	h := p.header()
	if p.failed {
		s = &Other{}
	} else if p.unusual != "" {
		s = &Other{Keyword: p.unusual}
	}
	if other, ok := s.(*Other); ok {
		for _, member := range other.Members {
			h.Names = append(h.Names, RootName(member))
		}
	}
	*s.Head() = h
	return s
}

func (p *parser) actionBody() Stmt {
	switch {
	case p.seesAssignment():
		return p.assignment()
	case p.keyword("call"):
		return p.call()
	case p.keyword("continue"):
		return &Continue{}
	case p.keyword("exit"):
		return &Leave{Construct: p.optionalTag()}
	case p.keyword("cycle"):
		return &Leave{Construct: p.optionalTag(), Cycle: true}
	case p.keyword("go to"):
		return p.goTo()
	case p.keyword("return"):
		if p.atEnd() {
			return &Return{}
		}
		return p.other("alternate return")
	case p.keyword("stop"):
		return p.stop(false)
	case p.keyword("error stop"):
		return p.stop(true)
	case p.keyword("print") || p.keyword("type"):
		return p.print()
	case p.keyword("write"):
		return p.write()
	case p.keyword("flush"):
		return p.flush()
	case p.keyword("nullify"):
		return p.nullify()
	case p.keyword("allocate"):
		return p.allocate(false)
	case p.keyword("deallocate"):
		return p.allocate(true)
	case p.keyword("assign"):
		p.require(p.number() != 0 && p.keyword("to"))
		return p.other("assign")
	case p.keyword("if"):
		return p.ifStatement()
	case p.keyword("where"):
		arm := Arm{Pos: p.head.Pos, Cond: p.condition()}
		arm.Body = p.inner()
		return &Where{Arms: []Arm{arm}}
	case p.keyword("forall"):
		return &Forall{Concurrent: *p.concurrent(), Body: p.inner()}
	}
	if keyword := p.oneOf(fileKeywords...); keyword != "" {
		return p.fileStatement(keyword)
	}
	keyword := p.oneOf(otherKeywords...)
	p.require(keyword != "")
	return p.other(keyword)
}

// other takes the rest of a statement. The specifiers in its first parentheses are no names.
func (p *parser) other(keyword string) Stmt {
	if end := p.after(p.at); p.accept("(") {
		for !p.atEnd() && p.at < end {
			if p.argumentKeyword() == "" {
				p.anyToken(true)
			}
		}
	}
	p.skipRest()
	return &Other{Keyword: keyword}
}

// inner reads the statement that ends an if, where or forall statement. A fault in it stays its own.
func (p *parser) inner() []Stmt {
	// The deepest is an assignment in a where or forall in an if.
	const maxDepth = 2
	if p.require(!p.atEnd() && p.depth < maxDepth); p.failed {
		return nil
	}
	head, firstToken, unusual := p.head, p.firstToken, p.unusual
	p.startHeader()
	p.unusual = ""
	p.depth++
	s := p.action()
	p.depth--
	p.head, p.firstToken, p.unusual, p.failed = head, firstToken, unusual, false
	return []Stmt{s}
}

// assignment: designator (= | =>) expr
func (p *parser) assignment() Stmt {
	s := &Assign{Target: p.designator()}
	if s.Pointer = p.accept("=>"); !s.Pointer {
		p.expect("=")
	}
	s.Value = p.expr()
	return s
}

// call: call designator
func (p *parser) call() Stmt {
	callee := p.designator()
	if apply, ok := callee.(*Apply); ok {
		return &Call{Callee: apply.X, Args: apply.Args}
	}
	return &Call{Callee: callee}
}

// ifStatement: if condition (LABEL , LABEL , LABEL | action)
func (p *parser) ifStatement() Stmt {
	cond := p.condition()
	if isDigit(p.peek()) {
		s := &Goto{Labels: p.labels(), Index: cond, Arithmetic: true}
		p.require(len(s.Labels) == 3)
		return s
	}
	return &If{Arms: []Arm{{Pos: p.head.Pos, Cond: cond, Body: p.inner()}}, Inline: true}
}

// goTo: go to (LABEL | ( LABEL {, LABEL} ) [,] expr | NAME ...)
func (p *parser) goTo() Stmt {
	if p.seesName() {
		return p.other("assigned go to")
	}
	if !p.accept("(") {
		s := &Goto{Labels: p.labels()}
		p.require(len(s.Labels) == 1)
		return s
	}
	s := &Goto{Labels: p.labels()}
	p.expect(")")
	p.accept(",")
	s.Index = p.expr()
	return s
}

func (p *parser) labels() []int {
	var labels []int
	p.list(func() {
		label := p.number()
		p.require(label != 0)
		labels = append(labels, label)
	})
	return labels
}

// stop: [error] stop [expr] [, quiet = expr]
func (p *parser) stop(isError bool) Stmt {
	s := &Stop{Error: isError}
	if !p.atEnd() && !p.sees(",") {
		s.Code = p.expr()
	}
	if p.keyword(", quiet =") {
		p.expr()
	}
	return s
}

// nullify: nullify ( designator {, designator} )
func (p *parser) nullify() Stmt {
	s := &Other{Keyword: "nullify"}
	p.expect("(")
	p.list(func() { s.Nullified = append(s.Nullified, p.designator()) })
	p.expect(")")
	return s
}

// allocate: (allocate | deallocate) ( typePrefix designator {, designator} {, NAME = expr} )
func (p *parser) allocate(frees bool) Stmt {
	s := &Allocate{Frees: frees}
	p.expect("(")
	s.Type = p.typePrefix()
	p.list(func() {
		switch p.argumentKeyword() {
		case "":
			s.Objects = append(s.Objects, p.designator())
		case "source":
			s.Source = p.expr()
		case "mold":
			s.Mold = p.expr()
		case "stat":
			s.Stat = p.expr()
		default:
			s.Message = p.expr()
		}
	})
	p.expect(")")
	return s
}
