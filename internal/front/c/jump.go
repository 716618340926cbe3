package c

import (
	"gangway/internal/diag"
	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// target is a label, with the construct that holds it.
type target struct {
	*ir.Label
	in            *acc.Construct
	used, defined bool
}

// place appends the label, if anything jumps to it.
func (t *target) place(b *ir.Block) {
	if t.used {
		b.Add(t.Label)
	}
}

// jumpTargets says where break, continue and case labels lead.
type jumpTargets struct {
	exit, again *target
	cases       *ir.Switch
	casesIn     *acc.Construct
}

// functionBody is the function being parsed.
type functionBody struct {
	name   string
	result ir.Type
	labels map[string]*target
	gotos  []pendingGoto
	// placed lists the labels in order, and anywhere the blocks that may jump to any of them.
	placed   []*ir.Label
	anywhere []*ir.Block
}

type pendingGoto struct {
	pos  diag.Pos
	from *acc.Construct
	to   *target
}

func (p *parser) newTarget(name string) *target {
	return &target{Label: &ir.Label{Origin: p.origin(), Name: name}, in: p.construct}
}

func (p *parser) namedTarget() *target {
	name := p.text()
	for s := p.scope; s != nil; s = s.parent {
		if local := s.labels[name]; local != nil {
			p.next++
			return local
		}
	}
	if p.body.labels[name] == nil {
		p.body.labels[name] = p.newTarget(name)
	}
	p.identifier()
	return p.body.labels[name]
}

// local-labels: '__label__' name (',' name)* ';'
func (p *parser) localLabels() {
	if p.scope.labels == nil {
		p.scope.labels = map[string]*target{}
	}
	for more := true; more; more = p.accept(",") {
		name := p.identifier()
		p.scope.labels[name] = p.newTarget(name)
	}
	p.expect(";")
}

// jumpAnywhere notes a computed goto or an asm goto, so that liveness follows it to every label.
func (p *parser) jumpAnywhere() {
	jumps := ir.NewBlock()
	p.block.Add(jumps)
	p.body.anywhere = append(p.body.anywhere, jumps)
}

// label: name ':' | 'case' constant ['...' constant] ':' | 'default' ':'
func (p *parser) label() bool {
	pos, word := p.pos(), p.text()
	if word != "case" && (p.kind() != identifier || p.peek(1) != ":") {
		return false
	}
	if word != "case" && word != "default" {
		t := p.namedTarget()
		if t.defined && p.onDevice() {
			p.failAt(pos, "the label '%s' is defined twice", word)
		}
		t.in, t.defined, p.body.placed = p.construct, true, append(p.body.placed, t.Label)
		p.block.Add(t.Label)
		p.next++
		return true
	}
	s, label := p.jumps.cases, &ir.Label{Origin: p.origin(), Name: word}
	if s == nil {
		p.fail("'%s' is outside any switch", word)
	}
	p.rules.CheckJump(pos, p.jumps.casesIn, p.construct)
	if p.next++; word == "default" {
		s.Default = label
	} else {
		c := ir.Case{Label: label}
		p.tolerate(func() {
			c.Low = p.constant()
			if c.High = c.Low; p.accept("...") {
				c.High = p.constant()
			}
		}, ":")
		s.Cases = append(s.Cases, c)
	}
	p.expect(":")
	p.block.Add(label)
	return true
}

// jump: ('goto' name | 'break' | 'continue' | 'return' [expression]) ';'
func (p *parser) jump() {
	origin, word := p.origin(), p.text()
	p.next++
	switch word {
	case "return":
		p.rules.CheckJump(origin.Pos, p.construct, nil)
		p.returnValue(origin)
	case "goto":
		if p.text() == "*" {
			p.tolerate(func() { p.fail("a computed goto is not supported in device code") }, ";")
			p.jumpAnywhere()
			break
		}
		t := p.namedTarget()
		p.body.gotos = append(p.body.gotos, pendingGoto{origin.Pos, p.construct, t})
		p.block.Add(&ir.Goto{Origin: origin, Target: t.Label})
	default:
		t := p.jumps.exit
		if word == "continue" {
			t = p.jumps.again
		}
		if t == nil {
			p.failAt(origin.Pos, "'%s' is outside any loop", word)
		}
		p.rules.CheckJump(origin.Pos, p.construct, t.in)
		t.used = true
		p.block.Add(&ir.Goto{Origin: origin, Target: t.Label})
	}
	p.expect(";")
}

func (p *parser) returnValue(origin ir.Origin) {
	s := &ir.Return{Origin: origin}
	if p.text() == ";" || p.body.result == ir.Void {
		p.effects(";")
	} else {
		p.tolerate(func() { s.Value = p.convert(p.expression(), p.body.result) }, ";")
	}
	p.block.Add(s)
}

// checkGotos runs when all of a function's labels are known.
func (p *parser) checkGotos() {
	for _, jump := range p.body.gotos {
		if jump.to.defined {
			p.rules.CheckJump(jump.pos, jump.from, jump.to.in)
		} else if jump.from != nil || p.routine != nil {
			p.report(&failure{pos: jump.pos, message: "the label '" + jump.to.Name + "' is not defined"})
		}
	}
	if len(p.body.anywhere) == 0 {
		return
	}
	// All such jumps go through one dispatch, past the end of the function.
	dispatch, unknown := &ir.Label{Name: "dispatch"}, ir.Use(ir.NewTemp("unknown", ir.Int))
	for _, jumps := range p.body.anywhere {
		jumps.When(unknown).Add(&ir.Goto{Target: dispatch})
	}
	p.block.Add(&ir.Return{}, dispatch)
	for _, label := range p.body.placed {
		p.block.When(unknown).Add(&ir.Goto{Target: label})
	}
}
