package release

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// A site is a user's folder, with a temporary folder of its own that must end empty.
type site struct {
	t        *testing.T
	folder   string
	settings []string
}

func newSite(t *testing.T) site {
	s := site{t: t, folder: t.TempDir()}
	temporary := t.TempDir()
	t.Cleanup(func() {
		if left := s.files(temporary); len(left) > 0 {
			t.Errorf("temporary files were left behind: %v", left)
		}
	})
	quick, err := filepath.Abs("testdata/quick.sh")
	s.check(err)
	return s.with("TMPDIR="+temporary, "GANGWAY_CC=sh '"+quick+"' gcc", "GANGWAY_FC=sh '"+quick+"' gfortran")
}

func (s site) with(settings ...string) site {
	s.settings = slices.Concat(s.settings, settings)
	return s
}

func (s site) path(name string) string { return filepath.Join(s.folder, name) }

func (s site) tool(name string) string { return harness.Tool(s.t, name) }

func (s site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s site) read(path string) string {
	s.t.Helper()
	text, err := os.ReadFile(path)
	s.check(err)
	return string(text)
}

func (s site) write(name, text string) {
	s.t.Helper()
	s.check(os.WriteFile(s.path(name), []byte(text), 0o666))
}

// take copies files of the repository here.
func (s site) take(paths ...string) {
	s.t.Helper()
	for _, path := range paths {
		s.write(filepath.Base(path), s.read(path))
	}
}

// files lists all that is below a folder.
func (s site) files(folder string) (paths []string) {
	s.t.Helper()
	s.check(fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	return paths[1:]
}

func (s site) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env = s.folder, harness.Environ(s.settings...)
	return cmd
}

// expect requires an exit status, and a pattern to match all that the command prints, which it returns.
func (s site) expect(status int, pattern, program string, args ...string) string {
	s.t.Helper()
	cmd := s.command(program, args...)
	output, err := cmd.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); !ran {
		s.check(err)
	}
	if cmd.ProcessState.ExitCode() != status || !regexp.MustCompile(`\A(?:`+pattern+`)\z`).Match(output) {
		s.t.Fatalf("%s %s: %v, and it printed\n%s\nwant status %d and\n%s",
			filepath.Base(program), strings.Join(args, " "), cmd.ProcessState, output, status, pattern)
	}
	return string(output)
}

// anything is a pattern for any output.
const anything = `(?s:.*)`
