package fortran

import (
	"crypto/sha256"
	"fmt"

	"gangway/internal/analysis/storage"
	"gangway/internal/diag"
	"gangway/internal/front/acc"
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
	p     *parser
}

// context is the parser's place in the program. Saving and restoring it undoes any half-lowered code.
type context struct {
	scope *scope
	block *ir.Block // where statements go
	pos   diag.Pos
	// site is the directive whose host code is being described. With region, or routine, the code is the device's.
	site    *hostSite
	region  *ir.Region
	routine *routine
	// frames holds the variables of the routine and the block constructs around device code.
	frames *frame
	jumps  *jumps
	// around is the innermost compute, data or host_data construct.
	around         *acc.Construct
	nesting, loops int
	// covered counts the loops further in that the directive of one around still covers.
	covered int
	// windows holds the innermost loop's cache directives.
	windows []ir.Window
	// inConcurrent is set in the host's do concurrent, forall and where, which may call only pure procedures.
	inConcurrent bool
	// loopEnd is the offset at which the last statement of the host's innermost do loop ends.
	loopEnd int
	// assigning is set while the left of an assignment is lowered, and pinning while an associate's selector is.
	assigning, pinning bool
	// ownPointers holds the pointers that stand for others in a region or a parallel loop.
	ownPointers map[*syntax.Entity]*value
}

type parser struct {
	context
	options Options
	file    *syntax.File
	log     *diag.Log
	unit    *ir.Unit
	rules   *acc.File
	names
	typeTable
	variables
	procedures
	hostState
}

// Parse reads a source, and lowers its regions and routines.
func Parse(path string, text []byte, options Options, log *diag.Log) *File {
	file := syntax.Parse(path, text, options.Options, log)
	p := &parser{
		options: options, file: file, log: log, unit: &ir.Unit{ID: fmt.Sprintf("%.8x", sha256.Sum256([]byte(file.Text)))},
		names: newNames(), typeTable: newTypeTable(), variables: newVariables(), procedures: newProcedures(), hostState: newHostState(),
	}
	p.unit.QuickComplex = true // Fortran has no Annex G
	p.rules = acc.NewFile(p.unit, &language, log)
	p.block = ir.NewBlock()
	p.storage = storage.New(p.unit)
	result := &File{p: p}
	if log.Errors() > 0 {
		return result
	}
	eachUnit(file.Units, p.readSideFiles)
	p.side.Device = p.side.Device || p.mayMeetDevice()
	p.side.Waits = p.side.Waits || mayWait(text, file.Included)
	if len(file.Directives) > 0 || p.side.Device && !options.LeavesCalls || len(p.side.Declared) > 0 {
		p.translate()
	}
	if len(file.Directives) > 0 || len(p.edits) > 0 {
		result.Unit = p.unit
	}
	result.SideFiles, result.Waits = p.sideFiles(), p.side.Waits
	return result
}

func (p *parser) translate() {
	for _, d := range p.file.Strays {
		p.log.Errorf(d.Pos, "an OpenACC directive cannot stand here")
	}
	for _, u := range p.file.Units {
		if u.Kind == syntax.Subroutine || u.Kind == syntax.Function {
			p.externals[u.Name] = u
		}
	}
	p.importRoutines()
	eachUnit(p.file.Units, p.findFormulas)
	eachUnit(p.file.Units, p.readSpecification)
	eachUnit(p.file.Units, func(u *syntax.Unit) {
		if !u.IsInterface {
			p.hostUnit(u)
		}
	})
	eachUnit(p.file.Units, p.exportRoutine)
	p.rules.Finish()
}

// eachUnit visits some units, and the procedures and interface bodies in them.
func eachUnit(units []*syntax.Unit, visit func(*syntax.Unit)) {
	for _, u := range units {
		visit(u)
		for _, e := range sortedValues(u.Entities) {
			if e.Procedure != nil && e.Procedure.IsInterface && e.Procedure.Host == u {
				eachUnit([]*syntax.Unit{e.Procedure}, visit)
			}
		}
		eachUnit(u.Contains, visit)
	}
}

// eachStmt visits some statements and all that they hold.
func eachStmt(stmts []syntax.Stmt, visit func(syntax.Stmt)) {
	for _, s := range stmts {
		visit(s)
		for _, body := range syntax.Bodies(s) {
			eachStmt(body, visit)
		}
	}
}

// failure unwinds the lowering of something that cannot be lowered.
type failure struct {
	pos     diag.Pos
	message string
	// unsupported is set when the fault is no fault in Fortran.
	unsupported bool
}

// fail reports what gfortran should reject too, and may explain better.
func (p *parser) fail(format string, args ...any) {
	panic(&failure{p.pos, fmt.Sprintf(format, args...), false})
}

// refuse reports valid Fortran that device code cannot have.
func (p *parser) refuse(format string, args ...any) {
	panic(&failure{p.pos, fmt.Sprintf(format, args...) + " is not supported in device code", true})
}

func (p *parser) attempt(rule func()) *failure {
	saved := p.context
	failed := diag.Catch[failure](rule)
	if failed != nil {
		p.context = saved
	}
	return failed
}

// try runs a rule, and reports any failure.
func (p *parser) try(rule func()) bool {
	failed := p.attempt(rule)
	if failed != nil {
		p.log.Add(diag.Diagnostic{Severity: diag.Error, Pos: failed.pos, Message: failed.message, InLanguage: !failed.unsupported})
	}
	return failed == nil
}

// at moves to a position, unless it is none, as in a module file.
func (p *parser) at(pos diag.Pos) {
	if pos.Source != nil {
		p.pos = pos
	}
}

func (p *parser) origin() ir.Origin { return ir.Origin{Pos: p.pos} }

// capture returns the statements that a rule emits.
func (p *parser) capture(rule func()) *ir.Block {
	inner := &ir.Block{Origin: p.origin()}
	p.into(inner, rule)
	return inner
}

func (p *parser) into(b *ir.Block, rule func()) {
	outer := p.block
	p.block = b
	rule()
	p.block = outer
}

// in runs a rule in another scope. The depth is limited, since definitions may be circular.
func (p *parser) in(s *scope, rule func()) {
	const maxDefinitions = 500
	outer, pos := p.scope, p.pos
	if p.nesting++; p.nesting > maxDefinitions {
		p.fail("definitions depend on each other more than %d deep", maxDefinitions)
	}
	p.scope = s
	rule()
	p.scope, p.pos = outer, pos
	p.nesting--
}
