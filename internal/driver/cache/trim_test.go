package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTrimRemovesTheLongestUnused(t *testing.T) {
	t.Setenv("GANGWAY_CACHE", t.TempDir())
	c := Open(t.TempDir(), nil)
	add := func(name, key string, age time.Duration) string {
		path, err := c.File(t.Context(), name, []string{key}, func(folder string) error {
			return os.WriteFile(filepath.Join(folder, name), make([]byte, 1000), 0o600)
		})
		if err == nil {
			err = os.Chtimes(filepath.Dir(path), time.Time{}, time.Now().Add(-age))
		}
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	add("other.o", "oldest", 9*time.Hour)
	c.Touch(add("linked.o", "used again", 8*time.Hour))
	add("linked.o", "old", 3*time.Hour)
	add("linked.o", "newer", 2*time.Hour)
	has := func(name, key string) bool { return c.Find(name, []string{key}) != "" }

	c.Trim("linked.o", 2500)
	if has("linked.o", "old") || !has("linked.o", "newer") {
		t.Error("the wrong entries went")
	}
	c.Trim("linked.o", 0)
	if has("linked.o", "newer") || !has("linked.o", "used again") || !has("other.o", "oldest") {
		t.Error("with no room, the wrong entries went")
	}
}
