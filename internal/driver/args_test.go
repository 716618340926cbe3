package driver

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func mustParse(t *testing.T, line string) *invocation {
	t.Helper()
	inv, err := parse(splitWords(line))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return inv
}

func TestParse(t *testing.T) {
	for _, test := range []struct {
		line                  string
		stage                 stage
		output, inputs, flags string
	}{
		{"a.c b.o -lm", toProgram, "", "a.c b.o", "-lm"},
		{"-c a.c -oa.o -O2", toObject, "a.o", "a.c", "-O2"},
		{"-S -c a.c -o - ", toAssembly, "-", "a.c", ""},
		{"-c -E -", toPreprocessed, "", "-", ""},
		{"-MM -E a.c b.c", toDependencies, "", "a.c b.c", ""},
		{"-fsyntax-only -c a.c", toDiagnostics, "", "a.c", ""},
		{"-I d.c -D -c -include x.c -l m a.c", toProgram, "", "a.c", "-I d.c -D -c -include x.c -l m"},
		{"-Xlinker -o -Xlinker -acc -z now --param k=1 a.o", toProgram, "", "a.o", "-Xlinker -o -Xlinker -acc -z now --param k=1"},
		{"--compile --output=x.o --std c99 --define-macro=A=1 a.c", toObject, "x.o", "a.c", "-std=c99 -D A=1"},
		{"-MD -MF d -MTt -MQ q -MP -c a.c", toObject, "", "a.c", ""},
		{"-Wp,-DA,-MD,d,-P,-UB a.c", toProgram, "", "a.c", "-Wp,-P -Wp,-DA,-UB"},
		{"-acc -acc=multicore,host -fopenacc -Minfo=all -Kieee -mp -mpopcnt a.c", toProgram, "", "a.c", "-fopenmp -mpopcnt"},
		{"@absent", toProgram, "", "@absent", ""},
	} {
		inv := mustParse(t, test.line)
		var inputs []string
		for _, in := range inv.inputs() {
			inputs = append(inputs, in.path)
		}
		got := []any{inv.stage, inv.output, strings.Join(inputs, " "), strings.Join(inv.flags(0), " ")}
		if diff := cmp.Diff([]any{test.stage, test.output, test.inputs, test.flags}, got); diff != "" {
			t.Errorf("%s: %s", test.line, diff)
		}
	}
}

func TestParseErrors(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("loop", []byte("-c @loop"), 0o666); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"a.c -o":            "missing value after '-o'",
		"a.c --output":      "missing value after '--output'",
		"-c a.c b.c -o x.o": "cannot give -o with -c and several source files",
		"-c -":              "-E or -x is required when the input is standard input",
		"-acc=gpus":         "'gpus' is not a value of -acc[=gpu|multicore|host,...]; did you mean 'gpu'?",
		"-Minfo=acel":       "'acel' is not a value of -Minfo[=accel|all]; did you mean 'accel'?",
		"-Kieee=1":          "'1' is not a value of -Kieee",
		"@loop":             "response file 'loop' includes itself",
	} {
		if _, err := parse(splitWords(line)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestLanguages(t *testing.T) {
	var got []language
	for _, in := range mustParse(t, "a.c a.i a.C a.h a.S a.s a.so.1 c -xc a.o -x objective-c a.c -x none a.c").inputs() {
		got = append(got, in.language)
	}
	want := []language{
		cSource, cPreprocessed, cxxSource, header, otherSource, otherPreprocessed, objectCode, objectCode,
		cSource, otherSource, cSource,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRemarks(t *testing.T) {
	for line, want := range map[string]bool{
		"": false, "-Minfo": true, "-Minfo=accel": true, "-Minfo=vect,all": true, "-Minfo=vect": false,
		"-Minfo=all,noaccel": false, "-Minfo -Minfo=loop": true,
	} {
		if got := mustParse(t, line).remarks; got != want {
			t.Errorf("%q: remarks are %v", line, got)
		}
	}
}

func TestPreprocessedTextGetsNoPreprocessorFlags(t *testing.T) {
	inv := mustParse(t, "-DA -include a.h -Xclang -include-pch -Xclang a.pch -finput-charset=latin1 -P -g -Wall -Xclang -x")
	if got := strings.Join(inv.flags(preprocessor), " "); got != "-g -Wall -Xclang -x" {
		t.Errorf("got %s", got)
	}
}

func TestSplitWords(t *testing.T) {
	got := splitWords("a\t'b c'\n\"d 'e'\" f\\ g '' -D\\\"h\\\"")
	if diff := cmp.Diff([]string{"a", "b c", "d 'e'", "f g", "", `-D"h"`}, got); diff != "" {
		t.Error(diff)
	}
}

func TestQuotingRoundTrips(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	word := rapid.StringOf(rapid.RuneFrom([]rune("a-=é \t\n'\"\\")))
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 1, 5).Draw(t, "words")
		if diff := cmp.Diff(words, splitWords(quoteWords(words))); diff != "" {
			t.Fatal(diff)
		}
	})
}
