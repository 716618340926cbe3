package fortran

import (
	"slices"
	"strings"

	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// pragma is a parsed directive.
type pragma struct {
	*acc.Builder
	source *syntax.Directive
}

// reductionSpellings gives the operators in the grammar's spelling, which is C's.
var reductionSpellings = map[string]string{
	"+": "+", "*": "*", "-": "-", "max": "max", "min": "min", "iand": "&", "ior": "|", "ieor": "^",
	".and.": "&&", ".or.": "||", ".eqv.": ".eqv.", ".neqv.": ".neqv.",
}

// words gives a directive's tokens, parting the names that fixed form lets run together.
func words(d *syntax.Directive) []syntax.Token {
	tokens := d.Tokens
	for i := 0; i < len(tokens) && i < 2; i++ {
		for _, first := range []string{"end", "parallel", "kernels", "serial", "enter", "exit"} {
			if rest, ok := strings.CutPrefix(tokens[i].Text, first); ok && rest != "" && (i == 0 || tokens[0].Text == "end") && (first == "end" || rest == "loop" || rest == "data") {
				tokens = slices.Concat(tokens[:i], []syntax.Token{{Text: first, Pos: tokens[i].Pos}, {Text: rest, Pos: tokens[i].Pos}}, tokens[i+1:])
				break
			}
		}
	}
	return tokens
}

// kindOf gives the name of a directive, and whether it is the end of one.
func kindOf(s syntax.Stmt) (kind directive.Kind, isEnd bool) {
	d, ok := s.(*syntax.Directive)
	if !ok || len(d.Tokens) == 0 {
		return "", false
	}
	tokens := words(d)
	if isEnd = tokens[0].Text == "end"; isEnd {
		tokens = tokens[1:]
	}
	if len(tokens) > 1 && (tokens[1].Text == "loop" || tokens[1].Text == "data") {
		return directive.Kind(tokens[0].Text + " " + tokens[1].Text), isEnd
	} else if len(tokens) > 0 {
		return directive.Kind(tokens[0].Text), isEnd
	}
	return "", isEnd
}

// parseDirective returns nil if the name is wrong.
func (p *parser) parseDirective(d *syntax.Directive) *pragma {
	p.at(d.Pos)
	own := p.expandCommons(words(d))
	tokens := make([]directive.Token, len(own))
	for i, t := range own {
		if tokens[i] = (directive.Token{Text: t.Text, Pos: t.Pos}); i < 2 || own[i-1].Text != "(" {
			continue
		}
		if spelling, known := reductionSpellings[t.Text]; own[i-2].Text == "reduction" && known {
			tokens[i].Text = spelling
		} else if own[i-2].Text == "reduction" {
			p.at(t.Pos)
			p.forbid("unknown reduction operator '" + t.Text + "'; the operators are + * max min iand ior ieor .and. .or. .eqv. .neqv.")
		} else if own[i-2].Text == "bind" && t.Text[0] == '\'' {
			tokens[i].Text = `"` + strings.Trim(t.Text, "'") + `"`
		}
	}
	parsed := directive.Parse(d.Pos, tokens, p.log)
	if parsed == nil {
		return nil
	}
	return &pragma{p.rules.Builder(parsed, &arguments{p, own, parsed.Kind}), d}
}

// expandCommons puts the members of a common block in place of its name.
func (p *parser) expandCommons(tokens []syntax.Token) []syntax.Token {
	var all []syntax.Token
	for i := 0; i < len(tokens); i++ {
		if i == 0 || i+2 >= len(tokens) || tokens[i].Text != "/" || tokens[i+2].Text != "/" || !slices.Contains([]string{"(", ",", ":"}, tokens[i-1].Text) {
			all = append(all, tokens[i])
			continue
		}
		name := tokens[i+1]
		var members []*syntax.Entity
		for s := p.scope; s != nil && members == nil; s = s.parent {
			if s.unit != nil {
				members = s.unit.Commons[name.Text]
			}
		}
		if p.at(name.Pos); members == nil {
			p.forbid("the common block '" + name.Text + "' is not declared here")
		}
		for _, e := range members {
			all = append(all, syntax.Token{Text: e.Name, Pos: name.Pos}, syntax.Token{Text: ",", Pos: name.Pos})
		}
		all, i = all[:len(all)-1], i+2
	}
	return all
}

// isEndOf reports whether a list starts with the end directive of some construct.
func isEndOf(stmts []syntax.Stmt, kinds ...directive.Kind) bool {
	if len(stmts) == 0 {
		return false
	}
	kind, isEnd := kindOf(stmts[0])
	return isEnd && slices.Contains(kinds, kind)
}

// deviceDirective lowers a directive in a region or routine, and counts the statements that it takes.
func (p *parser) deviceDirective(d *syntax.Directive, rest []syntax.Stmt, taken *int) {
	kind, isEnd := kindOf(d)
	if p.at(d.Pos); isEnd && (kind == directive.Loop || kind == directive.Atomic) {
		return
	} else if isEnd {
		p.forbid("this 'end " + string(kind) + "' has no directive to end")
	}
	g := p.parseDirective(d)
	switch {
	case g == nil || g.D.Kind == directive.Routine:
	case g.D.Kind == directive.Loop:
		p.loopConstruct(g, rest, taken)
	case g.D.Kind == directive.Atomic:
		stmts := p.atomicBody(g, rest)
		*taken += len(stmts)
		body := p.capture(func() {
			for _, s := range stmts {
				p.at(s.Head().Pos)
				p.label(s.Head().Label)
				p.action(s)
			}
		})
		p.block.Add(g.Atomic(body, len(stmts)))
	case g.D.Kind == directive.Cache:
		p.windows = append(p.windows, g.Cache(p.loops == 0)...)
	case g.D.Kind.Paces():
		p.block.Add(g.Pace())
	case p.routine != nil:
		p.refuse("the '%s' directive in a routine", g.D.Kind)
	default:
		g.RefuseInRegion()
	}
}

func (p *parser) atomicBody(g *pragma, rest []syntax.Stmt) []syntax.Stmt {
	count := 1
	if g.D.Clauses.Has(directive.Capture) {
		count = 2
	}
	if len(rest) < count || slices.ContainsFunc(rest[:count], func(s syntax.Stmt) bool { _, ok := s.(*syntax.Assign); return !ok }) {
		p.forbid("'atomic' must be followed by an assignment, and 'atomic capture' by two")
	}
	return rest[:count]
}

func (p *parser) loopAfter(g *pragma, rest []syntax.Stmt) *syntax.Do {
	if len(rest) > 0 {
		if do, ok := rest[0].(*syntax.Do); ok {
			return do
		}
	}
	p.at(g.D.Pos)
	p.forbid(g.MissingLoop())
	return nil
}

func (p *parser) loopConstruct(g *pragma, rest []syntax.Stmt, taken *int) {
	do := p.loopAfter(g, rest)
	*taken++
	p.label(do.Label)
	around := p.scope
	p.bind() // for the copies that its clauses make
	var loop *ir.For
	var d *ir.LoopDirective
	whole := p.capture(func() {
		d = g.Loop(p.region)
		p.at(do.Pos)
		loop = p.do(do, d)
	})
	p.scope = around
	if loop == nil {
		whole.Pos = do.Pos
	}
	if code := g.CloseLoop(d, whole, loop); len(code.Stmts) == 1 {
		p.block.Add(code.Stmts...)
	} else {
		p.block.Add(code)
	}
}
