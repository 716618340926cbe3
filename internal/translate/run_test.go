package translate

import (
	"slices"
	"strings"
	"testing"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/front/c"
	"gangway/internal/ir"
)

const oneLoop = `# 1 "one.c"
void clear(int n, double *restrict a) {
#pragma acc parallel loop
for (int i = 0; i < n; i++) a[i] = 0;
}`

func newJob(t *testing.T, options Options) *job {
	t.Helper()
	log := &diag.Log{}
	file := c.Parse([]byte(oneLoop), c.Options{Standard: 2017}, log)
	if log.Errors() > 0 {
		t.Fatal(log.Sorted())
	}
	return &job{unit: file.Unit, options: options, log: log}
}

func TestOrderRules(t *testing.T) {
	for want, table := range map[string][]pass{
		"the pass 'a' must come after 'b'": {{name: "a", after: []string{"b"}}, {name: "b"}},
		"the pass 'b' must come after 'c'": {{name: "a"}, {name: "b", after: []string{"a", "c"}}},
		"two passes are named 'a'":         {{name: "a"}, {name: "a"}},
		"the pass 'a' needs 'b'":           {{name: "a", needs: []string{"b"}}, {name: "b"}},
	} {
		if err := checkOrder(table); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := checkOrder(passes); err != nil {
		t.Error(err)
	}
}

func TestWhichRowsRun(t *testing.T) {
	var ran []string
	table := []pass{
		{name: "first", leaves: sourceCode},
		{name: "x1", optimisation: "x"},
		{name: "y1", optimisation: "y", needs: []string{"x"}},
		{name: "x2", optimisation: "x"},
		{name: "last"},
	}
	for i, p := range table {
		table[i].run = func(*job) { ran = append(ran, p.name) }
	}
	for _, c := range []struct {
		start   string
		options Options
		want    string
	}{
		{"first", Options{}, "first x1 y1 x2 last"},
		{"x2", Options{}, "x2 last"},
		{"first", Options{Disabled: []string{"y"}}, "first x1 x2 last"},
		{"first", Options{Disabled: []string{"x"}}, "first last"},
		{"first", Options{Disabled: []string{All}}, "first last"},
		{"first", Options{Checked: true}, "first last"},
	} {
		ran = nil
		if !newJob(t, c.options).run(table, c.start) || strings.Join(ran, " ") != c.want {
			t.Errorf("from %s with %+v, these ran: %v", c.start, c.options, ran)
		}
	}
}

// Each row in turn is made to spoil the code.
func TestTheVerifierNamesThePassThatBrokeTheIR(t *testing.T) {
	var current form
	for i, p := range passes {
		if p.leaves != nil {
			current = p.leaves
		}
		table := slices.Clone(passes)
		table[i].run = func(j *job) {
			p.run(j)
			spoil(current(j)[0].body)
		}
		j := newJob(t, Options{GPU: device.DefaultTargets()})
		if j.run(table, "parse") {
			t.Errorf("nothing was noticed after %s", p.name)
			continue
		}
		if !reports(j, p.name) {
			t.Errorf("a fault of %s is reported as %v", p.name, j.log.Sorted())
		}
	}
}

func TestVerifyingLessStillFindsAFault(t *testing.T) {
	table := slices.Clone(passes)
	table[rowOf(table, "lanes")].run = func(j *job) { spoil(cpuCode(j)[0].body) }
	j := newJob(t, Options{Trace: Trace{VerifiesLess: true}})
	if j.run(table, "parse") || !reports(j, table[len(table)-1].name) {
		t.Errorf("the fault is reported as %v", j.log.Sorted())
	}
}

// spoil makes code use a variable that is out of scope.
func spoil(body *ir.Block) {
	stray := ir.Use(ir.NewTemp("stray", ir.Long))
	ir.Each(body, func(s *ir.Assign) { s.Value = stray })
	ir.Each(body, func(s *ir.Decl) { s.Init = stray })
}

func reports(j *job, name string) bool {
	return slices.ContainsFunc(j.log.Sorted(), func(d diag.Diagnostic) bool {
		return strings.Contains(d.Message, "after the pass '"+name+"'")
	})
}

func traced(t *testing.T, trace Trace, disabled ...string) string {
	t.Helper()
	var out strings.Builder
	trace.Out = &out
	if j := newJob(t, Options{Trace: trace, Disabled: disabled}); !j.run(passes, "parse") {
		t.Fatal(j.log.Sorted())
	}
	return out.String()
}

func TestDumps(t *testing.T) {
	const want = `=== IR after plan ===
one.c:2: parallel in clear
block
  block
    for int i = 0; i < n; i += 1  // asked: independent  // plan: independent, spread, lanes
      a[i] = 0.0

`
	if got := traced(t, Trace{Dumps: []string{"plan"}}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	var dumped []string
	for line := range strings.Lines(traced(t, Trace{Dumps: []string{All}}, "tile")) {
		if name, isHeading := strings.CutPrefix(line, "=== IR after "); isHeading {
			dumped = append(dumped, strings.Fields(name)[0])
		}
	}
	if !slices.Equal(dumped, PassNames()) {
		t.Errorf("these were dumped: %v", dumped)
	}
	if got := traced(t, Trace{Dumps: []string{"outline"}}); !strings.Contains(got, "function void clear_2_loop(") {
		t.Errorf("the outlined function is missing from\n%s", got)
	}
}

func TestTimesListThePassesThatRan(t *testing.T) {
	var listed []string
	for line := range strings.Lines(traced(t, Trace{Times: true}, "tile")) {
		listed = append(listed, strings.Fields(line)[0])
	}
	want := append(slices.DeleteFunc(PassNames(), func(name string) bool { return name == "tile" }), "total")
	if !slices.Equal(listed, want) {
		t.Errorf("got %v, want %v", listed, want)
	}
}
