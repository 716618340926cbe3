package lower

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A statement that needs the operating system becomes a subroutine, which gfortran compiles and the CPU devices call.
// Device code evaluates all that it can, so the subroutine has only plain arguments:
//
//	read (log%unit, *, end=9) n, a(:n)      call gw_statement(log%unit, n, lbound(a), size(a), a, way)
//	                                        if (way == 9) go to 9
//
//	                                        subroutine gw_statement(gw_a0, gw_a1, gw_a2, gw_a3, gw_a4, gw_a5)
//	                                          read (gw_a0, *, end=9) gw_a1, gw_a4(:gw_a1)
//	                                          return
//	                                        9 gw_a5 = 9
//
// To a GPU that is a call like any other that it cannot make.

// A HostStatement is such a subroutine.
type HostStatement struct {
	Pos   diag.Pos
	Lines []string
}

// outliner makes one.
type outliner struct {
	*statements
	// changing holds the names whose values change within the statement, so that what uses them must be left to it.
	changing map[string]bool

	dummies, declarations []string
	values                []*sema.Value
	// passed gives the dummy for each expression so far, by its spelling.
	passed map[string]string
}

func (st *statements) newOutliner() *outliner {
	return &outliner{statements: st, changing: map[string]bool{}, passed: map[string]string{}}
}

// fileStatement lowers a statement that works on a file.
func (st *statements) fileStatement(s *syntax.Other) {
	what := "the '" + s.Keyword + "' statement"
	// A call that may do anything would slow the loop around an error path, for the sake of a run that is ending.
	if s.Specifiers == nil || st.endsProgram && st.loops > 0 {
		st.Refuse("%s", what)
	}
	o := st.newOutliner()
	s.AddChanging(o.changing)
	var specifiers, items []string
	for i, specifier := range s.Specifiers {
		specifiers = append(specifiers, withKeyword(specifier.Keyword, o.specifier(s, i)))
	}
	for _, item := range s.Items {
		items = append(items, syntax.Format(o.expr(item)))
	}
	body := []string{s.Keyword + " (" + strings.Join(specifiers, ", ") + ") " + strings.Join(items, ", ")}
	labels := slices.Compact(slices.Sorted(slices.Values(syntax.JumpsOf(s))))
	if labels == nil {
		o.call(s.Pos, what, body)
		return
	}
	way := st.code.Temporary("way", sema.IndexType, nil)
	st.code.Set(way.Expr(), arith.Zero)
	dummy := o.pass(way, "")
	for _, label := range labels {
		body = append(body, "return", fmt.Sprintf("%d %s = %[1]d", label, dummy))
	}
	o.call(s.Pos, what, body)
	st.mayBeSkipped = true // for the statements that follow
	for _, label := range labels {
		st.jumpToLabel(label, ir.Compare(ir.Eq, way.Expr(), ir.LongConst(int64(label))))
	}
}

// systemCall lowers a call of an intrinsic subroutine that device code lacks, such as system_clock.
func (st *statements) systemCall(name string, args []syntax.Arg) {
	pos := st.Pos
	o := st.newOutliner()
	var spelt []string
	for _, arg := range args {
		spelt = append(spelt, withKeyword(arg.Keyword, syntax.Format(o.expr(arg.Value))))
	}
	o.call(pos, "the intrinsic '"+name+"'", []string{"call " + name + "(" + strings.Join(spelt, ", ") + ")"})
}

func withKeyword(keyword, value string) string {
	if keyword == "" {
		return value
	}
	return keyword + "=" + value
}

func (o *outliner) specifier(s *syntax.Other, position int) string {
	specifier := s.Specifiers[position]
	_, isStar := specifier.Value.(*syntax.Star)
	literal, _ := specifier.Value.(*syntax.Literal)
	switch {
	case isStar || syntax.JumpOf(specifier) != 0:
		return syntax.Format(specifier.Value)
	case specifier.Keyword == "asynchronous" && (s.Keyword == "read" || s.Keyword == "write"):
		o.Refuse("asynchronous input or output")
	case !syntax.IsFormat(specifier, position):
	case literal != nil:
		format := o.output.format(literal)
		return o.pass(sema.Scalar(sema.DataType{Base: syntax.Character, Kind: 1, Length: ir.SizeOf(format.Type())}, format), "")
	case s.Members != nil:
		return o.namelist(syntax.RootName(specifier.Value), s.Members)
	case o.exprs.evaluate(specifier.Value).Base != syntax.Character:
		o.Refuse("a format that is neither a string, a label nor a namelist of this file")
	}
	return syntax.Format(o.expr(specifier.Value))
}

// namelist passes the members of a group under their own names, which its input and output have.
func (o *outliner) namelist(group string, members []syntax.Expr) string {
	var names []string
	for _, member := range members {
		name := syntax.RootName(member)
		if !slices.Contains(names, name) {
			o.pass(o.exprs.expr(member), name)
		}
		names = append(names, name)
	}
	o.declarations = append(o.declarations, "namelist /"+group+"/ "+strings.Join(names, ", "))
	return group
}

// expr gives what the subroutine has in place of an expression.
func (o *outliner) expr(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case nil:
		return nil
	case *syntax.Range:
		return &syntax.Range{Low: o.expr(e.Low), High: o.expr(e.High), Step: o.expr(e.Step)}
	case *syntax.ImpliedDo:
		control := syntax.Control{Var: o.whole(e.Var), Start: o.expr(e.Start), End: o.expr(e.End), Step: o.expr(e.Step)}
		loop := &syntax.ImpliedDo{Control: control}
		for _, item := range e.Items {
			loop.Items = append(loop.Items, o.expr(item))
		}
		return loop
	}
	if !o.waitsForStatement(e) {
		return o.whole(e)
	}
	switch e := e.(type) {
	case *syntax.Paren:
		return &syntax.Paren{X: o.expr(e.X)}
	case *syntax.Unary:
		return &syntax.Unary{Op: o.ownOperator(e.Op), X: o.expr(e.X)}
	case *syntax.Binary:
		return &syntax.Binary{Op: o.ownOperator(e.Op), X: o.expr(e.X), Y: o.expr(e.Y)}
	case *syntax.Apply:
		if !o.exprs.evaluate(e).IsVariable {
			break
		}
		part := &syntax.Apply{X: o.expr(e.X)}
		for _, arg := range e.Args {
			part.Args = append(part.Args, syntax.Arg{Value: o.expr(arg.Value)})
		}
		return part
	}
	o.Refuse("'%s', which depends on an earlier item or an implied do of this statement,", syntax.Format(e))
	return nil
}

// waitsForStatement reports whether an expression needs a value that the statement itself gives. A designator does
// not need that of its own variable.
func (o *outliner) waitsForStatement(e syntax.Expr) (waits bool) {
	switch e := e.(type) {
	case *syntax.Name:
		return false
	case *syntax.Component:
		return o.waitsForStatement(e.X)
	case *syntax.Apply:
		needs := func(arg syntax.Arg) bool { return o.usesChanging(arg.Value) }
		return o.waitsForStatement(e.X) || slices.ContainsFunc(e.Args, needs)
	}
	return o.usesChanging(e)
}

func (o *outliner) usesChanging(e syntax.Expr) (uses bool) {
	syntax.Walk(e, func(part syntax.Expr) bool {
		name, isName := part.(*syntax.Name)
		uses = uses || isName && o.changing[name.Name]
		return true
	})
	return uses
}

func (o *outliner) ownOperator(op string) string {
	if o.Names.Lookup("operator(" + op + ")").Exists() {
		o.Refuse("the defined operator '%s' in this statement", op)
	}
	return op
}

// whole has device code evaluate an expression, and gives the dummy that takes it.
func (o *outliner) whole(e syntax.Expr) *syntax.Name {
	spelling := syntax.Format(e)
	if o.passed[spelling] != "" {
		return &syntax.Name{Name: o.passed[spelling]}
	}
	v := o.exprs.expr(e)
	dummy := o.pass(v, "")
	if v.IsVariable { // a function must be called each time
		o.passed[spelling] = dummy
	}
	return &syntax.Name{Name: dummy}
}

// pass adds an argument, and gives its dummy. That has the name, unless it is "".
func (o *outliner) pass(v *sema.Value, name string) string {
	if v.Base > syntax.Character || v.Callable != nil || v.IsBOZ {
		o.Refuse("a value of the type %s in this statement", v.DataType)
	}
	var bounds []string
	for _, dim := range v.Dims {
		lower := o.pass(sema.Scalar(sema.IndexType, dim.Lower), "")
		upper := "*"
		if dim.Extent != nil {
			upper = o.pass(sema.Scalar(sema.IndexType, arith.Plus(dim.Lower, arith.Minus(dim.Extent, arith.One))), "")
		}
		bounds = append(bounds, lower+":"+upper)
	}
	if name == "" {
		name = fmt.Sprint("gw_a", len(o.dummies))
	}
	declaration := v.String() + " :: " + name
	if v.Base == syntax.Character {
		declaration = "character(*) :: " + name
	}
	if bounds != nil {
		declaration += "(" + strings.Join(bounds, ",") + ")"
	}
	o.dummies = append(o.dummies, name)
	o.declarations = append(o.declarations, declaration)
	if v.Present != nil {
		o.declarations = append(o.declarations, "optional :: "+name)
	}
	o.values = append(o.values, v)
	return name
}

// call adds the subroutine, unless the statement has been lowered before, and calls it.
func (o *outliner) call(pos diag.Pos, what string, body []string) {
	lines := slices.Concat([]string{"(" + strings.Join(o.dummies, ", ") + ")"}, o.declarations, body, []string{"end subroutine"})
	key := fmt.Sprint(pos.Offset, lines)
	if o.outlined[key] == "" {
		o.outlined[key] = fmt.Sprintf("gw_statement_%s_%d", o.Unit.ID, len(o.outlined))
		lines[0] = "subroutine " + o.outlined[key] + lines[0]
		o.hostStatements = append(o.hostStatements, HostStatement{pos, lines})
	}
	o.At(pos)
	callee := o.Procedures.CalleeOf(&syntax.Entity{Name: o.outlined[key]})
	code := o.code.Capture(func() { o.calls.callOnce(callee, o.values, false) })
	ir.Each(code, func(call *ir.Call) {
		if f := call.Func; f != nil && f.Symbol == callee.Symbol {
			f.Name = what
			f.Library = true
			f.IsStatement = true
		}
	})
	o.code.Block.Add(code.Stmts...)
}
