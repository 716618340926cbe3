package relink

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"gangway/internal/diag"
	"gangway/internal/driver/kernels"
	"gangway/internal/driver/process"
	"gangway/internal/translate"
)

// An entry of the cache has the objects of one job, and what the user is to be told of it.
const (
	messagesFile = "linked.txt"
	// cacheBytes bounds what all such entries take together, since every edit of a routine makes a new one.
	cacheBytes = 512 << 20
)

// A product is the result of a job.
type product struct {
	objects  []string
	messages []byte
	// failure, if not nil, is why there are no objects. The program is right without them.
	failure error
}

// ownIdentity differs between any two builds of this command, even those that a version does not tell apart.
var ownIdentity = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, " ", info.Size(), info.ModTime().UnixNano())
})

func (l *Link) shownFor(j *job) diag.Show {
	shown := l.Show
	shown.Remarks = shown.Remarks || j.caller.Remarks
	return shown
}

func (l *Link) keyOf(j *job) []string {
	own := []string{ownIdentity(), l.Compiler.Runtime.Name(), fmt.Sprint(l.shownFor(j))}
	return slices.Concat(own, l.Compiler.Identity(), kernels.Environment(), j.key)
}

func (l *Link) findCached(j *job) product {
	path := l.workspace().Cache.Find(messagesFile, l.keyOf(j))
	if path == "" {
		return product{}
	}
	return productAt(path)
}

func productAt(messagesPath string) product {
	var p product
	p.messages, p.failure = os.ReadFile(messagesPath)
	files, _ := os.ReadDir(filepath.Dir(messagesPath))
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".o" {
			p.objects = append(p.objects, filepath.Join(filepath.Dir(messagesPath), file.Name()))
		}
	}
	return p
}

// produce gives a job's result from the cache, where it is put first if need be.
func (l *Link) produce(j *job) product {
	w := l.workspace()
	isNew := false
	path, err := w.Cache.File(w.Context, messagesFile, l.keyOf(j), func(folder string) error {
		isNew = true
		return l.compile(j, folder)
	})
	if err != nil {
		return product{failure: err}
	}
	w.Cache.Touch(path)
	if isNew {
		w.Cache.Trim(messagesFile, cacheBytes)
	} else if l.Trace.IsOn() {
		_, _, err = l.translate(j)
	}
	p := productAt(path)
	p.failure = errors.Join(p.failure, err)
	return p
}

// translate gives no result if none of the job's calls can be joined.
func (l *Link) translate(j *job) (result *translate.Result, messages []byte, err error) {
	var log diag.Log
	result, err = process.Interruptibly(l.workspace().Context, func() (*translate.Result, error) {
		return translate.Linked(&j.caller.Code, j.library, l.Trace, &log)
	})
	if err != nil {
		return nil, nil, err
	}
	var news diag.Log
	for _, d := range log.Sorted() {
		if d.Severity == diag.Error {
			return nil, nil, errors.New(d.Message)
		}
		wasGiven := func(e *entry) bool { return e.Code.HasGiven(d) }
		if !wasGiven(j.caller) && !slices.ContainsFunc(j.callees, wasGiven) {
			news.Add(d)
		}
	}
	var text bytes.Buffer
	err = news.Print(&text, l.shownFor(j))
	return result, text.Bytes(), err
}

func (l *Link) compile(j *job, folder string) error {
	result, messages, err := l.translate(j)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, messagesFile), messages, 0o666); err != nil || result == nil {
		return err
	}
	workshop, err := os.MkdirTemp(l.workspace().Scratch, "linked-")
	if err != nil {
		return err
	}
	unit := kernels.Unit{Source: j.caller.source, Code: result, Settings: j.caller.Settings, Folder: workshop}
	unit.IsOptional = true
	building, err := kernels.Start(l.Compiler, unit)
	if err != nil {
		return err
	}
	objects, err := building.Wait()
	for _, object := range objects {
		err = errors.Join(err, os.Rename(object, filepath.Join(folder, filepath.Base(object))))
	}
	return err
}
