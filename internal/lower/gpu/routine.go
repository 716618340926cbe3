package gpu

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

type routineKey struct {
	body *ir.Block
	at   level
}

// levelsOf gives the levels of parallelism that a call of f may use.
func (l *lowering) levelsOf(f *ir.Func, t device.Type) ir.Levels {
	if f == nil {
		return 0
	}
	var levels ir.Levels
	if body := f.Bodies[t]; f.Routine != nil && !f.Routine.Inferred {
		levels = f.Routine.Levels.On(t)
	} else if known, ok := l.inferred[body]; ok || body == nil {
		levels = known
	} else {
		l.inferred[body] = 0 // for a recursive call
		ir.Each(body, func(loop *ir.For) { levels |= asked(loop).Levels })
		ir.Each(body, func(call *ir.Call) { levels |= l.levelsOf(call.Func, t) })
		l.inferred[body] = levels
	}
	return levels | levels>>1 | levels>>2
}

// bindCall points a call at the version of its routine for teams of one level.
func (t *team) bindCall(call *ir.Call, at level) {
	var callee *function
	switch f := call.Func; {
	case f == nil || t.functions[f] != nil:
		return
	case f.Body != nil && len(call.Args) == len(f.Params)+len(f.Globals):
		callee = t.routine(f, t.device, at)
	case f.Body == nil && f.Routine != nil && !f.Type.Variadic:
		callee = t.imported(call, t.levelsOf(f, t.device), at)
	default:
		return
	}
	call.Func, call.Args = callee.Func, slices.Insert(call.Args, 0, ir.Use(t.context))
	t.f.usesWorkers = t.f.usesWorkers || callee.usesWorkers
}

// routine returns a routine's code for teams of one level. It takes the context first, and the addresses
// of its globals last.
func (l *lowering) routine(source *ir.Func, d device.Type, at level) *function {
	key := routineKey{source.Bodies[d], at}
	if f := l.routines[key]; f != nil {
		return f
	}
	body, pointers := ir.Clone(key.body), lower.Indirection{}
	l.prepare(body)
	params := slices.Clone(source.Params)
	for _, v := range source.Globals {
		params = append(params, pointers.ParamFor(v))
	}
	pointers.Apply(body)
	// A parameter in memory must be its team's, and one whose type has extents is declared by a cast.
	entry, addressed := ir.NewBlock(), ir.Addressed(body)
	for i, v := range params {
		if addressed.Has(v) || ir.ShapeVars(v.Type) != nil || !ir.IsScalar(v.Type) && at > threadLevel {
			params[i] = &ir.Var{Name: v.Name, Type: passedAs(v.Type), Pos: v.Pos}
			entry.Add(&ir.Decl{Var: v, Init: ir.Cast(ir.Use(params[i]), v.Type)})
		}
	}
	name := source.Name
	if at > threadLevel {
		name += "_" + at.String()
	}
	f := l.newFunction(lower.NewFunc(name, source.Type.Result, slices.Insert(params, 0, l.context)...))
	f.Pos, f.Body, l.routines[key] = source.Pos, ir.NewBlock(slices.Concat(entry.Stmts, body.Stmts)...), f
	f.at = at
	l.shareAmongGangs(f.Body)
	t := l.newTeam(f, f.Body, d, l.label(func(other device.Type) bool { return source.Bodies[other] == key.body }))
	t.mayUseWorkers = l.levelsOf(source, d)&ir.Worker != 0
	// The version for one thread is there for completeness, and its loops are no news.
	t.quiet = at == threadLevel && l.levelsOf(source, d) != 0
	t.lowerFunction(at)
	return f
}

func (t *team) lowerFunction(at level) {
	t.lower(t.f.Body, at, unfenced{loads: true})
	t.finish(t.f.Body)
	t.simplify(t.f.Body)
}

// Files share no types, so between them every pointer is a void pointer, and a struct is passed or
// returned through one.

func betweenFiles(t ir.Type) ir.Type {
	if ir.IsNumber(t) || t == ir.Void {
		return t
	}
	return lower.VoidPointer
}

func prepareImport(call *ir.Call) []ir.Stmt {
	b, result := ir.NewBlock(), call.Result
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
		call.Result, call.Args = nil, append(call.Args, ir.Cast(ir.Address(ir.Use(result)), lower.VoidPointer))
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
	f.Symbol, f.Body = linkName(call.Func.Symbol, at, f.Type), nil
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
	params, args, result := []*ir.Var{l.context}, []ir.Expr(nil), source.Type.Result
	for _, v := range source.Params {
		own := &ir.Var{Name: v.Name, Type: betweenFiles(v.Type)}
		if params = append(params, own); ir.IsScalar(v.Type) {
			args = append(args, ir.Cast(ir.Use(own), passedAs(v.Type)))
		} else {
			args = append(args, ir.Deref(ir.Cast(ir.Use(own), ir.PointerTo(v.Type))))
		}
	}
	for _, v := range source.Globals {
		args = append(args, ir.Cast(l.tableEntry(1+slices.Index(l.unit.Exported, v)), passedAs(lower.ArgumentFor(v).Type())))
	}
	_, returnsStruct := result.(*ir.Struct)
	if returnsStruct {
		params, result = append(params, ir.NewTemp("result", lower.VoidPointer)), ir.Void
	}
	f := l.newFunction(lower.NewFunc(source.Name, betweenFiles(result), params...))
	f.Pos, f.Symbol, f.Public = source.Pos, linkName(source.Symbol, at, f.Type), true
	for i, t := range slices.Backward(types) {
		block := f.Body
		if i > 0 && source.Bodies[t] == source.Bodies[types[0]] {
			continue
		} else if i > 0 {
			block = block.When(&ir.Intrinsic{Name: "gw_on_device", Args: []ir.Expr{ir.Use(l.context), intConst(int(t))}, T: ir.Int})
		}
		forward, leave := &ir.Call{Func: l.routine(source, t, at).Func, Args: slices.Concat([]ir.Expr{ir.Use(l.context)}, args)}, &ir.Return{}
		if block.Add(forward); source.Type.Result != ir.Void {
			forward.Result = ir.NewTemp("value", source.Type.Result)
		}
		if returnsStruct {
			block.When(leads(at)).Set(ir.Deref(ir.Cast(ir.Use(params[len(params)-1]), ir.PointerTo(source.Type.Result))), ir.Use(forward.Result))
		} else if forward.Result != nil {
			leave.Value = ir.Cast(ir.Use(forward.Result), f.Type.Result)
		}
		block.Add(leave)
	}
	return f
}

// tableEntry gives an address from this file's part of gw_header.table.
func (l *lowering) tableEntry(index int) ir.Expr {
	return lower.Pure(l.unit.TableMacro(), ir.Use(l.context), intConst(index))
}
