package access

import (
	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// symbol is a value that polynomials cannot look into.
type symbol struct {
	kind symbolKind
	// variable is the one whose value or address it is.
	variable *ir.Var
	// Any other symbol is the result, of type t, of an operation on some operands. An operation that has no name
	// is like that of an expression.
	t         ir.Type
	operation string
	like      ir.Expr
	operands  []poly.Poly
	// typical is a guess at its size.
	typical int64
	// itself is the symbol as a polynomial.
	itself poly.Poly
}

type symbolKind int

const (
	valueOfVariable symbolKind = iota
	addressOfVariable
	// A following symbol usually moves no further than its operands do, as min(i, n), i % n and (short)i.
	following
	// A jumbling symbol may be anything once its operands move, as a[i] and 1 << i.
	jumbling
)

// symbols numbers the symbols of some polynomials. The zero value has none.
type symbols struct {
	list []symbol
	// variables indexes the symbols of variables, once there are too many to search.
	variables map[variableKey]poly.Poly
	// results, if not nil, indexes the other symbols, so that equal values get the same one. Strides do not need that.
	results map[resultKey][]poly.Poly
}

type variableKey struct {
	kind     symbolKind
	variable *ir.Var
}

type resultKey struct{ operation, operands string }

const (
	// firstSymbol keeps all the numbers valid runes.
	firstSymbol = 0xE000
	// mostSymbols is as many as runes can number, less one.
	mostSymbols = 0x10FFFF - firstSymbol
	// usualSymbols is enough for most subscripts.
	usualSymbols = 4
	// longestSearched is the length up to which searching the list beats making a map.
	longestSearched = 16
)

// comparableSymbols gives symbols among which equal values are the same.
func comparableSymbols() symbols { return symbols{results: map[resultKey][]poly.Poly{}} }

func (s *symbols) symbol(id rune) *symbol { return &s.list[id-firstSymbol] }

// isFull reports whether different values have had to share the last symbol, so that nothing is exact.
func (s *symbols) isFull() bool { return len(s.list) > mostSymbols }

func (s *symbols) add(sym symbol) poly.Poly {
	if s.isFull() {
		return s.list[mostSymbols].itself
	}
	if s.list == nil {
		s.list = make([]symbol, 0, usualSymbols)
	}
	sym.typical = TypicalLength
	sym.itself = poly.Symbol(firstSymbol + rune(len(s.list)))
	s.list = append(s.list, sym)
	return sym.itself
}

// named gives the symbol for a variable's value or address.
func (s *symbols) named(kind symbolKind, v *ir.Var) poly.Poly {
	for i := range min(len(s.list), longestSearched) {
		if s.list[i].variable == v && s.list[i].kind == kind {
			return s.list[i].itself
		}
	}
	if len(s.list) < longestSearched {
		return s.add(symbol{kind: kind, variable: v})
	}
	if s.variables == nil {
		s.variables = map[variableKey]poly.Poly{}
	}
	key := variableKey{kind, v}
	if s.variables[key] == nil {
		s.variables[key] = s.add(symbol{kind: kind, variable: v})
	}
	return s.variables[key]
}

// computed gives the symbol for the result of an operation.
func (s *symbols) computed(result symbol) poly.Poly {
	if s.results == nil {
		return s.add(result)
	}
	key := resultKey{result.operation, keyOf(result.operands)}
	for _, known := range s.results[key] {
		other := s.symbol(known.Lone())
		if ir.SameShape(result.t, other.t) && (result.like == nil || ir.Equal(result.like, other.like)) {
			return known
		}
	}
	p := s.add(result)
	s.results[key] = append(s.results[key], p)
	return p
}
