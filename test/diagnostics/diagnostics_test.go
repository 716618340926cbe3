package diagnostics_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/translate"
	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

var expectationSyntax = regexp.MustCompile(`^(error|warning|remark)(?:@(\d+))?: (.*?)\s*$`)

type expectation struct {
	line, column int
	severity     string
	message      *regexp.Regexp
}

func expectations(text string) (all []expectation) {
	for i, line := range strings.Split(text, "\n") {
		for _, part := range strings.Split(line, "// ")[1:] {
			if m := expectationSyntax.FindStringSubmatch(part); m != nil {
				column, _ := strconv.Atoi(m[2])
				all = append(all, expectation{i + 1, column, m[1], regexp.MustCompile(m[3])})
			}
		}
	}
	return all
}

func check(t *testing.T, path string, targets device.Targets, wanted []expectation) {
	var log diag.Log
	if filepath.Ext(path) == ".c" {
		text := harness.Run(t, nil, harness.Require(t, "gcc"), "-E", "-fopenacc", "-isystem", "../../libgangway/include", path).Stdout
		translate.C([]byte(text), translate.Options{Standard: 2017, GPU: targets}, &log)
	} else {
		translateFortran(path, read(t, path), false, targets, &log)
	}
	for _, d := range log.Sorted() {
		var at diag.Location
		if d.Pos.Source != nil {
			at = d.Pos.Source.Locate(d.Pos.Offset)
		}
		i := slices.IndexFunc(wanted, func(e expectation) bool {
			return e.line == at.Line && (e.column == 0 || e.column == at.Column) && e.severity == d.Severity.String() && e.message.MatchString(d.Message)
		})
		if i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
		} else if d.Severity != diag.Remark {
			t.Errorf("%d:%d: unexpected %s: %s", at.Line, at.Column, d.Severity, d.Message)
		}
	}
	for _, e := range wanted {
		t.Errorf("%d:%d: missing %s: %s", e.line, e.column, e.severity, e.message)
	}
}

func translateFortran(path, text string, fixed bool, targets device.Targets, log *diag.Log) *translate.Result {
	language := translate.FortranOptions{IntegerKind: 4, RealKind: 4, DoubleKind: 8}
	language.Fixed, language.LineLength = fixed, 72
	language.Include = includeFromRuntime
	return translate.Fortran(path, []byte(text), language, translate.Options{GPU: targets}, log)
}

// includeFromRuntime reads one of the runtime's headers, which stand in for its prebuilt modules.
func includeFromRuntime(name, _ string) (path string, text []byte, err error) {
	path = filepath.Join("../../libgangway/fortran", filepath.Base(name))
	text, err = os.ReadFile(path)
	return path, text, err
}

func glob(t testing.TB, pattern string) []string {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs match %s: %v", pattern, err)
	}
	return paths
}

func read(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "program.c")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDiagnostics(t *testing.T) {
	for _, path := range glob(t, "testdata/*.*") {
		t.Run(filepath.Base(path), func(t *testing.T) { check(t, path, device.DefaultTargets(), expectations(read(t, path))) })
	}
}

// Once a flag asks for GPUs, a region is an error if none of them can run it, and a warning if some can.
func TestRefusalsOfRequiredGPUs(t *testing.T) {
	const path = "testdata/gpu_refusals.c"
	targets, wanted := device.DefaultTargets(), expectations(read(t, path))
	targets.Required = true
	for i := range wanted {
		wanted[i].severity = "warning"
	}
	check(t, path, targets, wanted)
}

func TestPlacesSurviveSaving(t *testing.T) {
	text := read(t, "testdata/columns.c")
	for name, saved := range map[string]string{
		"crlf":    strings.ReplaceAll(text, "\n", "\r\n"),
		"cr":      strings.ReplaceAll(text, "\n", "\r"),
		"bom":     "\ufeff" + text,
		"latin-1": strings.ReplaceAll(text, "ee */", "\xe9\xe9 */"),
	} {
		t.Run(name, func(t *testing.T) { check(t, write(t, saved), device.DefaultTargets(), expectations(text)) })
	}
}
