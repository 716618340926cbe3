package directive

import (
	"slices"
	"strings"

	"gangway/internal/diag"
)

// closing returns the index of the bracket that closes the one at open, or the number of tokens.
func (p *parser) closing(open int) int {
	depth := 0
	for i := open; i < len(p.tokens); i++ {
		switch p.text(i) {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(p.tokens)
}

// find returns the index of the first separator in s outside brackets and ?: operators, or s.To.
func (p *parser) find(separator string, s Span) int {
	questions := 0
	for i := s.From; i < s.To; i++ {
		switch text := p.text(i); {
		case text == "(" || text == "[" || text == "{":
			i = p.closing(i)
		case text == "?":
			questions++
		case text == ":" && questions > 0:
			questions--
		case text == separator:
			return i
		}
	}
	return s.To
}

// arguments reads the parentheses after a clause's name, if there are any.
func (p *parser) arguments(c *Clause, rule clauseRule) bool {
	open := p.next
	// Early compilers took gang[n] and num_gangs[n](m) as hints, and programs written for them survive.
	bracketed := p.text(open) == "[" && slices.Contains(levelClauses, c.Name)
	if p.text(open) == "[" && slices.Contains(shapeClauses, c.Name) && p.text(p.closing(open)+1) == "(" {
		p.log.Warnf(c.Pos, "'%s[...](...)' is not OpenACC, so Gangway chooses this size itself", c.Name)
		p.next = p.closing(p.closing(open)+1) + 1
		return false
	}
	if p.text(open) != "(" && !bracketed {
		return rule.form == noArguments || rule.optional || p.errorAt(open-1, "expected '(' after '%s'", p.text(open-1))
	}
	inside := Span{open + 1, p.closing(open)}
	p.next = inside.To + 1
	switch {
	case !bracketed && p.text(inside.To) != ")", bracketed && p.text(inside.To) != "]":
		return p.errorAt(open, "this '%s' is not closed", p.text(open))
	case rule.form == noArguments:
		return p.errorAt(open, "'%s' takes no arguments", c.Name)
	case bracketed:
		p.log.Warnf(c.Pos, "'%s[...]' is not OpenACC, so Gangway chooses this loop's level itself", c.Name)
		return false
	case inside.From == inside.To && rule.optional:
		return true
	}
	if !p.prefix(c, rule, &inside) {
		return false
	}
	for from := inside.From; from <= inside.To; {
		to := p.find(",", Span{from, inside.To})
		if !p.argument(c, rule, Span{from, to}) {
			return false
		}
		from = to + 1
	}
	if rule.most > 0 && len(c.Arguments) > rule.most {
		return p.errorAt(c.Arguments[rule.most].From, "too many arguments to '%s'", c.Name)
	}
	return true
}

// prefix reads what stands before a colon at the start of the parentheses.
func (p *parser) prefix(c *Clause, rule clauseRule, s *Span) bool {
	colon := p.find(":", *s)
	switch rule.form {
	case reductionList:
		operator := p.text(s.From)
		if colon != s.From+1 || colon == s.To {
			return p.errorAt(s.From, "expected an operator and ':', as in reduction(+:sum)")
		}
		if !slices.Contains(reductionOperators, operator) {
			return p.errorAt(s.From, "unknown reduction operator '%s'; the operators are + * max min & | ^ && ||", operator)
		}
		c.Modifiers, s.From = []string{operator}, colon+1
	case variables:
		if colon == s.To {
			break
		}
		for ; s.From < colon; s.From++ {
			if word := p.text(s.From); slices.Contains(rule.keywords, word) {
				c.Modifiers = append(c.Modifiers, word)
			} else if word != "," {
				return p.errorAt(s.From, "'%s' is not a modifier of '%s'%s", word, c.Name, diag.DidYouMean(word, rule.keywords))
			}
		}
		s.From = colon + 1
	case waitList:
		if p.text(s.From) == "devnum" && colon == s.From+1 {
			end := p.find(":", Span{colon + 1, s.To})
			if end == s.To || end == colon+1 {
				return p.errorAt(s.From, "expected wait(devnum: DEVICE : QUEUES)")
			}
			c.Arguments = append(c.Arguments, Argument{Span: Span{colon + 1, end}, Pos: p.tokens[colon+1].Pos, Keyword: "devnum"})
			s.From = end + 1
		}
		if p.text(s.From) == "queues" && p.text(s.From+1) == ":" {
			s.From += 2
		}
	}
	return true
}

// argument: [keyword ':'] tokens
func (p *parser) argument(c *Clause, rule clauseRule, s Span) bool {
	a := Argument{Span: s}
	if rule.form == expressions && s.From+1 < s.To && p.text(s.From+1) == ":" {
		a.Keyword = p.text(s.From)
		if !slices.Contains(rule.keywords, a.Keyword) {
			return p.errorAt(s.From, "'%s:' is not allowed in '%s'%s", a.Keyword, c.Name, diag.DidYouMean(a.Keyword, rule.keywords))
		}
		a.From += 2
	} else if slices.Contains(levelClauses, c.Name) {
		a.Keyword = rule.keywords[0]
	}
	if a.From >= a.To {
		return p.errorAt(a.From, "an argument of '%s' is missing", c.Name)
	}
	if a.Keyword != "" && c.Keyword(a.Keyword) != nil {
		return p.errorAt(s.From, "'%s' has more than one '%s' argument", c.Name, a.Keyword)
	}
	if a.Pos = p.tokens[a.From].Pos; a.To == a.From+1 {
		a.Text = p.text(a.From)
	}
	if rule.form == names {
		switch valid := isWord(a.Text) || c.Name == DeviceType && a.Text == "*" || c.Name == Bind && strings.HasPrefix(a.Text, `"`); {
		case !valid:
			return p.errorAt(a.From, "expected a name in '%s'", c.Name)
		case rule.keywords != nil && !slices.Contains(rule.keywords, a.Text):
			return p.errorAt(a.From, "expected '%s' in '%s'", strings.Join(rule.keywords, "' or '"), c.Name)
		}
	}
	c.Arguments = append(c.Arguments, a)
	return true
}
