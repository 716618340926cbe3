package lower

import (
	"slices"

	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A file cannot know the types that extend its own, or the procedures that will be passed to it. So each file enrols
// what it adds to a family, as one routine for all such procedures. The runtime finds those of all files.
//
//	type, extends(shape) :: ring           int member(long key, void *s, long type, float *result) {
//	contains                                   if (key == ring) { *result = ring_area(s, type); return 1; }
//	  procedure :: area => ring_area           return 0;
//	end type                               }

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
			add(familySymbol(ro.Procedures.Characteristics(c, nil, false), routine), routine, c, ro.hostVars.Procedure(e).Exists)
		})
	}
	for _, family := range families {
		ro.Attempt(func() { ro.enrol(family) }) // which fails if its arguments cannot pass between files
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

func (ro *routines) enrol(family *sema.Family) {
	first := family.Members[0]
	signature := ro.externalSignature(first.Signature)
	key := ir.NewTemp("key", ir.Long)
	f := &ir.Func{
		Name:     first.Entity.Name + "_member",
		Symbol:   family.Symbol + "_" + ro.Unit.ID,
		Pos:      ro.File.Units[0].Pos,
		Params:   []*ir.Var{key},
		Body:     ir.NewBlock(),
		Routine:  family.Routine,
		Public:   true,
		MemberOf: family.Symbol,
	}
	var args []ir.Expr
	for _, t := range signature.Params {
		param := ir.NewTemp("argument", t)
		f.Params = append(f.Params, param)
		args = append(args, ir.Use(param))
	}
	result := ir.NewTemp("result", sema.VoidPointer)
	if signature.Result != ir.Void {
		f.Params = append(f.Params, result)
	}
	for _, member := range family.Members {
		call := &ir.Call{Origin: ir.Origin{Pos: f.Pos}, Args: slices.Clone(args)}
		call.Func = ro.linkedAs(member.Callee, signature)
		chosen := f.Body.When(build.IsAmong(ir.Use(key), member.Keys))
		chosen.Add(call)
		if signature.Result != ir.Void {
			call.Result = ir.NewTemp("value", signature.Result)
			chosen.Set(ir.Deref(ir.Cast(ir.Use(result), ir.PointerTo(signature.Result))), ir.Use(call.Result))
		}
		chosen.Add(&ir.Return{Value: ir.Number(1, ir.Int)})
	}
	f.Body.Add(&ir.Return{Value: ir.Number(0, ir.Int)})
	f.Type = &ir.Signature{Result: ir.Int}
	for _, param := range f.Params {
		f.Type.Params = append(f.Type.Params, param.Type)
	}
	ro.Unit.Funcs = append(ro.Unit.Funcs, f)
}
