package hostcall

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// StorageOf is the function of the module gangway_host that gives the bytes of an object, or an array of them.
const StorageOf = "gw_storage"

// ObjectsForAPI finds the arguments of OpenACC's routines whose types have bindings or final procedures. The routines
// take any type, but gfortran allows no such argument for that, so each must be passed through [StorageOf].
func (rs *Resolver) ObjectsForAPI(exprs []syntax.Expr, s syntax.Stmt) (objects []*syntax.Arg) {
	if !mentionsAPI(exprs) {
		return nil
	}
	isOurs := func(c Choice) bool { return strings.HasPrefix(c.Name, "gw_") }
	for _, call := range rs.Calls(exprs, s) {
		if !slices.ContainsFunc(call.Choices, isOurs) {
			continue
		}
		for i := range call.Args {
			d, ok := rs.VariableIn(call.Args[i].Value)
			if ok && d.Derived != nil && d.Derived.HasProcedures {
				objects = append(objects, &call.Args[i])
			}
		}
	}
	return objects
}

func mentionsAPI(exprs []syntax.Expr) (mentions bool) {
	for _, whole := range exprs {
		syntax.Walk(whole, func(e syntax.Expr) bool {
			name, isName := e.(*syntax.Name)
			mentions = mentions || isName && strings.HasPrefix(name.Name, "acc_")
			return !mentions
		})
	}
	return mentions
}
