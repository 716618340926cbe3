package diagnostics_test

import (
	"fmt"
	"strings"
	"testing"

	"gangway/internal/diag"
)

// Each program that is too large is refused by a message that names the limit. Most would outlast the
// test's patience with a hang if the translator went on.
func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	chain := func(format string, n int) (text string) {
		for i := range n {
			text += fmt.Sprintf(format, i, i+1)
		}
		return text
	}
	for name, c := range map[string]struct {
		program         func(n int) string
		within, outside int
		message         string
	}{
		"parentheses": {func(n int) string { return "x = " + repeat("(", n) + "x" + repeat(")", n) + ";" }, 900, 200000, "1000 levels"},
		"blocks":      {func(n int) string { return repeat("{", n) + repeat("}", n) }, 450, 200000, "1000 levels"},
		"prefixes":    {func(n int) string { return "x = " + repeat("!", n) + "x;" }, 900, 200000, "1000 levels"},
		"else if":     {func(n int) string { return repeat("if (x) x++; else ", n) + ";" }, 900, 20000, "1000 levels"},
		"operators":   {func(n int) string { return "x = x" + repeat(" ^ x", n) + ";" }, 10000, 10001, "10000 operators"},
		"loops":       {func(n int) string { return repeat("for (int i = 0; i < 2; i++) ", n) + "x++;" }, 32, 33, "limit of 32"},
		"declarator":  {func(n int) string { return "int " + repeat("*", n) + "p;" }, 64, 65, "64 levels"},
		"typedefs":    {func(n int) string { return "typedef int t0;" + chain("typedef t%d *t%d;", n) }, 64, 65, "64 levels"},
		"ranges":      {func(n int) string { return fmt.Sprintf("int v[%d][%[1]d] = {[0 ... %d][0 ... %[2]d] = 1};", n, n-1) }, 100, 60000, "65536 values"},
		"bytes":       {func(n int) string { return fmt.Sprintf("char (*p)[1L << %d][1L << %[1]d];", n) }, 20, 40, "larger than"},
		"parts":       {func(n int) string { return "typedef int f0(void);" + chain("typedef int f%[2]d(f%[1]d, f%[1]d);", n) }, 10, 20, "100000 members"},
	} {
		t.Run(name, func(t *testing.T) {
			messages := func(n int) (text string) {
				var log diag.Log
				translateOrDie("int x;\nvoid f(void) {\n#pragma acc kernels\n{ "+c.program(n)+" }\n}\n", &log)
				for _, d := range log.Sorted() {
					if d.Severity == diag.Error {
						text += d.Message + "\n"
					}
				}
				return text
			}
			if got := messages(c.within); got != "" {
				t.Errorf("%d is refused: %.300s", c.within, got)
			}
			if got := messages(c.outside); !strings.Contains(got, c.message) {
				t.Errorf("%d gives %.300q, not %q", c.outside, got, c.message)
			}
		})
	}
}
