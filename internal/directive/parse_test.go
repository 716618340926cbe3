package directive

import (
	"regexp"
	"strings"
	"testing"

	"gangway/internal/device"
	"gangway/internal/diag"
)

var tokenSyntax = regexp.MustCompile(`\w+|&&|\|\||\S`)

func parse(text string) (*Directive, []Token, *diag.Log) {
	var tokens []Token
	for i, word := range tokenSyntax.FindAllString(text, -1) {
		tokens = append(tokens, Token{word, diag.Pos{Offset: i}})
	}
	log := &diag.Log{}
	return Parse(diag.Pos{}, tokens, log), tokens, log
}

// spell writes clauses in one way, with | between arguments.
func spell(cs Clauses, tokens []Token) (text string) {
	for _, c := range cs {
		parts := append([]string{}, c.Modifiers...)
		for _, a := range c.Arguments {
			part := strings.TrimPrefix(a.Keyword+"=", "=")
			for _, token := range tokens[a.From:a.To] {
				part += token.Text
			}
			parts = append(parts, part)
		}
		text += " " + string(c.Name) + "(" + strings.Join(parts, "|") + ")"
	}
	return text
}

var valid = map[string]string{
	"parallel loop gang(static:*, 4), vector(n)":  "parallel loop: gang(static=*|num=4) vector(length=n)",
	"data pcopyin(readonly: a[0:n], b[c?1:2:n])":  "data: copyin(readonly|a[0:n]|b[c?1:2:n])",
	"kernels wait(devnum: d : queues: 1, f(2,3))": "kernels: wait(devnum=d|1|f(2,3))",
	"loop reduction(&&:x, y) collapse(force:2)":   "loop: reduction(&&|x|y) collapse(force=2)",
	"update self(a) async":                        "update: host(a) async()",
	"serial self(c ? a : b)":                      "serial: self(c?a:b)",
	"exit data delete(a) finalize":                "exit data: delete(a) finalize()",
	"routine(f) seq dtype(*) bind(g)":             "routine: seq() device_type(*) bind(g)",
}

func TestParse(t *testing.T) {
	for text, want := range valid {
		d, tokens, log := parse(text)
		if got := string(d.Kind) + ":" + spell(d.Clauses, tokens); got != want || log.Errors() > 0 {
			t.Errorf("%s gives %s and %v, not %s", text, got, log.Sorted(), want)
		}
	}
}

func TestFaultyClausesAreLeftOut(t *testing.T) {
	d, tokens, log := parse("loop gang(a,,b) colapse(2) seq(1) private() worker tile")
	if got := spell(d.Clauses, tokens); got != " worker()" || log.Errors() != 5 {
		t.Errorf("got%s and %v", got, log.Sorted())
	}
}

func TestOn(t *testing.T) {
	d, tokens, _ := parse("loop gang collapse(2) dtype(host, unheard_of) seq dtype(*) collapse(3)")
	for on, want := range map[device.Type]string{device.Host: " collapse(2) seq()", device.None: " gang() collapse(3)"} {
		if got := spell(d.On(on), tokens); got != want {
			t.Errorf("type %d gets%s, not%s", on, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range valid {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, tokens, log := parse(text)
		if d == nil {
			if log.Errors() == 0 {
				t.Error("the directive is dropped in silence")
			}
			return
		}
		d.NamedDevices()
		for _, c := range append(d.On(device.Host), &d.Own) {
			for _, a := range c.Arguments {
				if a.From >= a.To || a.To > len(tokens) {
					t.Errorf("an argument of '%s' spans %v of %d tokens", c.Name, a.Span, len(tokens))
				}
			}
		}
	})
}
