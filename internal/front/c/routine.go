package c

import (
	"maps"
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/front/clauses"
	"gangway/internal/ir"
)

// pendingRoutine is a routine directive that waits for the next function.
type pendingRoutine struct {
	pos     diag.Pos
	routine *ir.Routine
	gangDim int
}

func (p *parser) routineDirective(d *directive.Directive, b *clauses.Builder) {
	p.dropPendingRoutine()
	routine, gangDim := b.Routine()
	p.pendingRoutine = &pendingRoutine{d.Pos, routine, gangDim}
	if len(d.Own.Arguments) == 0 {
		return
	}
	name := d.Own.Arguments[0]
	if sym := p.scope.lookup(name.Text); sym != nil && sym.function != nil {
		p.applyPendingRoutine(sym.function)
	} else if intrinsics[name.Text] == nil {
		p.log.Errorf(name.Pos, "'%s' is not a declared function", name.Text)
	}
	p.pendingRoutine = nil
}

func (p *parser) applyPendingRoutine(f *function) {
	pending := p.pendingRoutine
	if pending == nil {
		return
	}
	if f.Routine != nil && f.Routine.Levels.Default != pending.routine.Levels.Default {
		p.log.Errorf(pending.pos, "'%s' already has a routine directive with another level of parallelism", f.Name)
	}
	if f.Routine == nil {
		if f.routinePos, f.gangDim = pending.pos, pending.gangDim; f.definition != nil || f.used {
			p.log.Warnf(pending.pos, "OpenACC requires this directive before the definition and every use of '%s'; Gangway applies it to the whole file", f.Name)
		}
	}
	if earlier, now := bindings(f.Routine), bindings(pending.routine); earlier == nil {
		f.Routine = pending.routine
	} else if now != nil && !slices.Equal(earlier, now) {
		p.log.Errorf(pending.pos, "'%s' is already bound to '%s'", f.Name, earlier[0].Name)
	}
	p.pendingRoutine = nil
	p.want(f)
}

func (p *parser) dropPendingRoutine() {
	if p.pendingRoutine != nil {
		p.log.Errorf(p.pendingRoutine.pos, "a 'routine' directive with no name must come just before a function")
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

// checkCall checks a call from device code.
func (p *parser) checkCall(pos diag.Pos, f *function) {
	switch {
	case strings.HasPrefix(f.Name, "acc_") && f.definition == nil && p.MarkerAt(f.Pos.Offset).System:
		p.log.Warnf(pos, "OpenACC allows '%s' only in host code; it cannot be called on a GPU", f.Name)
	case f.gangDim > 1 && p.gangDim > 1 && p.gangDim <= f.gangDim:
		p.log.Errorf(pos, "the 'gang(dim:%d)' routine '%s' cannot be called inside a 'gang(dim:%d)' loop", f.gangDim, f.Name, p.gangDim)
	case f.Routine != nil && f.Routine.NoHost && p.region != nil:
		p.log.Remarkf(pos, "'%s' is 'nohost', but Gangway compiles it for the host too, since every region can run there", f.Name)
	}
}

// bindings lists the functions that a routine's bind clauses name, or gives nil.
func bindings(r *ir.Routine) []*ir.Func {
	if r == nil {
		return nil
	}
	all := append(slices.Collect(maps.Values(r.Bind.Named)), r.Bind.Default)
	all = slices.DeleteFunc(all, func(f *ir.Func) bool { return f == nil })
	slices.SortFunc(all, func(a, b *ir.Func) int { return strings.Compare(a.Name, b.Name) })
	return append([]*ir.Func(nil), slices.Compact(all)...)
}

// checkRoutines applies the rules that need all of a file's routine directives.
func (p *parser) checkRoutines() {
	noHost := map[string]bool{}
	for _, f := range p.wanted {
		for _, bound := range bindings(f.Routine) {
			if bound != f.Func && bindings(bound.Routine) != nil {
				p.log.Errorf(f.routinePos, "'%s' cannot be bound to '%s', which has a 'bind' clause itself", f.Name, bound.Name)
			}
		}
		if f.Routine != nil && f.Routine.NoHost {
			noHost[f.Name] = true
		}
	}
	for _, f := range p.definitions {
		if len(noHost) == 0 || noHost[f.Name] || f.wanted && f.Routine == nil {
			continue
		}
		for i := f.definition.body; i < int(p.tokens[f.definition.body].partner); i++ {
			if name, pos := p.tokens[i].text, p.posOf(i); noHost[name] && p.token(i+1).text == "(" && !p.inAnyRegion(pos) {
				p.log.Warnf(pos, "'%s' is 'nohost', so OpenACC allows a call outside a compute construct only in another 'nohost' routine", name)
			}
		}
	}
}

func (p *parser) inAnyRegion(pos diag.Pos) bool {
	before, _ := slices.BinarySearchFunc(p.unit.Sites, pos.Offset, func(s *ir.Site, offset int) int { return s.Pos.Offset - offset })
	return before > 0 && p.unit.Sites[before-1].Region != nil && pos.Offset <= p.unit.Sites[before-1].End.Offset
}
