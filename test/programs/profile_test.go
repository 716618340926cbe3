package programs

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gangway/test/harness"
)

// compileOddlyNamed builds a copy of a source, under a name that every format must escape.
func compileOddlyNamed(t *testing.T, original string) (source, executable string) {
	text, err := os.ReadFile(original)
	source = filepath.Join(t.TempDir(), `l'été "2" %s`+filepath.Ext(original))
	if err = errors.Join(err, os.WriteFile(source, text, 0o600)); err != nil {
		t.Fatal(err)
	}
	executable, _ = harness.Compile(t, harness.GPUCompilerFor(t, source), "-O0", source)
	return source, executable
}

func profile(t *testing.T, settings []string, args ...string) (harness.Output, error) {
	return harness.Try(t, settings, harness.Tool(t, "gangway"), append([]string{"profile"}, args...)...)
}

// expectLines looks for whole lines. In a pattern a space stands for any number, TIME for a time, ROW for
// the time and share that start a row, and FILE for the source.
func expectLines(t *testing.T, report, source string, patterns ...string) {
	t.Helper()
	const time = `[\d.]+ [µm]?s`
	expand := strings.NewReplacer(" ", " +", "TIME", time, "ROW", time+` +[\d.]+`, "FILE", regexp.QuoteMeta(source))
	for _, pattern := range patterns {
		if !regexp.MustCompile(`(?m)^ *` + expand.Replace(pattern) + `$`).MatchString(report) {
			t.Errorf("no line matches %s in\n%s", pattern, report)
		}
	}
}

type bar struct{ lane, name string }

// barsOf counts the bars of a trace, and checks that those of a queue follow one another.
func barsOf(t *testing.T, path string) map[bar]int {
	t.Helper()
	var trace struct {
		OtherData   struct{ Version int }
		TraceEvents []struct {
			Ph, Name string
			Pid, Tid int
			Ts, Dur  float64
			Args     struct{ Name string }
		}
	}
	text, err := os.ReadFile(path)
	if err = errors.Join(err, json.Unmarshal(text, &trace)); err != nil || trace.OtherData.Version != 1 {
		t.Fatalf("%v in\n%s", err, text)
	}
	bars, lanes, ends := map[bar]int{}, map[[2]int]string{}, map[[2]int]float64{}
	for _, e := range trace.TraceEvents {
		id := [2]int{e.Pid, e.Tid}
		if e.Ph == "M" {
			lanes[id] = e.Args.Name
			continue
		}
		bars[bar{lanes[id], e.Name}]++
		if e.Dur < 0 || e.Ts < 0 || !strings.HasPrefix(lanes[id], "host") && e.Ts < ends[id]-0.01 {
			t.Errorf("%+v is out of order on %s", e, lanes[id])
		}
		ends[id] = e.Ts + e.Dur
	}
	return bars
}

func TestProfile(t *testing.T) {
	t.Parallel()
	source, executable := compileOddlyNamed(t, "special/profiled.c")
	for device, shape := range map[string]string{"discrete": "1 thread", "opencl": `\d+ blocks? of 256`, "nvidia": `\d+ blocks? of 256`} {
		t.Run(device, func(t *testing.T) {
			trace := filepath.Join(t.TempDir(), "trace.json")
			output, err := profile(t, harness.Ways(t, device)[0].Settings, "--all", "--trace", trace, "--", executable, "shutdown")
			if err != nil {
				t.Fatal(err)
			}
			expectLines(t, output.Stderr, source,
				`Profile of program: TIME on `+device+` 0`,
				`ROW 5 TIME 80.0 kB 40.0 kB `+shape+` FILE:14 parallel in wasteful`,
				`ROW 1 TIME 8.00 kB 8.00 kB FILE:21 data in queued`,
				`ROW 5 `+shape+` FILE:23 parallel in queued`,
				`ROW 5 TIME 400 B FILE:26 update in queued`,
				`ROW 5 FILE:27 wait in queued`,
				`ROW 1 TIME 8.00 kB acc_copyin`,
				`ROW 1 TIME 80 B acc_memcpy_from_device`,
				`ROW 2 starting the device`,
				`FILE:14: 'größe' and 'out' were copied up to 10 times each: 120 kB in all, \d+% of the time.`,
				`#pragma acc data copy\(out\[0:N\]\) copyin\(größe\[0:n\]\)`)
			if strings.Contains(output.Stderr, "'kept'") || strings.Contains(output.Stderr, "loading kernels") == (device == "discrete") {
				t.Errorf("the report is\n%s", output.Stderr)
			}
			bars, queue := barsOf(t, trace), device+" 0, queue "
			for b, want := range map[bar]int{
				{"host thread 0", source + ":14 parallel in wasteful"}: 5,
				{"host thread 0", "upload größe[0:n]"}:                 5,
				{queue + "1", "kernel of " + source + ":23"}:           5,
				{queue + "2", "download kept[N / 2:10]"}:               5,
				{queue + "3", "upload kept"}:                           1, // which only the shutdown waits for
				{queue + "4", "upload größe"}:                          1, // which only the exit waits for
			} {
				if bars[b] != want {
					t.Errorf("%v has %d bars, not %d, among %v", b, bars[b], want, bars)
				}
			}
		})
	}
	t.Run("host", func(t *testing.T) {
		output, _ := profile(t, []string{"ACC_NUM_CORES=3", "GANGWAY_FORK_THRESHOLD=0"}, executable)
		expectLines(t, output.Stderr, source, `ROW 5 3 threads FILE:14 parallel in wasteful`, `ROW 1 FILE:21 data in queued`,
			`Nothing is copied on host.*`)
	})
	t.Run("endings", func(t *testing.T) {
		for ending, want := range map[string]struct {
			status int
			line   string
		}{
			"fail": {7, `ROW 5 .* FILE:14 parallel in wasteful`},
			"fork": {0, `ROW 10 TIME 160 kB .* FILE:14 parallel in wasteful`},
			"kill": {137, `ROW \d+ .* FILE:23 parallel in queued\n(?s:.*)A process ended without calling exit.*`},
		} {
			output, err := profile(t, []string{"ACC_DEVICE_TYPE=discrete"}, executable, ending)
			if exit, failed := errors.AsType[*exec.ExitError](err); failed && exit.ExitCode() != want.status || !failed && want.status != 0 {
				t.Errorf("%s gave %v, not the status %d", ending, err, want.status)
			}
			expectLines(t, output.Stderr, source, want.line)
		}
	})
	t.Run("ranks", func(t *testing.T) {
		folder := t.TempDir()
		output, _ := profile(t, nil, "--trace", filepath.Join(folder, "run.json"), "sh", "-c", `PMI_RANK=0 "$0" && PMI_RANK=1 "$0"`, executable)
		expectLines(t, output.Stderr, source, `Profile of program, 2 processes added together: .*`, `ROW 10 .* FILE:14 parallel in wasteful`)
		first, second := barsOf(t, filepath.Join(folder, "run.0.json")), barsOf(t, filepath.Join(folder, "run.1.json"))
		if first[bar{"host thread 0", "kernel of " + source + ":14"}] != 5 || !maps.Equal(first, second) {
			t.Errorf("the ranks have the bars %v and %v", first, second)
		}
	})
	t.Run("mistakes", func(t *testing.T) {
		for want, args := range map[string][]string{
			"name a program":         {},
			"left no profile":        {"true"},
			"no such file":           {"./absent"},
			"cannot write the trace": {"--trace", "absent/trace.json", executable},
		} {
			if output, err := profile(t, nil, args...); err == nil || !strings.Contains(output.Stderr, want) || strings.Contains(output.Stderr, "Profile of") {
				t.Errorf("%v gave %v and %q, without %q", args, err, output.Stderr, want)
			}
		}
	})
}

func TestProfileOfFortran(t *testing.T) {
	t.Parallel()
	source, executable := compileOddlyNamed(t, "special/profiled.f90")
	output, err := profile(t, []string{"ACC_DEVICE_TYPE=discrete"}, executable)
	if err != nil {
		t.Fatal(err)
	}
	expectLines(t, output.Stderr, source, `ROW 5 TIME 40.0 kB 40.0 kB 1 thread FILE:7 kernels in profiled`, `!\$acc data copyin\(a\) copyout\(b\(0:999\)\)`)
}
