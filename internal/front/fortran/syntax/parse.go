package syntax

import (
	"cmp"
	"slices"

	"gangway/internal/diag"
)

const (
	maxSourceBytes  = 1 << 30
	maxNesting      = 1000
	maxOperators    = 10000
	maxIncludeDepth = 200
	maxIncludes     = 100000
)

// parser reads statements in turn, and hangs each in the innermost of the things that are open.
type parser struct {
	expressions
	file   *File
	log    *diag.Log
	frames []*frame
	// head describes the statement that is being read, whose first token has the index firstToken.
	head       Header
	firstToken int
	// leading holds the directives since the last unit, which are those of a main program if that starts next
	// with no program statement.
	leading []*Directive
	// early holds the routine directives that wait for the next procedure.
	early     []*Directive
	misnested bool
	// modulePrivate is the option ModulePrivate.
	modulePrivate bool
}

// frame is an open unit, construct, interface block or definition.
type frame struct {
	// keyword follows `end` in the statement that closes it.
	keyword string
	pos     diag.Pos
	// unit is the innermost scope. isScope is set if the frame is that unit's own.
	unit    *Unit
	isScope bool
	// body receives statements, and is nil where none can stand.
	body      *[]Stmt
	construct Stmt
	// endLabel is that of the last statement of a labelled do.
	endLabel int
	// contains is set after a contains statement.
	contains bool
	// member reads a statement, other than the end, in an interface block or a definition.
	member func()
	// generic is the name of a generic interface.
	generic string
}

// Parse reads a source, after any preprocessing. It logs the limits that the source goes past and malformed
// directive lines; and, if there are directives, missing include files and faults of nesting.
func Parse(path string, text []byte, options Options, log *diag.Log) *File {
	a := assemble(path, text, options, log)
	file := &File{Text: a.source.text, Source: a.source, Included: a.included, statements: &cursor{}}
	if a.refused {
		return file
	}
	s := scan(file, options, log)
	if len(file.Directives) > 0 {
		for _, d := range a.missing {
			log.Add(d)
		}
	}
	p := &parser{file: file, log: log, modulePrivate: options.ModulePrivate}
	p.backslash = options.Backslash
	p.cursor = cursor{chars: string(s.code.chars), offsets: s.code.offsets, source: file.Source, fixed: options.Fixed}
	p.tokens = make([]token, 0, len(p.chars)/3)
	p.items(s.items)
	file.statements = &p.cursor
	slices.SortFunc(file.Strays, func(a, b *Directive) int { return cmp.Compare(a.Span.From, b.Span.From) })
	return file
}

func (p *parser) items(items []item) {
	for _, it := range items {
		if it.directive != nil {
			p.directive(it.directive)
			continue
		}
		p.statement(it.from, it.to)
		if p.excess != nil {
			p.log.Add(*p.excess)
			return
		}
	}
	p.dropLeading()
	p.dropEarly()
	if f := p.top(); f != nil {
		p.misnest(f.pos, "no 'end "+f.keyword+"' closes this statement")
	}
	p.head = Header{Span: Span{len(p.file.Text), len(p.file.Text)}}
	for len(p.frames) > 0 {
		p.pop()
	}
}

// statement: [LABEL] (end | member | procedureHead | unitHead | contains | declaration | executable)
func (p *parser) statement(from, to int) {
	p.open(from, to)
	p.unusual, p.operators = "", 0
	p.startHeader()
	p.head.Label = p.number()
	label, f := p.head.Label, p.top()
	switch {
	case f != nil && f.member != nil:
		if !p.end() {
			f.member()
		}
	case p.seesAssignment():
		p.needUnit()
		p.assignmentOrFormula()
	case p.constructName():
		p.needUnit()
		p.executable()
	case f == nil && p.unitHead(), (f == nil || f.contains) && p.procedureHead():
	case p.missingInclude():
	default:
		p.needUnit()
		if !p.end() && !p.containsStatement() && !p.specification() {
			p.executable()
		}
	}
	p.dropEarly()
	p.skipRest()
	p.endLabelledLoops(label)
}

// startHeader starts on the header of a statement that takes the rest of the text.
func (p *parser) startHeader() {
	pos := p.pos()
	span := Span{pos.Offset, int(p.offsets[len(p.text)-1]) + 1}
	p.head, p.firstToken = Header{Pos: pos, Span: span, End: span}, len(p.tokens)
}

// header finishes the statement, and describes it.
func (p *parser) header() Header {
	p.expectEnd()
	p.skipRest()
	h := p.head
	h.Names = p.names(p.firstToken)
	return h
}

// missingInclude: include STRING, which is still there if its file could not be read or it is no whole line
func (p *parser) missingInclude() bool {
	start := p.mark()
	if p.keyword("include") && isQuote(p.peek()) {
		if len(p.file.Directives) > 0 && p.log.Errors() == 0 { // -fdec-include allows it
			p.log.Errorf(p.head.Pos, "an 'include' that is continued, or shares its line, is not supported with OpenACC")
		}
		return true
	}
	p.reset(start)
	return false
}

func (p *parser) top() *frame {
	if len(p.frames) == 0 {
		return nil
	}
	return p.frames[len(p.frames)-1]
}

// unit gives the innermost scope, or nil.
func (p *parser) unit() *Unit {
	if f := p.top(); f != nil {
		return f.unit
	}
	return nil
}

func (p *parser) push(f *frame) {
	if f.pos = p.head.Pos; f.unit == nil {
		f.unit = p.unit()
	}
	if p.frames = append(p.frames, f); len(p.frames) > maxNesting {
		p.exceed(f.pos, "statements are nested more than %d deep", maxNesting)
	}
}

// pop closes the innermost frame at the current statement.
func (p *parser) pop() {
	f := p.top()
	p.frames = p.frames[:len(p.frames)-1]
	if f.construct != nil {
		h := f.construct.Head()
		h.End, h.EndLabel = p.head.Span, p.head.Label
	}
	switch {
	case f.isScope:
		f.unit.End, f.unit.EndLabel = p.head.Span, p.head.Label
		resolveGenerics(f.unit)
	case f.member != nil:
		f.unit.SpecificationEnd = p.head.Span.To
	}
}

// misnest reports the first fault of nesting. Later ones tend to follow from it.
func (p *parser) misnest(pos diag.Pos, message string) {
	if !p.misnested && len(p.file.Directives) > 0 {
		p.log.Add(diag.Diagnostic{Severity: diag.Error, Pos: pos, Message: message, InLanguage: true})
	}
	p.misnested = true
}

var endKeywords = []string{
	"do", "if", "select", "where", "forall", "associate", "block data", "block", "interface", "type", "enum",
	"structure", "program", "module", "submodule", "subroutine", "function", "procedure",
}

// end: end [KEYWORD [genericName]]
func (p *parser) end() bool {
	start := p.mark()
	if !p.keyword("end") {
		return false
	}
	// The open frame goes first, since a block construct may be named data.
	keyword := p.oneOf(p.top().keyword)
	if keyword == "" && !p.atEnd() {
		if keyword = p.oneOf(endKeywords...); keyword == "" {
			p.reset(start)
			return false
		}
	}
	if p.seesName() {
		p.genericName()
	}
	closed := len(p.frames) - 1
	for ; closed >= 0; closed-- {
		if f := p.frames[closed]; f.keyword == keyword || keyword == "" && f.isScope && f.construct == nil {
			break
		}
	}
	if closed != len(p.frames)-1 {
		p.misnest(p.head.Pos, "expected 'end "+p.top().keyword+"'")
	}
	for closed >= 0 && len(p.frames) > closed {
		p.pop()
	}
	return true
}

// endLabelledLoops closes the loops that end at the statement just read.
func (p *parser) endLabelledLoops(label int) {
	p.head.Label = 0
	var inner *Do
	for f := p.top(); label != 0 && f != nil && f.endLabel == label; f = p.top() {
		if inner != nil {
			inner.SharesEnd = true
		}
		inner = f.construct.(*Do)
		p.pop()
	}
}

// add appends a statement to the open list.
func (p *parser) add(s Stmt) {
	if f := p.top(); f.body != nil {
		*f.body = append(*f.body, s)
	} else if other, ok := s.(*Other); !ok || other.Keyword != "format" {
		p.misnest(s.Head().Pos, "a statement cannot stand here")
	}
}

// inSpecification reports whether the innermost scope has had no executable statement.
func (p *parser) inSpecification() bool {
	f := p.top()
	return f.isScope && len(f.unit.Body) == 0
}

func (p *parser) directive(d *Directive) {
	declares := len(d.Tokens) > 0 && (hasWord(d.Tokens[0].Text, "routine") || hasWord(d.Tokens[0].Text, "declare"))
	switch f := p.top(); {
	case f == nil:
		p.leading = append(p.leading, d)
	case p.takeMisplacedRoutine(d):
	case declares && (f.isScope && f.contains && len(f.unit.Contains) == 0 || !f.contains && p.inSpecification()):
		f.unit.Specification = append(f.unit.Specification, d)
	case f.body != nil:
		p.add(d)
	default:
		p.file.Strays = append(p.file.Strays, d)
	}
}

func (p *parser) dropLeading() {
	p.file.Strays = append(p.file.Strays, p.leading...)
	p.leading = nil
}
