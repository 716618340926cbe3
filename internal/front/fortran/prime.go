package fortran

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// A function may be declared by its type alone, as in `real ddot`. gfortran rejects a reference to one inside
// a block construct, unless it has met one outside. So the references in our blocks are repeated before
// them, in a dead branch.

// primer collects the references in one of our outermost blocks.
type primer struct {
	scope      *scope
	names      map[string]bool
	references []string
}

// primeAt collects references until the result is called, unless an outer block is doing so.
func (p *parser) primeAt(offset int) (done func()) {
	if p.primer != nil {
		return func() {}
	}
	own, index := &primer{scope: p.scope, names: map[string]bool{}}, len(p.edits)
	p.primer = own
	return func() {
		if p.primer = nil; own.references == nil {
			return
		}
		p.edits = slices.Insert(p.edits, index, edit{Span: syntax.Span{From: offset, To: offset}, code: lines(own.code()...)})
	}
}

func (own *primer) code() []string {
	if own.references == nil {
		return nil
	}
	code := []string{"if (.false.) then"}
	for _, reference := range own.references {
		code = append(code, "associate (gw_f => "+reference+")", "end associate")
	}
	return append(code, "end if")
}

// primed gives the code that must come before a block of ours around one statement. The block around a construct
// holds the construct's statements too.
func (p *parser) primed(s syntax.Stmt) []string {
	if p.primer != nil {
		return nil
	}
	own := &primer{scope: p.scope, names: map[string]bool{}}
	p.primer = own
	eachStmt([]syntax.Stmt{s}, p.prime)
	p.primer = nil
	return own.code()
}

// prime notes the references in a statement or directive, but not in the statements that it holds.
func (p *parser) prime(s syntax.Stmt) {
	if p.primer == nil || !slices.ContainsFunc(s.Head().Names, p.mayNeedPriming) {
		return
	}
	switch s := s.(type) {
	case *syntax.Directive:
		p.primeTokens(words(s), 1)
	case *syntax.If:
		end := s.End.From
		for _, arm := range slices.Backward(s.Arms) {
			if len(arm.Body) > 0 {
				end = arm.Body[0].Head().Span.From
			}
			p.primeTokens(p.file.Tokens(syntax.Span{From: arm.Pos.Offset, To: end}), 1)
			end = arm.Pos.Offset
		}
	default:
		if other, ok := s.(*syntax.Other); !ok || other.Keyword != "format" {
			p.primeTokens(p.file.Tokens(s.Head().Span), 0)
		}
	}
}

func (p *parser) mayNeedPriming(name string) bool {
	s := p.scope
	for s != p.primer.scope && s.redirects {
		s = s.parent
	}
	if s != p.primer.scope || p.primer.names[name] {
		return false // inside the user's own construct, whose names mean nothing where the references go
	}
	for ; s != nil; s = s.parent {
		if s.unit != nil && s.unit.Entities[name] != nil {
			e := s.unit.Entities[name]
			return e.Type != nil && e.Dims == nil && e.Formula == nil && e.Procedure == nil && e.Attributes&^syntax.Dummy == 0
		}
	}
	return false
}

// primeTokens looks inside at least `depth` parentheses. Outside any, a name after a name or a label is a keyword.
func (p *parser) primeTokens(tokens []syntax.Token, depth int) {
	open := 0
	for i, t := range tokens {
		if open += nestingOf(t); i == 0 || open < depth || i+1 == len(tokens) || tokens[i+1].Text != "(" || !p.mayNeedPriming(t.Text) {
			continue
		}
		if before := tokens[i-1].Text; before == "%" || open == 0 && (before == ":" || isWord(before)) {
			continue
		}
		var texts []string
		for inner := 0; i+len(texts) < len(tokens) && (len(texts) < 2 || inner > 0); {
			next := tokens[i+len(texts)]
			texts, inner = append(texts, next.Text), inner+nestingOf(next)
		}
		if end := i + len(texts); end == len(tokens) || tokens[end].Text != "::" { // or it is a type
			p.primer.names[t.Text], p.primer.references = true, append(p.primer.references, strings.Join(texts, " "))
		}
	}
}

func nestingOf(t syntax.Token) int {
	return strings.Count(t.Text[:1], "(") - strings.Count(t.Text[:1], ")")
}

func isWord(text string) bool {
	return 'a' <= text[0] && text[0] <= 'z' || '0' <= text[0] && text[0] <= '9'
}
