package host

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"gangway/internal/front/fortran/hostcall"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
)

// brackets puts code around the statements of the host's that the runtime must know of.
type brackets struct {
	*sema.Source
	hostVars *hostvar.Table
	resolver *hostcall.Resolver
	device   *lower.Lowerer
	editor   *splice.Editor
	outline  *outline
	priming  *priming

	// inConcurrent is set in the host's do concurrent, forall and where, which may call only pure procedures.
	inConcurrent bool
	// loopEnd is the offset at which the last statement of the host's innermost do loop ends.
	loopEnd int
	// respelled holds the tokens of the statements that host_data writes again.
	respelled map[syntax.Stmt][]string
}

// bracket is code that goes around a statement of the host's, in a block, to tell the runtime what that does.
type bracket struct{ declarations, before, after []string }

// enclose adds code inside that which is there.
func (b *bracket) enclose(before, after []string) {
	b.before = append(b.before, before...)
	b.after = slices.Concat(after, b.after)
}

// followStatements brackets the first of some simple statements if it needs that, and says how many it has taken.
func (br *brackets) followStatements(stmts []syntax.Stmt, inline bool) (taken int) {
	s := stmts[0]
	if call, ok := s.(*syntax.Call); !br.canBracket(s) || ok && isAttachRoutine(call.Callee) {
		return 1
	}
	b := &bracket{}
	calls := br.resolver.Calls(hostExprs(s), s)
	stmts = stmts[:max(br.movesInARow(stmts), 1)]
	br.watchAllocatables(b, stmts, calls)
	br.expectResult(b, s)
	if lending := br.lendArguments(b, s, calls, br.statementTokens(s)); lending != nil {
		b.enclose(append(lending, "else"), []string{"end if"})
	}
	if b.before == nil {
		return 1
	}
	opening := br.opening(b, s)
	closing := slices.Concat(b.after, []string{"end block"})
	if len(stmts) == 1 {
		br.editor.Surround(s, inline, splice.Lines(opening...), false, closing)
		return 1
	}
	br.editor.Surround(s, false, splice.Lines(opening...), false, nil)
	br.editor.Insert(stmts[len(stmts)-1].Head().Span.To, splice.Lines(closing...))
	return len(stmts)
}

// hostExprs gives those of a statement's expressions that code may be put around.
func hostExprs(s syntax.Stmt) []syntax.Expr {
	other, isOther := s.(*syntax.Other)
	switch {
	case !isOther:
		return syntax.Exprs(s)
	case other.Keyword == "write" && isPlainIO(other):
		return other.Items
	}
	return nil
}

func (br *brackets) opening(b *bracket, s syntax.Stmt) []string {
	return slices.Concat(br.priming.primed(s), []string{"block", "use gangway_host"}, b.declarations, b.before)
}

var takesOnlyAssignments = regexp.MustCompile(`(?i)^\s*.\$omp\s*(end\s*)?(parallel\s*)?(workshare|atomic)`)

// canBracket reports whether a block that calls the runtime can stand in the place of a statement.
func (br *brackets) canBracket(s syntax.Stmt) bool {
	span := s.Head().Span
	endsLoop := s.Head().End.To == br.loopEnd
	if br.mustBePure() || sema.ProcedureOf(br.Names.Scope).Elemental || br.respelled[s] != nil || endsLoop {
		return false
	}
	all := br.File.OpenMP
	last := sort.Search(len(all), func(i int) bool { return all[i].From > span.From }) - 1
	if !br.Options.OpenMP || last < 0 {
		return true
	}
	m := takesOnlyAssignments.FindStringSubmatch(br.File.Text[all[last].From:all[last].To])
	if m == nil || m[1] != "" {
		return true
	}
	const statementsInAtomic = 2
	lines := strings.Count(br.File.Text[all[last].To:span.From], "\n")
	return strings.EqualFold(m[3], "atomic") && lines >= statementsInAtomic
}

// statementTokens leaves out the label.
func (br *brackets) statementTokens(s syntax.Stmt) []syntax.Token {
	return br.File.Tokens(s.Head().Span)[min(s.Head().Label, 1):]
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
