// Package depend finds what memory a piece of code touches, and whether the iterations of a loop
// touch the same memory.
//
// Subscripts become polynomials in loop indices and invariant values. Linearised subscripts are split
// back into dimensions, and the resulting linear systems are solved by Fourier–Motzkin elimination.
// What cannot be settled while compiling becomes a condition to test at run time.
package depend

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// monomial is a product of symbols: their numbers as runes, in order. "" is 1.
type monomial string

type term struct {
	mono monomial
	coef int64
}

// poly is a sum of terms with coefficients other than 0, lowest degree first.
type poly []term

func constant(value int64) poly {
	if value == 0 {
		return nil
	}
	return poly{{"", value}}
}

func symbolPoly(id rune) poly { return poly{{monomial(id), 1}} }

// lone gives the symbol of a polynomial made by symbolPoly.
func (p poly) lone() rune { return []rune(p[0].mono)[0] }

func (m monomial) degree() int { return utf8.RuneCountInString(string(m)) }

func (m monomial) times(n monomial) monomial {
	if m == "" || n == "" {
		return m + n
	}
	return (m + n).sorted()
}

func (m monomial) sorted() monomial {
	factors := []rune(m)
	slices.Sort(factors)
	return monomial(factors)
}

func (m monomial) over(n monomial) (monomial, bool) {
	for _, factor := range n {
		before, after, ok := strings.Cut(string(m), string(factor))
		if !ok {
			return "", false
		}
		m = monomial(before + after)
	}
	return m, true
}

func (m monomial) compare(n monomial) int {
	if m == n {
		return 0
	}
	return cmp.Or(m.degree()-n.degree(), cmp.Compare(m, n))
}

func normalized(terms []term) poly {
	slices.SortFunc(terms, func(a, b term) int { return a.mono.compare(b.mono) })
	var p poly
	for _, t := range terms {
		p = p.appended(t)
	}
	return p.orNil()
}

// appended adds a term that belongs at the end of p, in place.
func (p poly) appended(t term) poly {
	if last := len(p) - 1; last >= 0 && p[last].mono == t.mono {
		p, t.coef = p[:last], t.coef+p[last].coef
	}
	if t.coef == 0 {
		return p
	}
	return append(p, t)
}

// orNil gives 0 its one form.
func (p poly) orNil() poly {
	if len(p) == 0 {
		return nil
	}
	return p
}

func (p poly) plus(q poly) poly {
	sum := make(poly, 0, len(p)+len(q))
	for len(p)+len(q) > 0 {
		if len(p) == 0 || len(q) > 0 && q[0].mono.compare(p[0].mono) < 0 {
			p, q = q, p
		}
		sum, p = sum.appended(p[0]), p[1:]
	}
	return sum.orNil()
}

func (p poly) minus(q poly) poly  { return p.plus(q.negated()) }
func (p poly) shift(n int64) poly { return p.plus(constant(n)) }

func (p poly) negated() poly { return p.scaled(-1) }

func (p poly) scaled(factor int64) poly {
	if factor == 0 {
		return nil
	}
	product := slices.Clone(p)
	for i := range product {
		product[i].coef *= factor
	}
	return product
}

// substituted puts q in place of a symbol. It fails if p has a higher power of that.
func (p poly) substituted(id rune, q poly) (poly, bool) {
	coefficient, rest, ok := p.linearIn(id)
	return rest.plus(coefficient.times(q)), ok
}

func (p poly) times(q poly) poly {
	terms := make([]term, 0, len(p)*len(q))
	for _, a := range p {
		for _, b := range q {
			terms = append(terms, term{a.mono.times(b.mono), a.coef * b.coef})
		}
	}
	return normalized(terms)
}

// split separates the constant term from the rest.
func (p poly) split() (int64, poly) {
	if len(p) > 0 && p[0].mono == "" {
		return p[0].coef, p[1:].orNil()
	}
	return 0, p
}

func (p poly) constant() (int64, bool) {
	value, rest := p.split()
	return value, len(rest) == 0
}

// tame reports whether p is small enough that a few more products neither overflow nor explode.
func (p poly) tame() bool {
	return len(p) <= 32 && !slices.ContainsFunc(p, func(t term) bool { return t.coef > 1<<30 || t.coef < -1<<30 || t.mono.degree() > 6 })
}

func (p poly) has(test func(rune) bool) bool {
	return slices.ContainsFunc(p, func(t term) bool { return strings.ContainsFunc(string(t.mono), test) })
}

// linearIn writes p as coefficient*id + rest. It fails if p has a higher power of id.
func (p poly) linearIn(id rune) (coefficient, rest poly, ok bool) {
	for _, t := range p {
		if quotient, divides := t.mono.over(monomial(id)); !divides {
			rest = append(rest, t)
		} else if strings.ContainsRune(string(quotient), id) {
			return nil, nil, false
		} else {
			coefficient = append(coefficient, term{quotient, t.coef})
		}
	}
	return normalized(coefficient), rest, true
}

// divide finds p = quotient*divisor + remainder, taking out every multiple of the divisor's leading term.
func (p poly) divide(divisor poly) (quotient, remainder poly) {
	lead := divisor[len(divisor)-1]
	for i := len(p) - 1; i >= 0; i-- {
		if mono, ok := p[i].mono.over(lead.mono); ok && p[i].coef/lead.coef != 0 && len(quotient) < 32 {
			step := poly{{mono, p[i].coef / lead.coef}}
			quotient, p = quotient.plus(step), p.minus(step.times(divisor))
			i = len(p)
		}
	}
	return quotient, p
}

func (p poly) renamed(rename func(rune) rune) poly {
	terms := make([]term, len(p))
	for i, t := range p {
		terms[i] = term{monomial(strings.Map(rename, string(t.mono))).sorted(), t.coef}
	}
	return normalized(terms)
}

func (p poly) key() string {
	var key []byte
	for _, t := range p {
		key = append(append(strconv.AppendInt(append(key, '+'), t.coef, 10), '*'), t.mono...)
	}
	return string(key)
}
