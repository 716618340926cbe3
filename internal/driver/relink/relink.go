// Package relink compiles again, as a program is linked, the regions that call routines in other objects.
//
// An object has a record of its stored code (see package link) in a section of its own. The linker alone knows which
// objects and members of archives make the program, so we let it gather their records, and read them from its
// output. For each source whose regions call into the others we then compile new kernels, and link once more with
// those. They are cached by content, so editing a routine recompiles only the regions that reach it.
//
// A link that replaces a program starts with the kernels that the old program had. If those prove to be the right
// ones, as they do when no device code has changed, the linker runs only once.
package relink

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"

	"gangway/internal/diag"
	"gangway/internal/driver/process"
	"gangway/internal/driver/toolchain"
	"gangway/internal/translate"
)

// A Link is one run of a command that links.
type Link struct {
	// Compiler compiles the kernels.
	Compiler *toolchain.Compiler
	// Linker gives the step that links, with some more objects after the user's own.
	Linker func(objects []string) toolchain.Step
	Output string
	Show   diag.Show
	Trace  translate.Trace
}

// Run links the program. It gives the messages of the linker's last run, which it has shown.
func (l *Link) Run() (messages []byte, err error) {
	guess := l.guessObjects()
	text, messages, err := l.Linker(guess).Capture()
	if err != nil && guess != nil && l.workspace().Context.Err() == nil {
		guess = nil // old kernels may need what the program has no more
		text, messages, err = l.Linker(nil).Capture()
	}
	if err == nil {
		var objects []string
		objects, err = l.makeObjects()
		if err != nil {
			_ = os.Remove(l.Output) // it may have old kernels
			return nil, err
		}
		if !slices.Equal(objects, guess) {
			text, messages, err = l.Linker(objects).Capture()
		}
	}
	_, _ = os.Stdout.Write(text)
	process.Show(messages)
	return messages, err
}

func (l *Link) workspace() *toolchain.Workspace { return l.Compiler.Workspace }

// guessObjects gives the kernels of the program that is to be replaced, as far as the cache still has them.
func (l *Link) guessObjects() []string {
	entries, err := entriesOf(l.Output)
	if err != nil {
		return nil
	}
	var objects []string
	for _, j := range newProgram(entries).jobs() {
		objects = append(objects, l.findCached(j).objects...)
	}
	return objects
}

// makeObjects gives the kernels for the program that has just been linked.
func (l *Link) makeObjects() ([]string, error) {
	entries, err := entriesOf(l.Output)
	if err != nil {
		return nil, err
	}
	l.warnOfOtherWriters(entries)
	jobs := newProgram(entries).jobs()
	products := make([]product, len(jobs))
	var running sync.WaitGroup
	places := make(chan struct{}, runtime.NumCPU())
	for i, j := range jobs {
		running.Go(func() {
			places <- struct{}{}
			products[i] = l.produce(j)
			<-places
		})
	}
	running.Wait()
	if err := context.Cause(l.workspace().Context); err != nil {
		return nil, err
	}
	var objects []string
	for i, p := range products {
		process.Show(p.messages)
		objects = append(objects, p.objects...)
		if p.failure != nil {
			l.workspace().Tell("warning", fmt.Sprintf("the regions of '%s' keep their slower kernels, since they "+
				"could not be compiled with the routines of other files: %v", jobs[i].caller.source, p.failure))
		}
	}
	return objects, nil
}

func (l *Link) warnOfOtherWriters(entries []*entry) {
	var sources []string
	for _, e := range entries {
		if e.record == nil {
			sources = append(sources, e.source)
		}
	}
	if sources == nil {
		return
	}
	which := "'" + sources[0] + "'"
	if len(sources) > 1 {
		which = fmt.Sprintf("%s and %d more", which, len(sources)-1)
	}
	l.workspace().Tell("warning", "another release of Gangway compiled "+which+
		", so its calls between files stay slow; rebuild it")
}
