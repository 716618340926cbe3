package host

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// This file mends what NVIDIA's compiler takes, and gfortran refuses whatever its flags. Each shows in the syntax, so
// no type need be known.
//
//	if (on .and. done == .false.)      if (on .and. (done .eqv. .false.))
//	colours = [z'ff00', z'00ff']       colours = [int(z'ff00'), int(z'00ff')]
//	write (*, *, advance='no') n       write (*, '(*(:,1x,g0))', advance='no') n

var equivalences = map[string]string{"==": ".eqv.", ".eq.": ".eqv.", "/=": ".neqv.", ".ne.": ".neqv."}

func isLogicalLiteral(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Literal)
	return ok && literal.Base == syntax.Logical
}

// MendDialect changes the tree as well as the text, so it must come before [Program.Translate].
func (p *Program) MendDialect() {
	wk := p.walker
	syntax.EachUnit(wk.File.Units, func(u *syntax.Unit) {
		for _, e := range syntax.SortedValues(u.Entities) {
			wk.mendExpression(u, e.Init, u.SpecificationEnd)
		}
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
			for _, e := range syntax.Exprs(s) {
				wk.mendExpression(u, e, s.Head().End.To)
			}
			switch s := s.(type) {
			case *syntax.Do:
				wk.hideLocality(s)
			case *syntax.Print:
				wk.mendAdvance(s)
			}
		})
	})
}

// anyItems is a format that writes any list, with a blank ahead of each item.
const anyItems = "(*(:,1x,g0))"

func (wk *walker) mendAdvance(s *syntax.Print) {
	star, isListDirected := s.Format.(*syntax.Star)
	if !isListDirected || s.Advance == nil {
		return
	}
	if !wk.hasMendedAdvance { // a macro may have put one in every message
		wk.Log.Warnf(star.Pos, "Fortran allows no 'advance' with the format '*'; Gangway writes such items with '%s'", anyItems)
		wk.hasMendedAdvance = true
	}
	wk.editor.InsertWithin(star.Pos.Offset, "'"+anyItems+"'")
	wk.editor.Overwrite(syntax.Span{From: star.Pos.Offset, To: star.Pos.Offset + 1}, " ")
	s.Format = &syntax.Literal{At: star.At, Base: syntax.Character, Text: anyItems}
}

// mendExpression takes the offset at which the expression's statement or construct ends.
func (wk *walker) mendExpression(u *syntax.Unit, whole syntax.Expr, limit int) {
	syntax.Walk(whole, func(e syntax.Expr) bool {
		switch e := e.(type) {
		case *syntax.Binary:
			if equivalences[e.Op] != "" && (isLogicalLiteral(e.X) || isLogicalLiteral(e.Y)) {
				wk.Attempt(func() { wk.mendComparison(u, e, limit) })
			}
		case *syntax.Constructor:
			wk.mendConstructor(e, limit)
		}
		return true
	})
}

func (wk *walker) mendConstructor(c *syntax.Constructor, limit int) {
	if c.Type != nil {
		return
	}
	endsItem := func(t syntax.Token) bool { return slices.Contains([]string{",", "]", "/)"}, t.Text) }
	for i, item := range c.Items {
		literal, ok := item.(*syntax.Literal)
		if !ok || !literal.BOZ {
			continue
		}
		tokens := wk.File.Tokens(syntax.Span{From: literal.Pos.Offset, To: limit})
		end := slices.IndexFunc(tokens, endsItem)
		if end < 0 {
			continue
		}
		if i == 0 {
			wk.Log.Warnf(literal.Pos, "Fortran allows no BOZ constant in an array constructor; Gangway converts with 'int'")
		}
		wk.editor.InsertWithin(literal.Pos.Offset, "int(")
		wk.editor.InsertWithin(tokens[end].Pos.Offset, ")")
		c.Items[i] = &syntax.Apply{
			At: literal.At, X: &syntax.Name{At: literal.At, Name: "int"}, Args: []syntax.Arg{{Value: literal}},
		}
	}
}

func (wk *walker) mendComparison(u *syntax.Unit, b *syntax.Binary, to int) {
	if wk.Names.LookupIn(wk.Names.ScopeOf(u), "operator("+b.Op+")").Exists() {
		return // the program may have given it a meaning
	}
	from := b.X.Position().Offset
	tokens := wk.File.Tokens(syntax.Span{From: from, To: to})
	operator := endOfOperand(tokens, 0)
	if operator == len(tokens) || equivalences[tokens[operator].Text] == "" {
		return // an operand is no primary, so it is no logical
	}
	if end := endOfOperand(tokens, operator+1); end < len(tokens) {
		to = tokens[end].Pos.Offset
	}
	old := tokens[operator]
	b.Op = equivalences[old.Text]
	wk.Log.Warnf(old.Pos, "Fortran compares logicals with '%s', which Gangway takes for '%s' here", b.Op, old.Text)

	wk.editor.InsertWithin(from, "(")
	wk.editor.InsertWithin(old.Pos.Offset, b.Op)
	wk.editor.Overwrite(syntax.Span{From: old.Pos.Offset, To: old.Pos.Offset + len(old.Text)}, " ")
	wk.editor.InsertWithin(to, ")")
}

// endOfOperand gives the index of the first token after a logical primary.
func endOfOperand(tokens []syntax.Token, start int) int {
	end := endOfArgument(tokens, start)
	depth := 0
	for i, t := range tokens[start:end] {
		isLiteral := strings.HasPrefix(t.Text, ".true.") || strings.HasPrefix(t.Text, ".false.")
		isOperator := strings.HasPrefix(t.Text, ".") && !isLiteral || slices.Contains([]string{"==", "/="}, t.Text)
		if depth == 0 && isOperator {
			return start + i
		}
		depth += syntax.NestingOf(t)
	}
	return end
}
