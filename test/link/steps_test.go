package link

import (
	"bytes"
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

const (
	routine = "#pragma acc routine seq\nint answer(int i) { return i + ANSWER; }\n"
	caller  = `#include <stdio.h>
#pragma acc routine seq
int answer(int i);
int main(void) {
    int all[64];
#pragma acc parallel loop copyout(all)
    for (int i = 0; i < 64; i++) all[i] = answer(i);
    printf("%d", all[0]);
}
`
)

func (w *workshop) compileRoutine(answer string) string {
	return w.compile(w.write("routine.c", routine), "-DANSWER="+answer)
}

func (w *workshop) compileCaller() string { return w.compile(w.write("caller.c", caller)) }

func (w *workshop) expectAnswer(executable, want string) {
	w.Helper()
	for _, device := range harness.Devices {
		if got := harness.Run(w, []string{"ACC_DEVICE_TYPE=" + device}, executable).Stdout; got != want {
			w.Errorf("on %s the program prints %q, not %q", device, got, want)
		}
	}
}

// hasLinkedKernels reports whether a program has kernels that its link made.
func (w *workshop) hasLinkedKernels(executable string) bool {
	file, err := elf.Open(executable)
	if err != nil {
		w.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	symbols, err := file.Symbols()
	if err != nil {
		w.Fatal(err)
	}
	return slices.ContainsFunc(symbols, func(s elf.Symbol) bool {
		return strings.HasPrefix(s.Name, "__gangway_linked_") && s.Section != elf.SHN_UNDEF
	})
}

// The code that the link makes has the routine's work in the loop, on the CPU and on GPUs.
func TestTheKernelHasNoCall(t *testing.T) {
	w := newWorkshop(t)
	objects := []string{w.compileCaller(), w.compileRoutine("4321"), "-o", w.path("program")}
	for _, pass := range []string{"gpu", "storage"} {
		dump := w.run("gangcc", append(objects, "--dump-ir="+pass)...)
		if !strings.Contains(dump, "4321") {
			t.Errorf("after %s the routine's code is missing:\n%s", pass, dump)
		}
		if strings.Contains(dump, "answer(") {
			t.Errorf("after %s the routine is still called:\n%s", pass, dump)
		}
	}
	if !w.hasLinkedKernels(w.path("program")) {
		t.Error("the program lacks the kernels")
	}
}

// A descriptor that only passes an array between the files is gone, so its stride is known.
func TestDescriptorsDissolve(t *testing.T) {
	w := newWorkshop(t)
	dump := w.run("gangfc", append(w.compileAll("gangs"), "--dump-ir=plan", "-o", w.path("program"))...)
	_, region, found := strings.Cut(dump, "parallel in main")
	if !found || strings.Contains(region, "descriptor") || !strings.Contains(region, "spread") {
		t.Errorf("the region is:\n%s", dump)
	}
}

// Only the member that the linker takes may be inlined, however the archive is named.
func TestArchives(t *testing.T) {
	w := newWorkshop(t)
	ar := harness.Require(t, "ar")
	main := w.compileCaller()
	harness.Run(t, nil, ar, "rc", w.path("libone.a"), w.compileRoutine("1"))
	harness.Run(t, nil, ar, "rcT", w.path("libtwo.a"), w.compileRoutine("2"))
	for want, libraries := range map[string][]string{
		"1": {"-L" + w.folder, "-lone", "-ltwo", "-Wl,--gc-sections"},
		"2": {"@" + w.write("arguments", w.path("libtwo.a")+" "+w.path("libone.a"))},
	} {
		w.run("gangcc", slices.Concat([]string{main, "-o", w.path("program")}, libraries)...)
		w.expectAnswer(w.path("program"), want)
		if !w.hasLinkedKernels(w.path("program")) {
			t.Errorf("%q: the region was not compiled again", libraries)
		}
	}
}

// A shared library may be replaced after the link, so its routines stay calls.
func TestSharedLibraryIsNotInlined(t *testing.T) {
	w := newWorkshop(t)
	library := w.path("libanswer.so")
	build := func(answer string) {
		w.run("gangcc", "-shared", "-fPIC", "-DANSWER="+answer, w.write("routine.c", routine), "-o", library)
	}
	build("1")
	w.run("gangcc", w.compileCaller(), library, "-o", w.path("program"))
	build("2")
	w.expectAnswer(w.path("program"), "2")
}

func TestRelinking(t *testing.T) {
	w := newWorkshop(t)
	main := w.compileCaller()
	w.settings = append(w.settings, "GANGWAY_DEBUG=1") // which prints each step
	link := func(objects ...string) (compiles, links int) {
		steps := w.run("gangcc", slices.Concat([]string{main, "-o", w.path("program")}, objects)...)
		return strings.Count(steps, ".kernels.c"), strings.Count(steps, "-o "+w.path("program"))
	}
	object := w.compileRoutine("71")
	if compiles, links := link(object); compiles == 0 || links != 2 {
		t.Errorf("the first link compiles %d times and links %d times", compiles, links)
	}
	first := w.read(w.path("program"))
	if compiles, links := link(object); compiles != 0 || links != 1 {
		t.Errorf("with nothing changed, it compiles %d times and links %d times", compiles, links)
	}
	if w.read(w.path("program")) != first {
		t.Error("with nothing changed, the program differs")
	}
	link(w.compileRoutine("72"))
	w.expectAnswer(w.path("program"), "72")

	// The old kernels name the globals of a file that is now gone.
	link(w.compile(w.write("routine.c", "int global = 73;\n"+routine), "-DANSWER=global"))
	w.expectAnswer(w.path("program"), "73")
	link(w.compile(w.write("routine.c", routine), "-DANSWER=74", "-O0"))
	w.expectAnswer(w.path("program"), "74")
}

func TestAnotherDriverLinks(t *testing.T) {
	w := newWorkshop(t)
	libraries := harness.Run(t, w.settings, harness.Tool(t, "gangway"), "flags", "--libs").Stdout
	args := slices.Concat(w.compileAll("chain"), strings.Fields(libraries), []string{"-o", w.path("program")})
	harness.Run(t, nil, "gcc", args...)
	w.checkOn(w.path("program"), "host", "discrete", "nvidia")
}

func TestCodeSurvivesAssemblyAndPartialLinks(t *testing.T) {
	w := newWorkshop(t)
	w.run("gangcc", "-S", "-DANSWER=5", w.write("routine.c", routine), "-o", w.path("routine.s"))
	w.run("gangcc", "-r", w.path("routine.s"), w.compileCaller(), "-o", w.path("both.o"))
	w.run("gangcc", w.path("both.o"), "-o", w.path("program"))
	w.expectAnswer(w.path("program"), "5")
	if !w.hasLinkedKernels(w.path("program")) {
		t.Error("the region was not compiled again")
	}
}

// alter changes the byte at some distance from the start of an object's record.
func (w *workshop) alter(object string, distance int) {
	content := []byte(w.read(object))
	content[bytes.Index(content, []byte("GWIR"))+distance]++
	if err := os.WriteFile(object, content, 0o600); err != nil {
		w.Fatal(err)
	}
}

func TestRecordOfAnotherRelease(t *testing.T) {
	w := newWorkshop(t)
	object := w.compileRoutine("6")
	w.alter(object, len("GWIR"))
	said := w.run("gangcc", w.compileCaller(), object, "-o", w.path("program"))
	if !strings.Contains(said, "routine.c', so its calls between files stay slow; rebuild it") {
		t.Errorf("the link says %q", said)
	}
	w.expectAnswer(w.path("program"), "6")
}

func TestDamagedRecord(t *testing.T) {
	w := newWorkshop(t)
	object := w.compileRoutine("6")
	w.alter(object, 60+len(w.path("routine.c")))
	output, err := harness.Try(t, w.settings, harness.Tool(t, "gangcc"), w.compileCaller(), object, "-o", w.path("program"))
	if err == nil || !strings.Contains(output.Stderr, "routine.c' is damaged; compile it again") {
		t.Errorf("the link says %q", output.Stderr)
	}
	if left, _ := filepath.Glob(w.path("program")); left != nil {
		t.Error("the link leaves a program")
	}
}

// A warning that the link alone can give appears there, and one that a compilation gave is not repeated.
func TestWarningsAtLink(t *testing.T) {
	w := newWorkshop(t)
	said := w.run("gangcc", append(w.compileAll("shared_global"), "-o", w.path("program"))...)
	if !strings.Contains(said, "b_main.c:15:1: warning: this kernels region runs on one thread") {
		t.Errorf("the link says %q", said)
	}
	forgiven := strings.Replace(caller, "all[i] = answer(i);", "all[i] = (all[0] += answer(i), 0), sum += i;", 1)
	source := w.write("caller.c", strings.Replace(forgiven, "int all[64];", "int all[64] = {0}, sum = 0;", 1))
	if said := w.run("gangcc", "-c", source, "-o", w.path("caller.o")); !strings.Contains(said, "warning") {
		t.Fatalf("the compilation says %q", said)
	}
	if said := w.run("gangcc", w.path("caller.o"), w.compileRoutine("1"), "-o", w.path("program")); said != "" {
		t.Errorf("the link repeats %q", said)
	}
}
