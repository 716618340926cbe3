package random

import (
	"fmt"
	"slices"
	"strings"
)

// fortranOps gives the function for each operator that has no sign, and fortranFolds the one that
// applies an operator over an array.
var (
	fortranOps   = map[Op]string{Max: "max", Min: "min", And: "iand", Or: "ior", Xor: "ieor", Remainder: "mod"}
	fortranFolds = map[Op]string{Add: "sum", Multiply: "product", Max: "maxval", Min: "minval", And: "iall", Or: "iany", Xor: "iparity"}
)

func (f *fortranPrinter) compute(r *Region) {
	f.shared = r.Construct != Parallel
	clauses, construct := r.clauses(f.expr, nameOf), string(r.Construct)
	if loop, isLoop := r.Body[0].(*Loop); isLoop && r.Combined && !f.usesArraySyntax(loop) {
		f.directive(slices.Concat([]string{construct}, loop.Directive.words(nameOf, fortranOps), clauses)...)
		f.loop(loop, 1)
		if choose(f, loop.Index.Name+" ends", true, false) {
			f.directive("end", construct, "loop")
		}
	} else {
		f.directive(slices.Concat([]string{construct}, clauses)...)
		f.body(r.Body)
		f.directive("end", construct)
	}
	if r.Async {
		f.directive("wait(1)")
	}
}

// usesArraySyntax keeps a loop whose directive may be what stops every gang from running all of it.
func (f *fortranPrinter) usesArraySyntax(l *Loop) bool {
	if f.program.Application != nil {
		return false
	}
	return (f.shared || l.Directive == nil) && elementwise(l) && choose(f, l.Index.Name, true, true, true, false)
}

func (f *fortranPrinter) body(body []Stmt) {
	for at, s := range body {
		if declaration, declares := s.(Declare); declares {
			f.open("block")
			f.declare(declaration.Variable)
			f.body(body[at+1:])
			f.close("end block")
			return
		}
		f.statement(s)
	}
}

func (f *fortranPrinter) statement(s Stmt) {
	switch s := s.(type) {
	case *Loop:
		if f.usesArraySyntax(s) {
			f.whole = s
			f.body(s.Body)
			f.whole = nil
			return
		}
		if s.Directive != nil {
			f.directive(s.Directive.words(nameOf, fortranOps)...)
		}
		f.loop(s, 1)
	case Assign:
		if t := s.Target.Variable.Type; s.ByCall {
			f.line("call store_%d(%s, %s)", t, f.expr(s.Target), f.as(t, s.Value))
		} else {
			f.line("%s = %s", f.expr(s.Target), f.expr(s.Value))
		}
	case Update:
		f.update(s)
	case While:
		f.open("do while (%s)", f.condition(s.Condition))
		f.body(s.Body)
		f.close("end do")
	case Jump:
		f.line("%s", map[bool]string{true: "exit", false: "cycle"}[s.Leaves])
	case Return:
		f.result(s.Value)
		f.line("return")
	case Call:
		f.line("call %s", f.expr(s))
	case If:
		f.open("if (%s) then", f.condition(s.Condition))
		f.body(s.Then)
		if len(s.Else) > 0 {
			f.close("else")
			f.depth++
			f.body(s.Else)
		}
		f.close("end if")
	default:
		f.applicationStatement(s)
	}
}

// loop prints a loop, and as loops too the others among the first few of the nest that are associated.
func (f *fortranPrinter) loop(l *Loop, associated int) {
	if d := l.Directive; d != nil {
		associated = max(d.Collapse, len(d.Tile))
	}
	outside := f.shared
	f.shared = outside || l.claimed
	f.open("do %s", f.control(l))
	if associated > 1 {
		f.loop(l.Body[0].(*Loop), associated-1)
	} else {
		f.body(l.Body)
	}
	f.close("end do")
	f.shared = outside
}

// triplet gives the first value of a loop's index, its inclusive limit and its signed step.
func triplet(l *Loop) (first, last, step Expr) {
	last, step = l.Limit, l.Step
	direction := 1
	if l.Down {
		direction, step = -1, Binary{Multiply, Constant(-1), step}
	}
	if !l.Inclusive {
		last = plus(last, -direction)
	}
	return l.From, last, step
}

func (f *fortranPrinter) control(l *Loop) string {
	first, last, step := triplet(l)
	if l.Concurrent {
		return fmt.Sprintf("concurrent (%s = %s:%s)", l.Index.Name, f.expr(first), f.expr(last))
	}
	text := fmt.Sprintf("%s = %s, %s", l.Index.Name, f.expr(first), f.expr(last))
	if step != Constant(1) {
		text += ", " + f.expr(step)
	}
	return text
}

func plus(e Expr, n int) Expr {
	switch known, isKnown := e.(Constant); {
	case isKnown:
		return known + Constant(n)
	case n > 0:
		return Binary{Add, e, Constant(n)}
	case n < 0:
		return Binary{Subtract, e, Constant(-n)}
	}
	return e
}

func (f *fortranPrinter) update(u Update) {
	if u.Atomic {
		f.directive("atomic")
	}
	t, target, value := u.Target.Variable.Type, f.expr(u.Target), f.operand(u.Value)
	function, isFunction := fortranOps[u.Op]
	if f.whole != nil && !varies(u.Target, f.whole.Index) {
		value = fortranFolds[u.Op] + "(" + f.as(t, u.Value) + ")"
	} else if isFunction {
		value = f.as(t, u.Value)
	}
	left, right := target, value
	if u.Spelling%2 == 1 {
		left, right = right, left
	}
	switch relation := map[Op]string{Max: ">", Min: "<"}[u.Op]; {
	case u.SkipsNaN, relation != "" && u.Spelling%3 == 0 && f.whole == nil:
		f.line("if (%s %s %s) %[3]s = %[1]s", value, relation, target)
	case isFunction:
		f.line("%s = %s(%s, %s)", target, function, left, right)
	default:
		f.line("%s = %s %s %s", target, left, u.Op, right)
	}
}

func (f *fortranPrinter) condition(test Compare) string {
	return f.expr(test.Left) + " " + strings.Replace(test.Relation, "!", "/", 1) + " " + f.expr(test.Right)
}

// typeOf follows C, where arithmetic is at least as wide as Int32.
func typeOf(e Expr) Type {
	switch e := e.(type) {
	case Element:
		return e.Variable.Type
	case Section:
		return e.First.Variable.Type
	case Binary:
		return max(typeOf(e.Left), typeOf(e.Right), Int32)
	case Select:
		return max(typeOf(e.Then), typeOf(e.Else), Int32)
	case Convert:
		return e.Type
	case Intrinsic:
		return e.Type
	case Call:
		return e.Function.Type
	default:
		return Int32
	}
}

// as is expr, converted to a type if it has another.
func (f *fortranPrinter) as(t Type, e Expr) string {
	if typeOf(e) == t {
		return f.expr(e)
	}
	return fortranConversion(t, f.expr(e))
}

func fortranConversion(t Type, text string) string {
	return fmt.Sprintf([]string{Int16: "int(%s, 2)", Int32: "int(%s)", Int64: "int(%s, 8)", Float32: "real(%s, 4)", Float64: "dble(%s)"}[t], text)
}

func (f *fortranPrinter) intrinsic(e Intrinsic) string {
	argument := func(operand Expr) string { return f.as(e.Type, operand) }
	// Fortran does not say what its own min and max make of a NaN.
	if relation, skipsNaN := map[string]string{"fmax": ">", "fmin": "<"}[e.Name]; skipsNaN {
		return fmt.Sprintf("merge(%s, %s, %[1]s %[3]s %[2]s .or. %[2]s /= %[2]s)", argument(e.Arguments[0]), argument(e.Arguments[1]), relation)
	}
	text := e.Name + "(" + list(e.Arguments, argument) + ")"
	if e.Name == "floor" {
		return fortranConversion(e.Type, text)
	}
	return text
}

// operand is expr, fit to stand beside an operator.
func (f *fortranPrinter) operand(e Expr) string {
	text := f.expr(e)
	if binary, isBinary := e.(Binary); isBinary && fortranOps[binary.Op] == "" || text[0] == '-' {
		return "(" + text + ")"
	}
	return text
}

// expr is empty for nil.
func (f *fortranPrinter) expr(e Expr) string {
	switch t := typeOf(e); e := e.(type) {
	case Constant:
		return fmt.Sprint(int(e))
	case Element:
		if e.Variable.Place != nil {
			return f.section(Section{First: e})
		}
		return f.element(e)
	case Section:
		return f.section(e)
	case Binary:
		if function, isFunction := fortranOps[e.Op]; isFunction {
			return fmt.Sprintf("%s(%s, %s)", function, f.as(t, e.Left), f.as(t, e.Right))
		}
		if typeOf(e.Left) == Int16 && typeOf(e.Right) == Int16 {
			e.Left = Truncate{e.Left}
		}
		return f.operand(e.Left) + " " + string(e.Op) + " " + f.operand(e.Right)
	case Truncate:
		return "int(" + f.expr(e.Operand) + ")"
	case Convert:
		return fortranConversion(t, f.expr(e.Operand))
	case Intrinsic:
		return f.intrinsic(e)
	case Select:
		return fmt.Sprintf("merge(%s, %s, %s)", f.as(t, e.Then), f.as(t, e.Else), f.condition(e.Condition))
	case Call:
		var arguments []string
		for at, argument := range e.Arguments {
			arguments = append(arguments, f.as(e.Function.Parameters[at].Type, argument))
		}
		return e.Function.Name + "(" + strings.Join(arguments, ", ") + ")"
	default:
		return ""
	}
}
