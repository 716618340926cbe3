package poly

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The properties are checked on the same cases in every run, unless -rapid.seed asks for others.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

var unknowns = []rune{'x', 'y', 'z'}

// point gives a value to each of the unknowns.
type point [3]int64

func (p Poly) at(values point) (sum int64) {
	for _, t := range p {
		product := t.Coef
		for _, id := range t.Mono {
			product *= values[id-'x']
		}
		sum += product
	}
	return sum
}

func polys(degree int) *rapid.Generator[Poly] {
	return rapid.Custom(func(t *rapid.T) Poly {
		var terms []Term
		for range rapid.IntRange(0, 4).Draw(t, "terms") {
			factors := rapid.SliceOfN(rapid.SampledFrom(unknowns), 0, degree).Draw(t, "factors")
			terms = append(terms, Term{Monomial(factors).sorted(), rapid.Int64Range(-6, 6).Draw(t, "coefficient")})
		}
		return Sum(terms)
	})
}

func TestPolynomialsFollowArithmetic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, q := polys(3).Draw(t, "p"), polys(2).Draw(t, "q")
		v := point(rapid.SliceOfN(rapid.Int64Range(-9, 9), 3, 3).Draw(t, "point"))
		check := func(name string, got Poly, want int64) {
			if got.at(v) != want {
				t.Fatalf("%s is %v, which gives %d and not %d", name, got, got.at(v), want)
			}
			if canonical := Sum(slices.Clone(got)); !slices.Equal(got, canonical) || len(got) == 0 && got != nil {
				t.Fatalf("%s is %#v, and not %#v", name, got, canonical)
			}
		}
		check("the sum", p.Plus(q), p.at(v)+q.at(v))
		check("the difference", p.Minus(q), p.at(v)-q.at(v))
		check("zero", p.Minus(p), 0)
		check("the product", p.Times(q), p.at(v)*q.at(v))
		check("the reflection", p.Renamed(func(id rune) rune { return 'x' + 'z' - id }), p.at(point{v[2], v[1], v[0]}))
		if result, ok := p.Substituted('x', q); ok {
			check("the substitution", result, p.at(point{q.at(v), v[1], v[2]}))
		}
		if q != nil {
			quotient, remainder := p.Divide(q)
			check("the remainder", remainder, p.at(v)-quotient.at(v)*q.at(v))
		}
	})
}
