package fortran

import (
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// jumps is a construct that exit or cycle can leave. The outermost stands for the region or routine.
type jumps struct {
	outer       *jumps
	name        string
	exit, again *target // again is nil unless it is a loop
	// index is the variable of a do loop, which no callee may change.
	index *ir.Var
	// labels holds the statements to which some go to leads.
	labels map[int]*ir.Label
}

type target struct {
	*ir.Label
	used bool
}

func newTarget(name string) *target { return &target{Label: &ir.Label{Name: name}} }

func (p *parser) jump(to *target) {
	to.used = true
	p.block.Add(&ir.Goto{Origin: p.origin(), Target: to.Label})
}

func (p *parser) place(t *target) {
	if t.used {
		p.block.Add(t.Label)
	}
}

// enterBody starts the statements of a region or routine, whose last statement may have a label.
func (p *parser) enterBody(stmts []syntax.Stmt, endLabel int) {
	defined := map[int]bool{endLabel: true}
	eachStmt(stmts, func(s syntax.Stmt) { defined[s.Head().Label], defined[s.Head().EndLabel] = true, true })
	p.jumps = &jumps{labels: map[int]*ir.Label{}}
	eachStmt(stmts, func(s syntax.Stmt) {
		if jump, ok := s.(*syntax.Goto); ok {
			for _, label := range jump.Labels {
				if defined[label] && label != 0 {
					p.jumps.labels[label] = &ir.Label{Name: "label"}
				}
			}
		}
	})
}

func (p *parser) label(number int) {
	if label := p.jumps.labels[number]; label != nil && !p.placed[label] {
		p.placed[label] = true
		p.block.Add(label)
	}
}

// construct runs a rule inside a construct that can be left by name.
func (p *parser) construct(h *syntax.Header, isLoop bool, rule func()) {
	own := &jumps{outer: p.jumps, name: h.Name, exit: newTarget("end"), labels: p.jumps.labels}
	if isLoop {
		own.again = newTarget("next")
	}
	p.jumps = own
	rule()
	p.jumps = own.outer
	p.place(own.exit)
	p.label(h.EndLabel)
}

// statements lowers device code. In a region each statement reports its own fault.
func (p *parser) statements(stmts []syntax.Stmt) {
	for len(stmts) > 0 {
		s, taken := stmts[0], 1
		step := func() {
			if d, ok := s.(*syntax.Directive); ok {
				p.deviceDirective(d, stmts[1:], &taken)
			} else {
				p.statement(s)
			}
		}
		if p.routine != nil {
			step()
		} else {
			p.try(step)
		}
		stmts = stmts[taken:]
	}
}

func (p *parser) body(stmts []syntax.Stmt) *ir.Block {
	return p.capture(func() { p.statements(stmts) })
}

func (p *parser) statement(s syntax.Stmt) {
	h := s.Head()
	p.at(h.Pos)
	p.label(h.Label)
	// Its temporaries end with it, so that no jump passes one.
	code := p.capture(func() { p.action(s) })
	if len(code.Stmts) == 1 && ir.DeclaredBy(code.Stmts[0]) == nil || len(code.Stmts) == 1 && ir.Has[*ir.For](code) {
		p.block.Add(code.Stmts...)
	} else if code.Stmts != nil {
		p.block.Add(code)
	}
}

func (p *parser) action(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.Assign:
		p.assignment(s, nil)
	case *syntax.Call:
		p.callStatement(s)
	case *syntax.Do:
		p.do(s, nil)
	case *syntax.If:
		p.construct(&s.Header, false, func() { p.arms(s.Arms, func(arm syntax.Arm) ir.Expr { return p.conditionOrNil(arm.Cond) }) })
	case *syntax.Select:
		p.construct(&s.Header, false, func() { p.selectCase(s) })
	case *syntax.Where:
		p.where(s, nil)
	case *syntax.Forall:
		p.forall(s)
	case *syntax.Associate:
		p.construct(&s.Header, false, func() { p.associate(s) })
	case *syntax.Block:
		p.construct(&s.Header, false, func() { p.blockConstruct(s.Unit) })
	case *syntax.Leave:
		p.leave(s)
	case *syntax.Goto:
		p.goTo(s)
	case *syntax.Return:
		if p.routine == nil {
			p.forbid("a program may not return from inside a compute construct")
		}
		p.jump(p.routine.end)
	case *syntax.Stop:
		p.stop(s)
	case *syntax.Print:
		p.print(s)
	case *syntax.SelectType:
		p.refuse("'select type' or 'select rank'")
	case *syntax.Allocate:
		p.refuse("allocating or deallocating")
	case *syntax.Other:
		if s.Keyword == "" {
			p.fail("this statement cannot be read")
		} else if s.Keyword != "format" {
			p.refuse("the '%s' statement", s.Keyword)
		}
	}
}

// forbid reports valid Fortran that OpenACC does not allow.
func (p *parser) forbid(message string) { panic(&failure{p.pos, message, true}) }

func (p *parser) conditionOrNil(e syntax.Expr) ir.Expr {
	if e == nil {
		return nil
	}
	return p.condition(e)
}

// arms runs the first arm whose test holds; a test of nil always does.
func (p *parser) arms(arms []syntax.Arm, test func(syntax.Arm) ir.Expr) {
	outer := p.block
	for _, arm := range arms {
		p.at(arm.Pos)
		cond := test(arm)
		if cond == nil {
			p.statements(arm.Body)
			break
		}
		choice := &ir.If{Origin: p.origin(), Cond: cond, Else: ir.NewBlock()}
		choice.Then = p.body(arm.Body)
		p.block.Add(choice)
		p.block = choice.Else
	}
	p.block = outer
}

func (p *parser) selectCase(s *syntax.Select) {
	x := p.need(p.scalarOf(s.X), syntax.Integer, syntax.Logical, syntax.Character)
	x = scalar(x.dataType, p.hold(x.expr()))
	var cases, otherwise []syntax.Arm
	for _, arm := range s.Arms {
		if arm.Cases == nil {
			otherwise = append(otherwise, arm)
		} else {
			cases = append(cases, arm)
		}
	}
	holds := func(op string, bound syntax.Expr) ir.Expr {
		if bound == nil {
			return ir.Number(1, ir.Int)
		} else if x.base == syntax.Logical {
			op = ".eqv."
		}
		return asTest(p.binary(op, x, p.scalarOf(bound)).expr())
	}
	p.arms(append(cases, otherwise...), func(arm syntax.Arm) (test ir.Expr) {
		for _, c := range arm.Cases {
			var matches ir.Expr
			if r, ok := c.(*syntax.Range); ok {
				matches = ir.Logical(ir.And, holds(">=", r.Low), holds("<=", r.High))
			} else {
				matches = holds("==", c)
			}
			if test != nil {
				matches = ir.Logical(ir.Or, test, matches)
			}
			test = matches
		}
		return test
	})
}

// enterBlock gives the scope of a block construct, inside the constructs that are open.
func (p *parser) enterBlock(u *syntax.Unit) *scope {
	s := p.scopeOf(u)
	s.parent = p.scope
	return s
}

func (p *parser) blockConstruct(u *syntax.Unit) {
	p.in(p.enterBlock(u), func() {
		own := p.openFrame(u)
		body := p.body(u.Body)
		p.frames = own.outer
		p.block.Add(ir.NewBlock(append(own.prologue.Stmts, body.Stmts...)...))
	})
}

func (p *parser) leave(s *syntax.Leave) {
	for c := p.jumps; c.outer != nil; c = c.outer {
		switch {
		case s.Construct == "" && c.again == nil, s.Construct != "" && s.Construct != c.name:
		case !s.Cycle:
			p.jump(c.exit)
			return
		case c.again != nil:
			p.jump(c.again)
			return
		}
	}
	p.forbid("a program may not branch out of a compute construct")
}

func (p *parser) goTo(s *syntax.Goto) {
	var x ir.Expr
	if s.Index != nil {
		v := p.scalarOf(s.Index)
		x = p.hold(p.need(v, syntax.Integer, syntax.Real).expr())
	}
	for i, number := range s.Labels {
		var cond ir.Expr
		if label := p.jumps.labels[number]; label == nil {
			p.forbid("a program may not branch out of a compute construct")
		} else if s.Arithmetic && i < 2 {
			cond = ir.Compare([]ir.Op{ir.Lt, ir.Eq}[i], x, ir.Number(0, x.Type()))
		} else if x != nil && !s.Arithmetic {
			cond = ir.Compare(ir.Eq, x, ir.Number(int64(i+1), x.Type()))
		}
		p.when(cond, func() { p.block.Add(&ir.Goto{Origin: p.origin(), Target: p.jumps.labels[number]}) })
	}
}
