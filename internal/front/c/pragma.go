package c

import (
	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// pragma is a directive being translated.
type pragma struct {
	*acc.Builder
	token int // its pragmaStart
}

// readPragma parses a directive and moves past it. It returns nil if the name is wrong.
func (p *parser) readPragma() *pragma {
	start := p.next
	var tokens []directive.Token
	for i := start + 1; i < int(p.tokens[start].partner); i++ {
		tokens = append(tokens, directive.Token{Text: p.tokens[i].text, Pos: p.posOf(i)})
	}
	p.skipToken()
	if p.routine == nil {
		p.host.pragmas[start] = func() string { return "" }
	}
	d := directive.Parse(p.posOf(start), tokens, p.log)
	if d == nil {
		return nil
	}
	return &pragma{p.rules.Builder(d, &arguments{p, start + 1}), start}
}

// requireAllTranslated makes sure that no directive is dropped in silence.
func (p *parser) requireAllTranslated() {
	if p.log.Errors() > 0 {
		return
	}
	for i, t := range p.tokens {
		if t.kind == pragmaStart && p.host.pragmas[i] == nil {
			p.log.Errorf(p.posOf(i+1), "an OpenACC directive cannot stand here, in the middle of a declaration or an expression")
		}
	}
}

func (p *parser) fileDirective() {
	switch g := p.readPragma(); {
	case g == nil:
	case g.D.Kind == directive.Routine:
		p.routineDirective(g)
	case g.D.Kind == directive.Declare:
		p.declareDirective(g)
	default:
		p.log.Errorf(g.D.Pos, "the '%s' directive must be inside a function", g.D.Kind)
	}
}

// statementDirective reads a directive in a function, with its statement if it has one. A directive
// that has none must be in a block, since without OpenACC it would vanish.
func (p *parser) statementDirective(inBlock bool) {
	g := p.readPragma()
	if g == nil || p.onDevice() && !p.admitOnDevice(g) {
		if !inBlock {
			p.statement()
		}
		return
	}
	if !p.onDevice() {
		p.noteClauseReads(g)
	}
	switch kind := g.D.Kind; {
	case kind.Construct() != "":
		p.computeConstruct(g)
	case kind == directive.Loop:
		p.loopConstruct(g)
	case kind == directive.Atomic:
		p.atomicConstruct(g)
	case kind == directive.Data:
		p.dataConstruct(g)
	case kind == directive.HostData:
		p.hostDataConstruct(g)
	case kind == directive.Cache:
		p.windows = append(p.windows, g.Cache(p.onDevice() && p.loops == 0)...)
		if !inBlock {
			p.statement()
		}
	case !inBlock:
		p.log.Errorf(g.D.Pos, "the '%s' directive cannot be the body of another statement; put it in braces", kind)
		if p.text() != "}" && p.text() != "else" {
			p.statement()
		}
	case kind.Paces() && p.onDevice():
		p.block.Add(g.Pace())
	case kind.Paces():
		g.PaceOnHost()
	case kind == directive.Routine:
		p.routineDirective(g)
	case kind == directive.Declare:
		p.declareDirective(g)
	default:
		if kind == directive.Update && p.followsLabel(g.token) {
			p.log.Warnf(g.D.Pos, "OpenACC does not allow 'update' straight after a label; put ';' between them")
		}
		site := p.addSite(g.Site())
		p.host.replacePragma(g.token, func() string { return p.executeText(site) })
	}
}

// noteClauseReads tells liveness that host code may read what a directive names.
func (p *parser) noteClauseReads(g *pragma) {
	unknown := &ir.Unknown{InClause: !g.D.Consults}
	for _, t := range p.tokens[g.token:p.tokens[g.token].partner] {
		if sym := p.scope.lookup(t.text); sym != nil && sym.variable != nil {
			unknown.Reads = append(unknown.Reads, sym.variable)
		}
	}
	p.block.Add(unknown)
	if g.IsInterlude() {
		p.unit.Flow.NoteInterlude(unknown, &ir.Interlude{})
	}
}

func (p *parser) admitOnDevice(g *pragma) bool {
	switch {
	case g.SuitsDeviceCode():
		return true
	case p.routine == nil:
		g.RefuseInRegion()
	case g.D.Kind != directive.Declare: // a routine's own variables are on the device already
		p.failAt(g.D.Pos, "it has a '%s' directive", g.D.Kind)
	}
	return false
}

// structuredBlock reads the statement of a construct.
func (p *parser) structuredBlock(g *pragma) *ir.Block {
	if p.text() == "}" || p.atDeclaration() {
		p.log.Errorf(g.D.Pos, "expected a statement after the '%s' directive", g.D.Kind)
		return ir.NewBlock()
	}
	return p.substatement()
}

func (p *parser) loopConstruct(g *pragma) {
	if sym := p.file.symbols[p.body.name]; !p.onDevice() && sym != nil && sym.function != nil {
		g.LoopOnHost(sym.function.procedure())
	}
	d := g.Loop(p.region)
	p.attributes(&attributes{})
	if p.text() != "for" {
		p.log.Errorf(g.D.Pos, "%s", g.MissingLoop())
		if p.text() != "}" {
			p.blockItem(nil)
		}
		return
	}
	var loop *ir.For
	whole := p.capture(func() { loop = p.forStatement(d) })
	p.block.Add(g.CloseLoop(d, whole, loop).Stmts...)
}
