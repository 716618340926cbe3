// Package host walks a source's host code, and puts calls of the runtime in it.
//
// [Program.Translate] first reads the routine and declare directives of every unit, since a call may come ahead of its
// procedure. Then it walks each unit's statements, and at last has package lower export the routines. These parts share
// the walk:
//
//	walker    directives, and the constructs around them (walk.go, compute.go, declare.go, hostdata.go)
//	sites     the block that calls the runtime for a directive (site.go), and what it cannot name (locate.go)
//	brackets  code around statements that allocate or copy what the device may have (bracket.go)
//	outline   what host code reads between regions, for analysis (flow.go)
//	priming   references that gfortran must meet ahead of our blocks (prime.go)
//
// The walk only plans its edits. [Program.Splice] writes them, once analysis has given each region its parameters.
package host

import (
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/fault"
	"gangway/internal/front/fortran/hoist"
	"gangway/internal/front/fortran/hostcall"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/rehearsal"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
)

// A Program is one source's host code, with the changes that it needs.
type Program struct {
	walker *walker
	sites  *sites
	editor *splice.Editor
}

// New gives a Program with no changes yet, and sets up all that it takes to lower the source's device code.
func New(source *sema.Source) *Program {
	code := build.New(source)
	hostVars := hostvar.New(source, code)
	resolver := hostcall.New(source, hostVars)
	hoister := hoist.New(source, code, hostVars)
	rehearser := rehearsal.New(source, code, hostVars, resolver)
	device := lower.New(source, code, hostVars, hoister, rehearser)
	editor := splice.New(source)

	ol := &outline{Source: source, code: code, hostVars: hostVars}
	pr := &priming{Source: source, editor: editor}
	br := &brackets{
		Source: source, hostVars: hostVars, resolver: resolver, device: device, editor: editor,
		outline: ol, priming: pr,
		respelled: map[syntax.Stmt][]string{},
	}
	si := &sites{
		Source: source, code: code, hostVars: hostVars, hoister: hoister, device: device, editor: editor,
		startup: map[*syntax.Unit][]*site{},
	}
	wk := &walker{
		Source: source, code: code, hostVars: hostVars, resolver: resolver, rehearser: rehearser, device: device,
		editor: editor, outline: ol, priming: pr, brackets: br, sites: si,
		declaredIn: map[*syntax.Unit][]func(){},
		answered:   map[int]bool{},
	}
	fault.Track(source.Cursor, &br.inConcurrent)
	fault.Track(source.Cursor, &br.loopEnd)
	fault.Track(source.Cursor, &wk.around)
	return &Program{walker: wk, sites: si, editor: editor}
}

// Translate fills the source's unit with its sites, regions and routines.
func (p *Program) Translate() {
	wk := p.walker
	for _, d := range wk.File.Strays {
		wk.Log.Errorf(d.Pos, "an OpenACC directive cannot stand here")
	}
	wk.importRoutines()
	syntax.EachUnit(wk.File.Units, wk.Names.FindFormulas)
	syntax.EachUnit(wk.File.Units, wk.readSpecification)
	syntax.EachUnit(wk.File.Units, wk.notePureDirectives)
	syntax.EachUnit(wk.File.Units, func(u *syntax.Unit) {
		if !u.IsInterface {
			wk.hostUnit(u)
		}
	})
	syntax.EachUnit(wk.File.Units, wk.device.Export)
	wk.device.Enrol()
	for _, subroutine := range wk.device.HostStatements() {
		wk.editor.Append(subroutine.Pos.Offset, subroutine.Lines)
	}
	wk.Rules.Finish()
}

// IsChanged reports whether Translate has found anything to change.
func (p *Program) IsChanged() bool { return p.editor.Count() > 0 }

// Splice returns the host source, once analysis has given each region its parameters. A readable one has
// no line markers, so it is only for people.
func (p *Program) Splice(readable bool) []byte {
	p.sites.startLocator()
	p.editor.Generate()
	p.sites.Try(p.sites.writeLocator) // now that every site has asked for its words
	p.editor.Generate()
	return p.editor.Edited(readable)
}
