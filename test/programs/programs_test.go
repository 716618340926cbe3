package programs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

var verdict = regexp.MustCompile(`(?m)` + Verdict + `\n\z`)

// usualOnPEZY lists the programs that run there without GANGWAY_TEST_FULL. They reach what pezy does not
// share with opencl and nvidia: its prelude, its kinds of memory, its waits and its one queue.
var usualOnPEZY = strings.Fields(`address_spaces atomic_forms atomic_races c_complex c_function_pointers c_maths c_printf c_storage cache
	collapse data_deep_copy gangs pacing phases private queues reduction_aggregates reduction_levels routine_files routine_teams team_values
	teams fortran_async.f90 fortran_derived_types.f90 fortran_modules.f90 fortran_pacing.f90 fortran_reductions.f90 fortran_stop.f90`)

func TestThePEZYProgramsExist(t *testing.T) {
	all, err := All("testdata")
	for _, name := range usualOnPEZY {
		if !slices.ContainsFunc(all, func(p Program) bool { return p.Name == name && p.RunsOn("pezy") }) {
			t.Errorf("%s does not run on pezy: %v", name, err)
		}
	}
}

func eachProgram(t *testing.T, wanted func(Program) bool, test func(Program, *testing.T)) {
	all, err := All("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range all {
		if wanted(p) {
			t.Run(p.Name, func(t *testing.T) {
				t.Parallel()
				test(p, t)
			})
		}
	}
}

func TestPrograms(t *testing.T) {
	eachProgram(t, func(Program) bool { return true }, func(p Program, t *testing.T) {
		if p.IsFortran() {
			harness.EachFortranCompiler(t, p.test)
		} else {
			harness.EachCompiler(t, p.test)
		}
	})
}

func (p Program) test(t *testing.T, compiler string) {
	flags := []string{"-Wall", "-Wextra"}
	if p.Warnings == 0 {
		flags = append(flags, "-Werror")
	}
	executable := p.Build(t, compiler, flags...)
	for _, device := range harness.DevicesFor(compiler) {
		if !p.RunsOn(device) || device == "pezy" && !harness.Full() && !slices.Contains(usualOnPEZY, p.Name) {
			continue
		}
		t.Run(device, func(t *testing.T) {
			for _, way := range harness.Ways(t, device) {
				t.Run(way.Name, func(t *testing.T) {
					output, err := harness.Try(t, slices.Concat(way.Settings, p.Env), executable)
					p.judge(t, device, output, err)
				})
			}
		})
	}
}

func (p Program) judge(t *testing.T, device string, output harness.Output, err error) {
	t.Helper()
	if p.CheckEnding(t, device, output, err) && !verdict.MatchString(output.Stdout) {
		t.Errorf("the program ended without its verdict:\n%s%s", output.Stdout, output.Stderr)
	}
}

// The simulator takes microseconds for each step of each thread, so the programs are built small.
func TestOclgrindFindsNothing(t *testing.T) {
	eachProgram(t, func(p Program) bool { return p.PassesOn("opencl") }, func(p Program, t *testing.T) {
		flags := []string{"-O2", p.SmallFlag()}
		executable, _ := harness.Compile(t, harness.GPUCompilerFor(t, p.Path), slices.Concat(flags, p.Flags, p.Sources)...)
		settings := p.Env
		if harness.IsFortran(p.Path) { // Oclgrind lacks the instructions that its optimiser makes of abs and ishftc
			settings = append(slices.Clip(settings), "OCLGRIND_BUILD_OPTIONS=-cl-opt-disable")
		}
		output, log := harness.Oclgrind(t, settings, executable)
		p.judge(t, "opencl", output, nil)
		if log != "" {
			t.Errorf("Oclgrind's log is not empty:\n%s", log)
		}
	})
}

func TestOclgrindFindsARace(t *testing.T) {
	executable, _ := harness.Compile(t, harness.Require(t, harness.GPUCompiler), "-O0", "special/race.c")
	if _, log := harness.Oclgrind(t, nil, executable); !strings.Contains(log, "data race") {
		t.Errorf("the log has no race:\n%s", log)
	}
}

func TestDeviceTypeClausesShowInTheTrace(t *testing.T) {
	executable, _ := harness.Compile(t, harness.Require(t, harness.GPUCompiler), "special/device_type_trace.c")
	for device, want := range map[string]string{
		"host":     `launch on host 0, seq\b`,
		"discrete": `launch on discrete 0, gang vector\b`,
		"nvidia":   `launch on nvidia 0, gang vector, .*block 96x1x1`,
		"pezy":     `launch on pezy 0, gang vector, .*block 8x1x1`,
		"opencl":   `launch on opencl 0, gang vector, .*block 64x1x1`,
	} {
		t.Run(device, func(t *testing.T) {
			trace := harness.Run(t, append(harness.Ways(t, device)[0].Settings, "GANGWAY_TRACE=1"), executable).Stderr
			if !regexp.MustCompile(want).MatchString(trace) {
				t.Errorf("nothing matches %s in\n%s", want, trace)
			}
		})
	}
}

func TestFirstLine(t *testing.T) {
	parse := func(line string) (Program, error) {
		path := filepath.Join(t.TempDir(), map[byte]string{'/': "p.c", '!': "p.f90"}[line[0]])
		if err := os.WriteFile(path, []byte(line+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		return read(path)
	}
	p, err := parse("// devices: host; stops on opencl nvidia: no body: 'f'; small: 7")
	if err != nil || !p.PassesOn("host") || p.RunsOn("discrete") || !p.RunsOn("nvidia") || p.PassesOn("nvidia") ||
		p.Stops["opencl"] != "no body: 'f'" || p.SmallFlag() != "-DBIG=7" {
		t.Errorf("got %+v, %v", p, err)
	}
	for line, want := range map[string]bool{"! devices: host": false, "! Prose: no request.": true} {
		if p, err := parse(line); err != nil || p.RunsOn("discrete") != want {
			t.Errorf("%q gave %+v, %v", line, p, err)
		}
	}
	for _, line := range []string{"! flag: -g", "// devices: nvida", "// stops on cuda: text", "// stops on nvidia:", "// size: 3", "// small: few"} {
		if _, err := parse(line); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}
