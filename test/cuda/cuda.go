// Package cuda lets tests run programs on the nvidia and pezy devices with neither at hand, and finds the real NVRTC.
package cuda

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

//go:embed double/Makefile double/*.h double/*.cc double/pzcl
var sources embed.FS

// Double gives the environment under which a program finds the test double as its NVIDIA driver and
// NVRTC. double/README.md says what it models, and which variables change that.
func Double(t testing.TB) (env []string) {
	t.Helper()
	return []string{"LD_LIBRARY_PATH=" + doubleFolder(t)}
}

// PZSDK is Double for PEZY's SDK, whose double shares most of its code.
func PZSDK(t testing.TB) (env []string) {
	t.Helper()
	return []string{"PZSDK_PATH=" + filepath.Join(doubleFolder(t), "pzsdk")}
}

// Toolkit gives the prefix of a real CUDA toolkit, with NVRTC in lib/ or lib64/.
func Toolkit(t testing.TB) (prefix string) {
	t.Helper()
	prefix = os.Getenv("GANGWAY_TEST_CUDA")
	if prefix == "" {
		prefix = filepath.Join(testCache(), "cuda")
	}
	if _, err := os.Stat(prefix); err != nil {
		missing(t, "there is no CUDA toolkit: run .ci/install, or set GANGWAY_TEST_CUDA (%v)", err)
	}
	return prefix
}

func missing(t testing.TB, format string, arguments ...any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf(format, arguments...)
	}
	t.Skipf(format, arguments...)
}

func testCache() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "gangway-test")
}

func doubleFolder(t testing.TB) string {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		missing(t, "the CUDA double runs only on x86-64")
	}
	for _, tool := range []string{"make", "g++"} {
		if _, err := exec.LookPath(tool); err != nil {
			missing(t, "the CUDA double needs %s", tool)
		}
	}
	folder, err := buildDouble()
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// buildDouble builds each version of the sources once, for all packages and runs.
var buildDouble = sync.OnceValues(func() (string, error) {
	digest, err := sourceDigest()
	if err != nil {
		return "", err
	}
	root := filepath.Join(testCache(), "double-"+digest)
	if err := os.MkdirAll(root, 0o777); err != nil {
		return "", err
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(root, "lock")).Lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	built, work := filepath.Join(root, "lib"), filepath.Join(root, "work")
	if _, err := os.Stat(built); err == nil {
		return built, nil
	}
	if err := os.RemoveAll(work); err != nil {
		return "", err
	}
	if err := os.CopyFS(work, sources); err != nil {
		return "", err
	}
	if output, err := exec.Command("make", "-j2", "-C", filepath.Join(work, "double"), "OUT=../out").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the CUDA double: %w\n%s", err, output)
	}
	return built, os.Rename(filepath.Join(work, "out"), built)
})

func sourceDigest() (string, error) {
	compiler, err := exec.Command("sh", "-c", "command -v g++ && g++ --version").Output()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	hash.Write(compiler)
	err = fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := sources.ReadFile(name)
		hash.Write(text)
		return err
	})
	return fmt.Sprintf("%x", hash.Sum(nil)[:8]), err
}
