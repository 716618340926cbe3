package rehearsal

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// The functions here tell what a rehearsal can evaluate: scalars of the host's that the region does not change.

func (rh *Rehearser) noteChanges(r *Plan, s syntax.Stmt) {
	change := func(e syntax.Expr) {
		r.changed = append(r.changed, syntax.PathOf(e))
		r.aliases = r.aliases || rh.Variables.IsAlias(syntax.RootName(e))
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
	case *syntax.Allocate, *syntax.Other, *syntax.Print:
		for name := range syntax.AssignedIn([]syntax.Stmt{s}) {
			change(&syntax.Name{Name: name})
		}
	}
	for _, call := range rh.resolver.Calls(syntax.Exprs(s), s) {
		r.calls = true
		for i, arg := range call.Args {
			if call.MayWrite(i) {
				change(arg.Value)
			}
		}
	}
}

// keeps reports whether the region leaves some of a variable as it is.
func (rh *Rehearser) keeps(r *Plan, e *syntax.Entity, path string) bool {
	mayOverlap := func(other string) bool {
		return strings.HasPrefix(path+"%", other+"%") || strings.HasPrefix(other+"%", path+"%")
	}
	isShared := e.Has(syntax.Target) || e.Has(syntax.Pointer|syntax.Equivalenced)
	calleesMayChange := r.calls && (isShared || rh.Variables.OutlivesCalls(e))
	if calleesMayChange || r.aliases && isShared || rh.Names.Associated[e] != nil {
		return false
	}
	return !slices.ContainsFunc(r.changed, mayOverlap)
}

// inquiries read no element of their first argument.
var inquiries = []string{"allocated", "associated", "present", "size", "lbound", "ubound", "len", "kind"}

// readsOnHost gives the scalars that a statement's own expressions read, if the host can evaluate those.
func (rh *Rehearser) readsOnHost(r *Plan, s syntax.Stmt, way route) (inputs []string, known bool) {
	exprs := syntax.Exprs(s)
	if do, ok := s.(*syntax.Do); ok && do.Control != nil {
		exprs = exprs[1:] // its variable
	}
	known = rh.resolver.Calls(exprs, nil) == nil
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
		name := syntax.RootName(e)
		if name == "" {
			_, hasIndex := e.(*syntax.ImpliedDo)
			known = known && !hasIndex
			return known
		}
		m := rh.Names.Lookup(name)
		apply, _ := e.(*syntax.Apply)
		switch {
		case way.hidden[name] || name == prim.OnDevice.String() || m.Entity != nil && m.Entity.Formula != nil:
			known = false
		case m.Entity != nil && m.Entity.Has(syntax.Parameter):
			subscripts(e)
		case apply != nil && syntax.PathOf(e) == name && !rh.Names.IsData(m, apply.Args):
			for i, arg := range apply.Args {
				if i == 0 && slices.Contains(inquiries, name) && syntax.RootName(arg.Value) != "" {
					known = known && !way.hidden[syntax.RootName(arg.Value)] &&
						!rh.hostVars.Rebound[syntax.RootName(arg.Value)]
					subscripts(arg.Value)
				} else {
					syntax.Walk(arg.Value, visit)
				}
			}
		default:
			d, ok := rh.resolver.VariableIn(e)
			isScalar := ok && d.Rank == 0 && d.Derived == nil
			known = known && isScalar && rh.keeps(r, d.Root, syntax.PathOf(e))
			inputs = append(inputs, syntax.Format(e))
			subscripts(e)
		}
		return false
	}
	failed := rh.Attempt(func() {
		for _, e := range exprs {
			syntax.Walk(e, visit)
		}
	})
	return inputs, known && failed == nil
}

// hostEvaluation spells integers of device code, such as the extents of an expression, for the host.
type hostEvaluation struct {
	rehearser *Rehearser
	r         *Plan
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
	} else if h.rehearser.code.IsHeld(v) {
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
	word := fmt.Sprintf("gw_t(%d)", h.r.values)
	text := h.rehearser.hostVars.Spell(value, h.r.site.NameOf)
	h.failed = h.failed || text == ""
	h.code = append(h.code, hostvar.Guarded(text, func(value string) string { return word + " = " + value })...)
	return word
}

// temporary finds the value of one that the current statement has declared.
func (h *hostEvaluation) temporary(v *ir.Var) string {
	for _, s := range h.rehearser.code.Block.Stmts {
		if declaration, ok := s.(*ir.Decl); ok && declaration.Var == v && declaration.Init != nil {
			return h.integer(declaration.Init)
		}
	}
	h.failed = true
	return ""
}

func (h *hostEvaluation) load(place ir.Expr) string {
	text, path, root := h.designator(place)
	h.failed = h.failed || !ir.IsInteger(place.Type()) || root == nil || !h.rehearser.keeps(h.r, root, path)
	h.inputs = append(h.inputs, text)
	return "gw_int(" + text + ",8)"
}

// designator spells a variable, a component, or an element of an array of one dimension.
func (h *hostEvaluation) designator(place ir.Expr) (text, path string, root *syntax.Entity) {
	variable := h.rehearser.hostVars.VariableAt(place)
	if variable != nil && variable.Text == hostvar.RootText(variable.Text) {
		text = h.rehearser.hostVars.Spell(ir.HostExpr(variable.Text), func(e *syntax.Entity) string {
			root = e
			return h.r.site.NameOf(e)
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
