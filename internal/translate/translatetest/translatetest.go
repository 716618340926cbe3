// Package translatetest lets the tests of a pass look at the code that it makes.
package translatetest

import (
	"regexp"
	"strings"
	"testing"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/translate"
)

// InFunction puts C statements in a function f. Its arrays a, b, c and at are apart, while p and q may overlap.
func InFunction(statements string) string {
	return "void f(int n, int m, double *restrict a, double *restrict b, double *restrict c, int *restrict at, " +
		"double *p, double *q) {\n" + statements + "\n}"
}

// IR translates C for the CPU and CUDA with some optimisations off, and gives the dump after one pass.
func IR(t *testing.T, source, pass string, disabled ...string) string {
	t.Helper()
	var dump strings.Builder
	run(t, source, translate.Options{Disabled: disabled, Trace: translate.Trace{Dumps: []string{pass}, Out: &dump}})
	return dump.String()
}

// Messages gives what the same translation says, a line for each remark or warning.
func Messages(t *testing.T, source string, disabled ...string) string {
	t.Helper()
	var text strings.Builder
	for _, d := range run(t, source, translate.Options{Disabled: disabled}).Sorted() {
		text.WriteString(d.Message + "\n")
	}
	return text.String()
}

func run(t *testing.T, source string, options translate.Options) *diag.Log {
	t.Helper()
	options.Standard = 2017
	options.GPU = device.DefaultTargets()
	options.GPU.Platforms = []device.Platform{device.CUDA}
	log := &diag.Log{}
	if translate.C([]byte(source), options, log) == nil {
		t.Fatal(log.Sorted())
	}
	return log
}

// Match fails a test unless a regular expression is found in text.
func Match(t *testing.T, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("%q is missing from\n%s", pattern, text)
	}
}

// NoMatch fails a test if it is found.
func NoMatch(t *testing.T, text, pattern string) {
	t.Helper()
	if found := regexp.MustCompile(pattern).FindString(text); found != "" {
		t.Errorf("%q should not be in\n%s", found, text)
	}
}
