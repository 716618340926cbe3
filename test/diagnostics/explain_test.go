package diagnostics_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

// A note is what the manual promises editors.
type note struct {
	File                                     string
	Line, Column, EndLine                    int
	Severity, Kind, Subject, Message, Advice string
	Devices                                  []string
	Conflict                                 []struct {
		File, Text string
		Line       int
		Write      bool
	}
}

// String gives the form that the comments in explained/ match.
func (n note) String() string {
	text := strings.TrimSpace(strings.TrimPrefix(n.Severity, "remark") + " " + n.Kind + " " + n.Subject)
	if n.Devices != nil {
		text += " on " + strings.Join(n.Devices, ",")
	}
	text += ": " + n.Message
	if n.EndLine > 0 {
		text += fmt.Sprint(" to ", n.EndLine)
	}
	var accesses []string
	for _, a := range n.Conflict {
		accesses = append(accesses, fmt.Sprintf("%s %s@%d", map[bool]string{false: "read", true: "write"}[a.Write], a.Text, a.Line))
	}
	if accesses != nil {
		text += fmt.Sprint(" ", accesses)
	}
	return text + " " + n.Advice
}

func explain(t *testing.T, args ...string) (harness.Output, error) {
	return harness.Try(t, nil, harness.Tool(t, "gangway"), append([]string{"explain"}, args...)...)
}

func notesOf(t *testing.T, path string, fails bool) []note {
	t.Helper()
	output, err := explain(t, "--json", path)
	if (err != nil) != fails {
		t.Fatalf("should it fail? %v; got %v", fails, err)
	}
	var result struct {
		Version int
		Notes   []note
	}
	if err := json.Unmarshal([]byte(output.Stdout), &result); err != nil || result.Version != 1 || result.Notes == nil {
		t.Fatalf("%v in\n%s", err, output.Stdout)
	}
	return result.Notes
}

func TestExplanations(t *testing.T) {
	for _, path := range glob(t, "explained/*") {
		harness.GPUCompilerFor(t, path)
		said := map[int][]string{}
		for _, n := range notesOf(t, path, false) {
			said[n.Line] = append(said[n.Line], n.String())
		}
		for i, line := range strings.Split(read(t, path), "\n") {
			for _, want := range strings.Split(line, " // ")[1:] {
				if !slices.ContainsFunc(said[i+1], regexp.MustCompile("^"+want).MatchString) {
					t.Errorf("%s:%d: nothing matches %s in\n%s", path, i+1, want, strings.Join(said[i+1], "\n"))
				}
			}
		}
	}
}

var hintedDirective = regexp.MustCompile(`'((?:#pragma |!\$)acc loop[^']*)'`)

// With the hinted directive before each loop, all of those loops run in parallel, with no warning.
func TestHintsWork(t *testing.T) {
	for _, path := range glob(t, "explained/*") {
		harness.GPUCompilerFor(t, path)
		lines := strings.Split(read(t, path), "\n")
		var hinted []int
		for _, n := range notesOf(t, path, false) {
			if m := hintedDirective.FindStringSubmatch(n.Advice); m != nil {
				lines[n.Line-1] = strings.Replace(m[1], ":N", ":8", 1) + "\n" + lines[n.Line-1]
				hinted = append(hinted, n.Line+len(hinted)+1)
			}
		}
		mended := save(t, filepath.Base(path), strings.Join(lines, "\n"))
		notes := notesOf(t, mended, false)
		for _, line := range hinted {
			if !slices.ContainsFunc(notes, func(n note) bool { return n.Line == line && strings.HasPrefix(n.Message, "independent") }) ||
				slices.ContainsFunc(notes, func(n note) bool { return n.Line == line && n.Severity != "remark" }) {
				t.Errorf("the hint did not free line %d of\n%s", line, read(t, mended))
			}
		}
		if len(hinted) < 3 {
			t.Errorf("%s has only %d hints", path, len(hinted))
		}
	}
}

func save(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const prefixSum = `int unrelated;
void f(int n, double *größe) {
#pragma acc kernels copy(größe[0:n])
	for (int é = 1; é < n; é++) /* COMMENT */
		größe[é] += größe[é - 1];
}
`

func TestListing(t *testing.T) {
	harness.Require(t, "gcc")
	saved := "\ufeff" + strings.NewReplacer("\n", "\r\n", "COMMENT", "d\xe9j\xe0 \x1b[2J").Replace(prefixSum)
	path := save(t, `l'été "2" \ %s.c`, saved)
	want := path + `
    3 | #pragma acc kernels copy(größe[0:n])
      > kernels region in 'f'
      > n: passed by value (a scalar that is only read)
      > größe: copy (by a clause here)
    4 |         for (int é = 1; é < n; é++) /* déjà ?[2J */
      >         loop é: sequential: one iteration writes 'größe[é]' (line 5) where another reads 'größe[é - 1]' (line 5)
      >           hint: no clause helps, since the order decides the result; a second array for the new values might
      >         warning: this kernels region runs on one thread
    5 |                 größe[é] += größe[é - 1];

Data is copied on GPUs and on discrete. On host, regions use the program's own memory.
`
	if got, err := explain(t, path); err != nil || got.Stdout != want || got.Stderr != "" {
		t.Errorf("got %v\n%s%s\nwant\n%s", err, got.Stderr, got.Stdout, want)
	}
	coloured, _ := explain(t, "--color", path)
	if plain := regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured.Stdout, ""); plain != want || plain == coloured.Stdout {
		t.Errorf("in colour it is\n%q", coloured.Stdout)
	}
	if whole, _ := explain(t, path, "--all", "-DUNUSED"); !strings.Contains(whole.Stdout, "    1 | int unrelated;\n") {
		t.Errorf("--all gave\n%s", whole.Stdout)
	}
	notes := notesOf(t, path, false)
	i := slices.IndexFunc(notes, func(n note) bool { return n.Conflict != nil })
	if i < 0 || notes[i].File != path || notes[i].Subject != "é" || notes[i].Conflict[1].File != path || notes[i].Conflict[1].Text != "größe[é - 1]" {
		t.Errorf("names were lost in %+v", notes)
	}
}

func TestExplainingFortranByAnyName(t *testing.T) {
	harness.Require(t, "gfortran")
	for _, suffix := range []string{".f90", ".F90"} {
		path := save(t, `l'été "2"`+suffix, read(t, "explained/obstacles.f90"))
		if got := notesOf(t, path, false)[0].File; got != path {
			t.Errorf("%q became %q", path, got)
		}
	}
}

func TestExplainingNothingAndErrors(t *testing.T) {
	harness.Require(t, "gcc")
	if notes := notesOf(t, write(t, "int x;\n"), false); len(notes) != 0 {
		t.Errorf("a file with no directives has the notes %v", notes)
	}
	faulty := write(t, "void f(void) {\n#pragma acc parcel\n;\n}\n")
	if notes := notesOf(t, faulty, true); len(notes) != 1 || notes[0].Severity != "error" || notes[0].Line != 2 {
		t.Errorf("a faulty file has the notes %v", notes)
	}
	for want, args := range map[string][]string{
		"program.c:2:13: error": {faulty},
		"no input files":        {"--json"},
		"one C or Fortran":      {faulty, faulty},
		"auto, always or never": {"--color=pink", faulty},
		"absent.c":              {"absent.c"},
	} {
		if got, err := explain(t, args...); err == nil || got.Stdout != "" || !strings.Contains(got.Stderr, want) {
			t.Errorf("%v gave %v and %+v, without %q", args, err, got, want)
		}
	}
}
