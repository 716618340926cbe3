package fortran

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// bracket is code that goes around a statement of the host's, in a block, to tell the runtime what that does.
type bracket struct{ declarations, before, after []string }

// enclose adds code inside that which is there.
func (b *bracket) enclose(before, after []string) {
	b.before = append(b.before, before...)
	b.after = slices.Concat(after, b.after)
}

// followStatements brackets the first of some simple statements if it needs that, and says how many it has taken.
func (p *parser) followStatements(stmts []syntax.Stmt, inline bool) (taken int) {
	s := stmts[0]
	if call, ok := s.(*syntax.Call); !p.canBracket(s) || ok && isAttachRoutine(call.Callee) {
		return 1
	}
	b, calls := &bracket{}, p.hostCalls(p.hostExprs(s), s)
	stmts = stmts[:max(p.movesInARow(stmts), 1)]
	p.watchAllocatables(b, stmts, calls)
	p.expectResult(b, s)
	if lending := p.lendArguments(b, s, calls, p.statementTokens(s)); lending != nil {
		b.enclose(append(lending, "else"), []string{"end if"})
	}
	if b.before == nil {
		return 1
	}
	opening := p.opening(b, s)
	closing := slices.Concat(b.after, []string{"end block"})
	if len(stmts) == 1 {
		p.surround(s, inline, lines(opening...), false, closing)
		return 1
	}
	p.surround(s, false, lines(opening...), false, nil)
	p.insert(stmts[len(stmts)-1].Head().Span.To, lines(closing...))
	return len(stmts)
}

// hostExprs gives a statement's expressions, with the items of a write statement that the tree only names.
func (p *parser) hostExprs(s syntax.Stmt) (exprs []syntax.Expr) {
	other, isOther := s.(*syntax.Other)
	if !isOther {
		return syntax.Exprs(s)
	} else if other.Keyword != "write" || !p.isPlainIO(other) {
		return nil
	}
	tokens := p.statementTokens(s)
	i := 2                                                  // past "write ("
	for ; i < len(tokens) && tokens[i-1].Text != ")"; i++ { // the specifiers
		i = endOfArgument(tokens, i)
	}
	for ; i < len(tokens); i++ {
		end := endOfArgument(tokens, i)
		if end > i {
			if e, ok := syntax.ParseExpr(tokens[i:end]); ok {
				exprs = append(exprs, e)
			}
		}
		i = end
	}
	return exprs
}

func (p *parser) opening(b *bracket, s syntax.Stmt) []string {
	return slices.Concat(p.primed(s), []string{"block", "use gangway_host"}, b.declarations, b.before)
}

var takesOnlyAssignments = regexp.MustCompile(`(?i)^\s*.\$omp\s*(end\s*)?(parallel\s*)?(workshare|atomic)`)

// canBracket reports whether a block that calls the runtime can stand in the place of a statement.
func (p *parser) canBracket(s syntax.Stmt) bool {
	span := s.Head().Span
	if p.mustBePure() || procedureOf(p.scope).Elemental || p.respelled[s] != nil || s.Head().End.To == p.loopEnd {
		return false
	}
	all := p.file.OpenMP
	last := sort.Search(len(all), func(i int) bool { return all[i].From > span.From }) - 1
	if !p.options.OpenMP || last < 0 {
		return true
	}
	m := takesOnlyAssignments.FindStringSubmatch(p.file.Text[all[last].From:all[last].To])
	if m == nil || m[1] != "" {
		return true
	}
	const statementsInAtomic = 2
	lines := strings.Count(p.file.Text[all[last].To:span.From], "\n")
	return strings.EqualFold(m[3], "atomic") && lines >= statementsInAtomic
}

// statementTokens leaves out the label.
func (p *parser) statementTokens(s syntax.Stmt) []syntax.Token {
	return p.file.Tokens(s.Head().Span)[min(s.Head().Label, 1):]
}

func joinTokens(tokens []syntax.Token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.Text
	}
	return strings.Join(texts, " ")
}

// endOfArgument gives the index of the comma or parenthesis that ends the argument which starts at an index.
func endOfArgument(tokens []syntax.Token, i int) int {
	for depth := 0; i < len(tokens); i++ {
		text := tokens[i].Text
		if depth == 0 && (text == "," || text == ")") {
			break
		}
		switch text {
		case "(", "(/", "[":
			depth++
		case ")", "/)", "]":
			depth--
		}
	}
	return i
}

// storeHere gives the statements that assign a word, in a place where its variable has the given name.
func (p *parser) storeHere(target string, word ir.HostExpr, name string) []string {
	text := p.spell(word, func(*syntax.Entity) string { return name })
	return guarded(text, func(value string) string { return target + " = " + value })
}

// keptString spells a string for the runtime to keep.
func keptString(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'//gw_nul"
}

func placeString(pos diag.Pos) string {
	file, line := pos.Line()
	return keptString(fmt.Sprint(file, ":", line))
}
