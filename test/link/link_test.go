// Package link tests the link that compiles regions again, with the routines of other objects.
//
// Each folder of testdata is a program that exits 0 when it is right. Its files are compiled one by one, in order of
// name. Their comments may have lines that start with "flags:", for that file; "only on:", with device types; and
// "says:", with text that the link must print under -Minfo.
package link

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

// workshop is a folder in which a test builds.
type workshop struct {
	*testing.T
	folder string
	// settings go to every command.
	settings []string
}

func newWorkshop(t *testing.T) *workshop {
	t.Parallel()
	harness.Require(t, "gcc")
	return &workshop{T: t, folder: t.TempDir(), settings: []string{"GANGWAY_CC=gcc"}}
}

func (w *workshop) path(name string) string { return filepath.Join(w.folder, name) }

// run gives what one of our commands prints to standard error.
func (w *workshop) run(command string, args ...string) string {
	w.Helper()
	return harness.Run(w, w.settings, harness.Tool(w, command), args...).Stderr
}

func (w *workshop) read(path string) string {
	w.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		w.Fatal(err)
	}
	return string(text)
}

func (w *workshop) write(name, text string) string {
	w.Helper()
	if err := os.WriteFile(w.path(name), []byte(text), 0o600); err != nil {
		w.Fatal(err)
	}
	return w.path(name)
}

// requests lists the rest of each comment line of a source that starts with some words.
func (w *workshop) requests(source, words string) (values []string) {
	for _, match := range regexp.MustCompile(`(?m)^(?://|!) `+words+`: (.*)$`).FindAllStringSubmatch(w.read(source), -1) {
		values = append(values, match[1])
	}
	return values
}

func (w *workshop) compile(source string, flags ...string) (object string) {
	w.Helper()
	object = w.path(filepath.Base(source) + ".o")
	args := slices.Concat([]string{"-c", source, "-o", object}, flags, w.requests(source, "flags"))
	if harness.IsFortran(source) {
		harness.Require(w, "gfortran")
		w.run("gangfc", append(args, "-J", w.folder)...)
	} else {
		w.run("gangcc", args...)
	}
	return object
}

func sourcesOf(t *testing.T, program string) []string {
	sources, err := filepath.Glob(filepath.Join("testdata", program, "*"))
	if err != nil || sources == nil {
		t.Fatalf("%s has no sources: %v", program, err)
	}
	return sources
}

func (w *workshop) compileAll(program string, flags ...string) (objects []string) {
	for _, source := range sourcesOf(w.T, program) {
		objects = append(objects, w.compile(source, flags...))
	}
	return objects
}

func (w *workshop) checkOn(executable string, devices ...string) {
	w.Helper()
	for _, device := range devices {
		for _, way := range harness.Ways(w, device) {
			harness.Run(w, way.Settings, executable)
		}
	}
}

func TestPrograms(t *testing.T) {
	folders, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) { testProgram(newWorkshop(t), folder.Name()) })
	}
}

func testProgram(w *workshop, name string) {
	sources := sourcesOf(w.T, name)
	main := sources[len(sources)-1]
	linker := "gangcc"
	if harness.IsFortran(main) {
		linker = "gangfc"
	}
	objects := w.compileAll(name)
	said := w.run(linker, append(objects, "-Minfo", "-o", w.path("joined"))...)
	for _, text := range w.requests(main, "says") {
		if !strings.Contains(said, text) {
			w.Errorf("the link does not say %q:\n%s", text, said)
		}
	}
	if strings.Contains(said, "slower kernels") {
		w.Errorf("the link gave up:\n%s", said)
	}
	w.run(linker, append(objects, "--no-pass=link", "-o", w.path("apart"))...)
	devices := slices.Concat(harness.Devices, harness.GPUs)
	for _, only := range w.requests(main, "only on") {
		devices = strings.Fields(only)
	}
	w.checkOn(w.path("joined"), devices...)
	w.checkOn(w.path("apart"), devices...)
}
