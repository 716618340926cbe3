// Package fortran turns the regions and routines of a Fortran source into IR, and splices calls of the runtime into
// the rest. gfortran compiles that rest, so only device code is understood in full.
//
// [Parse] reads the source, learns from side files what the modules that it uses say of devices, and has package host
// walk it. Once analysis has decided what each region needs, [File.Splice] gives the host source.
//
// The work is in the packages below. Each imports only those that are listed ahead of it.
//
//	syntax     the tree of a source, and questions that the tree alone answers
//	modfile    gfortran's module files
//	sidefile   our own files beside those
//	arith      short names for index arithmetic in the IR
//	fault      reporting what cannot be lowered, and backing out of it
//	sema       scopes, modules, types, constants and procedures
//	splice     changes to the source's text
//	build      IR for operations on scalars, arrays and strings
//	hostvar    the host's variables, as device code and data clauses see them
//	hostcall   the calls in host code
//	hoist      components that the host looks up ahead of a region
//	rehearsal  allocations that the host makes ahead of a region
//	intrinsic  the intrinsic procedures
//	lower      expressions, statements and routines of device code
//	host       host code: its directives, and the statements that the runtime must know of
package fortran

import (
	"gangway/internal/diag"
	"gangway/internal/front/fortran/host"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// File is a parsed source.
type File struct {
	// Unit is nil if the source needs no change.
	Unit *ir.Unit
	// SideFiles has an entry for each module that it defines; nil if there is nothing to tell.
	SideFiles map[string][]byte
	// Waits is set if it, or a module that it uses, may wait for a queue.
	Waits bool

	program *host.Program
}

// Parse reads a source, and lowers its regions and routines.
func Parse(path string, text []byte, options sema.Options, log *diag.Log) *File {
	file := syntax.Parse(path, text, options.Options, log)
	source := sema.NewSource(file, options, log)
	result := &File{program: host.New(source)}
	if log.Errors() > 0 {
		return result
	}
	syntax.EachUnit(file.Units, source.Names.ReadSideFiles)
	side := source.Side
	hasImpliedRegions := result.program.HasImpliedRegions()
	reachesDevice := hasImpliedRegions && options.Concurrent == sema.ConcurrentOnDevice
	side.Device = side.Device || reachesDevice || host.MayMeetDevice(file)
	side.Waits = side.Waits || mayWait(text, file.Included)

	result.program.MendDialect()
	hasDirectives := len(file.Directives) > 0
	followsCalls := side.Device && !options.LeavesCalls
	if hasDirectives || hasImpliedRegions || followsCalls || len(side.Declared) > 0 {
		result.program.Translate()
	}
	if hasDirectives || result.program.IsChanged() || source.Unit.Funcs != nil {
		result.Unit = source.Unit
	}
	result.SideFiles = sideFiles(file, side.Encode())
	result.Waits = side.Waits
	return result
}

// Splice returns the host source, once analysis has given each region its parameters. A readable one has
// no line markers, so it is only for people.
func (f *File) Splice(readable bool) []byte { return f.program.Splice(readable) }

// sideFiles gives each of a file's modules the same text.
func sideFiles(file *syntax.File, text []byte) map[string][]byte {
	files := map[string][]byte{}
	for _, u := range file.Units {
		if u.Kind == syntax.Module {
			files[u.Name] = text
		}
	}
	return files
}

// Options are the facts about a build that change the meaning of Fortran.
type Options = sema.Options
