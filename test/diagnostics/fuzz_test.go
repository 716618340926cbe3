package diagnostics_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/translate"
)

var (
	twinStatements = regexp.MustCompile(`(?m)^\s*TWIN\(([\w ]+), (.*)\);$`)
	function       = regexp.MustCompile(`(?ms)^\w[^\n;]*\{\n.*?^\}\n`)
	comment        = regexp.MustCompile(`//.*`)
	cWords         = vocabulary{regexp.MustCompile(`#pragma acc|[\w.]+|"[^"\n]*"|[-+*/<>=&|!^%]+|\S|\n`), strings.Fields(`0 1 -1 1.5 1i 0x7fffffffffffffff "s" void char long float _Complex _Bool __int128 struct union enum
		const static extern typedef sizeof __typeof__ * & [ ] [0] [n] [] [0:n] ( ) () { } {} , ; : ? = ++ . -> ... goto break continue
		return case default switch while do for if else gang worker vector seq auto collapse(2) tile(2,*) loop parallel kernels atomic`)}
)

// vocabulary is how a language's text splits into tokens, and some tokens to put among them.
type vocabulary struct {
	token *regexp.Regexp
	spare []string
}

// seeds are the small programs of our tests, cut into functions and regions so that each runs quickly.
func seeds(t testing.TB) []string {
	var all []string
	for _, pattern := range []string{"testdata/*.c", "../programs/testdata/*.c", "../../examples/*.c"} {
		for _, path := range glob(t, pattern) {
			text := comment.ReplaceAllString(read(t, path), "")
			const globals = "enum { BIG = 99, N = 9 }; int n, a[99], b[99]; struct s { int x, y[2]; } s;\n"
			for _, m := range twinStatements.FindAllStringSubmatch(text, -1) {
				all = append(all, globals+"void f(void) {\n#pragma acc kernels\nfor (int i = 0; i < n; i++) { "+m[1]+" result = 0; "+m[2]+"; a[i] = result; } }\n")
			}
			for _, body := range function.FindAllString(text, -1) {
				if strings.Contains(body, "#pragma acc") {
					all = append(all, globals+body)
				}
			}
			if len(text) < 3000 {
				all = append(all, text)
			}
		}
	}
	return all
}

// edited changes whole tokens, one for each four bytes of edits. That gets much further into the
// translator than changing characters does.
func (v vocabulary) edited(text string, edits []byte) string {
	if len(edits) < 4 {
		return text
	}
	tokens := v.token.FindAllString(text, -1)
	for edits = edits[:min(len(edits), 24)]; len(edits) >= 4 && len(tokens) > 0; edits = edits[4:] {
		at, other := (int(edits[1])<<8|int(edits[2]))%len(tokens), int(edits[3])
		nearby, spare := tokens[(at+other)%len(tokens)], v.spare[other%len(v.spare)]
		switch edits[0] % 5 {
		case 0:
			tokens[at] = nearby
		case 1:
			tokens[at] = spare
		case 2:
			tokens = slices.Insert(tokens, at, nearby)
		case 3:
			tokens = slices.Insert(tokens, at, spare)
		default:
			tokens = slices.Delete(tokens, at, min(at+1+other%3, len(tokens)))
		}
	}
	return strings.Join(tokens, " ")
}

// translateOrDie turns a hang into a crash, which the fuzzer records with its input.
func translateOrDie(text string, log *diag.Log) *translate.Result {
	defer watchForHang()()
	return translate.C([]byte(text), translate.Options{Standard: 2023, GPU: device.DefaultTargets()}, log)
}

func watchForHang() (stop func() bool) {
	return time.AfterFunc(time.Minute, func() { panic("the translator hangs") }).Stop
}

func checkOutcome(t *testing.T, text string, result *translate.Result, log *diag.Log) {
	if (result == nil) != (log.Errors() > 0) {
		t.Errorf("a result must come exactly when no error does; there were %d errors for:\n%s", log.Errors(), text)
	}
}

func FuzzC(f *testing.F) {
	for _, seed := range seeds(f) {
		f.Add(seed, []byte{})
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		var log diag.Log
		text = cWords.edited(text, edits)
		checkOutcome(t, text, translateOrDie(text, &log), &log)
		for _, d := range log.Sorted() {
			if strings.HasPrefix(d.Message, "internal error") && !d.InLanguage {
				t.Errorf("%s, for:\n%s", d.Message, text)
			}
		}
	})
}
