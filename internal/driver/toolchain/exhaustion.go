package toolchain

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

const scratchAdvice = "make room there, or set TMPDIR to another folder"

var (
	saysDiskIsFull = regexp.MustCompile(
		`No space left on device|Disk quota exceeded|File too large|File size limit exceeded`)
	saysNoMemory = regexp.MustCompile(`out of memory|memory exhausted|Cannot allocate memory|Killed`)
)

// Exhaustion reads the messages of a tool that failed on generated code, and gives nil unless the machine
// is to blame.
func (w *Workspace) Exhaustion(messages []byte) error {
	if cause := saysDiskIsFull.Find(messages); cause != nil {
		return w.scratchIsFull(strings.ToLower(string(cause)))
	}
	if saysNoMemory.Match(messages) {
		return errors.New("the compiler of the kernels ran out of memory, or was killed; run fewer jobs at once")
	}
	return nil
}

// WithoutTemporaryName replaces an error about a temporary file that did not fit, since the user knows
// nothing of that file.
func (w *Workspace) WithoutTemporaryName(err error) error {
	file, ok := errors.AsType[*fs.PathError](err)
	if ok && strings.HasPrefix(file.Path, w.Scratch) {
		for _, cause := range []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG} {
			if errors.Is(err, cause) {
				return w.scratchIsFull(cause.Error())
			}
		}
	}
	return err
}

func (w *Workspace) scratchIsFull(cause string) error {
	return fmt.Errorf("cannot write temporary files in '%s': %s; %s", filepath.Dir(w.Scratch), cause, scratchAdvice)
}
