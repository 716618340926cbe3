// Package doctor finds what a machine lacks for building and running OpenACC programs, and names the cure.
//
// It believes only what it has tried: each compiler links a program, and each device runs a region.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"gangway/internal/driver/cache"
	"gangway/internal/version"
)

// A verdict starts each line of the report.
type verdict string

const (
	sound  verdict = "ok"
	absent verdict = "absent" // Gangway works without it
	broken verdict = "broken"
)

// An examination is a report in progress.
type examination struct {
	ctx     context.Context
	out     io.Writer
	scratch string
	broken  []string
}

// Examine prints a line for each subject, and fails if any is broken.
func Examine(ctx context.Context, out io.Writer) (err error) {
	e := &examination{ctx: ctx, out: out}
	if _, err := fmt.Fprintf(out, "Gangway %s\n\n", version.String()); err != nil {
		return err
	}
	if e.scratch, err = os.MkdirTemp("", "gangway-doctor-"); err != nil {
		e.report(broken, "TMPDIR", err.Error(), "set TMPDIR to a folder that you can write")
		return e.outcome()
	}
	defer func() { _ = os.RemoveAll(e.scratch) }()
	if err := e.examineCache(); err != nil {
		return err
	}
	hasC := e.examineLanguage(c)
	e.examineLanguage(fortran)
	if hasC {
		e.examineDevices()
	} else {
		fmt.Fprintln(out, "\nThe devices cannot be checked until C works.")
	}
	return e.outcome()
}

func (e *examination) outcome() error {
	if err := context.Cause(e.ctx); err != nil || len(e.broken) == 0 {
		return err
	}
	return fmt.Errorf("broken: %s", strings.Join(e.broken, ", "))
}

func (e *examination) report(v verdict, subject, finding, cure string) {
	if e.ctx.Err() != nil {
		return // the finding is only that we were interrupted
	}
	if v == broken {
		e.broken = append(e.broken, subject)
	}
	if cure != "" {
		finding += "\ncure: " + cure
	}
	const verdictWidth, subjectWidth = 8, 20
	finding = strings.ReplaceAll(finding, "\n", "\n"+strings.Repeat(" ", verdictWidth+subjectWidth))
	fmt.Fprintf(e.out, "%-*s%-*s%s\n", verdictWidth, v, subjectWidth, subject, finding)
}

// examineCache moves a cache that cannot be written, so that the other checks build the runtime only once.
func (e *examination) examineCache() error {
	folder, err := cache.Folder()
	if err == nil {
		err = tryWriting(folder)
	}
	if err == nil {
		e.report(sound, "cache", folder, "")
		return nil
	}
	e.report(absent, "cache", err.Error(), "set GANGWAY_CACHE to a folder that you can write, or each link will take seconds")
	return os.Setenv("GANGWAY_CACHE", e.scratch)
}

func tryWriting(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, "trial-")
	if err != nil {
		return err
	}
	_, err = file.WriteString("a full disk takes an empty file")
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}
