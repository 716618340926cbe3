package sema

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// Actual is an argument of a call.
type Actual struct {
	Keyword string
	*Value
}

// Ordered matches arguments to an interface's dummies, with nil for those left out. It gives nil if they
// do not match.
func Ordered(u *syntax.Unit, args []Actual) []*Value {
	values := make([]*Value, len(u.Dummies))
	for i, arg := range args {
		if arg.Keyword != "" {
			i = slices.IndexFunc(u.Dummies, func(d *syntax.Entity) bool { return d != nil && d.Name == arg.Keyword })
		}
		if i < 0 || i >= len(values) || values[i] != nil {
			return nil
		}
		values[i] = arg.Value
	}
	for i, d := range u.Dummies {
		if d == nil || values[i] == nil && !d.Has(syntax.Optional) {
			return nil
		}
	}
	return values
}

// Choose finds the specific procedure for some arguments, or nil. An elemental one comes last.
func (ps *Procedures) Choose(specifics []*syntax.Entity, args []Actual) *syntax.Entity {
	for _, elemental := range []bool{false, true} {
		var chosen *syntax.Entity
		for _, e := range specifics {
			if !ps.Takes(e.Procedure, args, elemental) {
				continue
			}
			if chosen == nil {
				chosen = e
				continue
			}
			differ := func(attribute syntax.Attributes) bool {
				return hasDummy(chosen.Procedure, attribute) != hasDummy(e.Procedure, attribute)
			}
			if differ(syntax.Pointer) && differ(syntax.Allocatable) {
				ps.Refuse("choosing between '%s' and '%s', which differ only in 'pointer' and 'allocatable',",
					chosen.Name, e.Name)
			}
		}
		if chosen != nil {
			return chosen
		}
	}
	return nil
}

// Takes reports whether some arguments have the types and, unless elemental, the ranks of a procedure's dummies.
func (ps *Procedures) Takes(u *syntax.Unit, args []Actual, elemental bool) (fits bool) {
	if u == nil || elemental && !u.Elemental {
		return false
	}
	ps.Attempt(func() {
		u = ps.Names.SignatureOf(u)
		values := Ordered(u, args)
		for i, v := range values {
			d := u.Dummies[i]
			if v == nil {
				continue
			}
			if d.IsProcedure() || v.Callable != nil {
				if !d.IsProcedure() || v.Callable == nil || ps.resultOf(d) != ps.resultOf(v.Callable) {
					return
				}
				continue
			}
			hasRank := elemental || len(d.Dims) == v.Rank() || d.Has(syntax.AssumedRank)
			if !hasRank || !Accepts(ps.Types.TypeOf(d), v.DataType) {
				return
			}
		}
		fits = values != nil
	})
	return fits
}

// resultOf spells the type of a function's result, and gives "" for a subroutine.
func (ps *Procedures) resultOf(procedure *syntax.Entity) string {
	result := ps.ModelOf(procedure)
	if result.Procedure != nil {
		result = ps.Names.SignatureOf(result.Procedure).Result
	} else if result.Type == nil {
		result = nil
	}
	if result == nil {
		return ""
	}
	return ps.Types.TypeOf(result).String()
}

// Accepts reports whether a dummy of one type can take an argument of another.
func Accepts(dummy, given DataType) bool {
	if dummy.Base == syntax.Unlimited {
		return true
	}
	for dummy.Class && given.Derived != nil && given.Derived != dummy.Derived {
		given.Derived = given.Derived.Parent
	}
	return dummy.SameAs(given)
}

func hasDummy(u *syntax.Unit, attribute syntax.Attributes) bool {
	return slices.ContainsFunc(u.Dummies, func(d *syntax.Entity) bool {
		return d != nil && d.Attributes&attribute != 0
	})
}
