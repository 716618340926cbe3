package release

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gangway/test/harness"
)

const (
	sample        = "../../internal/doctor/samples/sample.c"
	fortranSample = "../../internal/doctor/samples/sample.f90"
	sampleAnswer  = "1000000\n"
)

// faultySite has the samples, and a cache of its own.
func faultySite(t *testing.T) (s site, cache string) {
	t.Parallel()
	s, cache = newSite(t), filepath.Join(t.TempDir(), "cache")
	s.take(sample, fortranSample)
	return s.with("GANGWAY_CACHE="+cache, "LC_ALL=C"), cache
}

// behind puts a script in front of the C compiler.
func (s site) behind(script string) site {
	s.write("cc.sh", script+"\nexec gcc \"$@\"\n")
	return s.with("GANGWAY_CC=sh " + s.path("cc.sh"))
}

func (s site) expectOnly(names ...string) {
	s.t.Helper()
	if diff := cmp.Diff(names, s.files(s.folder)); diff != "" {
		s.t.Errorf("files (-want +got):\n%s", diff)
	}
}

func TestDamagedCacheMendsItself(t *testing.T) {
	harness.Require(t, "gfortran")
	s, cache := faultySite(t)
	build := func(tool, source string) {
		t.Helper()
		s.expect(0, "", s.tool(tool), "-O0", source)
		s.expect(0, sampleAnswer, "./a.out")
	}
	damage := func(pattern string, harm func(path string) error) {
		t.Helper()
		paths, _ := filepath.Glob(filepath.Join(cache, pattern))
		if len(paths) == 0 {
			t.Fatalf("the cache has no %s", pattern)
		}
		for _, path := range paths {
			s.check(harm(path))
		}
	}
	empty := func(path string) error { return os.Truncate(path, 0) }
	build("gangfc", "sample.f90")
	sound := s.files(cache)

	damage("runtime-*/runtime.o", func(path string) error { // the same size, and still an object
		return os.WriteFile(path, bytes.ReplaceAll([]byte(s.read(path)), []byte("__gangway_compute"), []byte("__gangway_computE")), 0o666)
	})
	damage("libgangway-*/libgangway/include/gangway_abi.h", os.Remove)
	damage("modules-*/modules/openacc.mod", empty)
	damage("macros-*/macros.txt", empty)
	build("gangfc", "sample.f90")

	damage("libgangway-*/checksum", os.Remove)
	damage("modules-*/checksum", func(path string) error { // as if a process had been killed in the middle
		return os.Rename(filepath.Dir(path), filepath.Dir(path)+".draft")
	})
	build("gangfc", "sample.f90")
	if diff := cmp.Diff(sound, s.files(cache)); diff != "" {
		t.Errorf("the mended cache differs (-before +after):\n%s", diff)
	}

	// A warm cache is only read, so it may be read-only.
	damage("*.lock", os.Remove)
	warm := s.files(cache)
	build("gangfc", "sample.f90")
	if !slices.Equal(warm, s.files(cache)) {
		t.Error("a warm cache was written to")
	}
}

// Permissions would not stop root, so the cache lies below a file.
func TestBuildsGoOnWithoutACache(t *testing.T) {
	s, _ := faultySite(t)
	const warning = `gangcc: warning: cannot use the cache: .*; set GANGWAY_CACHE to a folder that you can write, .*\n`
	s.with("GANGWAY_CACHE=sample.c/cache").expect(0, warning, s.tool("gangcc"), "-O0", "sample.c")
	s.expect(0, sampleAnswer, "./a.out")

	s.with("GANGWAY_CACHE=", "XDG_CACHE_HOME=", "HOME=").expect(0, warning, s.tool("gangcc"), "-O0", "-c", "-MD", "sample.c")
	if rules := s.read(s.path("sample.d")); strings.Contains(rules, "gangway") {
		t.Errorf("the rules name a temporary file:\n%s", rules)
	}
	s.with("GANGWAY_CACHE=sample.c/cache").expect(1, `gangway: error: cannot use the cache: .*\n`, s.tool("gangway"), "flags", "--libs")
	s.expectOnly("a.out", "sample.c", "sample.d", "sample.f90", "sample.o")
}

// A limit on the size of files stands in for a full disk, which only root could mount.
func TestFullDisk(t *testing.T) {
	harness.Require(t, "gfortran")
	s, cache := faultySite(t)
	gangcc := s.tool("gangcc")
	const full = `error: cannot write temporary files in '.*': .*; make room there, or set TMPDIR to another folder\n`
	limited := []string{"-c", `ulimit -f 8; exec "$@"`, "sh", gangcc, "-O0", "-c", "sample.c"}
	s.expect(1, anything+`(?i:file too large|file size limit)`+anything, "sh", limited...)
	if left := s.files(cache); slices.ContainsFunc(left, func(path string) bool { return strings.Contains(path, ".draft") }) {
		t.Errorf("the cache has a draft: %v", left)
	}

	s.expect(0, "", gangcc, "-O0", "-c", "sample.c")
	object := s.read(s.path("sample.o"))
	s.expect(1, "gangcc: "+full, "sh", limited...)
	s.behind(`case "$*" in *.kernels.c*) ulimit -f 8;; esac`).expect(1, "sample.c: "+full, gangcc, "-O0", "-c", "sample.c")
	s.expect(1, "gangcc: error: cannot write '/dev/full': no space left on device\n", gangcc, "-O0", "-c", "sample.c", "-o", "/dev/full")
	s.with("TMPDIR=/dev/null").expect(1, `gangcc: error: cannot make a temporary folder in '/dev/null': .* set TMPDIR .*\n`, gangcc, "-c", "sample.c")
	s.write("m.f90", "module m\nend module\n")
	s.check(os.Symlink("/dev/full", s.path("m.mod0"))) // gfortran's draft of the module
	s.expect(1, anything+"No space left on device\n"+anything, s.tool("gangfc"), "-c", "m.f90")
	if s.read(s.path("sample.o")) != object {
		t.Error("a failed build changed the object")
	}
	s.expectOnly("cc.sh", "m.f90", "sample.c", "sample.f90", "sample.o")
}

func TestMissingCompilers(t *testing.T) {
	s, _ := faultySite(t)
	bare := s.with("PATH="+t.TempDir(), "GANGWAY_CC=", "GANGWAY_FC=")
	const noC, noFortran = `: error: cannot run the host compiler 'cc': .*; install it, or set GANGWAY_CC to GCC or Clang\n`,
		`: error: cannot run the host compiler '.*fortran': .*; install it, or set GANGWAY_FC to gfortran 12 or later\n`
	bare.expect(1, "gangcc"+noC, s.tool("gangcc"), "sample.c")
	bare.expect(1, "gangway"+noC, s.tool("gangway"), "devices")
	bare.expect(1, "gangfc"+noFortran, s.tool("gangfc"), "sample.f90")
	s.with("GANGWAY_FC=no-fortran").expect(1, "gangcc"+noFortran, s.tool("gangcc"), "sample.c", "sample.f90")
	s.expectOnly("sample.c", "sample.f90")
}

// interrupt signals gangcc's whole process group, as a terminal does, once the C compiler has half written the
// output of a step whose arguments match a pattern.
func (s site) interrupt(pattern string, by syscall.Signal, want string) {
	s = s.behind(`case "$*" in ` + pattern + `)
		while [ "$1" != -o ]; do shift; done; echo half >"$2"; ulimit -c 0; echo >&3; exec sleep 600;;
		*/runtime.c*) exec gcc "$@" -O0;; esac`)
	var messages bytes.Buffer
	reached, announce, err := os.Pipe()
	s.check(err)
	cmd := s.command(s.tool("gangcc"), "-O0", "sample.c", "-o", "program")
	cmd.Stderr, cmd.ExtraFiles, cmd.SysProcAttr = &messages, []*os.File{announce}, &syscall.SysProcAttr{Setpgid: true}
	s.check(cmd.Start())
	s.check(announce.Close())
	_, err = bufio.NewReader(reached).ReadString('\n')
	s.check(err)
	s.check(syscall.Kill(-cmd.Process.Pid, by))
	if err := cmd.Wait(); err == nil || err.Error() != want || messages.Len() > 0 {
		s.t.Errorf("after %v gangcc ended with %v, and printed %q", by, err, &messages)
	}
	_, err = io.ReadAll(reached) // which ends when no child is left
	s.check(err)
	s.check(reached.Close())
	s.expectOnly("cc.sh", "sample.c", "sample.f90")
}

func TestInterruptions(t *testing.T) {
	s, cache := faultySite(t)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGINT) // or a background job's children would ignore it
	defer signal.Reset(syscall.SIGINT)
	s.interrupt("*/runtime.c*", syscall.SIGINT, "signal: interrupt")
	if half, _ := filepath.Glob(filepath.Join(cache, "runtime-*", "*")); len(half) > 0 {
		t.Errorf("the cache has %v", half)
	}
	s.interrupt("*.kernels.c*", syscall.SIGQUIT, "exit status 131")
	s.interrupt(`*"-o program"*`, syscall.SIGTERM, "signal: terminated")
}

// Its users would take a module with no side file for one with no directives.
func TestFailureLeavesNoModuleWithoutItsSideFile(t *testing.T) {
	harness.Require(t, "gfortran")
	s, _ := faultySite(t)
	s.take("testdata/stored/grid.f90")
	s.write("fc.sh", `case "$*" in *.kernels.c*) echo 'cc1: out of memory' >&2; exit 1;; esac; exec gfortran "$@"`)
	s.with("GANGWAY_FC=sh "+s.path("fc.sh")).expect(1, `grid.f90: error: .* ran out of memory.*\n`, s.tool("gangfc"), "-c", "grid.f90")
	s.expectOnly("fc.sh", "grid.f90", "sample.c", "sample.f90")
}
