package lower

import (
	"cmp"
	"slices"

	"gangway/internal/front/family"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// guard is one block of a select type construct. Its type is nil for class default.
type guard struct {
	syntax.Arm
	derived *sema.Derived
}

// selectType compares the number of a dynamic type with those that each guard allows.
func (st *statements) selectType(s *syntax.SelectType) {
	if s.Rank {
		st.Refuse("'select rank'")
	}
	object := st.exprs.selected(s.Selector.Selector, []syntax.Stmt{s})
	if object.Derived == nil || object.Rank() > 0 {
		st.Refuse("'select type' on an array or a 'class(*)' object")
	}
	name := cmp.Or(s.Selector.Name, syntax.RootName(s.Selector.Selector))
	number := st.code.Hold(st.locals.typeNumber(object))
	object = st.code.Viewed(object, object.Derived, true)
	object.Dynamic = number
	known := st.Types.KnownExtensions(object.Derived)
	st.code.Into(st.code.Block, func() {
		st.stopIf(ir.Compare(ir.Eq, number, build.UnknownType), "the dynamic type of '"+name+"' is not known here")
		for _, g := range st.guardsOf(s) {
			block := func() {
				view := st.code.Viewed(object, cmp.Or(g.derived, object.Derived), g.derived == nil || g.Type.Class)
				bound := map[string]sema.Meaning{name: {Value: view, IsAlias: true}}
				st.Names.In(&sema.Scope{Parent: st.Names.Scope, Bound: bound}, func() { st.list(g.Body) })
			}
			st.At(g.Pos)
			switch {
			case g.derived == nil, g.Type.Class && g.derived == object.Derived:
				block()
				return
			case g.Type.Class:
				st.stopIf(ir.Apply(ir.Not, family.IsAmong(number, numbersOf(known))),
					"'class is' cannot test a type from a module that this file does not use")
				st.code.Otherwise(family.IsAmong(number, numbersOf(st.Types.KnownExtensions(g.derived))), block)
			default:
				st.code.Otherwise(ir.Compare(ir.Eq, number, ir.LongConst(g.derived.Number())), block)
			}
		}
	})
}

func (st *statements) stopIf(cond ir.Expr, reason string) {
	st.code.When(cond, func() { st.code.StopBecause(reason) })
}

// guardsOf lists a construct's blocks in the order in which they are tried: type is, class is from the furthest
// extension back, and the default.
func (st *statements) guardsOf(s *syntax.SelectType) (guards []guard) {
	for _, arm := range s.Arms {
		g := guard{Arm: arm}
		if arm.Type != nil {
			g.derived = st.Types.Resolve(arm.Type).Derived
		}
		if g.derived != nil && g.derived.Definition.Owner != nil && g.derived.Definition.Owner.Kind == syntax.BlockConstruct {
			st.Refuse("'select type' on a type that a block construct defines")
		}
		guards = append(guards, g)
	}
	slices.SortStableFunc(guards, func(a, b guard) int { return b.precedence() - a.precedence() })
	return guards
}

func (g guard) precedence() (depth int) {
	const aboveAnyDepth = 1 << 20
	if g.derived != nil && !g.Type.Class {
		return aboveAnyDepth
	}
	for d := g.derived; d != nil; d = d.Parent {
		depth++
	}
	return depth
}

func numbersOf(types []*sema.Derived) (numbers []ir.Expr) {
	for _, d := range types {
		numbers = append(numbers, ir.LongConst(d.Number()))
	}
	return numbers
}
