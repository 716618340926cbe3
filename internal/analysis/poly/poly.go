// Package poly is the algebra of polynomials with integer coefficients, in which subscripts are compared.
//
// The unknowns are symbols, which the user of the package numbers. Each polynomial has one form, so two
// are equal just if their slices are. Coefficients wrap around at 64 bits, as addresses do.
package poly

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Monomial is a product of symbols: their numbers as runes, in order. "" is 1.
type Monomial string

// Term is a multiple of a monomial.
type Term struct {
	Mono Monomial
	Coef int64
}

// Poly is a sum of terms with coefficients other than 0, lowest degree first. Nil is 0. No method changes one.
type Poly []Term

// Constant gives the polynomial that is a number.
func Constant(value int64) Poly {
	if value == 0 {
		return nil
	}
	return Poly{{"", value}}
}

// Symbol gives the polynomial that is one symbol, whose number must be a valid rune.
func Symbol(id rune) Poly { return Poly{{Monomial(id), 1}} }

// Lone gives the symbol of a polynomial made by [Symbol].
func (p Poly) Lone() rune { return []rune(p[0].Mono)[0] }

// Degree counts the factors.
func (m Monomial) Degree() int { return utf8.RuneCountInString(string(m)) }

func (m Monomial) times(n Monomial) Monomial {
	switch {
	case m.last() <= n.first():
		return m + n
	case n.last() <= m.first():
		return n + m
	}
	return (m + n).sorted()
}

// first gives the lowest symbol, or for 1 a number above all symbols.
func (m Monomial) first() rune {
	for _, id := range m {
		return id
	}
	return math.MaxInt32
}

// last gives the highest symbol, or for 1 a number below all symbols.
func (m Monomial) last() rune {
	highest := rune(-1)
	for _, id := range m {
		highest = id
	}
	return highest
}

func (m Monomial) sorted() Monomial {
	factors := []rune(m)
	slices.Sort(factors)
	return Monomial(factors)
}

// Over divides m by n, and reports whether that left no remainder.
func (m Monomial) Over(n Monomial) (Monomial, bool) {
	for _, factor := range n {
		before, after, ok := strings.Cut(string(m), string(factor))
		if !ok {
			return "", false
		}
		m = Monomial(before + after)
	}
	return m, true
}

// Has reports whether a symbol of m satisfies test.
func (m Monomial) Has(test func(rune) bool) bool { return strings.ContainsFunc(string(m), test) }

func (m Monomial) compare(n Monomial) int {
	if m == n {
		return 0
	}
	return cmp.Or(m.Degree()-n.Degree(), cmp.Compare(m, n))
}

// Sum adds up terms that may come in any order. It uses up the slice.
func Sum(terms []Term) Poly {
	slices.SortFunc(terms, func(a, b Term) int { return a.Mono.compare(b.Mono) })
	p := Poly(terms[:0])
	for _, t := range terms {
		p = p.appended(t)
	}
	return slices.Clip(p).orNil()
}

// appended adds a term that belongs at the end of p, in place.
func (p Poly) appended(t Term) Poly {
	if last := len(p) - 1; last >= 0 && p[last].Mono == t.Mono {
		t.Coef += p[last].Coef
		p = p[:last]
	}
	if t.Coef == 0 {
		return p
	}
	return append(p, t)
}

// orNil gives 0 its one form.
func (p Poly) orNil() Poly {
	if len(p) == 0 {
		return nil
	}
	return p
}

// Plus gives p + q.
func (p Poly) Plus(q Poly) Poly { return p.PlusMultiple(q, 1) }

// Minus gives p - q.
func (p Poly) Minus(q Poly) Poly { return p.PlusMultiple(q, -1) }

// PlusMultiple gives p + factor*q.
func (p Poly) PlusMultiple(q Poly, factor int64) Poly {
	sum := make(Poly, 0, len(p)+len(q))
	for len(p)+len(q) > 0 {
		if len(p) == 0 || len(q) > 0 && q[0].Mono.compare(p[0].Mono) < 0 {
			sum = sum.appended(Term{q[0].Mono, q[0].Coef * factor})
			q = q[1:]
		} else {
			sum = sum.appended(p[0])
			p = p[1:]
		}
	}
	return sum.orNil()
}

// Shift gives p + n.
func (p Poly) Shift(n int64) Poly { return p.Plus(Constant(n)) }

// Negated gives -p.
func (p Poly) Negated() Poly { return p.Scaled(-1) }

// Scaled gives p times a number.
func (p Poly) Scaled(factor int64) Poly { return Poly(nil).PlusMultiple(p, factor) }

// Times gives the product of p and q.
func (p Poly) Times(q Poly) Poly {
	if factor, fixed := q.Constant(); fixed {
		return p.Scaled(factor)
	}
	terms := make([]Term, 0, len(p)*len(q))
	for _, a := range p {
		for _, b := range q {
			terms = append(terms, Term{a.Mono.times(b.Mono), a.Coef * b.Coef})
		}
	}
	return Sum(terms)
}

// Substituted puts q in place of a symbol. It fails if p has a higher power of that.
func (p Poly) Substituted(id rune, q Poly) (Poly, bool) {
	coefficient, rest, ok := p.LinearIn(id)
	return rest.Plus(coefficient.Times(q)), ok
}

// Split separates the constant term from the rest.
func (p Poly) Split() (int64, Poly) {
	if len(p) > 0 && p[0].Mono == "" {
		return p[0].Coef, p[1:].orNil()
	}
	return 0, p
}

// Constant gives the constant term, and reports whether it is the only one.
func (p Poly) Constant() (int64, bool) {
	value, rest := p.Split()
	return value, len(rest) == 0
}

// Coefficient gives the number by which p has a monomial.
func (p Poly) Coefficient(m Monomial) int64 {
	for _, t := range p {
		if t.Mono == m {
			return t.Coef
		}
	}
	return 0
}

const (
	mostTerms          = 32
	highestDegree      = 6
	largestCoefficient = 1 << 30
)

// Short reports whether p has so few terms and factors that another product stays cheap.
func (p Poly) Short() bool {
	return len(p) == 0 || len(p) <= mostTerms && p[len(p)-1].Mono.Degree() <= highestDegree
}

// Tame reports whether p is short, and so small that another product does not wrap around.
func (p Poly) Tame() bool {
	isLarge := func(t Term) bool { return t.Coef > largestCoefficient || t.Coef < -largestCoefficient }
	return p.Short() && !slices.ContainsFunc(p, isLarge)
}

// Has reports whether a symbol of p satisfies test.
func (p Poly) Has(test func(rune) bool) bool {
	return slices.ContainsFunc(p, func(t Term) bool { return t.Mono.Has(test) })
}

// LinearIn writes p as coefficient*id + rest. It fails if p has a higher power of id.
func (p Poly) LinearIn(id rune) (coefficient, rest Poly, ok bool) {
	for _, t := range p {
		quotient, divides := t.Mono.Over(Monomial(id))
		switch {
		case !divides:
			rest = append(rest, t)
		case strings.ContainsRune(string(quotient), id):
			return nil, nil, false
		default:
			coefficient = append(coefficient, Term{quotient, t.Coef})
		}
	}
	return Sum(coefficient), rest, true
}

// Divide finds p = quotient*divisor + remainder, taking out every multiple of the divisor's leading term.
func (p Poly) Divide(divisor Poly) (quotient, remainder Poly) {
	lead := divisor[len(divisor)-1]
	for i := len(p) - 1; i >= 0; i-- {
		mono, divides := p[i].Mono.Over(lead.Mono)
		if divides && p[i].Coef/lead.Coef != 0 && len(quotient) < mostTerms {
			step := Poly{{mono, p[i].Coef / lead.Coef}}
			quotient = quotient.Plus(step)
			p = p.Minus(step.Times(divisor))
			i = len(p)
		}
	}
	return quotient, p
}

// Renamed maps each symbol of p to another.
func (p Poly) Renamed(rename func(rune) rune) Poly {
	terms := make([]Term, len(p))
	for i, t := range p {
		terms[i] = Term{Monomial(strings.Map(rename, string(t.Mono))).sorted(), t.Coef}
	}
	return Sum(terms)
}

// Key gives a text that stands for p in a map.
func (p Poly) Key() string {
	var key []byte
	for _, t := range p {
		key = strconv.AppendInt(append(key, '+'), t.Coef, 10)
		key = append(append(key, '*'), t.Mono...)
	}
	return string(key)
}
