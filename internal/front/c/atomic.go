package c

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/ir"
)

// An atomic construct in host code must exclude those in regions, which use the processor's own operations. So
// the user's statement works on a copy, which then replaces the variable unless another thread came between:
//
//	#pragma acc atomic capture        { double *p = &(a[k++]), e0 = (f()), old, x;
//	v = a[k++] += f();                  __atomic_load(p, &old);
//	                                    do { x = old; v = x += e0; } while (!__atomic_compare_exchange(p, &old, &x)); }

// operand is an expression in such a construct, with its tokens.
type operand struct {
	ir.Expr
	from, to   int
	hasEffects bool
}

func (o operand) holds(inner operand) bool { return o.from <= inner.from && inner.to <= o.to }

// noteOperand runs a rule, and within an atomic construct in host code keeps what it read.
func (p *parser) noteOperand(rule func() ir.Expr) ir.Expr {
	if !p.host.inAtomic {
		return rule()
	}
	from, emitted := p.next, len(p.block.Stmts)
	e := rule()
	store, isStore := e.(*pendingStore)
	if last := p.token(p.next - 1).text; isStore && (last == "++" || last == "--") {
		p.host.operands = append(p.host.operands, operand{Expr: store.Target, from: from, to: p.next - 1})
	}
	p.host.operands = append(p.host.operands, operand{e, from, p.next, isStore || len(p.block.Stmts) > emitted})
	return e
}

func (p *parser) atomicConstruct(g *pragma) {
	from := p.next
	p.host.inAtomic, p.host.operands = !p.onDevice(), nil
	defer func() { p.host.inAtomic = false }()
	body := p.structuredBlock(g)
	to := p.next
	for p.token(from).text == "{" && int(p.token(from).partner) == to-1 {
		from, to = from+1, to-1
	}
	statements := p.countOutsideBrackets(from, to, ";") + p.countOutsideBrackets(from, to, ",")
	if p.onDevice() {
		p.block.Add(g.Atomic(body, statements))
		return
	}
	p.block.Add(body)
	var atomic *ir.Atomic
	if !ir.Has[*ir.Unknown](body) {
		ir.Each(g.Atomic(body, statements), func(s *ir.Atomic) { atomic = s })
	}
	if atomic != nil && p.needsRetries(atomic.Target, p.foreignBetween(g.token, from)) {
		p.retryAtomic(atomic, from, to)
		return
	}
	// The lock is taken ahead of any `omp atomic`, which must stay next to its statement.
	opening := int(p.tokens[g.token].offset)
	if others := p.foreignBetween(g.token, g.token); len(others) > 0 {
		opening = others[0].offset
	}
	p.host.insert(opening, p.generated(opening, "{ __gangway_lock();"))
	p.closeConstruct(" __gangway_unlock(); }")
}

// needsRetries is false where the lock is enough: regions take it too, or the host compiler makes the statement
// atomic itself, or no region can reach the variable.
func (p *parser) needsRetries(target ir.Expr, pragmas []foreignPragma) bool {
	isOpenMPAtomic := p.options.OpenMP && slices.ContainsFunc(pragmas, func(other foreignPragma) bool {
		return other.words[0] == "omp" && slices.Contains(other.words, "atomic")
	})
	sym := p.symbolOf[ir.VarOf(ir.Outermost(target))]
	isRegister := sym != nil && sym.register.token != 0
	return !ir.NeedsLock(target.Type()) && ir.QualsOf(target)&ir.AtomicQual == 0 && !isOpenMPAtomic && !isRegister
}

// operandsToReplace gives, in order, the operands that name the target, and the largest others that have effects.
func (p *parser) operandsToReplace(isTarget func(operand) bool) []operand {
	all := p.host.operands
	slices.SortStableFunc(all, func(a, b operand) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	var chosen []operand
	for _, o := range all {
		if len(chosen) > 0 && chosen[len(chosen)-1].holds(o) {
			continue
		}
		holdsTarget := slices.ContainsFunc(all, func(inner operand) bool { return o.holds(inner) && isTarget(inner) })
		if isTarget(o) || o.hasEffects && !holdsTarget {
			chosen = append(chosen, o)
		}
	}
	return chosen
}

// retryAtomic replaces the statements between two tokens.
func (p *parser) retryAtomic(atomic *ir.Atomic, from, to int) {
	// An operand such as x + 0 has the target's value, but only the x in it names the target.
	isTarget := func(o operand) bool {
		return ir.Equal(o.Expr, atomic.Target) && !slices.ContainsFunc(p.host.operands, func(inner operand) bool {
			return o.holds(inner) && !inner.holds(o) && ir.Equal(inner.Expr, atomic.Target)
		})
	}
	prefix := p.freePrefix()
	var target ir.HostExpr
	var held, statements strings.Builder
	next := from
	for i, o := range p.operandsToReplace(isTarget) {
		text, name := p.hostText(o.from, o.to), fmt.Sprintf("%se%d", prefix, i)
		switch {
		case isTarget(o):
			target, name = text, prefix+"x"
		case p.token(o.to).text == "=":
			fmt.Fprintf(&held, "__auto_type %s = &(%s); ", name, text)
			name = "*" + name
		default:
			fmt.Fprintf(&held, "__auto_type %s = ((void)0, %s); ", name, text)
		}
		fmt.Fprintf(&statements, "%s %s ", p.hostText(next, o.from), name)
		next = o.to
	}
	statements.WriteString(string(p.hostText(next, to)))

	again := fmt.Sprintf("!__atomic_compare_exchange(%[1]sp, &%[1]sold, &%[1]sx, 1, %[2]d, %[2]d)", prefix, sequentialOrder)
	if atomic.New == nil {
		again = "0"
	}
	code := fmt.Sprintf("{ __auto_type %[1]sp = &(%[2]s); %[3]s__typeof__((void)0, *%[1]sp) %[1]sold, %[1]sx; "+
		"__atomic_load(%[1]sp, &%[1]sold, %[4]d); do { %[1]sx = %[1]sold; %[5]s } while (%[6]s); }",
		prefix, target, held.String(), sequentialOrder, statements.String(), again)
	for token := from; token < to; token++ {
		delete(p.host.respelled, token)
	}
	end := int(p.token(to - 1).end)
	p.host.replace(int(p.token(from).offset), end, p.generated(end, code))
}

// sequentialOrder is __ATOMIC_SEQ_CST, which is a macro.
const sequentialOrder = 5
