package cpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

const routinePrefix = "__gangway_routine_"

// routine returns a routine's code for one device type. It takes the context first, and the addresses
// of its globals last.
func (l *Lowering) routine(source *ir.Func, t device.Type) *ir.Func {
	body := source.Bodies[t]
	if f := l.routines[body]; f != nil {
		return f
	}
	pointers, params := lower.Indirection{}, slices.Concat([]*ir.Var{l.context}, source.Params)
	for _, v := range source.Globals {
		params = append(params, pointers.ParamFor(v))
	}
	f := lower.NewFunc(source.Name, source.Type.Result, params...)
	l.routines[body] = f
	body = ir.Clone(body) // the analysis of storage may yet look at the original
	f.Pos, f.Body = source.Pos, body
	l.lowerCalls(body, t)
	l.bindings[f] = &binding{globals: source.Globals, pointers: pointers}
	l.Program.Funcs = append(l.Program.Funcs, f)
	return f
}

func (l *Lowering) lowerCalls(code *ir.Block, t device.Type) {
	context := ir.Use(l.context)
	var replacer ir.Replacer
	replacer = func(e ir.Expr) ir.Expr {
		intrinsic, ok := e.(*ir.Intrinsic)
		if ok && lower.IsSquare(intrinsic) {
			return ir.Invoke(prim.Square, intrinsic.T, ir.Replace(intrinsic.Args[0], replacer))
		}
		if part, ok := e.(*ir.Convert); ok && ir.IsReal(part.T) && ir.IsComplex(part.X.Type()) && ir.IsPlace(part.X) {
			return ir.Cast(&ir.Part{X: ir.Replace(part.X, replacer)}, part.T)
		}
		return nil
	}
	ir.Rewrite(code, replacer)
	lower.AskContext(code, l.context)
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		call, ok := s.(*ir.Call)
		switch {
		case !ok || call.Func == nil:
		case call.Func.Body != nil:
			call.Args = slices.Insert(call.Args, 0, context)
			for _, v := range call.Func.Globals {
				call.Args = append(call.Args, lower.ArgumentFor(v))
			}
			call.Func = l.routine(call.Func, t)
		case call.Func.IsFamily:
			call.Args = slices.Insert(call.Args, 0, context)
			call.Func = l.family(call.Func)
		case call.Func.Routine != nil && !call.Func.Type.Variadic && !call.Func.Type.Unprototyped:
			return l.externalCall(call)
		}
		return nil
	})
}

// externalCall calls the device version of a routine in another file. If that file was not compiled
// with the directive there is none, and the host's version serves.
func (l *Lowering) externalCall(call *ir.Call) []ir.Stmt {
	host := call.Func
	params := slices.Concat([]ir.Type{l.context.Type}, host.Type.Params)
	signature := &ir.Signature{Result: host.Type.Result, Params: params}
	onDevice := l.external[host.Symbol]
	if onDevice == nil || !ir.SameType(onDevice.Type, signature) { // old Fortran calls one procedure in several ways
		onDevice = &ir.Func{Name: host.Name + "_routine", Symbol: routinePrefix + host.Symbol, Type: signature, Optional: true}
		l.external[host.Symbol] = onDevice
	}
	whole := ir.NewBlock()
	arm := func(f *ir.Func, args []ir.Expr) *ir.Block {
		each := &ir.Call{Origin: call.Origin, Func: f, Args: args}
		block := ir.NewBlock(each)
		if call.Result != nil {
			each.Result = call.Result.Twin()
			block.Set(ir.Use(call.Result), ir.Use(each.Result))
		}
		return block
	}
	if call.Result != nil {
		whole.Add(&ir.Decl{Var: call.Result})
	}
	otherwise := arm(host, call.Args)
	if host.DeviceOnly {
		otherwise = ir.NewBlock(ir.Stop(call.Pos, "no file has a device version of '"+host.Name+"'"))
	}
	whole.Add(&ir.If{
		Origin: call.Origin, Cond: &ir.FuncAddress{Func: onDevice},
		Then: arm(onDevice, slices.Concat([]ir.Expr{ir.Use(l.context)}, call.Args)), Else: otherwise,
	})
	return whole.Stmts
}

// family gives the function that tries the members of a family. It takes the context first, as they do.
func (l *Lowering) family(source *ir.Func) *ir.Func {
	if l.external[source.Symbol] == nil {
		params := slices.Concat([]ir.Type{l.context.Type}, source.Type.Params)
		signature := &ir.Signature{Result: source.Type.Result, Params: params}
		l.external[source.Symbol] = &ir.Func{Name: source.Name, Symbol: source.Symbol, Type: signature, IsFamily: true}
	}
	return l.external[source.Symbol]
}

// export makes the entry through which other files call a routine. It finds the routine's globals on
// whichever device its caller runs.
func (l *Lowering) export(source *ir.Func) {
	params, args := []*ir.Var{l.context}, []ir.Expr{ir.Use(l.context)}
	for _, v := range source.Params {
		twin := &ir.Var{Name: v.Name, Type: v.Type}
		if ir.ShapeVars(v.Type) != nil {
			twin.Type = lower.VoidPointer
		}
		params, args = append(params, twin), append(args, ir.Use(twin))
	}
	f := lower.NewFunc(source.Name+"_entry", source.Type.Result, params...)
	f.Pos, f.Symbol, f.Public = source.Pos, routinePrefix+source.Symbol, true
	f.Source = source.Symbol
	locate := &ir.Func{Name: "globals", Symbol: l.Program.Unit.GlobalsSymbol(), Type: &ir.Signature{Result: lower.VoidPointer, Params: []ir.Type{ir.Int}}}
	for _, v := range source.Globals {
		host := &ir.Call{Result: ir.NewTemp(v.Name, lower.VoidPointer), Func: locate, Args: []ir.Expr{ir.Number(int64(slices.Index(l.Program.Unit.Exported, v)), ir.Int)}}
		f.Body.Add(host)
		if v.Value != "" {
			args = append(args, ir.Cast(ir.Use(host.Result), v.Type))
			continue
		}
		constant := ir.Number(0, ir.Int)
		if v.MayBeAbsent() {
			constant = ir.Number(1, ir.Int)
		}
		args = append(args, lower.Evaluate(f.Body, ir.NewTemp(v.Name, lower.VoidPointer), prim.Global, ir.Use(l.context), ir.Use(host.Result), ir.Text(v.Name), constant))
	}
	types := device.CPUTypes()
	for i, t := range slices.Backward(types) {
		block := f.Body
		if i > 0 && source.Bodies[t] == source.Bodies[types[0]] {
			continue
		} else if i > 0 {
			block = block.When(ir.Invoke(prim.ContextIs, ir.Int, ir.Use(l.context), ir.Number(int64(t), ir.Int)))
		}
		forward, leave := &ir.Call{Func: l.routine(source, t), Args: args}, &ir.Return{}
		if source.Type.Result != ir.Void {
			forward.Result = ir.NewTemp("result", source.Type.Result)
			leave.Value = ir.Use(forward.Result)
		}
		block.Add(forward, leave)
	}
	l.Program.Funcs, l.Program.Entries = append(l.Program.Funcs, f), append(l.Program.Entries, f)
}
