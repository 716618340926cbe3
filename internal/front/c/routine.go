package c

import (
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

func (p *parser) routineDirective(g *pragma) {
	p.dropPendingRoutine()
	p.pendingRoutine = g.Routine(p.file)
	if len(g.D.Own.Arguments) == 0 {
		return
	}
	name := g.D.Own.Arguments[0]
	if sym := p.scope.lookup(name.Text); sym != nil && sym.function != nil {
		p.applyPendingRoutine(sym.function)
	} else if intrinsics[name.Text] == nil {
		p.log.Errorf(name.Pos, "'%s' is not a declared function", name.Text)
	}
	p.pendingRoutine = nil
}

func (p *parser) applyPendingRoutine(f *function) {
	if p.pendingRoutine == nil {
		return
	}
	routine := p.rules.ApplyRoutine(f.procedure(), p.pendingRoutine)
	if f.Routine == nil && (f.definition != nil || f.used) {
		p.rules.WarnOfLateRoutine(routine)
	}
	f.Routine = routine.Routine
	p.pendingRoutine = nil
	p.want(f)
}

func (p *parser) dropPendingRoutine() {
	if p.pendingRoutine != nil {
		p.log.Errorf(p.pendingRoutine.Pos, "a 'routine' directive with no name must come just before a function")
		p.pendingRoutine = nil
	}
}

// boundFunction finds the target of a bind clause, which may be declared later or in another file.
func (p *parser) boundFunction(name string) *ir.Func {
	sym := p.file.symbols[name]
	if sym == nil || sym.function == nil {
		sym = p.newFunction(name, &ir.Signature{Result: ir.Int, Unprototyped: true})
	}
	p.want(sym.function)
	return sym.function.Func
}

// isRuntimeRoutine reports whether a function is one of OpenACC's own library.
func (p *parser) isRuntimeRoutine(f *function) bool {
	return strings.HasPrefix(f.Name, "acc_") && f.definition == nil && p.MarkerAt(f.Pos.Offset).System
}

// noteHostCalls finds the calls outside regions among the tokens, since most function bodies are never parsed.
func (p *parser) noteHostCalls() {
	if !p.rules.WatchesHostCalls() {
		return
	}
	for _, f := range p.definitions {
		for i := f.definition.body; i < int(p.tokens[f.definition.body].partner); i++ {
			callee := p.file.symbols[p.tokens[i].text]
			isCall := callee != nil && callee.function != nil && p.token(i+1).text == "("
			if isCall && !p.inAnyRegion(p.posOf(i)) {
				p.rules.CallOnHost(p.posOf(i), f.procedure(), callee.function.procedure())
			}
		}
	}
}

func (p *parser) inAnyRegion(pos diag.Pos) bool {
	before, _ := slices.BinarySearchFunc(p.unit.Sites, pos.Offset, func(s *ir.Site, offset int) int { return s.Pos.Offset - offset })
	return before > 0 && p.unit.Sites[before-1].Region != nil && pos.Offset <= p.unit.Sites[before-1].End.Offset
}
