package c

import (
	"maps"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// ctype is a type with what C attaches to its top level.
type ctype struct {
	ir.Type
	quals ir.Quals
	align int64 // from a typedef's aligned attribute
	// isEnum is set if it is an enumeration or is derived from one, of which Type has only the integer type.
	isEnum bool
}

// symbol is what an ordinary identifier means: one of a typedef, a constant, or a variable, which
// may be a function.
type symbol struct {
	name     string
	typedef  *ctype
	constant ir.Expr
	variable *ir.Var
	function *function
	// initial is the value of a const number, if that is known.
	initial  ir.Expr
	register register
	extern   bool // its latest declaration says so
	// completedLate is set for an array whose first declaration has no length.
	completedLate bool
	// declaredLength is the first bound of an array parameter, which C itself forgets.
	declaredLength ir.HostExpr
	// respelled is how host code names the variable inside host_data.
	respelled string
	// outerName is how code at file scope names a routine's static variable.
	outerName string
	// members lists its pointer members that are in an enclosing use_device clause.
	members []deviceMember
}

// register is the keyword, which must go if a variable's address is needed.
type register struct {
	token   int
	instead string
}

func (t ctype) alignment() int64 {
	if t.align != 0 {
		return t.align
	}
	// Atomic objects that the processor can handle whole are aligned to their size.
	if size := ir.SizeOf(t.Type); t.quals&ir.AtomicQual != 0 && !ir.IsArray(t.Type) && size <= 16 && size&(size-1) == 0 {
		return max(size, ir.AlignOf(t.Type))
	}
	return ir.AlignOf(t.Type)
}

// function is what is known of a function from all its declarations.
type function struct {
	*ir.Func
	variable *ir.Var
	internal bool
	// replaceable is set when the linker, and not this file, decides which body runs.
	replaceable bool
	// inlineOnly is set while every declaration says inline and none says extern.
	inlineOnly bool
	// alwaysInline is set when the host compiler never calls it, so that it may be defined in no object.
	alwaysInline bool
	definition   *definition
	wanted       bool
	used         bool
}

func (f *function) procedure() acc.Procedure { return acc.Procedure{Name: f.Name, Symbol: f.Symbol} }

// definition locates a function's body, so that it can be parsed if device code calls it.
type definition struct {
	result     ctype
	declarator int
	body       int
}

type scope struct {
	parent  *scope
	symbols map[string]*symbol
	tags    map[string]ir.Type
	labels  map[string]*target // from GNU's __label__
	brace   int                // the token that opens it, if it is a block
}

func (s *scope) lookup(name string) *symbol {
	for ; s != nil; s = s.parent {
		if found, ok := s.symbols[name]; ok {
			return found
		}
	}
	return nil
}

func (s *scope) declare(sym *symbol) *symbol {
	if s.symbols == nil {
		s.symbols = map[string]*symbol{}
	}
	s.symbols[sym.name] = sym
	return sym
}

func (s *scope) lookupTag(name string) ir.Type {
	for ; s != nil; s = s.parent {
		if found, ok := s.tags[name]; ok {
			return found
		}
	}
	return nil
}

func (s *scope) declareTag(name string, t ir.Type) {
	if s.tags == nil {
		s.tags = map[string]ir.Type{}
	}
	s.tags[name] = t
}

// predeclared holds the names that are keywords to some compilers and standards, and free to others.
func predeclared() *scope {
	s := &scope{}
	for name, t := range map[string]ir.Type{
		"bool": ir.Bool, "_Float16": ir.Half, "_Float32": ir.Float, "_Float64": ir.Double, "_Float32x": ir.Double,
		"_Float64x": ir.LongDouble, "__float80": ir.LongDouble, "_Float128": ir.Quad, "__float128": ir.Quad,
		"__int128_t": ir.Int128, "__uint128_t": ir.UInt128,
	} {
		s.declare(&symbol{name: name, typedef: &ctype{Type: t}})
	}
	for _, name := range []string{"__bf16", "__fp16", "_Decimal32", "_Decimal64", "_Decimal128"} {
		s.declare(&symbol{name: name, typedef: &ctype{Type: &ir.Opaque{Name: name}}})
	}
	s.declare(&symbol{name: vaList.Name, typedef: &ctype{Type: vaList}})
	s.declare(&symbol{name: "false", constant: ir.Number(0, ir.Bool)})
	s.declare(&symbol{name: "true", constant: ir.Number(1, ir.Bool)})
	s.declare(&symbol{name: "nullptr", constant: ir.Number(0, voidPointer)})
	return s
}

var (
	voidPointer = ir.PointerTo(ir.Void)
	vaList      = &ir.Opaque{Name: "__builtin_va_list"}
	// unreadable is the type of a name whose declaration was only skimmed.
	unreadable = &ir.Opaque{Name: "unknown"}
)

// suggestion proposes a variable for a misspelt name, if anyone will read it.
func (p *parser) suggestion(name string) string {
	if !p.onDevice() && !p.inClause || p.log.Errors() > diag.MaxErrors {
		return ""
	}
	var names []string
	for s := p.scope; s != nil; s = s.parent {
		for _, known := range slices.Sorted(maps.Keys(s.symbols)) {
			if sym := s.symbols[known]; sym.variable != nil && sym.function == nil {
				names = append(names, known)
			}
		}
	}
	return diag.DidYouMean(name, names)
}
