package random

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// pragma prints a directive from its words, leaving out the empty ones.
func (c *cPrinter) pragma(words ...string) {
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	fmt.Fprintf(&c.text, "#pragma acc %s\n", strings.Join(words, " "))
}

// section names the whole of a variable in a clause.
func (c *cPrinter) section(v *Variable) string {
	if v.Place != nil {
		return c.item(whole(v))
	}
	var extents []string
	for dimension := range v.Extents {
		extents = append(extents, extent(v, dimension))
	}
	switch v.Storage {
	case Flat:
		return v.Name + "[0:" + strings.Join(extents, " * ") + "]"
	case Shaped:
		return v.Name + "[0:" + strings.Join(extents, "][0:") + "]"
	default:
		return c.name(v)
	}
}

func (c *cPrinter) region(r *Region) {
	clauses := r.clauses(c.expr, c.section)
	construct := []string{string(r.Construct)}
	if loop, isLoop := r.Body[0].(*Loop); isLoop && r.Combined {
		c.pragma(slices.Concat(construct, loop.Directive.words(c.section, nil), clauses)...)
		c.loop(loop)
	} else {
		c.pragma(slices.Concat(construct, clauses)...)
		c.block("", r.Body)
	}
	if r.Async {
		c.pragma("wait(1)")
	}
}

func (c *cPrinter) loop(l *Loop) {
	index := l.Index.Name
	start, relation, sign := index, "<", "+"
	if l.DeclaresIndex {
		start = c.declaration(l.Index)
	}
	if l.Down {
		relation, sign = ">", "-"
	}
	if l.Inclusive {
		relation += "="
	}
	step := index + sign + sign
	if l.Step != Constant(1) {
		step = fmt.Sprintf("%s %s= %s", index, sign, c.expr(l.Step))
	}
	limit := c.expr(l.Limit)
	if masked, isBinary := l.Limit.(Binary); isBinary && masked.Op == And {
		limit = c.operand(masked)
	}
	c.block(fmt.Sprintf("for (%s = %s; %s %s %s; %s)", start, c.expr(l.From), index, relation, limit, step), l.Body)
}

func (c *cPrinter) block(head string, body []Stmt) {
	c.open("%s", head)
	for _, s := range body {
		c.statement(s)
	}
	c.close()
}

func (c *cPrinter) statement(s Stmt) {
	switch s := s.(type) {
	case *Loop:
		if s.Directive != nil {
			c.pragma(s.Directive.words(c.section, nil)...)
		}
		c.loop(s)
	case Declare:
		c.line("%s;", c.declaration(s.Variable))
	case Assign:
		if s.ByCall {
			c.line("store_%s(&%s, %s);", cTypes[s.Target.Variable.Type], c.expr(s.Target), c.expr(s.Value))
		} else {
			c.line("%s = %s;", c.expr(s.Target), c.expr(s.Value))
		}
	case Update:
		if s.Atomic {
			c.pragma("atomic")
		}
		forms := cUpdateForms(s)
		c.line("%s", strings.NewReplacer("X", c.expr(s.Target), "E", c.operand(s.Value)).Replace(forms[s.Spelling%len(forms)]))
	case While:
		c.block("while ("+c.condition(s.Condition)+")", s.Body)
	case Jump:
		c.line("%s;", map[bool]string{true: "break", false: "continue"}[s.Leaves])
	case Return:
		c.line("%s;", strings.TrimSpace("return "+c.expr(s.Value)))
	case Call:
		c.line("%s;", c.expr(s))
	case If:
		if s.Terse {
			then, otherwise := s.Then[0].(Assign), s.Else[0].(Assign)
			c.statement(Assign{Target: then.Target, Value: Select{s.Condition, then.Value, otherwise.Value}})
			return
		}
		c.block("if ("+c.condition(s.Condition)+")", s.Then)
		if len(s.Else) > 0 {
			c.block("else", s.Else)
		}
	default:
		c.applicationStatement(s)
	}
}

// cUpdateForms lists the ways to update X with E.
func cUpdateForms(u Update) []string {
	op := string(u.Op)
	relation, isExtreme := map[Op]string{Max: ">", Min: "<"}[u.Op]
	if !isExtreme {
		return []string{"X " + op + "= E;", "X = X " + op + " E;", "X = E " + op + " X;"}
	}
	forms := []string{"if (E " + relation + " X) X = E;", "X = X " + relation + " E ? X : E;"}
	if u.SkipsNaN {
		function := cIntrinsic(op, u.Target.Variable.Type)
		return []string{forms[0], "X = E " + relation + " X ? E : X;", "X = " + function + "(X, E);", "X = " + function + "(E, X);"}
	}
	if u.Target.Variable.Type == Float64 {
		forms = append(forms, "X = f"+op+"(X, E);")
	}
	return forms
}

func cIntrinsic(name string, t Type) string {
	switch {
	case t == Int64:
		return "l" + name
	case t.isInteger():
		return name
	case name == "abs" || name == "min" || name == "max":
		name = "f" + name
	}
	if t == Float32 {
		name += "f"
	}
	return name
}

func (c *cPrinter) condition(test Compare) string {
	return c.operand(test.Left) + " " + test.Relation + " " + c.operand(test.Right)
}

// operand is expr, in parentheses where an operator beside it could bind more tightly.
func (c *cPrinter) operand(e Expr) string {
	switch e.(type) {
	case Binary, Select:
		return "(" + c.expr(e) + ")"
	default:
		return c.expr(e)
	}
}

// expr is empty for nil.
func (c *cPrinter) expr(e Expr) string {
	switch e := e.(type) {
	case Constant:
		return strconv.Itoa(int(e))
	case Element:
		return c.element(e)
	case Section:
		return c.element(e.First)
	case Binary:
		return c.operand(e.Left) + " " + string(e.Op) + " " + c.operand(e.Right)
	case Truncate:
		return "(int)" + c.operand(e.Operand)
	case Convert:
		return "(" + cTypes[e.Type] + ")" + c.operand(e.Operand)
	case Intrinsic:
		return cIntrinsic(e.Name, e.Type) + "(" + list(e.Arguments, c.expr) + ")"
	case Select:
		return c.condition(e.Condition) + " ? " + c.operand(e.Then) + " : " + c.operand(e.Else)
	case Call:
		var arguments []string
		for at, argument := range e.Arguments {
			arguments = append(arguments, c.expr(argument))
			if e.Function.Parameters[at].ByAddress {
				arguments[at] = "&" + arguments[at]
			}
		}
		return c.global(e.Function.Name) + "(" + strings.Join(arguments, ", ") + ")"
	default:
		return ""
	}
}

func (c *cPrinter) element(e Element) string {
	v, subscripts := e.Variable, e.Subscripts
	if v.Storage == Flat {
		subscripts = []Expr{linear(e)}
	}
	var text strings.Builder
	text.WriteString(c.name(v))
	for dimension, subscript := range subscripts {
		if dimension == 1 && v.Place != nil && v.Kind == Tiles {
			text.WriteString(".u")
		}
		text.WriteString("[" + c.expr(subscript) + "]")
	}
	return text.String()
}

// linear gives the one subscript of an element of a Flat array.
func linear(e Element) Expr {
	subscript := e.Subscripts[0]
	for dimension := 1; dimension < len(e.Subscripts); dimension++ {
		length := Element{Variable: &Variable{Name: extent(e.Variable, dimension), Type: Int32}}
		subscript = Binary{Add, Binary{Multiply, subscript, length}, e.Subscripts[dimension]}
	}
	return subscript
}
