package lower

import (
	"slices"

	"gangway/internal/front/family"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// enrolFamilies gives each family to which this file adds a procedure its member.
func (ro *routines) enrolFamilies() {
	var families []*sema.Family
	add := func(symbol string, routine *ir.Routine, c *sema.Callee, key ir.Expr) {
		at := slices.IndexFunc(families, func(f *sema.Family) bool { return f.Symbol == symbol })
		if at < 0 {
			at = len(families)
			families = append(families, &sema.Family{Symbol: symbol, Routine: routine})
		}
		families[at].Members = withMember(families[at].Members, c, key)
	}
	syntax.EachUnit(ro.File.Units, func(u *syntax.Unit) {
		if len(ro.Side.Routines) == 0 {
			return
		}
		for _, d := range ro.Types.OwnTypes(u) {
			for _, name := range d.SpecificNames() {
				routine := ro.directiveOfBinding(d, name)
				if routine == nil {
					continue
				}
				if c := ro.implementation(d, name); c != nil {
					add(bindingFamily(d, name, routine), routine, c, ir.LongConst(d.Number()))
				}
			}
		}
	})
	for _, e := range ro.targets() {
		ro.Attempt(func() {
			c := ro.Procedures.CalleeOf(e)
			info := ro.Side.Routines[c.Symbol]
			if sema.IsInternal(e) || c.Signature == nil || info == nil && !ro.namedOnDevice[e] {
				return
			}
			ro.needDeviceVersion(c)
			routine := routineOrSeq(info)
			symbol := family.Symbol(ro.Procedures.Characteristics(c, nil, false), routine)
			add(symbol, routine, c, ro.hostVars.Procedure(e).Exists)
		})
	}
	for _, own := range families {
		ro.Attempt(func() { ro.enrol(own) }) // which fails if its arguments cannot pass between files
	}
}

// directiveOfBinding gives the routine directive of what a type binds to a name, or else of what that overrides. It
// gives nil if there is none, or if no call would choose the binding at run time.
func (ro *routines) directiveOfBinding(d *sema.Derived, name string) (routine *ir.Routine) {
	ro.Attempt(func() {
		if first := d.Introducer(name); !first.IsOfModule() || ro.Procedures.BoundTo(first, name).NonOverridable {
			return
		}
		for ; routine == nil && d.Binder(name) != nil; d = d.Parent {
			symbol := ro.Procedures.CalleeOf(ro.Procedures.BoundTo(d, name).Entity).Symbol
			if info := ro.Side.Routines[symbol]; info != nil {
				routine = info.ToIR()
			}
		}
	})
	return routine
}

func (ro *routines) enrol(own *sema.Family) {
	signature := ro.externalSignature(own.Members[0].Signature)
	var choices []family.Choice
	for _, member := range own.Members {
		choices = append(choices, family.Choice{Func: ro.linkedAs(member.Callee, signature), Keys: member.Keys})
	}
	family.Enrol(ro.Unit, own.Symbol, own.Routine, ro.File.Units[0].Pos, choices)
}
