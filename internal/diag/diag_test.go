package diag

import (
	"strings"
	"testing"
)

// line is a source of one line, in which an offset is a column.
type line string

func (line) Line(int) (string, int) { return "a.c", 7 }

func (l line) Locate(offset int) Location {
	return Location{File: "a.c", Line: 7, Column: offset + 1, Text: string(l)}
}

func printed(t *testing.T, log *Log, show Show) string {
	var out strings.Builder
	if err := log.Print(&out, show); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPrint(t *testing.T) {
	const source = line("\té\xff\xfe\x1b x")
	var log Log
	log.Errorf(Pos{source, 7}, "bad %s", "x")
	log.Errorf(Pos{source, 7}, "bad x")
	log.Remarkf(Pos{source, 1}, "chosen")
	log.Warnf(Pos{}, "odd")
	const failure = "a.c:7:8: error: bad x\n    7 | \té??? x\n      | \t     ^\n"
	for show, want := range map[Show]string{
		{}:                              failure,
		{Warnings: true}:                "warning: odd\n" + failure,
		{Warnings: true, Remarks: true}: "warning: odd\na.c:7:2: remark: chosen\n" + failure,
	} {
		if got := printed(t, &log, show); got != want {
			t.Errorf("with %+v got\n%swant\n%s", show, got, want)
		}
	}
}

func TestPrintStops(t *testing.T) {
	var log Log
	for i := range 2 * MaxErrors {
		log.Errorf(Pos{}, "fault %d", i)
	}
	if got := printed(t, &log, Show{}); strings.Count(got, "error:") != MaxErrors || !strings.HasSuffix(got, "stopped after 50 errors\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestDidYouMean(t *testing.T) {
	for word, want := range map[string]string{"ocpy": "copy", "COPYIN": "copyin", "vectr": "vector", "banana": "", "x": "", "": ""} {
		if want != "" {
			want = "; did you mean '" + want + "'?"
		}
		if got := DidYouMean(word, []string{"copy", "copyin", "vector", "n"}); got != want {
			t.Errorf("%q gives %q, not %q", word, got, want)
		}
	}
}
