package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"gangway/internal/driver/cache"
	"gangway/internal/driver/process"
)

// A Workspace is where one command's steps run: its temporary folder, the cache, and the way to the user.
type Workspace struct {
	Context context.Context
	Scratch string // a folder that goes away at Close
	Cache   *cache.Cache
	Dry     bool // steps are printed, and run only if later ones depend on them
	Quiet   bool // Tell prints nothing

	folders int        // how many NewFolder has made
	strays  []string   // temporary files outside Scratch
	told    []string   // the warnings and notes printed so far
	telling sync.Mutex // for told
}

// OpenWorkspace makes a temporary folder. The caller must call Close.
func OpenWorkspace(ctx context.Context) (*Workspace, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(parent, "gangway-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder in '%s': %w; %s", parent, errors.Unwrap(err),
			scratchAdvice)
	}
	w := &Workspace{Context: ctx, Scratch: scratch}
	w.Cache = cache.Open(filepath.Join(scratch, "cache"), func(message string) { w.Tell("warning", message) })
	return w, nil
}

// Close removes every temporary file.
func (w *Workspace) Close() {
	for _, path := range append(w.strays, w.Scratch) {
		_ = os.RemoveAll(path)
	}
}

// RemoveAtClose adds a temporary file that lies outside Scratch.
func (w *Workspace) RemoveAtClose(path string) { w.strays = append(w.strays, path) }

// NewFolder gives each source its own folder, as two may share a base name.
func (w *Workspace) NewFolder() (string, error) {
	w.folders++
	folder := filepath.Join(w.Scratch, strconv.Itoa(w.folders))
	return folder, os.Mkdir(folder, 0o700)
}

// Tell prints a warning or a note about the whole command, once.
func (w *Workspace) Tell(severity, message string) {
	w.telling.Lock()
	defer w.telling.Unlock()
	if !w.Quiet && !slices.Contains(w.told, message) {
		w.told = append(w.told, message)
		fmt.Fprintf(os.Stderr, "%s: %s: %s\n", filepath.Base(os.Args[0]), severity, message)
	}
}

// Reject reports an error about a whole source file.
func (w *Workspace) Reject(path, format string, args ...any) error {
	if w.Context.Err() == nil {
		fmt.Fprintf(os.Stderr, "%s: error: %s\n", path, fmt.Sprintf(format, args...))
	}
	return process.ErrReported
}
