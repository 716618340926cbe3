package runtime_test

import (
	"debug/elf"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gangway/internal/device"
	"gangway/libgangway"
	"gangway/test/harness"
)

// checkSymbols requires that the runtime defines what its headers declare and nothing else, all
// hidden but for the one unique symbol.
func checkSymbols(t *testing.T, object string) {
	want := map[string]string{"__gangway_runtime_1": "STB_LOOS STV_DEFAULT"} // STB_GNU_UNIQUE
	prototype := regexp.MustCompile(`(?m)^(?:const )?\w+ \*?((?:acc|__gangway)_\w+)\(`)
	for _, header := range []string{"openacc.h", "acc_callback.h", "gangway_abi.h", "gangway_offload.h", "gangway_cpu.h"} {
		text, err := fs.ReadFile(libgangway.Files, "include/"+header)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range prototype.FindAllSubmatch(text, -1) {
			want[string(match[1])] = "STB_GLOBAL STV_HIDDEN"
		}
	}
	delete(want, "acc_register_library") // a tool's to define

	file, err := elf.Open(object)
	if err != nil {
		t.Fatal(err)
	}
	symbols, err := file.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, symbol := range symbols {
		if forFortran.MatchString(symbol.Name) && elf.ST_VISIBILITY(symbol.Other) == elf.STV_HIDDEN {
			continue
		}
		if binding := elf.ST_BIND(symbol.Info); binding != elf.STB_LOCAL && symbol.Section != elf.SHN_UNDEF {
			got[symbol.Name] = binding.String() + " " + elf.ST_VISIBILITY(symbol.Other).String()
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("symbols (-want +got):\n%s", diff)
	}
}

func checkHeaders(t *testing.T, b build) {
	dialects := []string{"c89", "c99", "c2x"}
	if strings.Contains(b.compiler, "clang") { // GCC's C++ compiler is a package of its own
		dialects = append(dialects, "c++98", "c++20")
	}
	for _, dialect := range dialects {
		harness.Run(t, nil, b.compiler, "-std="+dialect, "-x", strings.TrimRight(dialect, "0123456789x"),
			"-pedantic", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-I"+b.dir+"/include",
			b.sources(t, "testdata/start.c")[0])
	}
}

func checkLibraries(t *testing.T, b build, runtime []string) {
	library, loader := []string{"testdata/libraries/library.c"}, []string{"testdata/libraries/loader.c"}
	shared := slices.Concat([]string{"-shared"}, runtime)
	first, second := b.compile(t, "first.so", library, shared...), b.compile(t, "second.so", library, shared...)

	expect(t, 0, "", nil, b.compile(t, "loader", loader, "-ldl"), first, second)
	own := slices.Concat([]string{"-DOWN_RUNTIME"}, runtime)
	expect(t, 0, "", nil, b.compile(t, "loader_with_runtime", loader, own...), first, second)
	// A library that the program needs runs its constructors before the program's own.
	expect(t, 0, "", nil, b.compile(t, "loader_linked", loader, append(own, "-Wl,--no-as-needed", first)...), first, second)

	old := b.compile(t, "old_server", []string{"testdata/libraries/old_server.c"}, "-ldl", exportRuntime)
	expect(t, 1, `gangway: error: this process has loaded the runtimes of two releases\n  rebuild .*\n`, nil, old, first)
}

func checkTools(t *testing.T, b build, runtime []string) {
	tool := []string{"testdata/libraries/tool.c"}
	one := b.compile(t, "one.so", tool, "-shared", `-DNAME="one"`)
	two := b.compile(t, "two.so", tool, "-shared", `-DNAME="two"`)
	plain := b.compile(t, "start", []string{"testdata/start.c"}, runtime...)
	linked := b.compile(t, "start_with_tool", append(tool, "testdata/start.c"), slices.Concat(runtime, []string{`-DNAME="linked"`})...)

	for _, c := range []struct{ program, setting, want string }{
		{plain, "ACC_PROFLIB=", ""},
		{plain, "ACC_PROFLIB=" + two + ";" + one, "two saw device type 2\none saw device type 2\n"},
		{plain, "LD_PRELOAD=" + one, "one saw device type 2\n"},
		{linked, "ACC_DEVICE_TYPE=discrete", "linked saw device type 16\n"},
	} {
		if got := harness.Run(t, []string{c.setting}, c.program).Stdout; got != c.want {
			t.Errorf("with %s: got %q, want %q", c.setting, got, c.want)
		}
	}
	// libgomp reads the variable too, and complains first.
	expect(t, 1, `(?s).*gangway: error: cannot load the tool '.*missing.so' that ACC_PROFLIB names: .*`,
		[]string{"ACC_PROFLIB=" + b.dir + "/missing.so"}, plain)
}

func checkProbe(t *testing.T, b build, runtime []string) {
	probe := b.compile(t, "devices", []string{"probe/devices.c"}, runtime...)
	listing := harness.Run(t, []string{"GANGWAY_DISCRETE_DEVICES=2", "ACC_NUM_CORES=5"}, probe).Stdout
	const either = `\t(?:[^\t\n]+|(?:\t[^\t\n]+)+)\n` // a reason, or devices
	want := regexp.MustCompile(`\Ahost\t2\t\t.*5 threads\nnvidia\t4` + either + `radeon\t5` + either + `opencl\t9` + either +
		`discrete\t16\t\t[^\t]+\t[^\t]+\npezy\t17\t[^\t]+\n\z`)
	if !want.MatchString(listing) {
		t.Errorf("the probe printed:\n%s", listing)
	}
	for line := range strings.Lines(listing) {
		fields := strings.Split(line, "\t")
		if number := strconv.Itoa(int(device.Named(fields[0]))); number != fields[1] {
			t.Errorf("%s is %s to the runtime, but %s to the compiler", fields[0], fields[1], number)
		}
	}

	// The listing shows the thread count, which binding the main thread must not lower.
	if free, bound := harness.Run(t, nil, probe), harness.Run(t, []string{"OMP_PROC_BIND=true"}, probe); free != bound {
		t.Errorf("unbound:\n%v\nbound:\n%v", free, bound)
	}
}

// forFortran matches the symbols that no C header declares.
var forFortran = regexp.MustCompile(`^(__gangway_((host|pure)_MOD_\w+|address|scalar_at|array_at|stride|bytes|atomic_load|atomic_replace)|gw_\w+|acc_on_device__?)$`)
