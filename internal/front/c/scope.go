package c

import "gangway/internal/ir"

// ctype is a type with what C attaches to its top level.
type ctype struct {
	ir.Type
	quals ir.Quals
	align int64 // from a typedef's aligned attribute
}

// symbol is what an ordinary identifier means: one of a typedef, a constant, or a variable, which
// may be a function.
type symbol struct {
	name     string
	typedef  *ctype
	constant ir.Expr
	variable *ir.Var
	function *function
	// register is the token of the keyword, which must go if the variable's address is needed.
	register int
	// declaredLength is the first bound of an array parameter, which C itself forgets.
	declaredLength ir.HostExpr
	// respelled is how host code names the variable inside host_data.
	respelled string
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
	definition *definition
	wanted     bool
}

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
	for _, name := range []string{"__builtin_va_list", "__bf16", "__fp16", "_Decimal32", "_Decimal64", "_Decimal128"} {
		s.declare(&symbol{name: name, typedef: &ctype{Type: &ir.Opaque{Name: name}}})
	}
	s.declare(&symbol{name: "false", constant: ir.Number(0, ir.Bool)})
	s.declare(&symbol{name: "true", constant: ir.Number(1, ir.Bool)})
	s.declare(&symbol{name: "nullptr", constant: ir.Number(0, voidPointer)})
	return s
}

var voidPointer = ir.PointerTo(ir.Void)
