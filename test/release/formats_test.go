package release

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gangway/test/harness"
)

func storedSite(t *testing.T) site {
	t.Parallel()
	if runtime.GOARCH != "amd64" {
		t.Skip("the stored objects are for x86-64")
	}
	s := newSite(t)
	s.check(os.CopyFS(s.folder, os.DirFS("testdata/stored")))
	return s
}

func TestEarlierObjectsAndLibraries(t *testing.T) {
	s := storedSite(t)
	gangcc := s.tool("gangcc")
	s.expect(0, "", gangcc, "-c", "-O0", "use_library.c", "format1_library.s", "format2_library.s")
	for _, name := range []string{"format1_library", "format2_library"} {
		s.expect(0, "", "ar", "rc", name+".a", name+".o")
		s.expect(0, "", gangcc, "-shared", name+".o", "-o", name+".so")
		for _, suffix := range []string{".so", ".a", ".o"} {
			s.expect(0, "", gangcc, "use_library.o", s.path(name+suffix), "-o", name)
			eager := s.with("ACC_NUM_CORES=3", "GANGWAY_FORK_THRESHOLD=0")
			eager.expect(0, "sum 1001000, copies 0, type h\n", "./"+name)
			eager.with("ACC_DEVICE_TYPE=discrete").expect(0, "sum 1001000, copies 1, type d\n", "./"+name)
		}
	}
	for _, device := range []string{"opencl", "nvidia"} { // the stored object has code for these
		gpu := s.with(harness.Ways(t, device)[0].Settings...)
		gpu.expect(0, "sum 1001000, copies 1, type g\n", "./format2_library")
		gpu.expect(1, `gangway: library.c:\d+: error: this region cannot run on `+device+anything, "./format1_library")
	}
}

func TestEarlierModule(t *testing.T) {
	s := storedSite(t)
	harness.Require(t, "gfortran")
	var module bytes.Buffer
	w := gzip.NewWriter(&module)
	_, err := w.Write([]byte(s.read(s.path("grid.mod.txt"))))
	s.check(errors.Join(err, w.Close()))
	s.write("grid.mod", module.String())
	s.expect(0, "", s.tool("gangfc"), "-O0", "use_grid.f90", "format2_grid.s")
	for _, device := range harness.Devices {
		s.with("ACC_DEVICE_TYPE="+device).expect(0, "sum 1001000, present T\n", "./a.out")
	}

	s.write("grid.gwm", strings.Replace(s.read(s.path("grid.gwm")), `"version": 1`, `"version": 99`, 1))
	s.expect(1, `use_grid.f90:3:\d+: error: .*grid.gwm is from a newer Gangway; compile the module 'grid' again\n`+anything,
		s.tool("gangfc"), "-c", "use_grid.f90")
}

// A shared library from an earlier release carries that release's runtime, which calls ours by position.
func TestEntryTableOnlyGrows(t *testing.T) {
	s := newSite(t)
	var today []string
	for _, match := range regexp.MustCompile(`(?m)^(?:FUNCTION\([^,]+, |PROCEDURE\(|HINT\()(\w+)`).
		FindAllStringSubmatch(s.read("../../libgangway/core/entries.h"), -1) {
		today = append(today, match[1])
	}
	earlier := strings.Fields(s.read("testdata/stored/format2_entries.txt"))
	if diff := cmp.Diff(earlier, today[:min(len(today), len(earlier))]); diff != "" {
		t.Errorf("entries have moved (-earlier +today):\n%s", diff)
	}
}

func TestNewerObjects(t *testing.T) {
	s := storedSite(t)
	gangcc, library := s.tool("gangcc"), s.read(s.path("format2_library.s"))
	s.expect(0, "", gangcc, "-c", "-O0", "use_library.c")

	s.write("newer.s", regexp.MustCompile(`(?m)^(__gangway_site_\w+:\n\t\.long\t)2$`).ReplaceAllString(library, "${1}99"))
	s.expect(0, "", gangcc, "use_library.o", "newer.s")
	s.expect(1, `gangway: library.c:\d+: error: this file was compiled to object format 99, .* with the newer Gangway\n`, "./a.out")

	s.write("newer.s", strings.ReplaceAll(library, "__gangway_use_device", "__gangway_novelty"))
	s.expect(1, anything+`gangcc: error: an object or library needs '__gangway_novelty', .* newer Gangway .*\n`,
		gangcc, "use_library.o", "newer.s")
	if output := s.expect(1, anything, gangcc, "use_library.o"); strings.Contains(output, "newer") {
		t.Errorf("a forgotten library was put down to a newer release:\n%s", output)
	}
}

func TestCheckedObjectsNeedTheirOwnRelease(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.take(sample)
	gangcc := s.tool("gangcc")
	s.expect(0, "", gangcc, "-S", "-fsanitize=acc", "sample.c")
	s.expect(0, "", gangcc, "-fsanitize=acc", "sample.s")
	s.expect(1, anything+`gangcc: error: .* compiled with -fsanitize=acc; link with that flag too\n`, gangcc, "sample.s")
	s.write("newer.s", strings.ReplaceAll(s.read(s.path("sample.s")), "__gangway_check_format_", "__gangway_check_format_99"))
	s.expect(1, anything+`gangcc: error: .* of another release; compile it again\n`, gangcc, "-fsanitize=acc", "newer.s")
}

func TestProfileRecords(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.take(filepath.Join("testdata", "stored", "profile1.txt"))
	leave := []string{"profile", "--all", "--", "sh", "-c", `cp "$0" "$GANGWAY_PROFILE"`}
	s.expect(0, anything+`library.c:25 +parallel .*\n`+anything, s.tool("gangway"), slices.Concat(leave, []string{"profile1.txt"})...)

	s.write("newer.txt", strings.Replace(s.read(s.path("profile1.txt")), "gangway-profile 1", "gangway-profile 99", 1))
	s.expect(1, `gangway: error: the program writes profiles of version 99, .*\n`, s.tool("gangway"), append(leave, "newer.txt")...)
}
