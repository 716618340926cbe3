package host

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/directive"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
)

// An atomic construct in host code must exclude those in regions, which use the processor's own operations. So
// the user's statements work on a copy, which then replaces the variable unless another thread came between:
//
//	!$acc atomic                   associate(gw_a => a(i), gw_e1 => (f(y)))
//	a(i) = a(i) + f(y)               call gw_atomic_load(gw_a, gw_old)
//	                                 do
//	                                   gw_x = gw_old
//	                                   gw_x = gw_x + gw_e1
//	                                   call gw_atomic_replace(gw_a, gw_old, gw_x, gw_done)
//	                                   if (gw_done /= 0) exit

func (br *brackets) hostAtomic(g *lower.Pragma, rest []syntax.Stmt) {
	var assignments []*syntax.Assign
	for _, s := range br.device.AtomicBody(g, rest) {
		assignments = append(assignments, s.(*syntax.Assign))
	}
	last := assignments[len(assignments)-1]
	if last.Label != 0 && len(assignments) > 1 {
		br.Forbid("the second statement of 'atomic capture' cannot have a label")
	}
	target := atomicTarget(g, assignments)
	t := br.atomicType(target)

	r := &atomicRewriter{target: syntax.Format(target)}
	r.associations = []string{"gw_a => " + r.target}
	var statements []string
	for _, s := range assignments {
		statements = append(statements, syntax.Format(r.variable(s.Target))+" = "+syntax.Format(r.value(s.Value)))
	}
	code := []string{"associate(" + strings.Join(r.associations, ", ") + ")"}
	code = append(code, splice.InBlock(retries(t, statements, !isAtomicRead(g))...)...)
	code = append(code, "end associate")
	br.editor.Surround(assignments[0], false, splice.Lines(code...), true, nil)
	if len(assignments) > 1 {
		br.editor.Replace(last.Span, splice.Lines())
	}
}

func isAtomicRead(g *lower.Pragma) bool { return g.D.Clauses.Has(directive.Read) }

// atomicTarget finds the variable that an atomic construct is about.
func atomicTarget(g *lower.Pragma, assignments []*syntax.Assign) syntax.Expr {
	first := assignments[0]
	last := assignments[len(assignments)-1]
	switch {
	case isAtomicRead(g):
		return first.Value
	case syntax.Format(first.Value) == syntax.Format(last.Target): // it is captured before its update
		return last.Target
	}
	return first.Target
}

func (br *brackets) atomicType(target syntax.Expr) (t sema.DataType) {
	br.hostVars.Aside(func() {
		if part, ok := target.(*syntax.Component); ok {
			t = br.hostVars.Describe(part.X).DataType
			if t.Base == syntax.Complex { // so it is z%re or z%im
				t.Base = syntax.Real
				return
			}
		}
		t = br.hostVars.Describe(target).DataType
	})
	if t.Base > syntax.Logical {
		br.Forbid("the variable of 'atomic' must be a number or a logical")
	}
	return t
}

// retries gives the declarations and the loop around some statements.
func retries(t sema.DataType, statements []string, stores bool) []string {
	// Regions take the lock for a complex number of any size, and for whatever else is wider than a word.
	size := "gw_storage_size(gw_old, 8) / 8"
	if t.Base == syntax.Complex {
		size = "-" + size
	}
	code := []string{
		sema.IntrinsicTypeNames[t.Base] + "(gw_kind(gw_a)) :: gw_old, gw_x",
		"integer(8) :: gw_done",
		"call gw_atomic_load(gw_a, gw_old, " + size + ")",
	}
	if !stores {
		return slices.Concat(code, []string{"gw_x = gw_old"}, statements)
	}
	return slices.Concat(code, []string{"do", "gw_x = gw_old"}, statements, []string{
		"call gw_atomic_replace(gw_a, gw_old, gw_x, " + size + ", gw_done)", "if (gw_done /= 0) exit", "end do",
	})
}

// atomicRewriter puts the copy in place of the target. What may be a call goes into an association, so that it
// is made only once.
type atomicRewriter struct {
	target       string
	associations []string
}

func (r *atomicRewriter) isTarget(e syntax.Expr) bool { return syntax.Format(e) == r.target }

func (r *atomicRewriter) mentionsTarget(e syntax.Expr) bool {
	found := false
	syntax.Walk(e, func(e syntax.Expr) bool {
		found = found || r.isTarget(e)
		return !found
	})
	return found
}

func (r *atomicRewriter) associate(selector syntax.Expr) syntax.Expr {
	name := fmt.Sprint("gw_e", len(r.associations))
	r.associations = append(r.associations, name+" => "+syntax.Format(selector))
	return &syntax.Name{Name: name}
}

func (r *atomicRewriter) variable(e syntax.Expr) syntax.Expr {
	if r.isTarget(e) {
		return &syntax.Name{Name: "gw_x"}
	} else if _, isName := e.(*syntax.Name); isName {
		return e
	}
	return r.associate(e)
}

func (r *atomicRewriter) value(e syntax.Expr) syntax.Expr {
	if r.isTarget(e) {
		return r.variable(e)
	}
	switch e := e.(type) {
	case *syntax.Binary:
		return &syntax.Binary{Op: e.Op, X: r.value(e.X), Y: r.value(e.Y)}
	case *syntax.Unary:
		return &syntax.Unary{Op: e.Op, X: r.value(e.X)}
	case *syntax.Paren:
		return &syntax.Paren{X: r.value(e.X)}
	case *syntax.Apply:
		if !r.mentionsTarget(e) {
			return r.associate(&syntax.Paren{X: e})
		}
		call := &syntax.Apply{X: e.X}
		for _, arg := range e.Args {
			call.Args = append(call.Args, syntax.Arg{Keyword: arg.Keyword, Value: r.value(arg.Value)})
		}
		return call
	}
	return e
}
