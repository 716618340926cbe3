package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// The functions here tell what a rehearsal can evaluate: scalars of the host's that the region does not change.

// pathOf spells a designator with no subscripts.
func pathOf(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Apply:
		return pathOf(e.X)
	case *syntax.Component:
		return pathOf(e.X) + "%" + e.Name
	}
	return rootName(e)
}

// isAlias reports whether a name may stand for storage that has another.
func (p *parser) isAlias(name string) (is bool) {
	p.attempt(func() {
		e := p.lookup(name).entity
		is = e != nil && (e.Attributes&(syntax.Pointer|syntax.Equivalenced) != 0 || p.associated[e] != nil)
	})
	return is
}

func (p *parser) noteChanges(r *rehearsal, s syntax.Stmt) {
	change := func(e syntax.Expr) {
		r.changed = append(r.changed, pathOf(e))
		r.aliases = r.aliases || p.isAlias(rootName(e))
	}
	switch s := s.(type) {
	case *syntax.Assign:
		change(s.Target)
	case *syntax.Do:
		if s.Control != nil {
			change(s.Control.Var)
		}
	case *syntax.Associate:
		for _, a := range s.Associations {
			change(a.Selector)
		}
	case *syntax.Call:
		for _, arg := range s.Args {
			change(arg.Value)
		}
	}
	for _, call := range p.hostCalls(syntax.Exprs(s), s) {
		r.calls = true
		for i, arg := range call.args {
			if call.mayWrite(i) {
				change(arg.Value)
			}
		}
	}
}

// keeps reports whether the region leaves some of a variable as it is.
func (p *parser) keeps(r *rehearsal, e *syntax.Entity, path string) bool {
	mayOverlap := func(other string) bool {
		return strings.HasPrefix(path+"%", other+"%") || strings.HasPrefix(other+"%", path+"%")
	}
	isShared := e.Attributes&syntax.Target != 0 || e.Attributes&(syntax.Pointer|syntax.Equivalenced) != 0
	if r.calls && (isShared || p.outlivesCalls(e)) || r.aliases && isShared || p.associated[e] != nil {
		return false
	}
	return !slices.ContainsFunc(r.changed, mayOverlap)
}

// inquiries read no element of their first argument.
var inquiries = []string{"allocated", "associated", "present", "size", "lbound", "ubound", "len", "kind"}

// readsOnHost gives the scalars that a statement's own expressions read, if the host can evaluate those.
func (p *parser) readsOnHost(r *rehearsal, s syntax.Stmt, way route) (inputs []string, known bool) {
	exprs := syntax.Exprs(s)
	if do, ok := s.(*syntax.Do); ok && do.Control != nil {
		exprs = exprs[1:] // its variable
	}
	known = p.hostCalls(exprs, nil) == nil
	var visit func(e syntax.Expr) bool
	subscripts := func(e syntax.Expr) {
		for part := true; part; {
			switch whole := e.(type) {
			case *syntax.Apply:
				for _, arg := range whole.Args {
					syntax.Walk(arg.Value, visit)
				}
				e = whole.X
			case *syntax.Component:
				e = whole.X
			default:
				part = false
			}
		}
	}
	visit = func(e syntax.Expr) bool {
		name := rootName(e)
		if name == "" {
			_, hasIndex := e.(*syntax.ImpliedDo)
			known = known && !hasIndex
			return known
		}
		m := p.lookup(name)
		apply, _ := e.(*syntax.Apply)
		switch {
		case way.hidden[name] || name == prim.OnDevice.String() || m.entity != nil && m.entity.Formula != nil:
			known = false
		case m.entity != nil && m.entity.Attributes&syntax.Parameter != 0:
			subscripts(e)
		case apply != nil && pathOf(e) == name && !p.isData(m, apply.Args):
			for i, arg := range apply.Args {
				if i == 0 && slices.Contains(inquiries, name) && rootName(arg.Value) != "" {
					known = known && !way.hidden[rootName(arg.Value)] && !p.repointed[rootName(arg.Value)]
					subscripts(arg.Value)
				} else {
					syntax.Walk(arg.Value, visit)
				}
			}
		default:
			d, ok := p.variableIn(e)
			known = known && ok && d.rank == 0 && d.derived == nil && p.keeps(r, d.root, pathOf(e))
			inputs = append(inputs, syntax.Format(e))
			subscripts(e)
		}
		return false
	}
	failed := p.attempt(func() {
		for _, e := range exprs {
			syntax.Walk(e, visit)
		}
	})
	return inputs, known && failed == nil
}

// hostEvaluation spells integers of device code, such as the extents of an expression, for the host.
type hostEvaluation struct {
	p *parser
	r *rehearsal
	// code must run first, and inputs are the scalars that are read.
	code, inputs []string
	failed       bool
}

var hostOperators = map[ir.Op]string{
	ir.Add: "(%s+%s)", ir.Sub: "(%s-%s)", ir.Mul: "(%s*%s)", ir.Div: "(%s/%s)",
	ir.Min: "gw_min(%s,%s)", ir.Max: "gw_max(%s,%s)",
}

func (h *hostEvaluation) integer(e ir.Expr) string {
	if n, fixed := ir.ConstOf(e); fixed {
		return fmt.Sprintf("(%d_8)", n)
	} else if v := ir.VarOf(e); v != nil && v.Value != "" {
		return h.word(v.Value)
	} else if v != nil && v.Storage == ir.Temporary && !h.p.reassigned.Has(v) {
		return h.temporary(v)
	}
	switch e := e.(type) {
	case *ir.Convert:
		if ir.IsInteger(e.X.Type()) {
			return h.integer(e.X)
		}
	case *ir.Unary:
		if e.Op == ir.Neg {
			return "(-" + h.integer(e.X) + ")"
		}
	case *ir.Binary:
		if format := hostOperators[e.Op]; format != "" {
			return fmt.Sprintf(format, h.integer(e.X), h.integer(e.Y))
		}
	case *ir.Select:
		if ir.IsInteger(e.Cond.Type()) {
			return fmt.Sprintf("gw_merge(%s,%s,%s/=0)", h.integer(e.Then), h.integer(e.Else), h.integer(e.Cond))
		}
	case *ir.Ref, *ir.Member, *ir.Index:
		return h.load(e)
	}
	h.failed = true
	return ""
}

func (h *hostEvaluation) word(value ir.HostExpr) string {
	h.r.values++
	word, text := fmt.Sprintf("gw_t(%d)", h.r.values), h.p.spell(value, h.r.site.nameOf)
	h.failed = h.failed || text == ""
	h.code = append(h.code, guarded(text, func(value string) string { return word + " = " + value })...)
	return word
}

// temporary finds the value of one that the current statement has declared.
func (h *hostEvaluation) temporary(v *ir.Var) string {
	for _, s := range h.p.block.Stmts {
		if declaration, ok := s.(*ir.Decl); ok && declaration.Var == v && declaration.Init != nil {
			return h.integer(declaration.Init)
		}
	}
	h.failed = true
	return ""
}

func (h *hostEvaluation) load(place ir.Expr) string {
	text, path, root := h.designator(place)
	h.failed = h.failed || !ir.IsInteger(place.Type()) || root == nil || !h.p.keeps(h.r, root, path)
	h.inputs = append(h.inputs, text)
	return "gw_int(" + text + ",8)"
}

// designator spells a variable, a component, or an element of an array of one dimension.
func (h *hostEvaluation) designator(place ir.Expr) (text, path string, root *syntax.Entity) {
	if variable := h.p.hostVariableAt(place); variable != nil && variable.text == rootText(variable.text) {
		text = h.p.spell(ir.HostExpr(variable.text), func(e *syntax.Entity) string {
			root = e
			return h.r.site.nameOf(e)
		})
		h.failed = h.failed || text == ""
		return text, text, root
	}
	switch place := place.(type) {
	case *ir.Member:
		text, path, root = h.designator(place.X)
		return text + "%" + place.Field.Name, path + "%" + place.Field.Name, root
	case *ir.Index:
		if _, isElement := place.X.(*ir.Index); ir.IsArray(place.X.Type()) && !isElement && !ir.IsArray(place.Type()) {
			text, path, root = h.designator(place.X)
			return fmt.Sprintf("%s(gw_lbound(%[1]s,1,8)+%s)", text, h.integer(place.I)), path, root
		}
	}
	return "", "", nil
}
