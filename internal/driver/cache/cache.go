// Package cache keeps what the driver builds for itself, such as the runtime's object and the answers of host
// compilers, so that later commands find it ready. Any number of commands may use it at once.
package cache

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/rogpeppe/go-internal/lockedfile"

	"gangway/internal/driver/process"
)

const (
	// cacheFormat is in every key, so releases that lay out their entries differently never meet.
	cacheFormat  = 2
	checksumFile = "checksum"
)

// A Cache is a folder of entries. Each is a folder named by a hash of all that went into it, which
// appears whole and never changes. One that no longer matches its checksum is made again.
type Cache struct {
	folder string // "" if the user has none
	// workshop is the temporary folder in which entries are made. If the cache cannot take one, it is
	// used where it lies.
	workshop string
	failure  error      // why the cache takes no more entries
	mutex    sync.Mutex // for that, since several entries may be made at once
	// warn tells the user of that. If it is nil, the failure is an error.
	warn func(message string)
}

// Folder gives the absolute path of the cache, which may not exist yet.
func Folder() (string, error) {
	if folder := os.Getenv("GANGWAY_CACHE"); folder != "" {
		return filepath.Abs(folder)
	}
	parent, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(parent, "gangway"))
}

// Open gives the user's cache. Entries are made in workshop, a temporary folder that need not exist yet. If the
// Cache cannot take one, warn is told and the entry is used where it lies.
func Open(workshop string, warn func(message string)) *Cache {
	c := &Cache{workshop: workshop, warn: warn}
	c.folder, c.failure = Folder()
	return c
}

// Require makes it an error that an entry cannot be kept, for a command whose paths must outlast it.
func (c *Cache) Require() { c.warn = nil }

// trouble describes c.failure, less the name of the file at which it showed.
func (c *Cache) trouble() string {
	cause := c.noteFailure(nil)
	if errno, ok := errors.AsType[syscall.Errno](cause); ok {
		cause = fmt.Errorf("%s: %w", c.folder, errno)
	}
	return fmt.Sprintf("cannot use the cache: %v; set GANGWAY_CACHE to a folder that you can write", cause)
}

// File returns the path of a file in the entry for a key. If it is missing, one process calls fill on
// an empty folder while any others wait.
func (c *Cache) File(ctx context.Context, name string, key []string, fill func(folder string) error) (string, error) {
	if path := c.Find(name, key); path != "" {
		return path, nil
	}
	kept := filepath.Join(c.folder, labelOf(name, key))
	made := filepath.Join(c.workshop, labelOf(name, key))
	if c.noteFailure(nil) == nil {
		unlock, err := lockEntry(ctx, kept)
		if err == nil {
			defer unlock()
		}
		if c.noteFailure(err) == nil && isSound(kept) {
			return filepath.Join(kept, name), nil
		}
	}
	if err := context.Cause(ctx); err != nil {
		return "", err
	}
	if err := fillOnce(made, fill); err != nil {
		return "", err
	}
	switch {
	case c.noteFailure(nil) == nil && c.noteFailure(storeEntry(made, kept)) == nil:
		return filepath.Join(kept, name), nil
	case c.warn == nil:
		return "", errors.New(c.trouble())
	}
	c.warn(c.trouble() + ", or every command will build Gangway's runtime again")
	return filepath.Join(made, name), nil
}

// Find is File for an entry that is there already, and otherwise gives "".
func (c *Cache) Find(name string, key []string) string {
	kept := filepath.Join(c.folder, labelOf(name, key))
	if c.folder == "" || !isSound(kept) {
		return ""
	}
	return filepath.Join(kept, name)
}

func labelOf(name string, key []string) string {
	return fmt.Sprintf("%s%.12x", labelStart(name), sha256.Sum256(fmt.Appendf(nil, "%d %q", cacheFormat, key)))
}

func labelStart(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) + "-" }

// noteFailure keeps the first error that it is given, and returns that.
func (c *Cache) noteFailure(err error) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.failure = cmp.Or(c.failure, err)
	return c.failure
}

func lockEntry(ctx context.Context, entry string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(entry), 0o777); err != nil {
		return nil, err
	}
	return process.Interruptibly(ctx, lockedfile.MutexAt(entry+".lock").Lock)
}

func fillOnce(folder string, fill func(folder string) error) error {
	if exists(folder) {
		return nil
	}
	err := os.MkdirAll(folder, 0o700)
	if err == nil {
		err = fill(folder)
	}
	if err != nil {
		_ = os.RemoveAll(folder)
	}
	return err
}

// storeEntry needs the entry's lock.
func storeEntry(made, entry string) error {
	draft := entry + ".draft"
	defer func() { _ = os.RemoveAll(draft) }()
	// A process that was killed may have left a draft.
	if err := errors.Join(os.RemoveAll(draft), os.RemoveAll(entry)); err != nil {
		return err
	}
	if err := os.CopyFS(draft, os.DirFS(made)); err != nil {
		return err
	}
	sum, err := Checksum(os.DirFS(draft))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(draft, checksumFile), []byte(sum), 0o666); err != nil {
		return err
	}
	return os.Rename(draft, entry)
}

func isSound(entry string) bool {
	recorded, err := os.ReadFile(filepath.Join(entry, checksumFile))
	if err != nil {
		return false
	}
	sum, err := Checksum(os.DirFS(entry))
	return err == nil && sum == string(recorded)
}

// Checksum covers the name and content of each file, and whether it can be run.
func Checksum(files fs.FS) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == checksumFile {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		content, err := fs.ReadFile(files, path)
		fmt.Fprintf(hash, "%q %v %d\n", path, info.Mode()&0o100, len(content))
		hash.Write(content)
		return err
	})
	return fmt.Sprintf("%x\n", hash.Sum(nil)), err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
