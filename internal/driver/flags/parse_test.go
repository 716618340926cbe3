package flags

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gangway/internal/driver/process"
)

func mustParse(t *testing.T, line string) *Command {
	t.Helper()
	c, err := Parse(process.SplitWords(line))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return c
}

func TestParse(t *testing.T) {
	for _, test := range []struct {
		line                  string
		stage                 Stage
		output, inputs, flags string
	}{
		{"a.c b.o -lm", ToProgram, "", "a.c b.o", "-lm"},
		{"-c a.c -oa.o -O2", ToObject, "a.o", "a.c", "-O2"},
		{"-S -c a.c -o - ", ToAssembly, "-", "a.c", ""},
		{"-c -E -", ToPreprocessed, "", "-", ""},
		{"-MM -E a.c b.c", ToDependencies, "", "a.c b.c", ""},
		{"-fsyntax-only -c a.c", ToDiagnostics, "", "a.c", ""},
		{"-I d.c -D -c -include x.c -l m a.c", ToProgram, "", "a.c", "-I d.c -D -c -include x.c -l m"},
		{"-Xlinker -o -Xlinker -acc -z now --param k=1 a.o", ToProgram, "", "a.o",
			"-Xlinker -o -Xlinker -acc -z now --param k=1"},
		{"--compile --output=x.o --std c99 --define-macro=A=1 a.c", ToObject, "x.o", "a.c", "-std=c99 -D A=1"},
		{"-MD -MF d -MTt -MQ q -MP -c a.c", ToObject, "", "a.c", ""},
		{"-Wp,-DA,-MD,d,-P,-UB a.c", ToProgram, "", "a.c", "-Wp,-P -Wp,-DA,-UB"},
		{"-acc -acc=multicore,host -fopenacc -Minfo=all -Kieee -mp -mpopcnt a.c", ToProgram, "", "a.c",
			"-fopenmp -mpopcnt"},
		{"@absent", ToProgram, "", "@absent", ""},
	} {
		c := mustParse(t, test.line)
		var inputs []string
		for _, in := range c.Inputs() {
			inputs = append(inputs, in.Path)
		}
		got := []any{c.Stage, c.Output, strings.Join(inputs, " "), strings.Join(c.Flags(0), " ")}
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
		if _, err := Parse(process.SplitWords(line)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestLanguages(t *testing.T) {
	var got []Language
	for _, in := range mustParse(t,
		"a.c a.i a.C a.h a.S a.s a.so.1 c -xc a.o -x objective-c a.c -x none a.c").Inputs() {
		got = append(got, in.Language)
	}
	want := []Language{
		CSource, CPreprocessed, CxxSource, Header, OtherSource, OtherPreprocessed, ObjectCode, ObjectCode,
		CSource, OtherSource, CSource,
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
		if got := mustParse(t, line).Remarks; got != want {
			t.Errorf("%q: remarks are %v", line, got)
		}
	}
}

func TestPreprocessedTextGetsNoPreprocessorFlags(t *testing.T) {
	c := mustParse(t,
		"-DA -include a.h -Xclang -include-pch -Xclang a.pch -finput-charset=latin1 -P -g -Wall -Xclang -x")
	if got := strings.Join(c.Flags(Preprocessor), " "); got != "-g -Wall -Xclang -x" {
		t.Errorf("got %s", got)
	}
}
