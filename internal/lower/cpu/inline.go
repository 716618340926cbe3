package cpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// A routine is inlined only if it is this small, and only until the caller has grown by this much. One
// that the file calls from a single place multiplies no code, and has an allowance of its own.
const (
	maxInlinedStatements = 150
	maxInlinedGrowth     = 1500
	maxInlinedOnce       = 3000
)

// inline puts the bodies of routines in place of their calls in independent loops, which can then have lanes.
func (l *lowering) inline(code ir.Stmt, t device.Type) {
	growth, once := maxInlinedGrowth, maxInlinedOnce
	var expand func(code ir.Stmt, active []*ir.Func)
	expand = func(code ir.Stmt, active []*ir.Func) {
		lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
			call, ok := s.(*ir.Call)
			if !ok || call.Func == nil || call.Func.Body == nil || slices.Contains(active, call.Func) {
				return nil
			}
			budget, most := &growth, min(growth, maxInlinedStatements)
			if l.callers[call.Func] == 1 && once > most && len(active) == 0 {
				budget, most = &once, once
			}
			size, suits := inlinedSize(call, call.Func.Bodies[t], most)
			if !suits {
				return nil
			}
			whole := inlined(call, call.Func.Bodies[t])
			if whole == nil {
				return nil
			}
			*budget -= size
			l.remark(call.Pos, "'%s' is inlined", call.Func.Name)
			expand(whole, append(slices.Clip(active), call.Func))
			return whole.Stmts
		})
	}
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Independent || loop.Plan.Redundant != nil {
			return nil
		}
		expand(loop, nil)
		return append(hoistExtents(loop), loop)
	})
}

// countCallers counts the places that call each function.
func countCallers(unit *ir.Unit) map[*ir.Func]int {
	callers := map[*ir.Func]int{}
	count := func(code *ir.Block) { ir.Each(code, func(call *ir.Call) { callers[call.Func]++ }) }
	for _, f := range unit.Funcs {
		count(f.Bodies[device.Host])
	}
	for _, site := range unit.Sites {
		if site.Region != nil {
			count(site.Region.Kernels[device.Host].Body)
		}
	}
	return callers
}

func inlinedSize(call *ir.Call, body *ir.Block, most int) (size int, suits bool) {
	suits = len(call.Args) == len(call.Func.Params) && !call.Func.Type.Variadic
	for i, param := range call.Func.Params {
		suits = suits && (ir.SameType(param.Type, call.Args[i].Type()) || ir.IsPointer(param.Type) && ir.IsPointer(call.Args[i].Type()))
	}
	ir.Walk(body, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		size++
		fansOut := ok && loop.Plan != nil && (loop.Plan.Shared || loop.Plan.Spread)
		suits = suits && size <= most && !fansOut
		return suits
	})
	return size, suits
}

// inlined gives the statements that stand for a call. They declare its result. It gives nil if the
// routine's types cannot be freed of its own variables.
func inlined(call *ir.Call, source *ir.Block) *ir.Block {
	whole, code, body := ir.NewBlock(), &ir.Block{Origin: call.Origin}, ir.Clone(source)
	params, ok := flattenShapes(call.Func.Params, body)
	if !ok {
		return nil
	}
	renamed, changed := map[*ir.Var]ir.Expr{}, ir.Writable(body)
	for i, param := range params {
		argument := call.Args[i]
		if ir.IsScalar(param.Type) {
			argument = ir.Cast(argument, param.Type)
		}
		// A variable that was passed by its address can then stay in a register.
		if isFixedAddress(argument) && !changed.Has(param) {
			renamed[param] = argument
			continue
		}
		twin := param.Twin()
		twin.Quals &^= ir.Restrict
		renamed[param] = ir.Use(twin)
		code.Add(&ir.Decl{Var: twin, Init: argument})
	}
	declared := ir.Declared(body)
	for _, v := range declared.List {
		renamed[v] = ir.Use(v.Twin())
	}
	for _, v := range declared.List {
		for _, extent := range ir.ShapeVars(v.Type) {
			if declared.Has(extent) { // it is new, and a type holds it
				renamed[extent] = ir.Use(extent)
			}
		}
	}
	ir.Rewrite(body, ir.Substitute(renamed))
	end := &ir.Label{Name: "returned"}
	ir.Transform(body, func(s ir.Stmt) ir.Stmt {
		switch twin := ir.VarOf(renamed[ir.DeclaredBy(s)]); s := s.(type) {
		case *ir.Decl:
			s.Var = twin
		case *ir.Call:
			s.Result = twin
		case *ir.Atomic:
			s.Old = twin
		case *ir.Return:
			leave := &ir.Block{Origin: s.Origin}
			if s.Value != nil && call.Result != nil {
				leave.Set(ir.Use(call.Result), s.Value)
			}
			leave.Add(&ir.Goto{Target: end})
			return leave
		}
		return nil
	})
	if code.Add(body, end); call.Result != nil {
		whole.Add(&ir.Decl{Var: call.Result})
	}
	whole.Add(code)
	return whole
}

// isFixedAddress reports whether e is the address of a variable, or of a part of one with constant subscripts.
func isFixedAddress(e ir.Expr) bool {
	address, ok := ir.Unconverted(e).(*ir.AddressOf)
	if !ok || ir.VarOf(ir.Outermost(address.X)) == nil {
		return false
	}
	return !ir.Contains(address.X, func(e ir.Expr) bool {
		element, ok := e.(*ir.Index)
		if !ok {
			return false
		}
		_, fixed := ir.ConstOf(element.I)
		return !fixed
	})
}
