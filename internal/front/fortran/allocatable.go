package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// An allocatable variable in a declare directive is on the device for as long as it has storage. Host code tells the
// runtime of each statement that may change that: allocate and deallocate, an assignment, move_alloc, a call with an
// allocatable dummy, and the end of the variable's scope.

// watchWords is the length of what describes a variable to gw_watch.
const watchWords = 5

// declaredVariable describes an expression if it is the name of a declared variable that has some attribute.
func (p *parser) declaredVariable(e syntax.Expr, attributes syntax.Attributes) (d hostData, ok bool) {
	name, isName := e.(*syntax.Name)
	if !isName || len(p.declared)+len(p.side.Declared) == 0 {
		return d, false
	}
	p.attempt(func() {
		entity := p.lookup(name.Name).entity
		ok = entity != nil && entity.Attributes&attributes != 0 && p.isDeclared(entity)
	})
	if !ok {
		return d, false
	}
	return p.variableIn(e)
}

// storageWords gives the address and the size of a variable that is known to be contiguous.
func (p *parser) storageWords(d hostData) ir.HostExpr {
	if d.rank == 0 {
		return d.word("[$address(@), %s]", p.elementBytes(d))
	}
	return d.word("[$address(@), gw_size(@,kind=8)*%s]", p.elementBytes(d))
}

func (p *parser) followAllocation(s *syntax.Allocate, inline bool) {
	var hooks []string
	for _, object := range s.Objects {
		if apply, ok := object.(*syntax.Apply); ok {
			object = apply.X
		}
		d, ok := p.declaredVariable(object, syntax.Allocatable|syntax.Pointer)
		if !ok {
			continue
		}
		hooks = append(append(hooks, "gw_v = 0"), p.storeHere("gw_v", p.storageWords(d), rootName(object))...)
		if s.Frees {
			hooks = append(hooks, "call gw_freeing(gw_v(1))")
		} else {
			hooks = append(hooks, fmt.Sprintf("call gw_allocated_now(gw_v(1), gw_v(2), '%s')", rootName(object)))
		}
	}
	if hooks == nil || !p.canBracket(s) {
		return
	}
	hooks = inBlock(slices.Insert(hooks, 0, "integer(8) :: gw_v(2)")...)
	if s.Frees {
		p.surround(s, inline, lines(hooks...), false, nil)
	} else {
		p.surround(s, inline, lines(), false, hooks)
	}
}

func (p *parser) isMove(s syntax.Stmt) bool {
	call, ok := s.(*syntax.Call)
	return ok && syntax.Format(call.Callee) == "move_alloc" && p.hostCalls(nil, s) == nil
}

// movesInARow counts the calls of move_alloc at the start of some statements. They are watched as one, so that a
// swap through a third variable keeps what is on the device.
func (p *parser) movesInARow(stmts []syntax.Stmt) (count int) {
	for _, s := range stmts {
		if !p.isMove(s) || count > 0 && (s.Head().Label != 0 || !p.canBracket(s)) {
			break
		}
		count++
	}
	return count
}

// watchAllocatables brackets some statements and their calls, if they may give a declared variable other storage.
func (p *parser) watchAllocatables(b *bracket, stmts []syntax.Stmt, calls []*hostCall) {
	var names []string
	var storage, watches []string
	watch := func(e syntax.Expr, byCallee bool) {
		d, ok := p.declaredVariable(e, syntax.Allocatable)
		name := rootName(e)
		if !ok || slices.Contains(names, name) {
			return
		}
		names = append(names, name)
		column := len(names)
		storage = append(storage, p.storeHere(fmt.Sprintf("gw_v(1:2,%d)", column), p.storageWords(d), name)...)
		// A callee may run directives after it has allocated, so the runtime must be able to look for itself.
		if bytes, fixed := p.fixedElementBytes(d); byCallee && fixed && p.canSpell(d.dataType) {
			watches = append(watches, p.storeCell(fmt.Sprintf("gw_v(3,%d)", column), d, name, p.scope)...)
			watches = append(watches, fmt.Sprintf("gw_v(4:5,%d) = [%d_8, %d_8]", column, d.rank, bytes))
		}
		watches = append(watches, fmt.Sprintf("call gw_watch(gw_v(:,%d), %s)", column, keptString(name)))
	}
	for _, call := range calls {
		for i, arg := range call.args {
			if slices.ContainsFunc(call.choices, func(c choice) bool { return mayReallocate(c.dummies[i]) }) {
				watch(arg.Value, true)
			}
		}
	}
	for _, s := range stmts {
		if assignment, ok := s.(*syntax.Assign); ok && !assignment.Pointer {
			watch(assignment.Target, false)
		} else if p.isMove(s) {
			for _, arg := range s.(*syntax.Call).Args {
				watch(arg.Value, false)
			}
		}
	}
	if names == nil {
		return
	}
	b.declarations = append(b.declarations, fmt.Sprintf("integer(8) :: gw_v(%d,%d)", watchWords, len(names)))
	storage = slices.Insert(storage, 0, "gw_v = 0")
	b.enclose(slices.Concat(storage, watches), append(storage, fmt.Sprintf("call gw_unwatch(gw_v, %d_8)", len(names))))
}

func mayReallocate(dummy *syntax.Entity) bool {
	return dummy.Attributes&syntax.Allocatable != 0 && !hasIntentIn(dummy)
}

func hasIntentIn(dummy *syntax.Entity) bool {
	return dummy.Attributes&(syntax.IntentIn|syntax.IntentOut) == syntax.IntentIn
}

// watchScope gives the code that opens a block, at whose end a declared local variable leaves the device however the
// block is left; or nil if the variable outlives it.
func (p *parser) watchScope(e *syntax.Entity, u *syntax.Unit) []string {
	saved := e.Attributes&syntax.Save != 0 || (u.SavesAll || p.options.Static) && e.Attributes&syntax.Dummy == 0
	d, ok := p.declaredVariable(&syntax.Name{Name: e.Name}, syntax.Allocatable)
	if !ok || saved || e.Owner != u || u.Kind == syntax.Program || !p.canSpell(d.dataType) {
		return nil
	}
	return slices.Concat([]string{"block", "use gangway_host", "type(gw_local) :: gw_scope", "gw_scope%cell = 0"},
		p.storeCell("gw_scope%cell", d, e.Name, p.scope))
}

// storeCell gives the statements that assign the address of the descriptor of a pointer or allocatable variable. Only
// a dummy of the same type and rank is passed that, so each use declares gw_cell afresh.
func (p *parser) storeCell(target string, d hostData, name string, in *scope) []string {
	spec, attributes, shape := p.spellType(d.dataType, in), ", pointer", ""
	if _, deferred := lengthOf(d.root).(*syntax.Range); deferred {
		spec = fmt.Sprintf("character(len=:, kind=%d)", d.kind)
	} else if d.length < 0 {
		spec = fmt.Sprintf("character(len=*, kind=%d)", d.kind)
	} else if d.class {
		spec = strings.Replace(spec, "type(", "class(", 1)
	}
	if d.root.Attributes&syntax.Allocatable != 0 {
		attributes = ", allocatable, target"
	}
	if d.rank > 0 {
		shape = "(" + strings.Repeat(":,", d.rank-1) + ":)"
	}
	store := target + " = gw_cell(" + name + ")"
	if d.root.Attributes&syntax.Optional != 0 {
		store = "if (gw_present(" + name + ")) " + store
	}
	return []string{
		"block", "interface", "function gw_cell(gw_x)", "import", spec + attributes + " :: gw_x" + shape,
		"integer(8) :: gw_cell", "end function", "end interface", store, "end block",
	}
}

// canSpell reports whether a type has a name in the current scope.
func (p *parser) canSpell(t dataType) bool {
	return p.attempt(func() { p.spellType(t, p.scope) }) == nil
}
