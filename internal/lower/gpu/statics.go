package gpu

import (
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// OpenCL 1.2 has no variables at file scope, so on every platform the statics of a file are one struct
// that the runtime allocates.

// initializerOf gives the function that sets a static variable.
func (l *lowering) initializerOf(v *ir.Var) *function {
	if l.initializers[v] == nil {
		f := l.newFunction(lower.NewFunc("set_"+v.Name, ir.Void, l.context))
		f.Pos = v.Pos
		l.initializers[v] = f
		for _, store := range l.statics[v].Values {
			f.Body.Add(&ir.Assign{Target: store.Target, Value: store.Value})
		}
		l.prepare(f.Body)
		l.newTeam(f, f.Body, l.targets.Types()[0], diag.Devices{}).lowerFunction(threadLevel)
	}
	return l.initializers[v]
}

// initializer makes the kernel that sets the statics which the program uses.
func (p *platform) initializer() *function {
	record := &ir.Struct{Tag: "initialize_arguments", Fields: []*ir.Field{{Name: "header", Type: headerType}}}
	record.Layout()
	arguments := ir.NewTemp("arguments", record)
	f := p.newFunction(lower.NewFunc("initialize", ir.Void, arguments))
	f.isKernel = true
	f.Body.Add(p.enter(&ir.Member{X: ir.Use(arguments), Field: record.Fields[0]}))
	for i := 0; i < len(p.kept); i++ { // placing one may add others that it points at
		each := p.initializerOf(p.kept[i])
		p.place(each)
		f.Body.Add(&ir.Call{Func: each.Func, Args: []ir.Expr{ir.Use(p.context)}})
	}
	p.out.Statics.Layout()
	return f
}

// reachStatics makes a function's code find some statics through the table.
func (p *platform) reachStatics(body *ir.Block, statics []*ir.Var, after int) {
	pointers := lower.Indirection{}
	start := ir.NewBlock()
	for _, v := range statics {
		if p.out.Statics == nil {
			p.out.Statics = &ir.Struct{Tag: "statics"}
		}
		if p.fields[v] == nil {
			p.fields[v] = &ir.Field{Name: v.Name, Type: v.Type}
			p.kept = append(p.kept, v)
			p.out.Statics.Fields = append(p.out.Statics.Fields, p.fields[v])
		}
		pointer := pointers.Add(v)
		all := ir.Deref(ir.Cast(p.tableEntry(0), ir.PointerTo(p.out.Statics)))
		address := ir.Address(&ir.Member{X: all, Field: p.fields[v]})
		start.Add(&ir.Decl{Var: pointer, Init: ir.Cast(address, pointer.Type)})
	}
	pointers.Apply(body)
	body.Stmts = slices.Insert(body.Stmts, after, start.Stmts...)
}
