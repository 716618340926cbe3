package fortran

import (
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A routine's internal procedure that uses the routine's variables is lowered anew in place of each call, and so
// is a procedure that uses a pointer which its caller has pointed.

// maxInlined bounds those calls in a file, since each may hold more.
const maxInlined = 10000

// isInside reports whether the code is that of a procedure, or has taken the place of a call there.
func (p *parser) isInside(u *syntax.Unit) bool {
	for f := p.frames; f != nil; f = f.outer {
		if f.unit == u {
			return true
		}
	}
	return false
}

func (p *parser) lowerInline(u *syntax.Unit) *routine {
	if p.inlined++; p.isInside(u) || p.inlined > maxInlined {
		p.refuse("calling '%s', which uses its caller's variables, recursively or over %d times", u.Name, maxInlined)
	}
	r, saved := &routine{unit: u, result: u.Result, end: newTarget("end"), inline: true}, p.context
	p.context = context{scope: p.scopeOf(u), pos: u.Pos, routine: r, block: ir.NewBlock(), nesting: saved.nesting, frames: saved.frames, loops: saved.loops}
	p.ownPointers = saved.ownPointers
	p.in(p.scope, func() { p.lowerBody(r) })
	p.context = saved
	return r
}

// expand emits the body of a call's function in its place.
func (p *parser) expand(call *ir.Call) {
	code := &ir.Block{Origin: call.Origin}
	for i, param := range call.Func.Params {
		param.Quals = 0
		code.Add(&ir.Decl{Var: param, Init: call.Args[i]})
	}
	code.Add(call.Func.Body.Stmts...)
	if last := len(code.Stmts) - 1; call.Result != nil {
		p.block.Add(&ir.Decl{Var: call.Result})
		code.Stmts[last] = &ir.Assign{Origin: call.Origin, Target: ir.Use(call.Result), Value: code.Stmts[last].(*ir.Return).Value}
	}
	p.block.Add(code)
}
