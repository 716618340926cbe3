package cpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// A routine is inlined only if it is this small, and only until the caller has grown by this much.
const (
	maxInlinedStatements = 150
	maxInlinedGrowth     = 1500
)

// inline puts the bodies of small routines in place of their calls in independent loops, which can then have lanes.
func (l *lowering) inline(code ir.Stmt, t device.Type) {
	budget := maxInlinedGrowth
	var expand func(code ir.Stmt, active []*ir.Func)
	expand = func(code ir.Stmt, active []*ir.Func) {
		lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
			call, ok := s.(*ir.Call)
			if !ok || call.Func == nil || call.Func.Body == nil || slices.Contains(active, call.Func) {
				return nil
			}
			size, suits := inlinedSize(call, call.Func.Bodies[t])
			if !suits || size > budget {
				return nil
			}
			budget -= size
			l.remark(call.Pos, "'%s' is inlined", call.Func.Name)
			whole := inlined(call, call.Func.Bodies[t])
			expand(whole, append(slices.Clip(active), call.Func))
			return whole.Stmts
		})
	}
	ir.Walk(code, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Independent || loop.Plan.Redundant != nil {
			return true
		}
		expand(loop, nil)
		return false
	})
}

func inlinedSize(call *ir.Call, body *ir.Block) (size int, suits bool) {
	suits = len(call.Args) == len(call.Func.Params) && !call.Func.Type.Variadic
	variables := slices.Concat(call.Func.Params, ir.Declared(body).List)
	for i, param := range call.Func.Params {
		suits = suits && (ir.SameType(param.Type, call.Args[i].Type()) || ir.IsPointer(param.Type) && ir.IsPointer(call.Args[i].Type()))
	}
	ir.Walk(body, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		size++
		fansOut := ok && loop.Plan != nil && (loop.Plan.Shared || loop.Plan.Spread)
		suits = suits && size <= maxInlinedStatements && !fansOut
		return suits
	})
	return size, suits && !slices.ContainsFunc(variables, func(v *ir.Var) bool { return ir.ShapeVars(v.Type) != nil })
}

// inlined gives the statements that stand for a call. They declare its result.
func inlined(call *ir.Call, source *ir.Block) *ir.Block {
	whole, code, body := ir.NewBlock(), &ir.Block{Origin: call.Origin}, ir.Clone(source)
	renamed, changed := map[*ir.Var]ir.Expr{}, ir.Writable(body)
	for i, param := range call.Func.Params {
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
	for _, v := range ir.Declared(body).List {
		renamed[v] = ir.Use(v.Twin())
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
