package lower

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hoist"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/rehearsal"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// statements lowers statements and constructs, with the directives among them.
type statements struct {
	*sema.Source
	code      *build.Builder
	hostVars  *hostvar.Table
	hoister   *hoist.Hoister
	rehearser *rehearsal.Rehearser
	exprs     *expressions
	locals    *locals
	calls     *calls
	routines  *routines
	output    *output
	clauses   *clauses

	enclosing
	// regionBody has the statements of the latest region.
	regionBody []syntax.Stmt
	// placed holds the labels that are in the code already.
	placed map[*ir.Label]bool
	// outlined gives the name of each of the hostStatements, by its place and text.
	hostStatements []HostStatement
	outlined       map[string]string
}

// enclosing is what a statement needs to know of the constructs around it.
type enclosing struct {
	jumps *jumps
	loops int
	// covered counts the loops further in that the directive of one around still covers.
	covered int
	// windows holds the innermost loop's cache directives.
	windows []ir.Window
	path
}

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

func (st *statements) jump(to *target) {
	to.used = true
	st.code.Block.Add(&ir.Goto{Origin: st.Origin(), Target: to.Label})
}

func (st *statements) place(t *target) {
	if t.used {
		st.code.Block.Add(t.Label)
	}
}

// enterBody starts the statements of a region or routine, whose last statement may have a label.
func (st *statements) enterBody(stmts []syntax.Stmt, endLabel int) {
	defined := map[int]bool{endLabel: true}
	syntax.EachStmt(stmts, func(s syntax.Stmt) {
		defined[s.Head().Label] = true
		defined[s.Head().EndLabel] = true
	})
	st.path = path{}
	st.jumps = &jumps{labels: map[int]*ir.Label{}}
	syntax.EachStmt(stmts, func(s syntax.Stmt) {
		for _, label := range syntax.JumpsOf(s) {
			if defined[label] && label != 0 {
				st.jumps.labels[label] = &ir.Label{Name: "label"}
			}
		}
	})
}

func (st *statements) label(number int) {
	if label := st.jumps.labels[number]; label != nil && !st.placed[label] {
		st.placed[label] = true
		st.code.Block.Add(label)
	}
}

// construct runs a rule inside a construct that can be left by name.
func (st *statements) construct(h *syntax.Header, isLoop bool, rule func()) {
	own := &jumps{outer: st.jumps, name: h.Name, exit: newTarget("end"), labels: st.jumps.labels}
	if isLoop {
		own.again = newTarget("next")
	}
	st.jumps = own
	rule()
	st.jumps = own.outer
	st.place(own.exit)
	st.label(h.EndLabel)
}

// list lowers device code. In a region each statement reports its own fault.
func (st *statements) list(stmts []syntax.Stmt) {
	for len(stmts) > 0 {
		s := stmts[0]
		taken := 1
		step := func() {
			if d, ok := s.(*syntax.Directive); ok {
				st.deviceDirective(d, stmts[1:], &taken)
			} else if borrowed, count := st.locals.borrowedBy(stmts); borrowed != nil {
				taken = count
				st.withBorrowed(borrowed, stmts[:count])
			} else {
				st.statement(s)
			}
		}
		if st.routines.current != nil {
			step()
		} else {
			st.Try(step)
		}
		stmts = stmts[taken:]
	}
}

func (st *statements) body(stmts []syntax.Stmt) *ir.Block {
	return st.code.Capture(func() { st.list(stmts) })
}

func (st *statements) statement(s syntax.Stmt) {
	h := s.Head()
	st.At(h.Pos)
	st.label(h.Label)
	// Its temporaries end with it, so that no jump passes one.
	code := st.actionOrStop(s)
	if len(code.Stmts) == 1 && ir.DeclaredBy(code.Stmts[0]) == nil || len(code.Stmts) == 1 && ir.Has[*ir.For](code) {
		st.code.Block.Add(code.Stmts...)
	} else if code.Stmts != nil {
		st.code.Block.Add(code)
	}
}

func (st *statements) action(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.Assign:
		st.assignment(s, nil)
	case *syntax.Call:
		st.calls.callStatement(s)
	case *syntax.Do:
		st.do(s, nil)
	case *syntax.If:
		st.construct(&s.Header, false, func() {
			st.arms(s.Arms, func(arm syntax.Arm) ir.Expr { return st.exprs.conditionOrNil(arm.Cond) })
		})
	case *syntax.Select:
		st.construct(&s.Header, false, func() { st.selectCase(s) })
	case *syntax.Where:
		st.where(s, nil)
	case *syntax.Forall:
		st.forall(s)
	case *syntax.Associate:
		st.construct(&s.Header, false, func() { st.associate(s) })
	case *syntax.Block:
		st.construct(&s.Header, false, func() { st.blockConstruct(s.Unit) })
	case *syntax.Leave:
		st.leave(s)
	case *syntax.Goto:
		st.goTo(s)
	case *syntax.Return:
		if st.routines.current == nil {
			st.Forbid("a program may not return from inside a compute construct")
		}
		st.jump(st.routines.current.end)
	case *syntax.Stop:
		st.output.stop(s)
	case *syntax.Print:
		st.print(s)
	case *syntax.SelectType:
		st.construct(&s.Header, false, func() { st.selectType(s) })
	case *syntax.Allocate:
		st.locals.allocate(s)
	case *syntax.Other:
		switch {
		case s.Keyword == "":
			st.Fail("this statement cannot be read")
		case s.Nullified != nil:
			st.locals.nullify(s)
		case s.Keyword != "format" && s.Keyword != "data":
			st.fileStatement(s)
		}
	}
}

// print lowers an output statement for every device if it can, and otherwise for the CPU.
func (st *statements) print(s *syntax.Print) {
	var code *ir.Block
	failed := st.Attempt(func() { code = st.code.Capture(func() { st.output.print(s) }) })
	switch {
	case failed == nil:
		st.code.Block.Add(code.Stmts...)
	case !failed.Unsupported || st.Attempt(func() { st.fileStatement(s.InFull()) }) != nil:
		panic(failed)
	}
}

// arms runs the first arm whose test holds; a test of nil always does.
func (st *statements) arms(arms []syntax.Arm, test func(syntax.Arm) ir.Expr) {
	outer := st.code.Block
	for _, arm := range arms {
		st.At(arm.Pos)
		cond := test(arm)
		if cond == nil {
			st.code.Block.Add(st.armBody(arm.Body).Stmts...)
			break
		}
		choice := &ir.If{Origin: st.Origin(), Cond: cond, Else: ir.NewBlock()}
		choice.Then = st.armBody(arm.Body)
		st.code.Block.Add(choice)
		st.code.Block = choice.Else
	}
	st.code.Block = outer
}

func (st *statements) selectCase(s *syntax.Select) {
	x := st.code.Need(st.exprs.scalarOf(s.X), syntax.Integer, syntax.Logical, syntax.Character)
	x = sema.Scalar(x.DataType, st.code.Hold(x.Expr()))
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
		} else if x.Base == syntax.Logical {
			op = ".eqv."
		}
		return arith.AsTest(st.exprs.anyBinary(op, x, st.exprs.scalarOf(bound)).Expr())
	}
	st.arms(append(cases, otherwise...), func(arm syntax.Arm) (test ir.Expr) {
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

func (st *statements) blockConstruct(u *syntax.Unit) {
	st.Names.In(st.Names.EnterBlock(u), func() {
		own := st.locals.openFrame(u)
		body := st.body(u.Body)
		st.locals.frames = own.outer
		st.code.OnLeaving(body, func() { st.locals.free(own) })
		st.code.Block.Add(ir.NewBlock(append(own.prologue.Stmts, body.Stmts...)...))
	})
}

func (st *statements) leave(s *syntax.Leave) {
	for c := st.jumps; c.outer != nil; c = c.outer {
		switch {
		case s.Construct == "" && c.again == nil, s.Construct != "" && s.Construct != c.name:
		case !s.Cycle:
			st.jump(c.exit)
			return
		case c.again != nil:
			st.jump(c.again)
			return
		}
	}
	st.Forbid("a program may not branch out of a compute construct")
}

func (st *statements) goTo(s *syntax.Goto) {
	st.mayBeSkipped = true // for the statements that follow
	var x ir.Expr
	if s.Index != nil {
		v := st.exprs.scalarOf(s.Index)
		x = st.code.Hold(st.code.Need(v, syntax.Integer, syntax.Real).Expr())
	}
	for i, number := range s.Labels {
		var cond ir.Expr
		if s.Arithmetic && i < 2 {
			cond = ir.Compare([]ir.Op{ir.Lt, ir.Eq}[i], x, ir.Number(0, x.Type()))
		} else if x != nil && !s.Arithmetic {
			cond = ir.Compare(ir.Eq, x, ir.Number(int64(i+1), x.Type()))
		}
		st.jumpToLabel(number, cond)
	}
}

// jumpToLabel jumps if a condition, which may be nil, holds.
func (st *statements) jumpToLabel(number int, cond ir.Expr) {
	label := st.jumps.labels[number]
	if label == nil {
		st.Forbid("a program may not branch out of a compute construct")
	}
	st.code.When(cond, func() { st.code.Block.Add(&ir.Goto{Origin: st.Origin(), Target: label}) })
}

func (st *statements) isIndex(v *ir.Var) bool {
	for c := st.jumps; c != nil; c = c.outer {
		if c.index == v {
			return true
		}
	}
	return false
}
