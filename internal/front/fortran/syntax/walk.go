package syntax

// Walk visits an expression and then, if visit returns true, those inside it. It skips nil.
func Walk(e Expr, visit func(Expr) bool) {
	if e == nil || !visit(e) {
		return
	}
	each := func(exprs ...Expr) {
		for _, inner := range exprs {
			Walk(inner, visit)
		}
	}
	switch e := e.(type) {
	case *Literal:
		each(e.Kind)
	case *ComplexValue:
		each(e.Re, e.Im)
	case *Apply:
		each(e.X)
		for _, arg := range e.Args {
			each(arg.Value)
		}
	case *Range:
		each(e.Low, e.High, e.Step)
	case *Component:
		each(e.X)
	case *Unary:
		each(e.X)
	case *Binary:
		each(e.X, e.Y)
	case *Paren:
		each(e.X)
	case *Constructor:
		each(e.Type.exprs()...)
		each(e.Items...)
	case *ImpliedDo:
		each(e.Items...)
		each(e.exprs()...)
	}
}

// Bodies gives the lists of statements directly inside a statement.
func Bodies(s Stmt) [][]Stmt {
	switch s := s.(type) {
	case *Do:
		return [][]Stmt{s.Body}
	case *Forall:
		return [][]Stmt{s.Body}
	case *Associate:
		return [][]Stmt{s.Body}
	case *Block:
		return [][]Stmt{s.Unit.Body}
	}
	var bodies [][]Stmt
	for _, arm := range arms(s) {
		bodies = append(bodies, arm.Body)
	}
	return bodies
}

func arms(s Stmt) []Arm {
	switch s := s.(type) {
	case *If:
		return s.Arms
	case *Select:
		return s.Arms
	case *SelectType:
		return s.Arms
	case *Where:
		return s.Arms
	}
	return nil
}

// Exprs gives the expressions that a statement itself holds, loop variables included. None is nil.
func Exprs(s Stmt) []Expr {
	var all []Expr
	add := func(exprs ...Expr) {
		for _, e := range exprs {
			if e != nil {
				all = append(all, e)
			}
		}
	}
	switch s := s.(type) {
	case *Assign:
		add(s.Target, s.Value)
	case *Call:
		add(s.Callee)
		for _, arg := range s.Args {
			add(arg.Value)
		}
	case *Do:
		add(s.Control.exprs()...)
		add(s.While)
		add(s.Concurrent.exprs()...)
	case *Forall:
		add(s.exprs()...)
	case *Select:
		add(s.X)
	case *SelectType:
		add(s.Selector.Selector)
	case *Associate:
		for _, a := range s.Associations {
			add(a.Selector)
		}
	case *Goto:
		add(s.Index)
	case *Stop:
		add(s.Code)
	case *Print:
		add(s.Unit, s.Format, s.Advance)
		add(s.Items...)
	case *Allocate:
		add(s.Objects...)
		add(s.Source, s.Mold, s.Stat, s.Message)
	case *Other:
		add(s.Nullified...)
		for _, specifier := range s.Specifiers {
			add(specifier.Value)
		}
		add(s.Items...)
		add(s.Members...)
	}
	for _, arm := range arms(s) {
		add(arm.Cond)
		add(arm.Cases...)
		add(arm.Type.exprs()...)
	}
	return all
}

func (t *TypeSpec) exprs() []Expr {
	if t == nil {
		return nil
	}
	return []Expr{t.Length, t.Kind}
}

func (c *Control) exprs() []Expr {
	if c == nil {
		return nil
	}
	return []Expr{c.Var, c.Start, c.End, c.Step}
}

func (c *Concurrent) exprs() []Expr {
	if c == nil {
		return nil
	}
	all := c.Type.exprs()
	for i := range c.Controls {
		all = append(all, c.Controls[i].exprs()...)
	}
	all = append(all, c.Mask)
	for _, names := range [][]*Name{c.Local, c.LocalInit} {
		for _, name := range names {
			all = append(all, name)
		}
	}
	for _, r := range c.Reductions {
		all = append(all, r.Var)
	}
	return all
}
