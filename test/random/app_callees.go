package random

import (
	"fmt"
	"slices"
)

// argumentLimit is the most that a function's first parameter, which is passed by value, can be.
const argumentLimit = 32

// callee adds a function, which may call the earlier ones. One with a result returns a counter.
func (g *author) callee() {
	f := g.newFunction()
	hasResult := g.chance(35)
	f.Overlapping = !g.fortran || g.chance(30)
	if g.fortran && f.Home == OtherFile && !f.Overlapping && !hasResult && g.chance(50) {
		f.External = true
		f.Name = fmt.Sprintf("%s_%d", f.Name, g.program.Seed)
	}
	for range choice(g, 0, 1, 1, 1, 2, 2) {
		f.Parameters = append(f.Parameters, g.parameter(f))
	}

	s := g.scopeOf(f)
	if len(f.Parameters) == 1 || g.chance(60) {
		s.grants = append(s.grants, grantsOf(g.globalsOf(f)...)...)
	}
	if len(s.grants) == 0 {
		f.Parameters = append(f.Parameters, g.parameter(f))
		s = g.scopeOf(f)
	}
	g.caller = f
	if !hasResult || g.chance(50) {
		f.Body = append(g.callStatement(s), g.statements(s, choice(g, 1, 1, 2))...)
	}
	if hasResult {
		f.Result = Truncate{mask(g.mixture(s), shortLength-1).Expr}
	}
	g.caller = nil
	g.addFunction(f)
}

func (g *author) newFunction() *Function {
	f := &Function{Name: g.name("f"), Type: Int32, Callee: &Callee{Home: choice(g, ThisFile, OtherFile)}}
	if g.fortran && g.chance(15) {
		f.Home = Local
	}
	f.Routine = f.Home == OtherFile || g.chance(50)
	f.Parameters = []*Variable{{Name: g.name("n"), Type: Int32}}
	return f
}

func (g *author) addFunction(f *Function) {
	f.effects = effectsOf(f.Body...)
	f.effects.read(f.Result)
	g.program.Functions = append(g.program.Functions, f)
}

// parameter returns one that is passed by address, and that some of the program's data would suit.
func (g *author) parameter(f *Function) *Variable {
	like := choice(g, g.program.Data...)
	var v *Variable
	switch {
	case like.Kind == Record && g.chance(70):
		v = g.newVariable("x", Record, like.Counter)
	case like.isScalar() || g.chance(25):
		v = g.newVariable("x", Plain, like.Counter)
	case like.Length() >= longLength && like.Kind != Tiles && g.chance(40):
		v = g.newVariable("x", Plain, like.Counter, 2*shortLength)
	default:
		v = g.newVariable("x", Plain, like.Counter, shortLength)
	}
	v.ByAddress = true
	v.Target = f.Overlapping
	v.Const = !g.fortran && g.chance(20)
	return v
}

// scopeOf has a function's parameters.
func (g *author) scopeOf(f *Function) scope {
	argument := value{Element{Variable: f.Parameters[0]}, Int32, 1, argumentLimit}
	references := grantsOf(f.Parameters[1:]...)
	twice := slices.Concat(references, references) // so that they are used more than globals
	return scope{grants: twice, indices: []value{argument}, budget: shortLength, level: 1}
}

// globalsOf returns the data that a function sees. It declares a common block in its own way.
func (g *author) globalsOf(f *Function) []*Variable {
	var globals []*Variable
	for _, v := range g.program.Data {
		if v.Home < f.Home || v.Kind == Tiles {
			continue
		}
		if v.Kind == Common && f.Home != Local {
			v = g.redeclare(v)
			f.Locals = append(f.Locals, v)
		}
		globals = append(globals, v)
	}
	return globals
}

// redeclare returns a common block with other names for its members, or with one array for them all.
func (g *author) redeclare(block *Variable) *Variable {
	own := g.newVariable("block", Common, block.Counter)
	own.Name = block.Name
	own.Target = block.Target
	own.Of = whole(block)
	if g.chance(50) {
		own.Members = nil
		addMember(own, g.name("c"), 2+shortLength)
	}
	return own
}

// definer adds a subroutine that gives a value to every part of a variable like v.
func (g *author) definer(v *Variable) *Function {
	f := g.newFunction()
	f.Defines = true
	f.Overlapping = !g.fortran
	if f.Home == Local {
		f.Home = ThisFile
	}
	kind := Plain
	if v.Kind == Record {
		kind = Record
	}
	parameter := g.newVariable("x", kind, false, v.Extents...)
	parameter.ByAddress = true
	s := g.scopeOf(f)
	f.Parameters = append(f.Parameters, parameter)
	g.caller = f
	f.Body = g.define(s, parameter)
	g.caller = nil
	g.addFunction(f)
	return f
}

// define gives a value to every part of a variable.
func (g *author) define(s scope, v *Variable) []Stmt {
	var body []Stmt
	for _, leaf := range v.leaves() {
		if leaf.isScalar() {
			body = append(body, Assign{Target: Element{Variable: leaf}, Value: combine(Add, g.load(s), g.term(s)).Expr})
			continue
		}
		loop, inside := g.newLoop(s, Constant(shortLength), shortLength)
		index := inside.indices[len(inside.indices)-1]
		element := Element{leaf, []Expr{index.Expr}}
		loop.Body = []Stmt{Assign{Target: element, Value: combine(Add, g.load(s), index).Expr}}
		body = append(body, loop)
	}
	return body
}

func (f *Function) hasResult() bool { return f.Result != nil }

// onlyReads reports whether a call may be part of any expression.
func (f *Function) onlyReads() bool { return f.hasResult() && len(f.effects.written) == 0 }

// isPure follows Fortran's rules.
func (f *Function) isPure() bool {
	for v := range f.effects.written {
		if !v.ByAddress || f.hasResult() {
			return false
		}
	}
	return !f.Overlapping && !f.External && !f.effects.impure
}
