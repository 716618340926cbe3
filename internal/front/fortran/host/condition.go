package host

import (
	"slices"

	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
)

// A condition in host code that needs a bracket is evaluated by a statement of its own:
//
//	if (norm(a) > 0) then      block
//	                           gw_holds = norm(a) > 0    ! in a bracket
//	                           if (gw_holds) then
//	end if                     end if; end block

// evaluation gives the start of a block that sets gw_holds to the condition in the first parentheses among some
// tokens, and the index of the token after those; or nil if the condition needs no bracket.
func (br *brackets) evaluation(s syntax.Stmt, cond syntax.Expr, tokens []syntax.Token) (code []string, next int) {
	calls := br.resolver.Calls([]syntax.Expr{cond}, nil)
	open := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Text == "(" })
	if calls == nil || open < 0 || !br.canBracket(s) {
		return nil, 0
	}
	next = min(endOfArgument(tokens, open+1)+1, len(tokens))
	tokens = append([]syntax.Token{{Text: "gw_holds ="}}, tokens[open:next]...)

	b := &bracket{declarations: []string{"logical :: gw_holds"}}
	br.watchAllocatables(b, nil, calls)
	test := []string{splice.JoinTokens(tokens)}
	if lending := br.lendArguments(b, s, calls, tokens); lending != nil {
		test = slices.Concat(lending, []string{"else"}, test, []string{"end if"})
	} else if b.before == nil {
		return nil, 0
	}
	return slices.Concat(br.opening(b, s), test, b.after), next
}

// hostIf walks an if statement or construct. An if statement may become a construct, and an else if a nested one.
func (wk *walker) hostIf(s *syntax.If) {
	closing := wk.brackets.followFirstCondition(s)
	var nested []string
	for i, arm := range s.Arms {
		if i > 0 && arm.Cond != nil && wk.brackets.followElseIf(s, i) {
			nested = append(nested, "end if", "end block")
		}
		wk.code.When(unknownTest, func() { wk.hostStatements(arm.Body, s.Inline && closing == nil) })
	}
	if nested != nil {
		wk.editor.Insert(s.End.From, splice.Lines(nested...))
	}
	if closing != nil {
		wk.editor.Insert(s.End.To, splice.Lines(closing...))
	}
}

// followFirstCondition returns what must follow the statement, or nil if it has changed nothing.
func (br *brackets) followFirstCondition(s *syntax.If) (closing []string) {
	arm := s.Arms[0]
	header := s.Span
	if s.Inline && arm.Body == nil {
		return nil
	} else if s.Inline {
		header.To = arm.Body[0].Head().Span.From
		closing = []string{"end if"}
	}
	code, _ := br.evaluation(s, arm.Cond, br.File.Tokens(header))
	if code == nil {
		return nil
	}
	head := "if (gw_holds) then"
	if s.Name != "" {
		head = s.Name + ": " + head
	}
	if s.Label != 0 {
		code = slices.Insert(code, 0, splice.Labelled(s.Label, "continue"))
	}
	br.editor.Replace(header, splice.Lines(append(code, head)...))
	return append(closing, "end block")
}

func (br *brackets) followElseIf(s *syntax.If, i int) bool {
	arm := s.Arms[i]
	end := s.End.From
	if len(arm.Body) > 0 {
		end = arm.Body[0].Head().Span.From
	} else if i+1 < len(s.Arms) {
		end = s.Arms[i+1].Pos.Offset
	}
	if s.Name != "" { // its later arms may repeat the name
		return false
	}
	tokens := br.File.Tokens(syntax.Span{From: arm.Pos.Offset, To: end})
	code, next := br.evaluation(s, arm.Cond, tokens)
	if code == nil || next != len(tokens)-1 {
		return false
	}
	header := syntax.Span{From: arm.Pos.Offset, To: tokens[next].Pos.Offset + len("then")}
	br.editor.Replace(header, splice.Lines(slices.Concat([]string{"else"}, code, []string{"if (gw_holds) then"})...))
	return true
}

// followWhile moves the condition of a do while into the loop.
func (br *brackets) followWhile(s *syntax.Do) {
	tokens := br.File.Tokens(s.Span)
	code, _ := br.evaluation(s, s.While, tokens)
	if code == nil {
		return
	}
	head := tokens[:slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Text == "(" })-1]
	if head[len(head)-1].Text == "," {
		head = head[:len(head)-1]
	}
	code = slices.Insert(code, 0, splice.JoinTokens(head))
	br.editor.Replace(s.Span, splice.Lines(append(code, "if (.not. gw_holds) exit", "end block")...))
}
