package c

import (
	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/front/clauses"
	"gangway/internal/ir"
)

// pragma is a directive being translated.
type pragma struct {
	*clauses.Builder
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
	return &pragma{&clauses.Builder{Language: &arguments{p, start + 1}, D: d, Log: p.log}, start}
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
		p.routineDirective(g.D, g.Builder)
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
		p.noteClauseReads(g.token)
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
		if p.cacheDirective(g); !inBlock {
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
		p.routineDirective(g.D, g.Builder)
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
func (p *parser) noteClauseReads(start int) {
	unknown := &ir.Unknown{}
	for _, t := range p.tokens[start:p.tokens[start].partner] {
		if sym := p.scope.lookup(t.text); sym != nil && sym.variable != nil {
			unknown.Reads = append(unknown.Reads, sym.variable)
		}
	}
	p.block.Add(unknown)
}

func (p *parser) admitOnDevice(g *pragma) bool {
	switch g.D.Kind {
	case directive.Loop, directive.Atomic, directive.Cache, directive.Routine:
		return true
	case directive.Declare:
		if p.routine != nil { // a routine's own variables are on the device already
			return false
		}
	}
	if g.D.Kind.Paces() {
		return true
	} else if p.routine != nil {
		p.failAt(g.D.Pos, "it has a '%s' directive", g.D.Kind)
	}
	p.log.Errorf(g.D.Pos, "the '%s' directive is not allowed inside a compute construct", g.D.Kind)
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

// orphanLoop is a loop directive outside any compute construct.
type orphanLoop struct {
	pos      diag.Pos
	function string
}

func (p *parser) loopConstruct(g *pragma) {
	if !p.onDevice() {
		p.orphans = append(p.orphans, orphanLoop{g.D.Pos, p.body.name})
	}
	d := g.Loop(p.region)
	p.regionLoops = append(p.regionLoops, g.Builder)
	defer func(outer int) { p.gangDim = outer }(p.gangDim)
	if s := d.Schedules.Default; s.Levels&ir.Gang != 0 {
		if p.gangDim = s.GangDim + 1; p.routine != nil && 0 < p.routine.gangDim && p.routine.gangDim < p.gangDim {
			p.log.Errorf(g.D.Pos, "a 'gang(dim:%d)' loop needs that dimension on the 'routine' directive of '%s'", p.gangDim, p.routine.Name)
		}
	}
	if p.attributes(&attributes{}); p.text() != "for" {
		p.log.Errorf(g.D.Pos, "the '%s' directive must be followed by a 'for' loop", g.D.Kind)
		if p.text() != "}" {
			p.blockItem(nil)
		}
		return
	}
	var loop *ir.For
	whole := p.capture(func() { loop = p.forStatement(d) })
	if loop != nil {
		g.CheckNest(loop)
		p.block.Add(whole.Stmts...)
		return
	}
	if d.Schedules.Default.Mode != ir.Seq {
		p.log.Warnf(whole.Pos, "this loop runs sequentially: its trip count cannot be computed, because it is not of the form "+
			"'for (i = start; i < limit; i += step)' with an integer or pointer index")
	}
	// Its private clause still holds, so a loop of one iteration carries the directive.
	once := p.block.Count("once", ir.LongConst(0), ir.LongConst(1))
	d.Schedules = ir.PerDevice[ir.Schedule]{Default: ir.Schedule{Mode: ir.Seq, Collapse: 1}}
	once.Origin, once.Directive, once.Body = whole.Origin, d, whole
}

func (p *parser) warnOfIdleLoops() {
	for _, loop := range p.orphans {
		if sym := p.file.symbols[loop.function]; sym.function == nil || !sym.function.wanted {
			p.log.Warnf(loop.pos, "this loop runs sequentially: it is outside any compute construct, and '%s' has no 'routine' directive", loop.function)
		}
	}
}

func (p *parser) cacheDirective(g *pragma) {
	if p.onDevice() && p.loops == 0 {
		p.log.Warnf(g.D.Pos, "the 'cache' directive belongs at the top of a loop's body")
	}
	for _, a := range g.D.Own.Arguments {
		if g.Item(a, ir.Present) == nil || !p.onDevice() {
			continue
		}
		if window := (&arguments{p, g.token + 1}).window(a); window != nil {
			p.windows = append(p.windows, *window)
		} else {
			p.log.Remarkf(a.Pos, "'%s' is left to a GPU's own cache, since its size is not a constant", a.Text)
		}
	}
	p.log.Remarkf(g.D.Pos, "'cache' needs no code on the CPU, whose caches are automatic")
}
