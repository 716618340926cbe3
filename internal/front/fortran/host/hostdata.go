package host

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// assumedExtent stands for the last extent of an assumed-size array.
const assumedExtent = 1 << 30

// redirection is a pointer to device memory that takes the place of some data inside host_data.
type redirection struct {
	hostvar.Data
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
func (wk *walker) hostDataConstruct(g *lower.Pragma, body []syntax.Stmt, end *syntax.Directive) {
	site := wk.sites.newSite(g)
	site.End = end.Pos
	var all []redirection
	inner := &sema.Scope{Parent: wk.Names.Scope, Bound: map[string]sema.Meaning{}, Redirects: true}
	for _, c := range g.D.Clauses {
		for _, a := range c.Arguments {
			i := slices.IndexFunc(site.Items, func(item *ir.Item) bool {
				return item.Pos == a.Pos && !slices.ContainsFunc(all, func(r redirection) bool {
					return r.item == item
				})
			})
			if i < 0 {
				continue
			}
			e, _ := syntax.ParseExpr(g.Tokens[a.From:a.To]) // which Item has read
			if apply, ok := e.(*syntax.Apply); ok {
				e = apply.X
			}
			r := redirection{
				Data:     wk.hostVars.Describe(e),
				item:     site.Items[i],
				original: syntax.Format(e),
				name:     syntax.Format(e),
			}
			if slices.ContainsFunc(all, func(earlier redirection) bool { return earlier.original == r.original }) {
				continue
			} else if r.Class || r.Base == syntax.Character && r.Length < 0 {
				wk.Forbid("'" + r.original +
					"' cannot be in 'use_device': it is polymorphic, or a string whose length is not constant")
			} else if _, isName := e.(*syntax.Name); !isName {
				r.name = fmt.Sprintf("gw_d%d_%d", site.number, i)
				wk.brackets.respell(body, r.original, r.name)
			} else {
				r.isPointer = r.Root.Has(syntax.Pointer)
				r.answers = wk.answerInquiries(r.name, syntax.Span{From: g.Source.Span.To, To: end.Span.From})
				own := &syntax.Entity{
					Name:       r.name,
					Pos:        a.Pos,
					Owner:      sema.ProcedureOf(wk.Names.Scope),
					Attributes: syntax.Contiguous,
				}
				inner.Bound[r.name] = sema.Meaning{Entity: own}
				wk.Names.Associated[own] = func() (sema.DataType, int) { return r.DataType, r.Rank }
			}
			g.CheckUseDevice(r.item)
			all = append(all, r)
		}
	}
	wk.hostVars.Naming = nil
	wk.editor.Insert(g.Source.Span.From, func() []string { return site.redirect(all) })
	outer := wk.enterConstruct(g, body)
	wk.Names.In(inner, func() { wk.hostStatements(body, false) })
	wk.around = outer
	closing := []string{"end block"}
	if slices.ContainsFunc(all, func(r redirection) bool { return !r.isPointer }) {
		closing = slices.Insert(closing, 0, "end associate")
	}
	if slices.ContainsFunc(all, func(r redirection) bool { return r.isPointer }) {
		closing = slices.Insert(closing, 0, "end block")
	}
	wk.editor.Insert(end.Span.From, splice.Lines(closing...))
}

// answerInquiries overwrites each present(name) and allocated(name) in some statements with a shorter name.
func (wk *walker) answerInquiries(name string, statements syntax.Span) map[string]string {
	answers := map[string]string{}
	tokens := wk.File.Tokens(statements)
	for i := 1; i+3 < len(tokens); i++ {
		inquiry := tokens[i].Text
		span := syntax.Span{From: tokens[i].Pos.Offset, To: tokens[i+3].Pos.Offset + 1}
		isInquiry := (inquiry == "present" || inquiry == "allocated") && tokens[i-1].Text != "%"
		isOfName := tokens[i+1].Text == "(" && tokens[i+2].Text == name && tokens[i+3].Text == ")"
		if !isInquiry || !isOfName || wk.answered[span.From] {
			continue
		}
		if strings.Contains(wk.File.Text[span.From:span.To], "\n") || wk.Names.Lookup(inquiry).Exists() {
			continue
		}
		if answers[inquiry] == "" {
			answers[inquiry] = fmt.Sprint("gw_h", len(wk.answered))
		}
		wk.answered[span.From] = true
		wk.editor.Overwrite(span, answers[inquiry])
	}
	return answers
}

func (s *site) redirect(all []redirection) []string {
	var declarations, pairs, pointers, pointings, answers []string
	for i, r := range all {
		spec := s.sites.Types.SpellType(r.DataType, s.Scope) + ", pointer"
		shape := ""
		if r.Rank > 0 {
			spec += ", contiguous"
			shape = "(" + strings.Repeat(":,", r.Rank-1) + ":)"
		}
		declarations = append(declarations,
			fmt.Sprintf("%s :: gw_p%d_%d%s, gw_q%[2]d_%[3]d%[4]s", spec, s.number, i, shape))
		if pair := fmt.Sprintf("%s => gw_p%d_%d", r.name, s.number, i); r.isPointer {
			pointers = append(pointers, spec+" :: "+r.name+shape)
			pointings = append(pointings, pair)
		} else {
			pairs = append(pairs, pair)
		}
		for _, inquiry := range slices.Sorted(maps.Keys(r.answers)) {
			answer := r.answers[inquiry]
			declarations = append(declarations, "logical :: "+answer)
			answers = append(answers, answer+" = .false.")
			if inquiry == "present" {
				answers = append(answers, answer+" = gw_present("+r.name+")")
			} else {
				answers = append(answers, hostvar.Guarded(s.hostVars.Spell(r.Word("%s", answer+" = .true."), s.NameOf),
					func(last string) string { return last })...)
			}
		}
	}
	code := append(append(s.begin(declarations...), answers...), s.invoke("gw_use_device"))
	for i, r := range all {
		word := s.words.Items[r.item]
		pointer := fmt.Sprintf("%d_%d", s.number, i)
		if s.If != "" {
			code = append(append(append(code, "if ("+s.word(s.words.If)+" == 0) then"), s.store(word, r.item.Base)...),
				"end if")
		}
		if r.Rank == 0 {
			code = append(code, fmt.Sprintf("call gw_c_f_pointer(gw_c_ptr(%s), gw_p%s)", s.word(word), pointer))
			continue
		}
		code = append(code, s.checkDense(&hostvar.Variable{
			Designator:  r.Designator,
			Strided:     r.Strided,
			MustBeDense: true,
			Var:         r.item.Var,
		})...)
		var extents, lowers []string
		for d := 1; d <= r.Rank; d++ {
			extents = append(extents, fmt.Sprintf("gw_size(@,%d,8)", d))
			lowers = append(lowers, fmt.Sprintf("gw_lbound(@,%d,8):", d))
		}
		if r.Component == nil && r.Text == hostvar.RootText(r.Text) && r.Root.IsAssumedSize() {
			extents[r.Rank-1] = fmt.Sprint(assumedExtent, "_8")
		}
		code = append(code, "gw_p"+pointer+" => null()")
		for _, statement := range []string{
			fmt.Sprintf("call gw_c_f_pointer(gw_c_ptr(%s), gw_q%s, [%s])", s.word(word), pointer,
				strings.Join(extents, ",")),
			fmt.Sprintf("gw_p%s(%s) => gw_q%[1]s", pointer, strings.Join(lowers, ",")),
		} {
			code = append(code, hostvar.Guarded(s.hostVars.Spell(r.Word("%s", statement), s.NameOf),
				func(last string) string { return last })...)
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

// respell writes again, with a name in place of a designator, the simple statements that have that.
func (br *brackets) respell(body []syntax.Stmt, designator, name string) {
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
			first := br.respelled[s] == nil
			if first {
				for _, t := range br.File.Tokens(s.Head().Span)[min(s.Head().Label, 1):] {
					br.respelled[s] = append(br.respelled[s], t.Text)
				}
			}
			tokens, changed := replaceTokens(br.respelled[s], designator, name)
			br.respelled[s] = tokens
			if changed && first {
				br.editor.Surround(s, inline, func() []string {
					return []string{strings.Join(br.respelled[s], " ")}
				}, true, nil)
			} else if first {
				delete(br.respelled, s)
			}
		}
	}
	visit(body, false)
}

func replaceTokens(tokens []string, designator, name string) (result []string, changed bool) {
	for i := 0; i < len(tokens); i++ {
		end := i
		rest := designator
		for ; end < len(tokens) && rest != "" && strings.HasPrefix(rest, tokens[end]); end++ {
			rest = rest[len(tokens[end]):]
		}
		if rest == "" && (i == 0 || tokens[i-1] != "%") {
			result = append(result, name)
			changed = true
			i = end - 1
		} else {
			result = append(result, tokens[i])
		}
	}
	return result, changed
}
