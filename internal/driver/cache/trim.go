package cache

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// inUse is how long after its last use another command may still need an entry.
const inUse = time.Hour

// Touch notes that the entry with some file has been used, for Trim.
func (c *Cache) Touch(path string) {
	_ = os.Chtimes(filepath.Dir(path), time.Time{}, time.Now()) // at worst it is made again
}

// Trim removes those entries for a file's name that have gone unused for longest, until the rest fit in so many bytes.
func (c *Cache) Trim(name string, bytes int64) {
	all, _ := os.ReadDir(c.folder)
	var entries []os.FileInfo
	for _, each := range all {
		info, err := each.Info()
		if err == nil && info.IsDir() && strings.HasPrefix(info.Name(), labelStart(name)) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, entry := range entries {
		path := filepath.Join(c.folder, entry.Name())
		bytes -= bytesIn(path)
		if bytes < 0 && time.Since(entry.ModTime()) > inUse {
			_ = os.RemoveAll(path)
			_ = os.Remove(path + ".lock")
		}
	}
}

func bytesIn(folder string) (total int64) {
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			total += info.Size()
		}
	}
	return total
}
