// Package c is the front end for preprocessed C: it lowers regions and routines to IR, and splices
// runtime calls into the host source.
//
// The parser types as it goes, and emits the effects of an expression as statements, so there is no
// syntax tree. It reads every declaration, but only those function bodies that hold a directive or
// that device code calls. Host code that it cannot understand is skimmed, so an exotic extension
// costs nothing outside a region.
package c

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// The limits that docs/openacc.md states.
const (
	maxSourceBytes = 1 << 30
	maxNesting     = 1000
	maxLoopNesting = 32
	maxOperators   = 10000
	maxDerivations = 64
	maxRangeValues = 1 << 16
	maxObjectBytes = 1 << 47
	maxTypeParts   = 100000
)

// Options are the facts about the build that change the meaning of C.
type Options struct {
	UnsignedChar, ShortEnums, OpenMP  bool
	Wraps, FloatConstants, ZeroLocals bool
	Standard                          int
}

// File is a parsed source.
type File struct {
	Unit *ir.Unit
	p    *parser
}

// context is the parser's place in the program. Saving and restoring it undoes any half-parsed rule.
type context struct {
	scope *scope
	block *ir.Block // where statements go
	body  *functionBody
	// construct is the innermost compute, data or host_data construct.
	construct *acc.Construct
	// regionScope is the scope at the directive of the compute construct.
	regionScope *scope
	// region is the compute construct, and routine the device function, being lowered.
	region  *ir.Region
	routine *function
	jumps   jumpTargets
	// windows collects the cache directives of the innermost loop.
	windows []ir.Window
	// listedAt is the first token of the latest item in a list of variables.
	listedAt int
	// sectionAt is the bracket that ends the expression at the start of an array section.
	sectionAt           int
	nesting, loops      int
	inSizeOrTypeOnly    bool
	inClause, inMembers bool
}

type parser struct {
	*lexer
	context
	next      int
	options   Options
	char      *ir.Basic
	log       *diag.Log
	unit      *ir.Unit
	file      *scope
	symbolOf  map[*ir.Var]*symbol
	extents   map[*ir.Var]*symbol // the declaration that gives each run-time extent
	isExtent  map[*ir.Var]bool
	completed map[*ir.Struct]int        // the token at which each struct was completed; 0 while it is open
	parts     map[ir.Type]int           // in each struct and function type, at every depth
	layouts   map[*ir.Opaque]*ir.Struct // stand-ins for the opaque types whose size is known
	packing   []packing
	// seesCallers is set if the file asks for a return address.
	seesCallers bool
	// directivesBefore counts the directives ahead of each token.
	directivesBefore []int32
	wanted           []*function
	pendingRoutine   *acc.Routine // a routine directive that waits for the next function
	definitions      []*function
	rules            *acc.File
	sites            map[*ir.Site]*hostSite
	host             hostEdits
}

// Parse reads preprocessed C. The result is usable only if no error was logged.
func Parse(text []byte, options Options, log *diag.Log) *File {
	if len(text) > maxSourceBytes {
		log.Errorf(diag.Pos{}, "the preprocessed source is larger than %d bytes", maxSourceBytes)
		return nil
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%v%s", options, text))
	p := &parser{
		lexer: lex(string(text), options.Standard), next: 1, options: options, char: ir.SignedChar, log: log,
		unit:     &ir.Unit{ID: hex.EncodeToString(digest[:8])},
		symbolOf: map[*ir.Var]*symbol{}, extents: map[*ir.Var]*symbol{}, completed: map[*ir.Struct]int{},
		isExtent: map[*ir.Var]bool{}, parts: map[ir.Type]int{}, layouts: map[*ir.Opaque]*ir.Struct{vaList: filler(vaList, 24, 8)},
		sites: map[*ir.Site]*hostSite{}, host: newHostEdits(),
	}
	p.rules = acc.NewFile(p.unit, &language, log)
	p.seesCallers = strings.Contains(p.source.text, "__builtin_return_address")
	if options.UnsignedChar {
		p.char = ir.PlainUChar
	}
	if p.mismatched != 0 { // skimming relies on brackets
		p.report(&failure{pos: p.posOf(p.mismatched), message: "the brackets do not match at this '" + p.token(p.mismatched).text + "'"})
		return nil
	}
	p.file = &scope{parent: predeclared()}
	p.scope = p.file
	p.readPackPragmas()
	p.directivesBefore = make([]int32, len(p.tokens)+1)
	for i, t := range p.tokens {
		if p.directivesBefore[i+1] = p.directivesBefore[i]; t.kind == pragmaStart {
			p.directivesBefore[i+1]++
		}
	}
	for p.kind() != endOfFile {
		p.externalDeclaration()
	}
	p.dropPendingRoutine()
	p.lowerRoutines()
	p.noteHostCalls()
	p.rules.Finish()
	p.markPointed()
	p.requireAllTranslated()
	return &File{Unit: p.unit, p: p}
}

func (p *parser) token(i int) *token { return &p.tokens[min(i, len(p.tokens)-1)] }
func (p *parser) kind() tokenKind    { return p.token(p.next).kind }
func (p *parser) text() string       { return p.token(p.next).text }
func (p *parser) peek(n int) string  { return p.token(p.next + n).text }
func (p *parser) pos() diag.Pos      { return p.posOf(p.next) }
func (p *parser) origin() ir.Origin  { return ir.Origin{Pos: p.pos()} }
func (p *parser) onDevice() bool     { return p.region != nil || p.routine != nil }

func (p *parser) posOf(i int) diag.Pos {
	return diag.Pos{Source: p.source, Offset: int(p.token(i).offset)}
}

func (p *parser) hasDirective(from, to int) bool {
	return p.directivesBefore[min(to, len(p.tokens))] > p.directivesBefore[min(from, len(p.tokens))]
}

func (p *parser) accept(text string) bool {
	if p.text() != text {
		return false
	}
	p.next++
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.failExpecting("'" + text + "'")
	}
}

func (p *parser) identifier() string {
	if p.kind() != identifier {
		p.failExpecting("a name")
	}
	p.next++
	return p.token(p.next - 1).text
}

// skipToken moves past one token, one bracketed group, or one directive.
func (p *parser) skipToken() {
	p.next = min(max(p.next, int(p.token(p.next).partner))+1, len(p.tokens)-1)
}

// skipTo moves to the first of the given tokens, or to the bracket that closes this group.
func (p *parser) skipTo(stops ...string) {
	for ; p.kind() != endOfFile && p.kind() != pragmaEnd; p.skipToken() {
		text := p.text()
		for _, stop := range stops {
			if text == stop {
				return
			}
		}
		if text == ")" || text == "]" || text == "}" {
			return
		}
	}
}

func (p *parser) countOutsideBrackets(from, to int, text string) (count int) {
	for i := from; i < to; i = max(i, int(p.token(i).partner)) + 1 {
		if p.token(i).text == text {
			count++
		}
	}
	return count
}

// failure abandons the rule being parsed; attempt catches it.
type failure struct {
	pos     diag.Pos
	message string
	// limit is set when the program may be valid, and is only too large.
	limit bool
}

func (p *parser) fail(format string, args ...any) { p.failAt(p.pos(), format, args...) }

func (p *parser) failAt(pos diag.Pos, format string, args ...any) {
	panic(&failure{pos: pos, message: fmt.Sprintf(format, args...)})
}

// exceed fails at one of the limits. The host compiler is not asked about those, as it may be slow.
func (p *parser) exceed(format string, args ...any) {
	panic(&failure{pos: p.pos(), message: fmt.Sprintf(format, args...), limit: true})
}

func (p *parser) failExpecting(what string) {
	switch p.kind() {
	case endOfFile:
		p.fail("expected %s at the end of the file", what)
	case pragmaEnd:
		p.failAt(p.posOf(p.next-1), "expected %s at the end of the directive", what)
	}
	if p.kind() == pragmaStart {
		p.fail("expected %s before this directive", what)
	}
	p.fail("expected %s before '%s'", what, p.text())
}

// attempt runs a rule. If that fails, it restores the context and returns the failure.
func (p *parser) attempt(rule func()) *failure {
	saved := p.context
	failed := diag.Catch[failure](rule)
	if failed != nil {
		p.context = saved
	}
	return failed
}

func (p *parser) report(f *failure) {
	p.log.Add(diag.Diagnostic{Severity: diag.Error, Pos: f.pos, Message: f.message, InLanguage: !f.limit})
}

// nest counts one level of nesting; the caller undoes it with `defer p.nest()()` or not at all on failure.
func (p *parser) nest() (leave func()) {
	if p.nesting++; p.nesting > maxNesting {
		p.exceed("nesting is deeper than the limit of %d levels", maxNesting)
	}
	return func() { p.nesting-- }
}

// capture runs a rule, and returns the statements that it emitted.
func (p *parser) capture(rule func()) *ir.Block {
	outer, inner := p.block, &ir.Block{Origin: p.origin()}
	p.block = inner
	rule()
	p.block = outer
	return inner
}

// scoped is like capture, for a rule with a scope of its own.
func (p *parser) scoped(rule func()) *ir.Block {
	p.scope = &scope{parent: p.scope}
	block := p.capture(rule)
	p.scope = p.scope.parent
	return block
}

// unevaluated runs a rule for its type alone.
func (p *parser) unevaluated(rule func()) {
	saved := p.inSizeOrTypeOnly
	p.inSizeOrTypeOnly = true
	p.capture(rule)
	p.inSizeOrTypeOnly = saved
}

// hold puts a value in a temporary, so that later effects cannot change it.
func (p *parser) hold(value ir.Expr) ir.Expr {
	if _, ok := ir.ConstOf(value); ok {
		return value
	}
	v := ir.NewTemp("t", value.Type())
	p.block.Add(&ir.Decl{Origin: p.lastOrigin(), Var: v, Init: value})
	return ir.Use(v)
}

func (p *parser) lastOrigin() ir.Origin { return ir.Origin{Pos: p.posOf(p.next - 1)} }
