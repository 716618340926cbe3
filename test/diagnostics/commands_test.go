package diagnostics_test

import (
	"regexp"
	"strings"
	"testing"

	"gangway/test/harness"
)

// refusal compiles a program that must fail, and returns the messages.
func refusal(t *testing.T, compiler, text string) string {
	path := write(t, text)
	output, err := harness.Try(t, []string{"GANGWAY_CC=" + compiler}, harness.Tool(t, "gangcc"), "-O0", "-c", path, "-o", path+".o")
	if err == nil {
		t.Errorf("gangcc accepted:\n%s", text)
	}
	return strings.ReplaceAll(output.Stderr, path, "program.c")
}

func TestCarets(t *testing.T) {
	const text = "\ufeff#define N 4\r\nvoid f(int *a) {\r\n\t/* \xe9\xe9 */ #pragma acc data copy(a[0:N]) \\\r\n\t\t/* \xe9\xe9 */ creat(a)\r\n\t{}\r\n}\r\n"
	const want = "program.c:4:12: error: unknown clause 'creat'; did you mean 'create'?\n" +
		"    4 | \t\t/* ?? */ creat(a)\n" +
		"      | \t\t         ^\n"
	harness.EachCompiler(t, func(t *testing.T, compiler string) {
		if got := refusal(t, compiler, text); got != want {
			t.Errorf("got:\n%swant:\n%s", got, want)
		}
	})
}

var errorLine = regexp.MustCompile(`(?m)^.*error:.*$`)

// The front end notices some of these and not others; either way the host compiler must explain them.
func TestErrorsInCItself(t *testing.T) {
	harness.EachCompiler(t, func(t *testing.T, compiler string) {
		for _, statement := range []string{
			"a[i] = missing;", "a[i] = (1;", "a[i] = s.y;", "a[i] = s;", "fixed = 1;", "int x; int x;", "goto nowhere;",
			"switch (i) { case 1: case 1: ; }", "switch (i) { default: default: ; }", "a[i] = g(1, 2);", "i + 1 = 2;",
			"_Static_assert(0, \"no\");", "goto in; { int v[n]; in: v[0] = 1; }", "struct { int m, m; } twice;",
		} {
			got := refusal(t, compiler, "struct { int x; } s; const int fixed = 1; int g(int);\nvoid f(int *a, int n) {\n"+
				"#pragma acc parallel loop copy(a[0:n])\nfor (int i = 0; i < n; i++) {\n"+statement+"\n}\n}\n")
			errors := errorLine.FindAllString(got, -1)
			if len(errors) == 0 || !strings.HasPrefix(errors[0], "program.c:5:") || regexp.MustCompile(`internal|gw_|__gw|kernels\.c`).MatchString(got) {
				t.Errorf("%s is reported as:\n%s", statement, got)
			}
		}
	})
}
