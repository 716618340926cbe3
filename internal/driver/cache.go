package driver

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// A cache is a folder of entries. Each is a folder named by a hash of all that went into it, which
// appears whole and never changes.
type cache string

func openCache() (cache, error) {
	folder := os.Getenv("GANGWAY_CACHE")
	if folder == "" {
		parent, err := os.UserCacheDir()
		if err != nil {
			return "", cacheError(err)
		}
		folder = filepath.Join(parent, "gangway")
	}
	folder, err := filepath.Abs(folder)
	return cache(folder), err
}

func cacheError(err error) error {
	return fmt.Errorf("cannot use the cache: %w; set GANGWAY_CACHE to a folder that you can write", err)
}

// file returns the path of a file in the entry for a key. If it is missing, one process calls fill on
// an empty folder while any others wait.
func (c cache) file(ctx context.Context, name string, key []string, fill func(folder string) error) (string, error) {
	hash := sha256.New()
	for _, part := range key {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	entry := filepath.Join(string(c), fmt.Sprintf("%s-%x", withoutSuffix(name), hash.Sum(nil)[:12]))
	path := filepath.Join(entry, name)
	if exists(path) {
		return path, nil
	}
	if err := os.MkdirAll(string(c), 0o777); err != nil {
		return "", cacheError(err)
	}
	unlock, err := interruptibly(ctx, lockedfile.MutexAt(entry+".lock").Lock)
	if err != nil {
		return "", cacheError(err)
	}
	defer unlock()
	if exists(path) {
		return path, nil
	}
	draft := entry + ".draft"
	defer func() { _ = os.RemoveAll(draft) }()
	// A process that was killed may have left a draft, and a cleaner may have emptied the entry.
	if err := errors.Join(os.RemoveAll(draft), os.RemoveAll(entry), os.Mkdir(draft, 0o777)); err != nil {
		return "", cacheError(err)
	}
	if err := fill(draft); err != nil {
		return "", err
	}
	return path, os.Rename(draft, entry)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
