package directive

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"gangway/internal/diag"
)

// Parse reads the tokens that follow the sentinel at pos. It returns nil if the directive's name is
// wrong, or it is to be ignored. Otherwise it logs each faulty clause and leaves it out, so that translation can go
// on to find more errors.
func Parse(pos diag.Pos, tokens []Token, log *diag.Log) *Directive {
	p := &parser{tokens: tokens, log: log, d: &Directive{Pos: pos, Consults: consults(tokens)}}
	first := p.afterLeadingCondition()
	if !p.name(first) {
		return nil
	}
	p.rule = directiveRules[p.d.Kind]
	errors := log.Errors()
	if first > 0 {
		log.Warnf(tokens[0].Pos, "OpenACC requires 'if' to follow '%s'; Gangway reads it as if it did", p.d.Kind)
		afterName := p.next
		p.next = 0
		p.clause()
		p.next = afterName
	}
	if p.rule.argument != nil {
		p.d.Own = Clause{Name: Name(p.d.Kind), Pos: p.d.Pos}
		if !p.arguments(&p.d.Own, *p.rule.argument) {
			p.d.Own.Arguments = nil
		}
	}
	for p.next < len(tokens) {
		if p.text(p.next) == "," {
			p.next++
			continue
		}
		p.clause()
	}
	if needed := p.rule.needsOne; needed != nil && log.Errors() == errors && !slices.ContainsFunc(needed, p.d.Clauses.Has) {
		report := log.Errorf
		if slices.Contains(harmlessWhenEmpty, p.d.Kind) {
			report = log.Warnf
		}
		report(p.d.Pos, "'%s' needs at least one of these clauses: %s", p.d.Kind, strings.Join(spellings(needed), ", "))
	}
	return p.d
}

// harmlessWhenEmpty lists the directives that programs write with no data, as when a preprocessor has removed it.
var harmlessWhenEmpty = []Kind{Data, EnterData, ExitData, Update}

type parser struct {
	tokens []Token
	next   int
	log    *diag.Log
	d      *Directive
	rule   directiveRule
	group  *Clause
	seen   map[Name]*Clause // since the last device_type
}

func (p *parser) text(i int) string {
	if i < len(p.tokens) {
		return p.tokens[i].Text
	}
	return ""
}

func (p *parser) errorAt(i int, format string, args ...any) bool {
	p.log.Errorf(p.tokens[min(i, len(p.tokens)-1)].Pos, format, args...)
	return false
}

func spellings[S ~string](names []S) []string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return texts
}

// afterLeadingCondition gives the index of the name in 'if(c) update self(a)', and 0 for any other form.
func (p *parser) afterLeadingCondition() int {
	if p.text(0) != "if" || p.text(1) != "(" {
		return 0
	}
	first := p.closing(1) + 1
	if !slices.Contains([]string{"update", "enter", "exit"}, p.text(first)) {
		return 0
	}
	return first
}

// name: word [word]
func (p *parser) name(first int) bool {
	if len(p.tokens) == 0 {
		p.log.Errorf(p.d.Pos, "expected the name of an OpenACC directive")
		return false
	}
	p.d.Pos = p.tokens[first].Pos
	one, two := p.text(first), p.text(first)+" "+p.text(first+1)
	for words, name := range []string{one, two} {
		if _, ok := directiveRules[Kind(name)]; ok {
			p.d.Kind, p.next = Kind(name), first+words+1
		}
	}
	if p.next > 0 {
		return true
	}
	if one == "compare" && p.text(1) == "(" {
		p.log.Warnf(p.d.Pos, "'compare' is NVIDIA's own directive for debugging; Gangway ignores it")
		return false
	}
	known := spellings(slices.Sorted(maps.Keys(directiveRules)))
	hint := diag.DidYouMean(one, known)
	if hint == "" {
		hint = diag.DidYouMean(two, known)
	}
	if one == "enter" || one == "exit" {
		hint = "; did you mean '" + one + " data'?"
	}
	return p.errorAt(first, "unknown OpenACC directive '%s'%s", one, hint)
}

var clauseBySpelling = func() map[string]Name {
	bySpelling := map[string]Name{}
	for name, rule := range clauseRules {
		bySpelling[string(name)] = name
		for _, alias := range rule.aliases {
			bySpelling[alias] = name
		}
	}
	return bySpelling
}()

// clause: word [ '(' arguments ')' ]
func (p *parser) clause() {
	at := p.next
	p.next++
	name, known := clauseBySpelling[p.text(at)]
	if !known || !slices.Contains(p.rule.clauses, name) {
		p.rejectClause(at, known)
		return
	}
	if p.d.Kind == Update && name == Self {
		name = Host
	}
	c, rule := &Clause{Name: name, Pos: p.tokens[at].Pos}, clauseRules[name]
	if p.arguments(c, rule) && p.admit(c, rule, at) {
		p.d.Clauses = append(p.d.Clauses, c)
	}
}

func (p *parser) rejectClause(at int, known bool) {
	word := p.text(at)
	switch candidates := spellings(p.rule.clauses); {
	case known:
		p.errorAt(at, "'%s' is not allowed on the '%s' directive", word, p.d.Kind)
	case !isWord(word):
		p.errorAt(at, "expected a clause, not '%s'", word)
		p.next = len(p.tokens)
	default:
		if at == 1 && p.d.Kind.Construct() != "" {
			candidates = append(candidates, "loop")
		}
		p.errorAt(at, "unknown clause '%s'%s", word, diag.DidYouMean(word, candidates))
	}
	if p.text(p.next) == "(" {
		p.next = p.closing(p.next) + 1
	}
}

func isWord(text string) bool {
	return text != "" && (text[0] == '_' || unicode.IsLetter([]rune(text)[0]) || text[0] == '\\')
}

const seqAndIndependent = "OpenACC does not allow 'seq' with 'independent'; this loop runs sequentially"

// admit checks a clause against those before it.
func (p *parser) admit(c *Clause, rule clauseRule, at int) bool {
	if c.Name == DeviceType && p.rule.perDevice != nil {
		p.group, p.seen = c, nil
		return true
	}
	if c.Group = p.group; c.Group != nil && !slices.Contains(p.rule.perDevice, c.Name) {
		return p.errorAt(at, "'%s' cannot follow device_type; move it before the first device_type clause", c.Name)
	}
	if p.seen[c.Name] != nil && !rule.repeats {
		return p.errorAt(at, "'%s' may appear only once", c.Name)
	}
	if c.Name == Independent && p.seen[Seq] != nil {
		p.log.Warnf(c.Pos, seqAndIndependent)
		return false
	}
	if earlier := p.seen[Independent]; c.Name == Seq && earlier != nil {
		p.log.Warnf(c.Pos, seqAndIndependent)
		p.d.Clauses = slices.DeleteFunc(p.d.Clauses, func(other *Clause) bool { return other == earlier })
		delete(p.seen, Independent)
	}
	for _, other := range slices.Sorted(maps.Keys(p.seen)) {
		if p.d.excludes(other, c.Name) {
			return p.errorAt(at, "'%s' cannot appear with '%s'", c.Name, other)
		}
	}
	if p.seen == nil {
		p.seen = map[Name]*Clause{}
	}
	p.seen[c.Name] = c
	return true
}
