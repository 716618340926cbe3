package host

import (
	"fmt"
	"slices"

	"gangway/internal/front/fortran/hostcall"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
)

// An allocatable variable in a declare directive is on the device for as long as it has storage. Host code tells the
// runtime of each statement that may change that: allocate and deallocate, an assignment, move_alloc, a call with an
// allocatable dummy, and the end of the variable's scope.

// declaredVariable describes an expression if it is the name of a declared variable that has some attribute.
func (br *brackets) declaredVariable(e syntax.Expr, attributes syntax.Attributes) (d hostvar.Data, ok bool) {
	name, isName := e.(*syntax.Name)
	if !isName || len(br.Variables.Declared)+len(br.Side.Declared) == 0 {
		return d, false
	}
	br.Attempt(func() {
		entity := br.Names.Lookup(name.Name).Entity
		ok = entity != nil && entity.Attributes&attributes != 0 && br.Variables.IsDeclared(entity)
	})
	if !ok {
		return d, false
	}
	return br.resolver.VariableIn(e)
}

func (br *brackets) followAllocation(s *syntax.Allocate, inline bool) {
	var hooks []string
	for _, object := range s.Objects {
		if apply, ok := object.(*syntax.Apply); ok {
			object = apply.X
		}
		d, ok := br.declaredVariable(object, syntax.Allocatable|syntax.Pointer)
		if !ok {
			continue
		}
		hooks = append(append(hooks, "gw_v = 0"),
			br.hostVars.StoreHere("gw_v", br.hostVars.StorageWords(d), syntax.RootName(object))...)
		if s.Frees {
			hooks = append(hooks, "call gw_freeing(gw_v(1))")
		} else {
			hooks = append(hooks, fmt.Sprintf("call gw_allocated_now(gw_v(1), gw_v(2), '%s')", syntax.RootName(object)))
		}
	}
	if hooks == nil || !br.canBracket(s) {
		return
	}
	hooks = splice.InBlock(slices.Insert(hooks, 0, "integer(8) :: gw_v(2)")...)
	if s.Frees {
		br.editor.Surround(s, inline, splice.Lines(hooks...), false, nil)
	} else {
		br.editor.Surround(s, inline, splice.Lines(), false, hooks)
	}
}

func (br *brackets) isMove(s syntax.Stmt) bool {
	call, ok := s.(*syntax.Call)
	return ok && syntax.Format(call.Callee) == "move_alloc" && br.resolver.Calls(nil, s) == nil
}

// movesInARow counts the calls of move_alloc at the start of some statements. They are watched as one, so that a
// swap through a third variable keeps what is on the device.
func (br *brackets) movesInARow(stmts []syntax.Stmt) (count int) {
	for _, s := range stmts {
		if !br.isMove(s) || count > 0 && (s.Head().Label != 0 || !br.canBracket(s)) {
			break
		}
		count++
	}
	return count
}

// watchAllocatables brackets some statements and their calls, if they may give a declared variable other storage.
func (br *brackets) watchAllocatables(b *bracket, stmts []syntax.Stmt, calls []*hostcall.Call) {
	var names []string
	var storage, watches []string
	watch := func(e syntax.Expr, byCallee bool) {
		d, ok := br.declaredVariable(e, syntax.Allocatable)
		name := syntax.RootName(e)
		if !ok || slices.Contains(names, name) {
			return
		}
		names = append(names, name)
		column := len(names)
		storage = append(storage,
			br.hostVars.StoreHere(fmt.Sprintf("gw_v(1:2,%d)", column), br.hostVars.StorageWords(d), name)...)
		// A callee may run directives after it has allocated, so the runtime must be able to look for itself.
		if bytes, fixed := br.hostVars.FixedElementBytes(d); byCallee && fixed && br.Types.CanSpell(d.DataType) {
			watches = append(watches,
				br.hostVars.StoreCell(fmt.Sprintf("gw_v(3,%d)", column), d, name, br.Names.Scope)...)
			watches = append(watches, fmt.Sprintf("gw_v(4:5,%d) = [%d_8, %d_8]", column, d.Rank, bytes))
		}
		watches = append(watches, fmt.Sprintf("call gw_watch(gw_v(:,%d), %s)", column, splice.KeptString(name)))
	}
	for _, call := range calls {
		for i, arg := range call.Args {
			if slices.ContainsFunc(call.Choices, func(c hostcall.Choice) bool { return mayReallocate(c.Takers[i]) }) {
				watch(arg.Value, true)
			}
		}
	}
	for _, s := range stmts {
		if assignment, ok := s.(*syntax.Assign); ok && !assignment.Pointer {
			watch(assignment.Target, false)
		} else if br.isMove(s) {
			for _, arg := range s.(*syntax.Call).Args {
				watch(arg.Value, false)
			}
		}
	}
	if names == nil {
		return
	}
	b.declarations = append(b.declarations, fmt.Sprintf("integer(8) :: gw_v(%d,%d)", splice.WatchWords, len(names)))
	storage = slices.Insert(storage, 0, "gw_v = 0")
	b.enclose(slices.Concat(storage, watches), append(storage, fmt.Sprintf("call gw_unwatch(gw_v, %d_8)", len(names))))
}

func mayReallocate(dummy *syntax.Entity) bool {
	return dummy.Has(syntax.Allocatable) && !dummy.IsIntentIn()
}

// watchScope gives the code that opens a block, at whose end a declared local variable leaves the device however the
// block is left; or nil if the variable outlives it.
func (br *brackets) watchScope(e *syntax.Entity, u *syntax.Unit) []string {
	saved := e.Has(syntax.Save) || (u.SavesAll || br.Options.Static) && !e.Has(syntax.Dummy)
	d, ok := br.declaredVariable(&syntax.Name{Name: e.Name}, syntax.Allocatable)
	if !ok || saved || e.Owner != u || u.Kind == syntax.Program || !br.Types.CanSpell(d.DataType) {
		return nil
	}
	return slices.Concat([]string{"block", "use gangway_host", "type(gw_local) :: gw_scope", "gw_scope%cell = 0"},
		br.hostVars.StoreCell("gw_scope%cell", d, e.Name, br.Names.Scope))
}
