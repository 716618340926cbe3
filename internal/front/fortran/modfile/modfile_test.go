package modfile

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gangway/test/harness"
)

func eachCompiler(t *testing.T, test func(t *testing.T, compiler string)) {
	for _, name := range append([]string{"gfortran"}, strings.Fields(os.Getenv("GANGWAY_TEST_FC"))...) {
		t.Run(name, func(t *testing.T) { test(t, harness.Require(t, name)) })
	}
}

// compile gives the folder that holds the module files of a source.
func compile(t testing.TB, compiler, source string) string {
	t.Helper()
	command := exec.Command(compiler, "-fsyntax-only", "-fcray-pointer", "-ffree-form", "-ffree-line-length-none", "-x", "f95", "-")
	if strings.Contains(source, "[*]") {
		command.Args = append(command.Args, "-fcoarray=single")
	}
	command.Dir, command.Stdin = t.TempDir(), strings.NewReader(source)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return command.Dir
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func samples(t testing.TB) []string {
	paths := must(filepath.Glob("testdata/*.f90"))(t)
	if len(paths) == 0 {
		t.Fatal("there are no samples")
	}
	return paths
}

// A sample's `!> FILE` comment is followed by `!= LINE` comments, which describe all that the file offers.
func TestSamples(t *testing.T) {
	expectation := regexp.MustCompile(`(?m)^!> (\S+)\n((?:!= .*\n)+)`)
	eachCompiler(t, func(t *testing.T, compiler string) {
		for _, path := range samples(t) {
			source := string(must(os.ReadFile(path))(t))
			folder := compile(t, compiler, source)
			files := expectation.FindAllStringSubmatch(source, -1)
			if len(files) == 0 {
				t.Errorf("%s expects nothing", path)
			}
			for _, file := range files {
				want := strings.Split(strings.TrimSpace(strings.ReplaceAll(file[2], "!= ", "")), "\n")
				slices.Sort(want)
				if diff := cmp.Diff(want, describe(must(Read(filepath.Join(folder, file[1])))(t))); diff != "" {
					t.Errorf("%s of %s (-want +got):\n%s", file[1], path, diff)
				}
			}
		}
	})
}

// Whatever a module passes on from an intrinsic one must be what Intrinsic gives, which may also have the
// names of later versions.
func TestIntrinsicModulesAgreeWithGfortran(t *testing.T) {
	summary := func(m *Module) map[string]string {
		lines := map[string]string{}
		for name, e := range m.Entities {
			if e.Type == defaultInteger { // as it is with no flags
				e.Type = integerType(4)
			}
			lines[name] = e.Module + ":" + describeEntity(e, 0)
			if e.Procedure != nil {
				lines[name] = e.Module + ":" + e.Name + " intrinsic"
			}
		}
		for name, derived := range m.Types {
			lines["type "+name] = describeType(derived)
		}
		return lines
	}
	specific := regexp.MustCompile(`_(4|8|10|16|noarg|type_eq|type_ne)$`)
	eachCompiler(t, func(t *testing.T, compiler string) {
		for name := range strings.FieldsSeq("iso_c_binding iso_fortran_env ieee_arithmetic ieee_exceptions ieee_features") {
			folder := compile(t, compiler, "module relay; use, intrinsic :: "+name+"; end\n")
			theirs, ours := summary(must(Read(filepath.Join(folder, "relay.mod")))(t)), summary(Intrinsic(name))
			if len(theirs) < len(ours)/2 {
				t.Errorf("%s has %d names, and gfortran's only %d", name, len(ours), len(theirs))
			}
			for key, want := range theirs {
				if ours[key] != want && !specific.MatchString(key) && !strings.HasSuffix(ours[key], "{} unreadable") {
					t.Errorf("%s: %s is %q, want %q", name, key, ours[key], want)
				}
			}
		}
	})
	if Intrinsic("mpi") != nil {
		t.Error("mpi is taken for an intrinsic module")
	}
}

func compress(text string) []byte {
	var packed bytes.Buffer
	stream := gzip.NewWriter(&packed)
	_, _ = stream.Write([]byte(text))
	_ = stream.Close()
	return packed.Bytes()
}

func textOf(t testing.TB, path string) string {
	return must(decompress(bytes.NewReader(must(os.ReadFile(path))(t))))(t)
}

func TestFaultyFiles(t *testing.T) {
	path := filepath.Join(compile(t, harness.Require(t, "gfortran"), "module m; real, parameter :: x(1) = 1.5; end\n"), "m.mod")
	text := strings.Replace(strings.Join(strings.Fields(textOf(t, path)), " "), " (", "\n(", 1)
	whole := compress(text)
	edited := func(pattern, replacement string) []byte {
		return compress(regexp.MustCompile(pattern).ReplaceAllString(text, replacement))
	}
	flipped := slices.Clone(whole)
	flipped[len(flipped)-6] ^= 1
	for _, fault := range []struct {
		content []byte
		want    string
	}{
		{nil, "is cut short"},
		{whole[:len(whole)/2], "is cut short"},
		{flipped, "cannot be read: gzip: invalid checksum"},
		{[]byte("V34 :0x24 m\n5 m.f90 S624 0\n"), "was not written by gfortran"},
		{compress("something else\n"), "was not written by gfortran"},
		{edited(`version '1.'`, "version '17'"), `has format "17", and Gangway reads only formats 15 and 16`},
		{edited(`'x' 0 \d+`, "'x' 0 99"), "is damaged: line 2: there is no symbol 99"},
		{edited(`@1`, "@one"), "expected a real"},
		{edited(`1 0 EXPLICIT`, "16 0 EXPLICIT"), "an array has rank 16"},
		{edited(`\( ?CONSTANT \( ?REAL[^']*'[^']*' \(\)\)`,
			strings.Repeat("(OP (REAL 4 0 0 0 REAL ()) 0 UMINUS ", 2000)+"$0"+strings.Repeat(")", 2000)), "nested more than 1000 deep"},
	} {
		if err := os.WriteFile(path, fault.content, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), fault.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want the path and %q", err, fault.want)
		}
	}
	for length := range text {
		if _, err := parse("m", text[:length]); err == nil {
			t.Errorf("the first %d bytes of %d pass for a module", length, len(text))
		}
	}
}

func FuzzParse(f *testing.F) {
	compiler := harness.Require(f, "gfortran")
	for _, path := range samples(f) {
		folder := compile(f, compiler, string(must(os.ReadFile(path))(f)))
		for _, file := range must(filepath.Glob(filepath.Join(folder, "*mod")))(f) {
			f.Add(textOf(f, file))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		module, err := parse("m", text)
		if (module == nil) == (err == nil) {
			t.Fatalf("got module %v and error %v", module, err)
		}
		if module != nil {
			describe(module)
		}
	})
}
