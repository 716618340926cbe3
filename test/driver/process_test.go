package driver_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"gangway/test/harness"
)

// A sandbox is a folder with the common sources, an empty cache and its own temporary folder.
type sandbox struct {
	t      *testing.T
	folder string
	env    []string
}

func newSandbox(t *testing.T, compiler string) sandbox {
	t.Helper()
	s := sandbox{t: t, folder: t.TempDir()}
	s.env = harness.Environ("GANGWAY_CC="+compiler, "GANGWAY_CACHE="+s.path("cache"), "TMPDIR="+s.path("tmp"))
	s.check(os.CopyFS(s.folder, os.DirFS(filepath.Join("testdata", "common"))))
	s.check(os.Mkdir(s.path("tmp"), 0o777))
	return s
}

func (s sandbox) path(name string) string { return filepath.Join(s.folder, name) }

func (s sandbox) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s sandbox) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env = s.folder, s.env
	return cmd
}

func (s sandbox) expect(want, program string, args ...string) {
	s.t.Helper()
	if got, err := s.command(program, args...).CombinedOutput(); err != nil || string(got) != want {
		s.t.Errorf("%s %q: %v, printed %q, want %q", program, args, err, got, want)
	}
}

// spy puts a script in front of the host compiler.
func (s sandbox) spy(script string) {
	s.t.Helper()
	s.check(os.WriteFile(s.path("spy.sh"), []byte(script+"\nexec \"$@\"\n"), 0o666))
}

func TestConcurrentColdCache(t *testing.T) {
	harness.EachCompiler(t, func(t *testing.T, compiler string) {
		s := newSandbox(t, "sh spy.sh "+compiler)
		s.spy(`echo "$*" >>commands`)
		var builds sync.WaitGroup
		for i := range 6 {
			builds.Go(func() {
				program := "./program" + strconv.Itoa(i)
				s.expect("", "gangcc", "main.c", "sum.c", "-O0", "-o", program)
				s.expect("sum 499500\n", program)
			})
		}
		builds.Wait()
		commands, err := os.ReadFile(s.path("commands"))
		s.check(err)
		if n := strings.Count(string(commands), "core/runtime.c"); n != 1 {
			t.Errorf("the runtime was built %d times", n)
		}

		// Once warm, a plain source costs one extra process, and a link none.
		s.check(os.Remove(s.path("commands")))
		s.expect("", "gangcc", "-c", "plain.c")
		s.expect("", "gangcc", "plain.o")
		commands, err = os.ReadFile(s.path("commands"))
		s.check(err)
		if n := strings.Count(string(commands), "\n"); n != 3 {
			t.Errorf("the host compiler ran %d times, want 3:\n%s", n, commands)
		}
	})
}

func TestSignalsLeaveNoFiles(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			s := newSandbox(t, "sh spy.sh gcc")
			s.spy(`case "$*" in *sum.i*) echo compiling; exec sleep 600;; esac`)
			cmd := s.command("gangcc", "-c", "sum.c")
			stdout, err := cmd.StdoutPipe()
			s.check(err)
			s.check(cmd.Start())
			_, err = bufio.NewReader(stdout).ReadString('\n')
			s.check(err)
			s.check(cmd.Process.Signal(signal))
			_ = cmd.Wait()
			if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != signal {
				t.Errorf("gangcc ended with %v", cmd.ProcessState)
			}
			left, err := os.ReadDir(s.path("tmp"))
			s.check(err)
			if len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
			if _, err := os.Stat(s.path("sum.o")); err == nil {
				t.Error("an object was written")
			}
		})
	}
}

func TestLongCommandLine(t *testing.T) {
	harness.EachCompiler(t, func(t *testing.T, compiler string) {
		s := newSandbox(t, "sh spy.sh "+compiler)
		s.spy(`all="$*"; [ ${#all} -lt 70000 ] || exit 1`)
		arguments := strings.Repeat("-Wl,--no-undefined ", 4000) + `-fsyntax-only -w '-DTEXT="a\\\\ b"' text.c`
		s.check(os.WriteFile(s.path("arguments"), []byte(arguments), 0o666))
		s.check(os.WriteFile(s.path("text.c"), []byte("_Static_assert(sizeof TEXT == 5, TEXT);\n"), 0o666))
		s.expect("", "gangcc", "@arguments")
	})
}
