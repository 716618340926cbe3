package lower

import (
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A region gets the address and shape of an allocatable or a pointer once, as it starts. Device code cannot change
// them, but the host's version of a procedure can, and the region would then go on with the old storage.

// checkHostVersions reports a region that uses what one of the host versions which it calls may allocate or point.
func (ro *routines) checkHostVersions(code *ir.Block) {
	failed := map[string]*syntax.Unit{}
	for u, r := range ro.lowered {
		if r.failed != nil || r.usesHostVersion {
			failed[ro.Procedures.LinkName(u, u.Name, "")] = u
		}
	}
	if len(failed) == 0 {
		return
	}
	var used ir.VarSet
	var calls []*ir.Call
	seen := map[*ir.Func]bool{}
	var visit func(body *ir.Block)
	visit = func(body *ir.Block) {
		used.Add(ir.Free(body).List...)
		ir.Each(body, func(call *ir.Call) {
			switch f := call.Func; {
			case f == nil || seen[f]:
			case f.Body != nil && failed[f.Symbol] == nil:
				seen[f] = true
				visit(f.Body)
			case failed[f.Symbol] != nil:
				seen[f] = true
				calls = append(calls, call)
			}
		})
	}
	visit(code)
	for _, call := range calls {
		if name := ro.firstAmong(&used, ro.reboundBy(failed[call.Func.Symbol])); name != "" {
			ro.Log.Errorf(call.Pos,
				"'%s' may allocate or point '%s', which the region uses too; call it outside the region",
				call.Func.Name, name)
		}
	}
}

// firstAmong gives the name of an allocatable or pointer whose data or status is in use, and whose last part is one
// of some names; or "".
func (ro *routines) firstAmong(used *ir.VarSet, names map[string]bool) (first string) {
	for _, h := range ro.hostVars.ByVar {
		name := h.Var.Name
		isUsed := h.Exists != nil && (used.Has(h.Var) || used.Has(ir.VarOf(h.Exists)))
		if isUsed && names[h.OwnName] && (first == "" || name < first) {
			first = name
		}
	}
	return first
}

// reboundBy collects the variables and components that a procedure may give other storage, by their names alone.
// It follows the calls within this file.
func (ro *routines) reboundBy(start *syntax.Unit) map[string]bool {
	byName := map[string][]*syntax.Unit{}
	syntax.EachUnit(ro.File.Units, func(u *syntax.Unit) {
		byName[u.Name] = append(byName[u.Name], u)
		for generic, specifics := range u.Generics {
			for _, e := range specifics {
				if e.Procedure != nil {
					byName[generic] = append(byName[generic], e.Procedure)
				}
			}
		}
	})
	rebound := map[string]bool{}
	seen := map[*syntax.Unit]bool{}
	var visit func(u *syntax.Unit)
	visit = func(u *syntax.Unit) {
		if seen[u] {
			return
		}
		seen[u] = true
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
			for _, object := range reboundIn(s) {
				if name, isName := object.(*syntax.Name); !isName {
					rebound[syntax.LastName(object)] = true
				} else if u.Entities[name.Name] == nil { // or else it is the procedure's own
					rebound[name.Name] = true
				}
			}
			for _, name := range s.Head().Names {
				for _, callee := range byName[name] {
					visit(callee)
				}
			}
		})
	}
	visit(start)
	return rebound
}

// reboundIn lists what a statement may allocate, deallocate or point, by assignment too.
func reboundIn(s syntax.Stmt) []syntax.Expr {
	if s, ok := s.(*syntax.Assign); ok {
		_, isPart := s.Target.(*syntax.Apply)
		_, fills := s.Value.(*syntax.Literal)
		if !isPart && !fills {
			return []syntax.Expr{s.Target}
		}
	}
	return syntax.ReboundBy(s)
}
