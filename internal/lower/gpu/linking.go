package gpu

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// Files share no types, so between them every pointer is a void pointer, and a struct is passed or
// returned through one.

func betweenFiles(t ir.Type) ir.Type {
	if ir.IsNumber(t) || t == ir.Void {
		return t
	}
	return lower.VoidPointer
}

func prepareImport(call *ir.Call) []ir.Stmt {
	b := ir.NewBlock()
	result := call.Result
	for i, arg := range call.Args {
		if !ir.IsScalar(arg.Type()) {
			arg = ir.Address(ir.Use(b.Let("argument", arg)))
		}
		call.Args[i] = ir.Cast(arg, betweenFiles(arg.Type()))
	}
	switch {
	case result != nil && ir.IsPointer(result.Type):
		call.Result = ir.NewTemp(result.Name, lower.VoidPointer)
		b.Add(call, &ir.Decl{Var: result, Init: ir.Cast(ir.Use(call.Result), result.Type)})
	case result != nil && !ir.IsScalar(result.Type):
		call.Result = nil
		call.Args = append(call.Args, ir.Cast(ir.Address(ir.Use(result)), lower.VoidPointer))
		b.Add(&ir.Decl{Var: result}, call)
	default:
		b.Add(call)
	}
	return b.Stmts
}

// linkName gives the name under which files meet at a routine. It spells the level and the signature, so
// that declarations which disagree fail to meet, instead of failing to compile.
func linkName(symbol string, at level, signature *ir.Signature) string {
	var name strings.Builder
	name.WriteString("gw_r_")
	for _, c := range []byte(symbol) {
		if c == '_' || '0' <= c && c <= '9' || 'a' <= c|32 && c|32 <= 'z' {
			name.WriteByte(c)
		} else {
			fmt.Fprintf(&name, "_x%02x", c)
		}
	}
	name.WriteString("_" + at.String() + "_")
	for _, t := range slices.Concat([]ir.Type{signature.Result}, signature.Params[1:]) {
		basic, ok := t.(*ir.Basic)
		switch {
		case !ok:
			name.WriteString("p")
		case basic.Class == ir.IntegerClass && !basic.Signed:
			fmt.Fprintf(&name, "u%d", basic.Bytes)
		default:
			fmt.Fprintf(&name, "%c%d", "virc"[basic.Class], basic.Bytes)
		}
	}
	return name.String()
}

func (l *lowering) imported(call *ir.Call, levels ir.Levels, at level) *function {
	params := []*ir.Var{l.context}
	for _, arg := range call.Args {
		params = append(params, ir.NewTemp("argument", arg.Type()))
	}
	f := lower.NewFunc(call.Func.Name, ir.Void, params...)
	if call.Result != nil {
		f.Type.Result = call.Result.Type
	}
	f.Symbol = linkName(call.Func.Symbol, at, f.Type)
	f.Body = nil
	f.IsFamily = call.Func.IsFamily
	f.Source = call.Func.Symbol
	if l.imports[f.Symbol] == nil {
		l.imports[f.Symbol] = l.newFunction(f)
		l.imports[f.Symbol].at = at
		l.imports[f.Symbol].usesWorkers = at == gangLevel && levels&ir.Worker != 0
	}
	return l.imports[f.Symbol]
}

// export is the entry through which other files call a routine, at one level on one platform.
type export struct {
	*function
	source   *ir.Func
	platform device.Platform
}

func (l *lowering) export(source *ir.Func) {
	for _, platform := range l.targets.Platforms {
		outermost := threadLevel
		if slices.ContainsFunc(platform.Types(), func(t device.Type) bool { return l.levelsOf(source, t) != 0 }) {
			outermost = gangLevel
		}
		for at := threadLevel; at <= outermost; at++ {
			l.exports = append(l.exports, &export{l.entry(source, platform.Types(), at), source, platform})
		}
	}
}

// entry makes a function that finds a routine's globals, and calls its version for the device at hand.
func (l *lowering) entry(source *ir.Func, types []device.Type, at level) *function {
	params := []*ir.Var{l.context}
	args := []ir.Expr(nil)
	result := source.Type.Result
	for _, v := range source.Params {
		own := &ir.Var{Name: v.Name, Type: betweenFiles(v.Type)}
		params = append(params, own)
		if ir.IsScalar(v.Type) {
			args = append(args, ir.Cast(ir.Use(own), passedAs(v.Type)))
		} else {
			args = append(args, ir.Deref(ir.Cast(ir.Use(own), ir.PointerTo(v.Type))))
		}
	}
	for _, v := range source.Globals {
		entry := l.tableEntry(1 + slices.Index(l.unit.Exported, v))
		args = append(args, ir.Cast(entry, passedAs(lower.ArgumentFor(v).Type())))
	}
	_, returnsStruct := result.(*ir.Struct)
	if returnsStruct {
		params = append(params, ir.NewTemp("result", lower.VoidPointer))
		result = ir.Void
	}
	f := l.newFunction(lower.NewFunc(source.Name, betweenFiles(result), params...))
	f.Pos = source.Pos
	f.Symbol = linkName(source.Symbol, at, f.Type)
	f.Public = true
	if source.MemberOf != "" {
		f.MemberOf = linkName(source.MemberOf, at, f.Type)
	}
	f.Source = source.Symbol
	for i, t := range slices.Backward(types) {
		block := f.Body
		if i > 0 && source.Bodies[t] == source.Bodies[types[0]] {
			continue
		} else if i > 0 {
			block = block.When(ir.Invoke(prim.ContextIs, ir.Int, ir.Use(l.context), intConst(int(t))))
		}
		passed := slices.Concat([]ir.Expr{ir.Use(l.context)}, args)
		forward := &ir.Call{Func: l.routine(source, t, at).Func, Args: passed}
		leave := &ir.Return{}
		block.Add(forward)
		if source.Type.Result != ir.Void {
			forward.Result = ir.NewTemp("value", source.Type.Result)
		}
		if returnsStruct {
			resultAt := ir.Cast(ir.Use(params[len(params)-1]), ir.PointerTo(source.Type.Result))
			block.When(leads(at)).Set(ir.Deref(resultAt), ir.Use(forward.Result))
		} else if forward.Result != nil {
			leave.Value = ir.Cast(ir.Use(forward.Result), f.Type.Result)
		}
		block.Add(leave)
	}
	return f
}

// tableEntry gives an address from this file's part of gw_header.table.
func (l *lowering) tableEntry(index int) ir.Expr {
	return lower.Pure(prim.TableEntry, ir.Use(l.context), intConst(index))
}
