package builds_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gangway/test/harness"
)

// buildSystems has shell commands, which start in a copy of examples/project.
var buildSystems = []struct {
	name, tools, configure, build string
	// coarse is set where users of a module are built again whenever its source is, with any compiler.
	coarse bool
}{
	{name: "make", tools: "make", configure: "ln -s . build", build: "make -j3 CC=gangcc FC=gangfc"},
	{name: "cmake-make", tools: "cmake make", configure: "cmake -B build", build: "cmake --build build -j3"},
	{name: "cmake-ninja", tools: "cmake ninja", configure: "cmake -B build -G Ninja", build: "cmake --build build"},
	{name: "meson", tools: "meson ninja", configure: "meson setup build", build: "ninja -C build", coarse: true},
	{name: "autoconf", tools: "autoconf make", configure: "autoconf && mkdir build && cd build && ../configure", build: "make -C build -j3"},
}

func TestBuildSystems(t *testing.T) {
	t.Parallel()
	for _, system := range buildSystems {
		t.Run(system.name, func(t *testing.T) {
			t.Parallel()
			for tool := range strings.FieldsSeq(system.tools) {
				harness.Require(t, tool)
			}
			p := newProject(t)
			p.shell(system.configure)
			p.expectBuilt(system.build, "at first", "main physics total")
			p.expectEnergy("338350")
			p.expectBuilt(system.build, "with no change", "")

			p.edit("total.h", "Adds", "Sums")
			p.edit("physics.f90", "/ 2", "/ 1")
			changed := "physics total"
			if system.coarse {
				changed = "main " + changed
			}
			p.expectBuilt(system.build, "after changes to a header and a routine's body", changed)
			p.expectEnergy("676700")

			// gfortran's own part of the module file stays the same.
			p.edit("physics.f90", "routine seq", "routine vector")
			p.expectBuilt(system.build, "after a change to a routine directive", "main physics")
			p.expectEnergy("676700")
		})
	}
}

type project struct {
	t      *testing.T
	folder string
}

func newProject(t *testing.T) project {
	p := project{t, t.TempDir()}
	if err := os.CopyFS(p.folder, os.DirFS("../../examples/project")); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p project) shell(command string) string {
	p.t.Helper()
	// Unoptimised kernels are built once, and quickly. An outer make must not lend its flags.
	settings := append(onPath(p.t), "CC=gangcc", "FC=gangfc", "CFLAGS=-O0", "FFLAGS=-O0", "FCFLAGS=-O0", "MAKEFLAGS=")
	return harness.Run(p.t, settings, "sh", "-c", `cd "$0" && `+command, p.folder).Stdout
}

func (p project) edit(name, old, replacement string) {
	p.t.Helper()
	path := filepath.Join(p.folder, name)
	text, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o600)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// expectBuilt runs a build, and checks the sources whose objects it wrote.
func (p project) expectBuilt(command, when, want string) {
	p.t.Helper()
	before := p.objectTimes()
	log := p.shell(command)
	var built []string
	for source, written := range p.objectTimes() {
		if !written.Equal(before[source]) {
			built = append(built, source)
		}
	}
	slices.Sort(built)
	if got := strings.Join(built, " "); got != want {
		p.t.Errorf("%s it built %q, and not %q:\n%s", when, got, want, log)
	}
}

func (p project) objectTimes() map[string]time.Time {
	times := map[string]time.Time{}
	err := filepath.WalkDir(p.folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".o" {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			source, _, _ := strings.Cut(entry.Name(), ".")
			times[source] = info.ModTime()
		}
		return err
	})
	if err != nil {
		p.t.Fatal(err)
	}
	return times
}

// expectEnergy uses separate memory, where the C code finds the Fortran code's data only if they share a runtime.
func (p project) expectEnergy(want string) {
	p.t.Helper()
	if got := p.shell("ACC_DEVICE_TYPE=discrete build/energy"); got != "total energy "+want+"\n" {
		p.t.Errorf("it printed %q, without %s", got, want)
	}
}
