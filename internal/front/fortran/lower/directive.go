package lower

import (
	"slices"
	"strings"

	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Pragma is a parsed directive.
type Pragma struct {
	*acc.Builder
	Source *syntax.Directive
	// Tokens are those by which its arguments are numbered.
	Tokens []syntax.Token
}

// reductionSpellings gives the operators in the grammar's spelling, which is C's.
var reductionSpellings = map[string]string{
	"+": "+", "*": "*", "-": "-", "max": "max", "min": "min", "iand": "&", "ior": "|", "ieor": "^",
	".and.": "&&", ".or.": "||", ".eqv.": ".eqv.", ".neqv.": ".neqv.",
}

// parseDirective returns nil if the name is wrong.
func (cl *clauses) parseDirective(d *syntax.Directive) *Pragma {
	cl.At(d.Pos)
	own := cl.dropBareReductions(cl.expandCommons(syntax.DirectiveWords(d)))
	tokens := make([]directive.Token, len(own))
	for i, t := range own {
		tokens[i] = directive.Token{Text: t.Text, Pos: t.Pos}
		if i < 2 || own[i-1].Text != "(" {
			continue
		}
		if spelling, known := reductionSpellings[t.Text]; own[i-2].Text == "reduction" && known {
			tokens[i].Text = spelling
		} else if own[i-2].Text == "reduction" {
			cl.At(t.Pos)
			cl.Forbid("unknown reduction operator '" + t.Text +
				"'; the operators are + * max min iand ior ieor .and. .or. .eqv. .neqv.")
		} else if own[i-2].Text == "bind" && t.Text[0] == '\'' {
			tokens[i].Text = `"` + strings.Trim(t.Text, "'") + `"`
		}
	}
	parsed := directive.Parse(d.Pos, tokens, cl.Log)
	if parsed == nil {
		return nil
	}
	return &Pragma{cl.Rules.Builder(parsed, &arguments{cl, own, parsed.Kind}), d, own}
}

// dropBareReductions leaves out each reduction clause that has no operator. The planner then finds that from the loop.
func (cl *clauses) dropBareReductions(tokens []syntax.Token) []syntax.Token {
	for i := 0; i+1 < len(tokens); i++ {
		if tokens[i].Text != "reduction" || tokens[i+1].Text != "(" {
			continue
		}
		length := slices.IndexFunc(tokens[i:], func(t syntax.Token) bool { return t.Text == ")" || t.Text == ":" })
		if length <= 2 || tokens[i+length].Text == ":" || reductionSpellings[tokens[i+2].Text] != "" {
			continue
		}
		cl.Log.Warnf(tokens[i].Pos, "this reduction has no operator, so Gangway goes by what the loop does")
		tokens = slices.Concat(tokens[:i], tokens[i+length+1:])
		i--
	}
	return tokens
}

// expandCommons puts the members of a common block in place of its name.
func (cl *clauses) expandCommons(tokens []syntax.Token) []syntax.Token {
	var all []syntax.Token
	for i := 0; i < len(tokens); i++ {
		startsArgument := i > 0 && slices.Contains([]string{"(", ",", ":"}, tokens[i-1].Text)
		hasSlashes := i+2 < len(tokens) && tokens[i].Text == "/" && tokens[i+2].Text == "/"
		if !startsArgument || !hasSlashes {
			all = append(all, tokens[i])
			continue
		}
		name := tokens[i+1]
		var members []*syntax.Entity
		for s := cl.Names.Scope; s != nil && members == nil; s = s.Parent {
			if s.Unit != nil {
				members = s.Unit.Commons[name.Text]
			}
		}
		cl.At(name.Pos)
		if members == nil {
			cl.Forbid("the common block '" + name.Text + "' is not declared here")
		}
		for _, e := range members {
			all = append(all, syntax.Token{Text: e.Name, Pos: name.Pos}, syntax.Token{Text: ",", Pos: name.Pos})
		}
		all = all[:len(all)-1]
		i += 2
	}
	return all
}

// deviceDirective lowers a directive in a region or routine, and counts the statements that it takes.
func (st *statements) deviceDirective(d *syntax.Directive, rest []syntax.Stmt, taken *int) {
	kind, isEnd := syntax.DirectiveKind(d)
	st.At(d.Pos)
	isIdleData := kind == directive.Data && st.routines.current != nil
	if isEnd && (kind == directive.Loop || kind == directive.Atomic || isIdleData) {
		return
	} else if isEnd {
		st.Forbid("this 'end " + string(kind) + "' has no directive to end")
	}
	g := st.clauses.parseDirective(d)
	switch {
	case g == nil || g.D.Kind == directive.Routine:
	case g.D.Kind == directive.Loop:
		st.loopConstruct(g, rest, taken)
	case g.D.Kind == directive.Atomic:
		stmts := st.clauses.atomicBody(g, rest)
		*taken += len(stmts)
		body := st.code.Capture(func() {
			for _, s := range stmts {
				st.At(s.Head().Pos)
				st.label(s.Head().Label)
				st.action(s)
			}
		})
		st.code.Block.Add(g.Atomic(body, len(stmts)))
	case g.D.Kind == directive.Cache:
		st.windows = append(st.windows, g.Cache(st.loops == 0)...)
	case g.D.Kind.Paces():
		st.code.Block.Add(g.Pace())
	case isIdleData:
		st.Log.Warnf(g.D.Pos, "OpenACC does not allow 'data' in a routine; it does nothing when a region calls this one, "+
			"whose data is all on the device")
	case st.routines.current != nil:
		st.Refuse("the '%s' directive in a routine", g.D.Kind)
	default:
		g.RefuseInRegion()
	}
}

func (cl *clauses) atomicBody(g *Pragma, rest []syntax.Stmt) []syntax.Stmt {
	count := 1
	if g.D.Clauses.Has(directive.Capture) {
		count = 2
	}
	isOther := func(s syntax.Stmt) bool {
		_, ok := s.(*syntax.Assign)
		return !ok
	}
	if len(rest) < count || slices.ContainsFunc(rest[:count], isOther) {
		cl.Forbid("'atomic' must be followed by an assignment, and 'atomic capture' by two")
	}
	return rest[:count]
}

func (st *statements) loopAfter(g *Pragma, rest []syntax.Stmt) *syntax.Do {
	if len(rest) > 0 {
		if do, ok := rest[0].(*syntax.Do); ok {
			return do
		}
	}
	st.At(g.D.Pos)
	st.Forbid(g.MissingLoop())
	return nil
}

func (st *statements) loopConstruct(g *Pragma, rest []syntax.Stmt, taken *int) {
	do := st.loopAfter(g, rest)
	*taken++
	st.label(do.Label)
	around := st.Names.Scope
	st.Names.Bind() // for the copies that its clauses make
	var loop *ir.For
	var d *ir.LoopDirective
	whole := st.code.Capture(func() {
		d = g.Loop(st.hostVars.Region)
		st.At(do.Pos)
		loop = st.do(do, d)
	})
	st.Names.Scope = around
	if loop == nil {
		whole.Pos = do.Pos
	}
	if code := g.CloseLoop(d, whole, loop); len(code.Stmts) == 1 {
		st.code.Block.Add(code.Stmts...)
	} else {
		st.code.Block.Add(code)
	}
}

// lowerRegion is [Lowerer.Region].
func (st *statements) lowerRegion(g *Pragma, body []syntax.Stmt, isCombined bool, host Surroundings) {
	r := st.hostVars.Region
	st.regionBody = body
	st.hoister.BeginRegion()
	st.Names.Bind() // for the copies that its clauses make
	r.Body = st.code.Capture(func() {
		g.Region(r)
		if st.code.Block.Stmts != nil {
			st.Forbid("the bounds of a private section on a compute construct must be plain")
		}
		code := st.hoister.WithSteadyComponents(func() {
			st.enterBody(body, 0)
			st.locals.withRegionPointers(body, host, func() {
				if isCombined {
					st.loopConstruct(g, body, new(int))
				} else {
					st.locals.withRegionAllocatables(body, host, func() { st.list(body) })
				}
			})
		})
		st.routines.checkHostVersions(code)
		st.code.Block.Add(code.Stmts...)
	})
}
