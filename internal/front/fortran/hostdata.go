package fortran

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// assumedExtent stands for the last extent of an assumed-size array.
const assumedExtent = 1 << 30

// redirection is a pointer to device memory that takes the place of some data inside host_data.
type redirection struct {
	hostData
	item *ir.Item
	// original is the designator in the clause, and name what the body is to use.
	original, name string
	// isPointer is set for a pointer variable, which must stay one.
	isPointer bool
	// answers gives the logical that stands for each inquiry, such as present, which an associate name would refuse.
	answers map[string]string
}

// hostDataConstruct hides each variable behind an associate name. A component cannot be hidden, so the
// statements that name one are written again.
func (p *parser) hostDataConstruct(g *pragma, body []syntax.Stmt, end *syntax.Directive) {
	site := p.newSite(g)
	site.End = end.Pos
	var all []redirection
	inner := &scope{parent: p.scope, bound: map[string]meaning{}, redirects: true}
	for _, c := range g.D.Clauses {
		for _, a := range c.Arguments {
			i := slices.IndexFunc(site.Items, func(item *ir.Item) bool {
				return item.Pos == a.Pos && !slices.ContainsFunc(all, func(r redirection) bool { return r.item == item })
			})
			if i < 0 {
				continue
			}
			e, _ := syntax.ParseExpr(g.Arguments.(*arguments).tokens[a.From:a.To]) // which Item has read
			if apply, ok := e.(*syntax.Apply); ok {
				e = apply.X
			}
			r := redirection{hostData: p.describe(e), item: site.Items[i], original: syntax.Format(e), name: syntax.Format(e)}
			if r.class || r.base == syntax.Character && r.length < 0 {
				p.forbid("'" + r.original + "' cannot be in 'use_device': it is polymorphic, or a string whose length is not constant")
			} else if _, isName := e.(*syntax.Name); !isName {
				r.name = fmt.Sprintf("gw_d%d_%d", site.number, i)
				p.respell(body, r.original, r.name)
			} else {
				r.isPointer, r.answers = r.root.Attributes&syntax.Pointer != 0, p.answerInquiries(r.name, syntax.Span{From: g.source.Span.To, To: end.Span.From})
				own := &syntax.Entity{Name: r.name, Pos: a.Pos, Owner: procedureOf(p.scope), Attributes: syntax.Contiguous}
				inner.bound[r.name], p.associated[own] = meaning{entity: own}, func() (dataType, int) { return r.dataType, r.rank }
			}
			g.CheckUseDevice(r.item)
			all = append(all, r)
		}
	}
	p.site = nil
	p.insert(g.source.Span.From, func() []string { return site.redirect(all) })
	outer := p.enterConstruct(g, body)
	p.in(inner, func() { p.hostStatements(body, false) })
	p.around = outer
	closing := []string{"end block"}
	if slices.ContainsFunc(all, func(r redirection) bool { return !r.isPointer }) {
		closing = slices.Insert(closing, 0, "end associate")
	}
	if slices.ContainsFunc(all, func(r redirection) bool { return r.isPointer }) {
		closing = slices.Insert(closing, 0, "end block")
	}
	p.insert(end.Span.From, lines(closing...))
}

// answerInquiries overwrites each present(name) and allocated(name) in some statements with a shorter name.
func (p *parser) answerInquiries(name string, statements syntax.Span) map[string]string {
	answers, tokens := map[string]string{}, p.file.Tokens(statements)
	for i := 1; i+3 < len(tokens); i++ {
		inquiry, span := tokens[i].Text, syntax.Span{From: tokens[i].Pos.Offset, To: tokens[i+3].Pos.Offset + 1}
		if inquiry != "present" && inquiry != "allocated" || tokens[i-1].Text == "%" || tokens[i+1].Text != "(" || tokens[i+2].Text != name ||
			tokens[i+3].Text != ")" || p.answered[span.From] || strings.Contains(p.file.Text[span.From:span.To], "\n") || p.lookup(inquiry).exists() {
			continue
		}
		if answers[inquiry] == "" {
			answers[inquiry] = fmt.Sprint("gw_h", len(p.answered))
		}
		p.answered[span.From] = true
		p.edits = append(p.edits, edit{Span: span, overwrite: answers[inquiry]})
	}
	return answers
}

func (s *hostSite) redirect(all []redirection) []string {
	var declarations, pairs, pointers, pointings, answers []string
	for i, r := range all {
		shape := ""
		if r.rank > 0 {
			shape = "(" + strings.Repeat(":,", r.rank-1) + ":)"
		}
		spec := s.p.spellType(r.dataType, s.scope) + ", pointer" + map[bool]string{true: ", contiguous"}[r.rank > 0]
		declarations = append(declarations, fmt.Sprintf("%s :: gw_p%d_%d%s, gw_q%[2]d_%[3]d%[4]s", spec, s.number, i, shape))
		if pair := fmt.Sprintf("%s => gw_p%d_%d", r.name, s.number, i); r.isPointer {
			pointers, pointings = append(pointers, spec+" :: "+r.name+shape), append(pointings, pair)
		} else {
			pairs = append(pairs, pair)
		}
		for _, inquiry := range slices.Sorted(maps.Keys(r.answers)) {
			answer := r.answers[inquiry]
			declarations, answers = append(declarations, "logical :: "+answer), append(answers, answer+" = .false.")
			if inquiry == "present" {
				answers = append(answers, answer+" = gw_present("+r.name+")")
			} else {
				answers = append(answers, guarded(s.p.spell(r.word("%s", answer+" = .true."), s.nameOf), func(last string) string { return last })...)
			}
		}
	}
	code := append(append(s.begin(declarations...), answers...), s.invoke("gw_use_device"))
	for i, r := range all {
		word, pointer := s.words.Items[r.item], fmt.Sprintf("%d_%d", s.number, i)
		if s.If != "" {
			code = append(append(append(code, "if ("+s.word(s.words.If)+" == 0) then"), s.store(word, r.item.Base)...), "end if")
		}
		if r.rank == 0 {
			code = append(code, fmt.Sprintf("call gw_c_f_pointer(gw_c_ptr(%s), gw_p%s)", s.word(word), pointer))
			continue
		}
		code = append(code, s.checkDense(&hostVariable{designator: r.designator, strided: r.strided, mustBeDense: true, v: r.item.Var})...)
		var extents, lowers []string
		for d := 1; d <= r.rank; d++ {
			extents, lowers = append(extents, fmt.Sprintf("gw_size(@,%d,8)", d)), append(lowers, fmt.Sprintf("gw_lbound(@,%d,8):", d))
		}
		if r.component == nil && r.text == rootText(r.text) && isAssumedSize(r.root) {
			extents[r.rank-1] = fmt.Sprint(assumedExtent, "_8")
		}
		code = append(code, "gw_p"+pointer+" => null()")
		for _, statement := range []string{
			fmt.Sprintf("call gw_c_f_pointer(gw_c_ptr(%s), gw_q%s, [%s])", s.word(word), pointer, strings.Join(extents, ",")),
			fmt.Sprintf("gw_p%s(%s) => gw_q%[1]s", pointer, strings.Join(lowers, ",")),
		} {
			code = append(code, guarded(s.p.spell(r.word("%s", statement), s.nameOf), func(last string) string { return last })...)
		}
	}
	if pairs != nil {
		code = append(code, "associate("+strings.Join(pairs, ", ")+")")
	}
	if pointers != nil {
		code = slices.Concat(code, []string{"block"}, pointers, pointings)
	}
	return code
}

// spellType spells a type for a declaration in some scope.
func (p *parser) spellType(t dataType, in *scope) string {
	switch t.base {
	case syntax.Character:
		return fmt.Sprintf("character(len=%d, kind=%d)", t.length, t.kind)
	case syntax.Derived:
		if found := p.lookupIn(in, t.derived.definition.Name).derived; found == nil || p.derivedType(found) != t.derived {
			p.forbid("this directive needs the type '" + t.derived.definition.Name + "' to be visible under that name")
		}
	}
	return t.String()
}

// respell writes again, with a name in place of a designator, the simple statements that have that.
func (p *parser) respell(body []syntax.Stmt, designator, name string) {
	var visit func(stmts []syntax.Stmt, inline bool)
	visit = func(stmts []syntax.Stmt, inline bool) {
		for _, s := range stmts {
			choice, isIf := s.(*syntax.If)
			for _, inner := range syntax.Bodies(s) {
				visit(inner, isIf && choice.Inline)
			}
			if _, isDirective := s.(*syntax.Directive); isDirective || syntax.Bodies(s) != nil {
				continue
			}
			first := p.respelled[s] == nil
			if first {
				for _, t := range p.file.Tokens(s.Head().Span)[min(s.Head().Label, 1):] {
					p.respelled[s] = append(p.respelled[s], t.Text)
				}
			}
			tokens, changed := replaceTokens(p.respelled[s], designator, name)
			if p.respelled[s] = tokens; changed && first {
				p.surround(s, inline, func() []string { return []string{strings.Join(p.respelled[s], " ")} }, true, nil)
			} else if first {
				delete(p.respelled, s)
			}
		}
	}
	visit(body, false)
}

func replaceTokens(tokens []string, designator, name string) (result []string, changed bool) {
	for i := 0; i < len(tokens); i++ {
		end, rest := i, designator
		for ; end < len(tokens) && rest != "" && strings.HasPrefix(rest, tokens[end]); end++ {
			rest = rest[len(tokens[end]):]
		}
		if rest == "" && (i == 0 || tokens[i-1] != "%") {
			result, changed, i = append(result, name), true, end-1
		} else {
			result = append(result, tokens[i])
		}
	}
	return result, changed
}
