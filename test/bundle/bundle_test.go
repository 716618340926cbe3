package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gangway/test/cuda"
	"gangway/test/harness"
)

var everyCase = flag.Bool("all", false, "run every case of the bundle against the double")

func TestMain(m *testing.M) { harness.Main(m) }

// A bundle is an unpacked one, on what looks like a machine with no Go.
type bundle struct {
	folder, double string
	env            []string
}

func unpack(t *testing.T) bundle {
	b := bundle{double: strings.TrimPrefix(cuda.Double(t)[0], "LD_LIBRARY_PATH=")}
	harness.Tool(t, "gangcc") // so that Go's test cache watches its sources
	t.Chdir("../..")
	parent := t.TempDir()
	archive := filepath.Join(parent, "bundle.tar.gz")
	if err := pack(archive); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(archive); err != nil || info.Size() >= 50e6 {
		t.Fatalf("the bundle must be under 50 MB: %v, %v", info, err)
	}
	b.folder = filepath.Join(parent, "a folder", folderName)
	write(t, filepath.Join(parent, "a folder", "go"), "#!/bin/sh\nexit 1\n")
	harness.Run(t, nil, "tar", "-xzf", archive, "-C", filepath.Dir(b.folder))
	b.env = []string{"PATH=" + filepath.Dir(b.folder) + ":" + os.Getenv("PATH")}
	return b
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
}

// run checks the exit status, and that the table has a match for each pattern. It gives the logs' folder.
func (b bundle) run(t *testing.T, args []string, status int, patterns ...string) string {
	t.Helper()
	logs := t.TempDir()
	command := exec.CommandContext(t.Context(), filepath.Join(b.folder, "run.sh"), slices.Concat([]string{"--double", b.double}, args)...)
	command.Env = harness.Environ(append(b.env, "OUT="+logs)...)
	output, _ := command.CombinedOutput()
	summary, err := os.ReadFile(filepath.Join(logs, "summary.txt"))
	if err != nil || command.ProcessState.ExitCode() != status || !strings.HasSuffix(string(output), string(summary)) {
		failures, _ := os.ReadFile(filepath.Join(logs, "programs.log"))
		t.Fatalf("want status %d and the table last, got %v and %v:\n%s\n%s", status, command.ProcessState, err, output, failures)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(`(?m)^` + pattern + `$`).Match(summary) {
			t.Errorf("nothing matches %q in\n%s", pattern, summary)
		}
	}
	if regexp.MustCompile(`GB/s|\(us\)|\d\.\d+x`).Match(output) {
		t.Errorf("the double's speed means nothing, but it is shown:\n%s", output)
	}
	return logs
}

func TestBundle(t *testing.T) {
	b := unpack(t)
	t.Run("passes", func(t *testing.T) {
		args, count := []string{"reduction_levels", "routine_files", "queues", "random_1"}, "4 of 4"
		if *everyCase {
			args, count = []string{"--seconds", "3000"}, `\d\d+ of \d\d+`
		}
		patterns := []string{"programs +" + count + " passed", "result +passed, on the test double and not on a GPU"}
		for name := range strings.FieldsSeq("copy triad dot stencil matmul sparse launch launch_async") {
			patterns = append(patterns, name+" +answers agree")
		}
		b.run(t, args, 0, patterns...)
	})
	t.Run("reports what the sanitizer finds", func(t *testing.T) {
		b, sanitizer := b, filepath.Join(t.TempDir(), "sanitizer")
		b.env = append(b.env, "SANITIZER="+sanitizer)
		write(t, sanitizer, `#!/bin/sh
while [ "${1#--}" != "$1" ]; do
    case $1 in --tool) tool=$2 ;; --log-file) log=$2 ;; --error-exitcode) status=$2 ;; esac
    shift 2
done
[ "$tool" = racecheck ] && echo "a hazard" >"$log" && exit "$status"
exec "$@"
`)
		logs := b.run(t, []string{"macros"}, 1, "programs +1 of 1 passed", "memcheck +1 of 1 passed", "synccheck +1 of 1 passed",
			"racecheck +0 of 1 passed; not macros")
		if log, err := os.ReadFile(filepath.Join(logs, "sanitizer.log")); !strings.Contains(string(log), "a hazard") {
			t.Errorf("the log lacks the sanitizer's report: %v\n%s", err, log)
		}
	})
	t.Run("reports faults", func(t *testing.T) {
		write(t, filepath.Join(b.folder, "odd.c"), `#include <stdio.h>
int main(void) {
#ifdef _OPENACC
    fputs("a message\n", stderr);
    puts("accelerated");
#endif
    return STATUS;
}`)
		for name, properties := range map[string]map[string][]string{
			"differs":    {"arguments": {"odd.c", "-DSTATUS=0"}},
			"fails":      {"arguments": {"odd.c", "-DSTATUS=1"}, "verdict": {"accelerated"}},
			"goes_on":    {"arguments": {"odd.c", "-DSTATUS=0"}, "stop": {"a message"}},
			"no_verdict": {"arguments": {"odd.c", "-DSTATUS=0"}, "verdict": {"passed"}},
			"other_stop": {"arguments": {"odd.c", "-DSTATUS=1"}, "stop": {"another message"}},
			"stops":      {"arguments": {"odd.c", "-DSTATUS=1"}, "stop": {"a message"}},
		} {
			if err := writeCase(b.folder, name, properties); err != nil {
				t.Fatal(err)
			}
		}
		harness.Run(t, nil, "sed", "-i", "s/+ 0.4 /+ 0.5 /", filepath.Join(b.folder, "bench", "twins.cu"))
		logs := b.run(t, strings.Fields("differs fails goes_on no_verdict other_stop stops"), 1,
			"programs +1 of 6 passed; not differs fails goes_on no_verdict other_stop",
			"triad +ANSWERS DIFFER", "copy +answers agree", "benchmarks +failed: .*", "result +FAILED, .*")
		if log, err := os.ReadFile(filepath.Join(logs, "programs.log")); !strings.Contains(string(log), "differs from the serial build") {
			t.Errorf("the log does not say why: %v\n%s", err, log)
		}
	})
}
