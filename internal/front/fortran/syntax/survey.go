package syntax

import (
	"cmp"
	"maps"
	"slices"
)

// EachUnit visits some units, and the procedures and interface bodies in them.
func EachUnit(units []*Unit, visit func(*Unit)) {
	for _, u := range units {
		visit(u)
		for _, e := range SortedValues(u.Entities) {
			if e.Procedure != nil && e.Procedure.IsInterface && e.Procedure.Host == u {
				EachUnit([]*Unit{e.Procedure}, visit)
			}
		}
		EachUnit(u.Contains, visit)
	}
}

// EachStmt visits some statements and all that they hold.
func EachStmt(stmts []Stmt, visit func(Stmt)) {
	for _, s := range stmts {
		visit(s)
		for _, body := range Bodies(s) {
			EachStmt(body, visit)
		}
	}
}

// EachExpr visits the expressions of some statements, and their parts.
func EachExpr(stmts []Stmt, visit func(Expr)) {
	EachStmt(stmts, func(s Stmt) {
		for _, whole := range Exprs(s) {
			Walk(whole, func(e Expr) bool {
				visit(e)
				return true
			})
		}
	})
}

// SortedValues lists a map's values in the order of their keys, so that what is made of them is the same on every run.
func SortedValues[K cmp.Ordered, V any](m map[K]V) []V {
	var values []V
	for _, key := range slices.Sorted(maps.Keys(m)) {
		values = append(values, m[key])
	}
	return values
}

// The functions here tell from the syntax alone what some code may do with a name.

// RootName gives the name at which a designator starts, or "".
func RootName(e Expr) string {
	switch e := e.(type) {
	case *Name:
		return e.Name
	case *Apply:
		return RootName(e.X)
	case *Component:
		return RootName(e.X)
	}
	return ""
}

// LastName gives the name of the variable or the component at which a designator ends, or "".
func LastName(e Expr) string {
	switch e := e.(type) {
	case *Apply:
		return LastName(e.X)
	case *Component:
		return e.Name
	}
	return RootName(e)
}

// PathOf spells a designator with no subscripts.
func PathOf(e Expr) string {
	switch e := e.(type) {
	case *Apply:
		return PathOf(e.X)
	case *Component:
		return PathOf(e.X) + "%" + e.Name
	}
	return RootName(e)
}

// AssignedIn collects the names of the variables that some statements assign, in whole or in part.
func AssignedIn(stmts []Stmt) map[string]bool {
	names := map[string]bool{}
	EachStmt(stmts, func(s Stmt) {
		switch s := s.(type) {
		case *Assign:
			names[RootName(s.Target)] = true
		case *Do:
			if s.Control != nil {
				names[s.Control.Var.Name] = true
			}
		case *Allocate:
			for _, object := range append([]Expr{s.Stat, s.Message}, s.Objects...) {
				names[RootName(object)] = true
			}
		case *Print:
			s.InFull().AddChanging(names)
		case *Other:
			s.AddDefined(names)
		}
	})
	return names
}

// AddSpecified adds the names in a unit's bounds, lengths and statement functions.
func AddSpecified(names map[string]bool, u *Unit) {
	for _, e := range u.Entities {
		for _, b := range e.Dims {
			AddNames(names, b.Lower, b.Upper)
		}
		AddNames(names, LengthOf(e))
		if e.Formula != nil {
			AddNames(names, e.Formula.Value)
		}
	}
}

// AddNames adds every name in some expressions, which may be nil, to a set.
func AddNames(names map[string]bool, exprs ...Expr) {
	for _, e := range exprs {
		Walk(e, func(e Expr) bool {
			if name, ok := e.(*Name); ok {
				names[name.Name] = true
			}
			return true
		})
	}
}

// ReboundBy lists what a statement itself points, allocates or frees, with any bounds that it gives.
func ReboundBy(s Stmt) []Expr {
	switch s := s.(type) {
	case *Allocate:
		return s.Objects
	case *Other:
		return s.Nullified
	case *Assign:
		if s.Pointer {
			return []Expr{s.Target}
		}
	case *Call:
		switch PathOf(s.Callee) {
		case "move_alloc":
			return []Expr{Argument(s.Args, 0, "from"), Argument(s.Args, 1, "to")}
		case "c_f_pointer":
			return []Expr{Argument(s.Args, 1, "fptr")}
		}
	}
	return nil
}

// Argument finds the argument that has some keyword, or stands at its position; or gives nil.
func Argument(args []Arg, position int, keyword string) Expr {
	for i, arg := range args {
		if arg.Keyword == keyword || arg.Keyword == "" && i == position {
			return arg.Value
		}
	}
	return nil
}

// IsNull reports whether an expression has the form of a call of null.
func IsNull(e Expr) bool {
	_, isCall := e.(*Apply)
	return isCall && PointerName(e) == "null"
}

// PointedBy gives the name that a statement points, or "".
func PointedBy(s Stmt) string {
	switch s := s.(type) {
	case *Assign:
		if s.Pointer {
			return PointerName(s.Target)
		}
	case *Call:
		if PathOf(s.Callee) == "c_f_pointer" {
			return PointerName(Argument(s.Args, 1, "fptr"))
		}
	}
	return ""
}

// PointerName gives the name on the left of a pointer assignment, or "" for a component.
func PointerName(e Expr) string {
	if apply, ok := e.(*Apply); ok {
		e = apply.X
	}
	if name, ok := e.(*Name); ok {
		return name.Name
	}
	return ""
}

// IsSubstring reports whether what is in some parentheses is one range, as a substring's is.
func IsSubstring(args []Arg) bool {
	if len(args) != 1 {
		return false
	}
	_, isRange := args[0].Value.(*Range)
	return isRange
}
