package host

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
)

// A function may be declared by its type alone, as in `real ddot`. gfortran rejects a reference to one inside
// a block construct, unless it has met one outside. So the references in our blocks are repeated before
// them, in a dead branch.

// priming puts those references ahead of our blocks.
type priming struct {
	*sema.Source
	editor *splice.Editor

	// primer is nil outside our blocks.
	primer *primer
}

// primer collects the references in one of our outermost blocks.
type primer struct {
	scope      *sema.Scope
	names      map[string]bool
	references []string
}

// primeAt collects references until the result is called, unless an outer block is doing so.
func (pr *priming) primeAt(offset int) (done func()) {
	if pr.primer != nil {
		return func() {}
	}
	own := &primer{scope: pr.Names.Scope, names: map[string]bool{}}
	index := pr.editor.Count()
	pr.primer = own
	return func() {
		pr.primer = nil
		if own.references == nil {
			return
		}
		pr.editor.InsertAhead(index, offset, splice.Lines(own.code()...))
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
func (pr *priming) primed(s syntax.Stmt) []string {
	if pr.primer != nil {
		return nil
	}
	own := &primer{scope: pr.Names.Scope, names: map[string]bool{}}
	pr.primer = own
	syntax.EachStmt([]syntax.Stmt{s}, pr.prime)
	pr.primer = nil
	return own.code()
}

// prime notes the references in a statement or directive, but not in the statements that it holds.
func (pr *priming) prime(s syntax.Stmt) {
	if pr.primer == nil || !slices.ContainsFunc(s.Head().Names, pr.mayNeedPriming) {
		return
	}
	switch s := s.(type) {
	case *syntax.Directive:
		pr.primeTokens(syntax.DirectiveWords(s), 1)
	case *syntax.If:
		end := s.End.From
		for _, arm := range slices.Backward(s.Arms) {
			if len(arm.Body) > 0 {
				end = arm.Body[0].Head().Span.From
			}
			pr.primeTokens(pr.File.Tokens(syntax.Span{From: arm.Pos.Offset, To: end}), 1)
			end = arm.Pos.Offset
		}
	default:
		if other, ok := s.(*syntax.Other); !ok || other.Keyword != "format" {
			pr.primeTokens(pr.File.Tokens(s.Head().Span), 0)
		}
	}
}

func (pr *priming) mayNeedPriming(name string) bool {
	s := pr.Names.Scope
	for s != pr.primer.scope && s.Redirects {
		s = s.Parent
	}
	if s != pr.primer.scope || pr.primer.names[name] {
		return false // inside the user's own construct, whose names mean nothing where the references go
	}
	for ; s != nil; s = s.Parent {
		if s.Unit != nil && s.Unit.Entities[name] != nil {
			e := s.Unit.Entities[name]
			hasOnlyType := e.Type != nil && e.Dims == nil && e.Formula == nil && e.Procedure == nil
			return hasOnlyType && e.Attributes&^syntax.Dummy == 0
		}
	}
	return false
}

// primeTokens looks inside at least `depth` parentheses. Outside any, a name after a name or a label is a keyword.
func (pr *priming) primeTokens(tokens []syntax.Token, depth int) {
	open := 0
	for i, t := range tokens {
		open += syntax.NestingOf(t)
		isApplied := i > 0 && i+1 < len(tokens) && tokens[i+1].Text == "("
		if !isApplied || open < depth || !pr.mayNeedPriming(t.Text) {
			continue
		}
		if before := tokens[i-1].Text; before == "%" || open == 0 && (before == ":" || isWord(before)) {
			continue
		}
		var texts []string
		for inner := 0; i+len(texts) < len(tokens) && (len(texts) < 2 || inner > 0); {
			next := tokens[i+len(texts)]
			texts = append(texts, next.Text)
			inner += syntax.NestingOf(next)
		}
		if end := i + len(texts); end == len(tokens) || tokens[end].Text != "::" { // or it is a type
			pr.primer.names[t.Text] = true
			pr.primer.references = append(pr.primer.references, strings.Join(texts, " "))
		}
	}
}

func isWord(text string) bool {
	return 'a' <= text[0] && text[0] <= 'z' || '0' <= text[0] && text[0] <= '9'
}
