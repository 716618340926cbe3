package gpu

import (
	"slices"
	"strings"

	"gangway/internal/ir"
)

// The host formats what a kernel prints, so the kernel cannot know how long that is. Most calls of printf do not
// ask, though their result may pass through temporaries, as in `verbose && printf(...)`.

// neededValues finds the variables whose values matter to some code. Whether one is negative does not count.
func neededValues(code *ir.Block) *ir.VarSet {
	needed := &ir.VarSet{}
	var need ir.Replacer = func(e ir.Expr) ir.Expr {
		if test, ok := e.(*ir.Binary); ok && test.Op == ir.Lt && ir.VarOf(test.X) != nil && ir.IsConst(test.Y, 0) {
			return e
		}
		needed.Add(ir.VarOf(e))
		return nil
	}
	var stmts []ir.Stmt
	ir.Each(code, func(s ir.Stmt) { stmts = append(stmts, s) })
	for _, s := range slices.Backward(stmts) { // only later statements read a temporary's value
		if v := setBy(s); v == nil || v.Storage != ir.Temporary || needed.Has(v) {
			ir.Slots(s, func(slot *ir.Expr) { ir.Replace(*slot, need) })
		}
	}
	return needed
}

// setBy gives the variable that a plain assignment or a declaration sets, or nil.
func setBy(s ir.Stmt) *ir.Var {
	switch s := s.(type) {
	case *ir.Assign:
		return ir.VarOf(s.Target)
	case *ir.Decl:
		return s.Var
	}
	return nil
}

func isPrintf(f *ir.Func) bool {
	name, _ := plainName(f)
	return name == "printf" && f.Body == nil || f.Symbol == ir.PrintSymbol
}

// asksLength reports whether a call of printf wants to know how much it printed.
func asksLength(call *ir.Call, needed *ir.VarSet) bool {
	for _, arg := range call.Args[:min(len(call.Args), 2)] { // a checked call has a flag before its format
		format, isFormat := literalOf(arg)
		for _, spec := range conversion.FindAllString(format, -1) {
			if strings.HasSuffix(spec, "n") {
				return true
			}
		}
		if isFormat {
			break
		}
	}
	return needed.Has(call.Result)
}
