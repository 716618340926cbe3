package lower

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A routine's saved variable is a static variable of the kernels. It is not the one that the host's version of
// the procedure has.

// isSaved reports whether a local variable must keep its value from one call to the next. Under -fno-automatic
// that is any whose old value could be read; the others stay each thread's own.
func (lo *locals) isSaved(e *syntax.Entity, own *sema.Value) bool {
	u := sema.ProcedureOf(lo.Names.ScopeOf(e.Owner))
	switch {
	case e.Has(syntax.Save):
		return true
	case e == u.Result || e.Has(syntax.Automatic) || arith.HasVariables(lo.code.Size(own)):
		return false
	case e.Owner.SavesAll:
		return true
	case !lo.flagSaves(own) || !lo.flagsMaySaveIn(u):
		return false
	}
	if reads, _ := firstUse(e.Owner.Body, e.Name); !reads && !lo.Variables.NamedInside(e.Owner)[e.Name] {
		return false
	}
	lo.routines.current.savedByFlag = e
	return true
}

func (lo *locals) isAlwaysSaved(e *syntax.Entity) bool { return e.Has(syntax.Save) || e.Owner.SavesAll }

// mayBeSavedByFlag reports whether -fno-automatic saves a routine's pointer or allocatable variable.
func (lo *locals) mayBeSavedByFlag(e *syntax.Entity) bool {
	u := sema.ProcedureOf(lo.Names.ScopeOf(e.Owner))
	return lo.Options.Static && e != u.Result && lo.flagsMaySaveIn(u)
}

// flagsMaySaveIn reports whether a procedure is a routine of a kind whose variables gfortran's flags can save.
func (lo *locals) flagsMaySaveIn(u *syntax.Unit) bool {
	return lo.routines.current != nil && !u.Recursive && !u.Pure && !u.Elemental
}

// flagSaves reports whether gfortran's flags put a local variable of a constant size in static memory.
func (lo *locals) flagSaves(own *sema.Value) bool {
	count, _ := ir.ConstOf(lo.code.Size(own))
	isLarge := own.Rank() > 0 && count*ir.SizeOf(lo.Types.IRType(own.DataType)) > lo.Options.StackLimit
	return lo.Options.Static || lo.Options.StackLimit > 0 && isLarge
}

// firstUse tells whether some statements may read a variable before they assign all of it, and whether they
// surely assign all of it.
func firstUse(stmts []syntax.Stmt, name string) (reads, assigns bool) {
	mayJump := false
	for _, s := range stmts {
		mentions := 0
		for _, each := range s.Head().Names {
			if each == name {
				mentions++
			}
		}
		if mentions == 1 && assignsWhole(s, name) && !mayJump {
			return false, true
		} else if mentions > 0 && (mentions > 1 || !assignsWhole(s, name)) {
			return true, false
		}
		assigns = hasElse(s)
		for _, body := range syntax.Bodies(s) {
			bodyReads, bodyAssigns := firstUse(body, name)
			if bodyReads && mentions == 0 { // or else it is the loop's index
				return true, false
			}
			assigns = assigns && bodyAssigns
		}
		if assigns && !mayJump {
			return false, true
		}
		syntax.EachStmt([]syntax.Stmt{s}, func(inner syntax.Stmt) {
			leave, isLeave := inner.(*syntax.Leave)
			mayJump = mayJump || syntax.JumpsOf(inner) != nil || isLeave && leave.Construct != ""
		})
	}
	return false, false
}

func assignsWhole(s syntax.Stmt, name string) bool {
	var target syntax.Expr
	switch s := s.(type) {
	case *syntax.Assign:
		target = s.Target
	case *syntax.Do:
		return s.Control != nil && s.Control.Var.Name == name
	}
	if section, ok := target.(*syntax.Apply); ok && !slices.ContainsFunc(section.Args, isPartial) {
		target = section.X
	}
	whole, ok := target.(*syntax.Name)
	return ok && whole.Name == name
}

func isPartial(subscript syntax.Arg) bool {
	r, ok := subscript.Value.(*syntax.Range)
	return !ok || r.Low != nil || r.High != nil || r.Step != nil
}

func hasElse(s syntax.Stmt) bool {
	choice, ok := s.(*syntax.If)
	return ok && choice.Arms[len(choice.Arms)-1].Cond == nil
}

// savedLocal makes a variable static.
func (lo *locals) savedLocal(e *syntax.Entity, v *ir.Var, own *sema.Value) {
	r := lo.routines.current
	if r != nil && r.inline && e.Owner == r.unit {
		lo.Refuse("'%s', a saved variable of a procedure that uses those of the routine around it,", e.Name)
	}
	changesOwnCopy := r != nil && !lo.Variables.IsDeclared(e) && lo.routines.mayChange(e.Owner, e)
	if changesOwnCopy && lo.runsOnHost(r.unit, map[*syntax.Unit]bool{}) {
		lo.Refuse("changing the saved variable '%s' in a procedure that host code calls too", e.Name)
	}
	initial := func() {
		if !lo.Options.Presets.AreZero(own.Base) || own.Derived != nil {
			lo.start(own)
		}
		if e.Init != nil {
			lo.code.Assign(own, lo.code.Reshaped(lo.exprs.initializer(e, own.DataType), own.Dims), nil)
		} else if e.Has(syntax.InData) {
			lo.assignData(e, own)
		}
	}
	// A number that never changes is as well given its value in each call, and may then take code to compute.
	isNumber := e.Init != nil && own.Base <= syntax.Logical
	isConstant := r != nil && isNumber && !e.IsTarget() && !lo.routines.mayChange(e.Owner, e)
	define := func() { lo.code.DefineStatic(v, lo.code.Capture(initial)) }
	if !isConstant {
		define()
	} else if own.Rank() == 0 || lo.Attempt(define) != nil {
		lo.code.Block.Add(&ir.Decl{Origin: ir.Origin{Pos: e.Pos}, Var: v})
		initial()
	}
}

// noteCall refuses a call that could run on several threads at once, if only a flag makes them share a variable.
func (ca *calls) noteCall(r *routine) {
	switch {
	case r.savedByFlag == nil:
	case ca.routines.current != nil:
		ca.routines.current.savedByFlag = r.savedByFlag
	case ca.hostVars.Region != nil && ca.hostVars.Region.Site.Directive != ir.Serial:
		ca.Forbid("threads that call '" + r.unit.Name + "' would share '" + r.savedByFlag.Name +
			"', which -fno-automatic or -fmax-stack-var-size saves and which may be read before it is " +
			"assigned; make its procedure 'recursive'")
	}
}

// runsOnHost reports whether this file's host code plainly calls a procedure: the main program or a unit with a
// region names it outside its regions, or names one that does.
func (lo *locals) runsOnHost(callee *syntax.Unit, seen map[*syntax.Unit]bool) (calls bool) {
	seen[callee] = true
	syntax.EachUnit(lo.File.Units, func(u *syntax.Unit) {
		if calls || seen[u] {
			return
		}
		names, hasRegion := namesOutsideRegions(u.Body, callee.Name)
		calls = names && (hasRegion || u.Kind == syntax.Program || lo.runsOnHost(u, seen))
	})
	return calls
}

func namesOutsideRegions(stmts []syntax.Stmt, name string) (names, hasRegion bool) {
	inBlock := false
	beforeLoop := false
	for _, s := range stmts {
		if d, ok := s.(*syntax.Directive); ok {
			words := []string{"", ""}
			for i, t := range d.Tokens[:min(len(d.Tokens), len(words))] {
				words[i] = t.Text
			}
			if isComputeWord(words[0]) {
				hasRegion = true
				beforeLoop = words[1] == "loop"
				inBlock = !beforeLoop
			} else if words[0] == "end" && isComputeWord(words[1]) {
				inBlock = false
			}
			continue
		}
		if !inBlock && !beforeLoop {
			names = names || slices.Contains(s.Head().Names, name)
			for _, body := range syntax.Bodies(s) {
				inner, holdsRegion := namesOutsideRegions(body, name)
				names = names || inner
				hasRegion = hasRegion || holdsRegion
			}
		}
		beforeLoop = false
	}
	return names, hasRegion
}

func isComputeWord(word string) bool {
	return word == "parallel" || word == "serial" || word == "kernels"
}
