package c

import (
	"fmt"
	"slices"

	"gangway/internal/front/family"
	"gangway/internal/ir"
)

// A pointer to a function holds the host's address of it on every device. A call through one compares that with the
// routines of its own file, and then asks those of other files. Only the CPU can go on to call any other function.
//
//	y = f(x);    becomes    if      (f == &square)        y = square(x);
//	                        else if (family(f, x, &y))    ;
//	                        else if (on the CPU)          y = f(x);
//	                        else                          stop

// dispatcher rewrites a file's calls through pointers.
type dispatcher struct {
	// targets are the routines whose addresses the file takes.
	targets []*function
	// families holds the functions that stand for the routines of all files, by symbol.
	families map[string]*ir.Func
}

var seq = &ir.Routine{}

// dispatchPointerCalls rewrites the calls through pointers, and lets those of other files reach this one's routines.
func (p *parser) dispatchPointerCalls() {
	d := &dispatcher{targets: p.pointedRoutines(), families: map[string]*ir.Func{}}
	for _, f := range p.unit.Funcs {
		d.rewrite(f.Body, f)
	}
	for _, site := range p.unit.Sites {
		if site.Region != nil {
			d.rewrite(site.Region.Body, nil)
		}
	}
	var enrolled []string
	for _, f := range d.targets {
		if symbol := familyOf(f.Type); !slices.Contains(enrolled, symbol) {
			enrolled = append(enrolled, symbol)
			family.Enrol(p.unit, symbol, seq, f.Pos, d.choices(f.Type))
		}
	}
}

// pointedRoutines lists the sequential routines that the file names without calling them. It goes by the tokens,
// since most function bodies are never parsed.
func (p *parser) pointedRoutines() (routines []*function) {
	isTarget := func(f *function) bool {
		isSeq := f.Routine != nil && f.Routine.Levels.Default == 0 && f.Routine.Bind.Default == nil
		return isSeq && !f.inlineOnly && isDispatched(f.Type) && (f.Body != nil || f.definition == nil && !f.internal)
	}
	if !slices.ContainsFunc(p.wanted, isTarget) {
		return nil
	}
	for i, t := range p.tokens {
		sym := p.file.symbols[t.text]
		if t.kind != identifier || sym == nil || sym.function == nil || !p.standsAsValue(i) {
			continue
		}
		if isTarget(sym.function) && !slices.Contains(routines, sym.function) {
			routines = append(routines, sym.function)
		}
	}
	return routines
}

// standsAsValue reports whether a name is an operand: not called, declared, a member or the name in a directive.
func (p *parser) standsAsValue(i int) bool {
	before := p.token(i - 1).text
	isInDirective := before == "(" && slices.Contains([]string{"routine", "bind"}, p.token(i-2).text)
	follows := slices.Contains([]string{"=", ",", "(", "{", "&", "?", ":", ")", "return", "==", "!="}, before)
	return follows && !isInDirective && slices.Contains([]string{";", ",", ")", "}", ":"}, p.token(i+1).text)
}

func isDispatched(signature *ir.Signature) bool {
	hasExtents := slices.ContainsFunc(signature.Params, func(t ir.Type) bool { return ir.ShapeVars(t) != nil })
	return !signature.Variadic && !signature.Unprototyped && !hasExtents
}

func familyOf(signature *ir.Signature) string {
	return family.Symbol(fmt.Sprint(signature.Result, signature.Params), seq)
}

func (d *dispatcher) choices(signature *ir.Signature) (choices []family.Choice) {
	for _, f := range d.targets {
		if ir.SameType(f.Type, signature) {
			key := ir.Cast(ir.Address(ir.Use(f.variable)), ir.Long)
			choices = append(choices, family.Choice{Func: f.Func, Keys: []ir.Expr{key}})
		}
	}
	return choices
}

// rewrite changes the calls in the body of a routine, or for nil of a region.
func (d *dispatcher) rewrite(body *ir.Block, caller *ir.Func) {
	var blocks []*ir.Block
	ir.Each(body, func(s ir.Stmt) { blocks = append(blocks, ir.Blocks(s)...) })
	seen := map[*ir.Block]bool{}
	for _, b := range blocks {
		if seen[b] {
			continue
		}
		seen[b] = true
		stmts := b.Stmts
		b.Stmts = nil
		for _, s := range stmts {
			call, isCall := s.(*ir.Call)
			if isCall && call.Func == nil && isDispatched(ir.ElemOf(call.Pointer.Type()).(*ir.Signature)) {
				d.dispatch(b, call, caller)
			} else {
				b.Add(s)
			}
		}
	}
}

// dispatch appends what takes the place of a call.
func (d *dispatcher) dispatch(b *ir.Block, call *ir.Call, caller *ir.Func) {
	signature := ir.ElemOf(call.Pointer.Type()).(*ir.Signature)
	if call.Result != nil {
		b.Add(&ir.Decl{Var: call.Result})
	}
	key := ir.Use(b.Let("address", ir.Cast(call.Pointer, ir.Long)))
	when := func(cond ir.Expr) *ir.Block { // which leaves b as the block for the other case
		choice := &ir.If{Origin: call.Origin, Cond: cond, Then: ir.NewBlock(), Else: ir.NewBlock()}
		b.Add(choice)
		b = choice.Else
		return choice.Then
	}
	for _, choice := range d.choices(signature) {
		if choice.Func != caller {
			callInto(when(family.IsAmong(key, choice.Keys)), call, choice.Func, nil)
		}
	}
	args := slices.Concat([]ir.Expr{key}, call.Args)
	var returned *ir.Var
	if call.Result != nil {
		returned = call.Result.Twin()
		b.Add(&ir.Decl{Var: returned})
		args = append(args, ir.Cast(ir.Address(ir.Use(returned)), voidPointer))
	}
	symbol := familyOf(signature)
	if d.families[symbol] == nil {
		d.families[symbol] = family.Func("pointed_function", symbol, seq, args)
	}
	found := ir.NewTemp("found", ir.Int)
	b.Add(&ir.Call{Origin: call.Origin, Result: found, Func: d.families[symbol], Args: args})
	if inOtherFile := when(ir.Use(found)); returned != nil {
		inOtherFile.Set(ir.Use(call.Result), ir.Use(returned))
	}
	callInto(when(ir.OnCPU()), call, nil, call.Pointer)
	b.Add(ir.Stop(call.Pos, "this pointer leads to a function that has no device version; "+
		"give that a 'routine seq' directive"))
}

// callInto appends a call of a function or a pointer, with the arguments and the result of another call.
func callInto(b *ir.Block, model *ir.Call, f *ir.Func, pointer ir.Expr) {
	call := &ir.Call{Origin: model.Origin, Func: f, Pointer: pointer, Args: slices.Clone(model.Args)}
	b.Add(call)
	if model.Result != nil {
		call.Result = model.Result.Twin()
		b.Set(ir.Use(model.Result), ir.Use(call.Result))
	}
}
