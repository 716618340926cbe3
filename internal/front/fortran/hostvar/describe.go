package hostvar

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Data is what a designator in host code names.
type Data struct {
	Designator
	sema.DataType
	Root    *syntax.Entity
	Rank    int
	Strided bool
	// Component and parent are set if it ends at an allocatable or pointer component, at offset in its parent.
	Component *sema.Component
	Parent    Designator
	Offset    int64
}

// Describe reads a designator of host code.
func (hv *Table) Describe(e syntax.Expr) Data {
	switch e := e.(type) {
	case *syntax.Name:
		m := hv.Names.Lookup(e.Name)
		hv.At(e.Pos)
		if !m.Exists() {
			m.Entity = hv.Types.ImplicitVariable(e.Name)
		} else if m.Value != nil && m.Value.Whole != nil && hv.ByVar[ir.VarOf(m.Value.Whole)] != nil {
			m.Entity = hv.Names.LookupIn(hv.Names.Scope.Parent, e.Name).Entity // which a clause has given another form
		}
		if m.Entity == nil || m.Entity.IsProcedure() {
			hv.Fail("'%s' is not a variable", e.Name)
		}
		hv.NoteName(m.Entity, e.Name)
		d := Data{Root: m.Entity, Strided: m.Entity.IsStrided()}
		d.DataType, d.Rank = hv.Types.HostTypeOf(m.Entity)
		d.Designator = hv.designatorOf(m.Entity, d.DataType)
		d.Strided = d.Strided || hv.isStridedAssociation(m.Entity, d.Rank)
		return d
	case *syntax.Component:
		parent := hv.Describe(e.X)
		if parent.Derived == nil || parent.Derived.Find(e.Name) == nil {
			hv.Fail("%s has no component '%s'", parent.DataType, e.Name)
		}
		path := parent.Derived.Find(e.Name)
		c := path[len(path)-1]
		d := Data{
			Designator: parent.then("%"+e.Name, c.Attributes, c.DataType),
			DataType:   c.DataType,
			Root:       parent.Root,
			Rank:       max(parent.Rank, len(c.Dims)),
		}
		d.Strided = parent.Rank > 0 || c.IsStrided()
		if c.IsDeferred() {
			d.Component = c
			d.Parent = parent.Designator
			for _, step := range path {
				d.Offset += step.Field.Offset
			}
		}
		return d
	case *syntax.Apply:
		return hv.describePart(e)
	}
	hv.Fail("expected a variable, an array section or a component")
	return Data{}
}

// describePart describes an element, a section or a substring.
func (hv *Table) describePart(e *syntax.Apply) Data {
	whole := hv.Describe(e.X)
	d := Data{
		Designator: whole.then(strings.TrimPrefix(syntax.Format(e), syntax.Format(e.X)), 0, whole.DataType),
		DataType:   whole.DataType,
		Root:       whole.Root,
	}
	if whole.Rank == 0 && whole.Base == syntax.Character {
		d.Length = -1
		return d
	} else if whole.Rank != len(e.Args) {
		hv.Fail("'%s' has %d dimensions, not %d", syntax.Format(e.X), whole.Rank, len(e.Args))
	}
	for i, arg := range e.Args {
		if r, ok := arg.Value.(*syntax.Range); ok {
			d.Rank++
			d.Strided = true
			for _, bound := range []syntax.Expr{r.Low, r.High, r.Step} {
				if bound != nil {
					hv.Expression(bound, syntax.Integer)
				}
			}
			continue
		}
		if hv.mayCallForArray(arg.Value) {
			hv.Refuse("the subscript '%s', which may be an array,", syntax.Format(arg.Value))
		}
		hv.Expression(arg.Value, syntax.Integer)
		if hv.Region != nil && !whole.Root.IsAssumedSize() {
			// The region may use this element only where it exists.
			d.Guards = append(d.Guards, fmt.Sprintf("(%s) >= gw_lbound(%s,%d) .and. (%[1]s) <= gw_ubound(%[2]s,%[3]d)",
				syntax.Format(arg.Value), whole.Text, i+1))
		}
	}
	return d
}

func (hv *Table) isStridedAssociation(e *syntax.Entity, rank int) bool {
	return hv.Names.Associated[e] != nil && rank > 0 && !e.Has(syntax.Contiguous)
}

// Expression checks an expression that host code will evaluate, as far as device code could have it.
func (hv *Table) Expression(e syntax.Expr, base syntax.Base) ir.HostExpr {
	return SpellOnHost(e, hv.Constant(e, base))
}

// SpellOnHost gives the host's text for an integer or a logical, whose constant value is nil if it has none.
func SpellOnHost(e syntax.Expr, constant *ir.IntConst) ir.HostExpr {
	if constant != nil && constant.Value == int64(int32(constant.Value)) {
		return ir.HostExpr(fmt.Sprint(constant.Value))
	}
	return ir.HostExpr("gw_value(" + syntax.Format(e) + ")")
}

// Constant does the checking for Expression, and gives the value if that is a constant.
func (hv *Table) Constant(e syntax.Expr, base syntax.Base) *ir.IntConst {
	var v *sema.Value
	if !hv.callsOnHost(e) {
		failed := hv.Attempt(func() { v = hv.ScalarOnHost(e) })
		if failed != nil && !failed.Unsupported {
			panic(failed)
		}
	}
	switch {
	case v == nil:
		return nil
	case v.Base != base && base == syntax.Logical:
		hv.Fail("'%s' must be a logical", syntax.Format(e))
	case v.Base != base:
		hv.Fail("'%s' must be an integer", syntax.Format(e))
	}
	constant, _ := ir.Cast(v.Expr(), ir.Long).(*ir.IntConst)
	return constant
}

// ScalarOnHost lowers a scalar that the host evaluates, to learn its type and what it reads.
func (hv *Table) ScalarOnHost(e syntax.Expr) (v *sema.Value) {
	hv.OnHost(func() { v = hv.Evaluator.EvaluateScalar(e) })
	return v
}

// callsOnHost reports whether an expression calls any function but the intrinsics that device code has.
func (hv *Table) callsOnHost(e syntax.Expr) (calls bool) {
	syntax.Walk(e, func(e syntax.Expr) bool {
		if apply, ok := e.(*syntax.Apply); ok {
			name, isName := apply.X.(*syntax.Name)
			if isName && !hv.Names.IsData(hv.Names.Lookup(name.Name), apply.Args) {
				calls = calls || !hv.Evaluator.HasIntrinsic(name.Name) || hv.Names.Lookup(name.Name).Exists()
			}
		}
		return true
	})
	return calls
}

// mayCallForArray reports whether a function may make an array of an expression in host code.
func (hv *Table) mayCallForArray(e syntax.Expr) (may bool) {
	givesArray := func(f *syntax.Entity) bool {
		return f != nil && f.Procedure != nil && f.Procedure.Result != nil && f.Procedure.Result.Dims != nil
	}
	syntax.Walk(e, func(part syntax.Expr) bool {
		apply, ok := part.(*syntax.Apply)
		if !ok {
			return true
		}
		switch callee := apply.X.(type) {
		case *syntax.Name:
			m := hv.Names.Lookup(callee.Name)
			may = may || givesArray(m.Entity) || slices.ContainsFunc(m.Specifics, givesArray)
		case *syntax.Component:
			if d := hv.Types.DeclaredType(callee.X).Derived.Binder(callee.Name); d != nil {
				binding := d.Definition.Specifics[callee.Name]
				may = may ||
					givesArray(hv.Names.LookupIn(hv.Names.ScopeOf(d.Definition.Owner), binding.Procedure).Entity)
			}
		}
		return false
	})
	return may
}
