// Package harness builds Gangway's commands for the end-to-end tests, and compiles and runs programs
// with them.
package harness

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// home holds the commands and their cache while the tests run.
var home string

// Main runs a package's tests with a temporary home for the commands. Call it from TestMain.
func Main(m *testing.M) {
	var err error
	if home, err = os.MkdirTemp("", "gangway-test-"); err == nil {
		m.Run()
		err = os.RemoveAll(home)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Tool returns the path of a freshly built command: "gangcc", "gangfc" or "gangway".
func Tool(t testing.TB, name string) string {
	t.Helper()
	if err := buildCommands(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(home, name)
}

var buildCommands = sync.OnceValue(func() error {
	if home == "" {
		return errors.New("this package's TestMain must call harness.Main")
	}
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return fmt.Errorf("finding the module: %w", err)
	}
	build := exec.Command("go", "build", "-o", home, "./cmd/...")
	build.Dir = strings.TrimSpace(string(root))
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the commands: %w\n%s", err, output)
	}
	for _, source := range []string{"go.mod", "cmd", "internal", "libgangway"} {
		if err := watch(filepath.Join(build.Dir, source)); err != nil {
			return err
		}
	}
	return nil
})

// watch makes Go's test cache depend on the files under path. The cache sees what the test process
// stats or opens, but not what the compilers that it starts do.
func watch(path string) error {
	return filepath.WalkDir(path, func(file string, _ fs.DirEntry, err error) error {
		if err == nil {
			_, err = os.Stat(file)
		}
		return err
	})
}

// Require returns the first of the programs that is installed. With none it skips the test, or fails
// it when CI is "true".
func Require(t testing.TB, programs ...string) string {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err == nil {
			return program
		}
	}
	missing(t, strings.Join(programs, " or "))
	return ""
}

// RequireFile is Require for a file.
func RequireFile(t testing.TB, path string) {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		missing(t, path)
	}
}

func missing(t testing.TB, what string) {
	t.Helper()
	stop := t.Skipf
	if os.Getenv("CI") == "true" {
		stop = t.Fatalf
	}
	stop("%s is not installed", what)
}

// EachCompiler runs a parallel subtest for each host compiler: GCC, Clang, and any that the
// space-separated GANGWAY_TEST_CC names.
func EachCompiler(t *testing.T, test func(t *testing.T, compiler string)) {
	t.Helper()
	eachOf(t, [][]string{{"gcc"}, {"clang-19", "clang"}}, "GANGWAY_TEST_CC", test) // some programs need 19 or later
}

// EachFortranCompiler is EachCompiler for gfortran, and any that GANGWAY_TEST_FC names.
func EachFortranCompiler(t *testing.T, test func(t *testing.T, compiler string)) {
	t.Helper()
	eachOf(t, [][]string{{GPUFortranCompiler}}, "GANGWAY_TEST_FC", test)
}

func eachOf(t *testing.T, choices [][]string, variable string, test func(t *testing.T, compiler string)) {
	t.Helper()
	for _, extra := range strings.Fields(os.Getenv(variable)) {
		choices = append(choices, []string{extra})
	}
	for _, names := range choices {
		t.Run(strings.ReplaceAll(names[0], "/", "_"), func(t *testing.T) {
			t.Parallel()
			test(t, Require(t, names...))
		})
	}
}
