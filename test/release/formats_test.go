package release

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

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

func TestObjectsOfAnotherReleaseMustBeRebuilt(t *testing.T) {
	s := storedSite(t)
	gangcc := s.tool("gangcc")
	s.expect(0, "", gangcc, "-c", "-O0", "use_library.c")
	s.expect(0, "", gangcc, "use_library.o", "format2_library.s")
	s.expect(1, `gangway: library.c:\d+: error: this file was compiled to object format 2, .*\n  rebuild .*\n`, "./a.out")

	s.write("newer.s", strings.ReplaceAll(s.read(s.path("format2_library.s")), "__gangway_use_device", "__gangway_novelty"))
	s.expect(1, anything+`gangcc: error: an object or library needs '__gangway_novelty', .* rebuild it\n`,
		gangcc, "use_library.o", "newer.s")
	if output := s.expect(1, anything, gangcc, "use_library.o"); strings.Contains(output, "rebuild") {
		t.Errorf("a forgotten library was put down to another release:\n%s", output)
	}
}

func TestEarlierModule(t *testing.T) {
	s := storedSite(t)
	harness.Require(t, "gfortran")
	stored := s.read(s.path("grid.gwm"))
	s.expect(0, "", s.tool("gangfc"), "-c", "grid.f90")
	s.write("grid.gwm", stored)
	var module bytes.Buffer
	w := gzip.NewWriter(&module)
	_, err := w.Write([]byte(s.read(s.path("grid.mod.txt"))))
	s.check(errors.Join(err, w.Close()))
	s.write("grid.mod", module.String())
	s.expect(0, "", s.tool("gangfc"), "-O0", "use_grid.f90", "grid.o")
	for _, device := range harness.Devices {
		s.with("ACC_DEVICE_TYPE="+device).expect(0, "sum 1001000, present T\n", "./a.out")
	}

	s.write("grid.gwm", strings.Replace(s.read(s.path("grid.gwm")), `"version": 1`, `"version": 99`, 1))
	s.expect(1, `use_grid.f90:3:\d+: error: .*grid.gwm is from a newer Gangway; compile the module 'grid' again\n`+anything,
		s.tool("gangfc"), "-c", "use_grid.f90")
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
