package depend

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

func (p poly) at(values point) (sum int64) {
	for _, t := range p {
		product := t.coef
		for _, id := range t.mono {
			product *= values[id-'x']
		}
		sum += product
	}
	return sum
}

func polys(degree int) *rapid.Generator[poly] {
	return rapid.Custom(func(t *rapid.T) poly {
		var terms []term
		for range rapid.IntRange(0, 4).Draw(t, "terms") {
			factors := rapid.SliceOfN(rapid.SampledFrom(unknowns), 0, degree).Draw(t, "factors")
			terms = append(terms, term{monomial(factors).sorted(), rapid.Int64Range(-6, 6).Draw(t, "coefficient")})
		}
		return normalized(terms)
	})
}

func TestPolynomialsFollowArithmetic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, q := polys(3).Draw(t, "p"), polys(2).Draw(t, "q")
		v := point(rapid.SliceOfN(rapid.Int64Range(-9, 9), 3, 3).Draw(t, "point"))
		check := func(name string, got poly, want int64) {
			if got.at(v) != want {
				t.Fatalf("%s is %v, which gives %d and not %d", name, got, got.at(v), want)
			}
			if canonical := normalized(slices.Clone(got)); !slices.Equal(got, canonical) || len(got) == 0 && got != nil {
				t.Fatalf("%s is %#v, and not %#v", name, got, canonical)
			}
		}
		check("the sum", p.plus(q), p.at(v)+q.at(v))
		check("the difference", p.minus(q), p.at(v)-q.at(v))
		check("zero", p.minus(p), 0)
		check("the product", p.times(q), p.at(v)*q.at(v))
		check("the reflection", p.renamed(func(id rune) rune { return 'x' + 'z' - id }), p.at(point{v[2], v[1], v[0]}))
		if result, ok := p.substituted('x', q); ok {
			check("the substitution", result, p.at(point{q.at(v), v[1], v[2]}))
		}
		if q != nil {
			quotient, remainder := p.divide(q)
			check("the remainder", remainder, p.at(v)-quotient.at(v)*q.at(v))
		}
	})
}

const box = 4

// boxedSystem draws linear constraints, and confines y and z to a box that can be searched.
func boxedSystem(t *rapid.T) system {
	s := system{zeros: rapid.SliceOfN(polys(1), 0, 2).Draw(t, "zeros"), naturals: rapid.SliceOfN(polys(1), 0, 4).Draw(t, "naturals")}
	for _, id := range unknowns[1:] {
		s.naturals = append(s.naturals, symbolPoly(id).shift(box), symbolPoly(id).negated().shift(box))
	}
	return s
}

func (s system) holds(v point) bool {
	return !slices.ContainsFunc(s.zeros, func(p poly) bool { return p.at(v) != 0 }) &&
		!slices.ContainsFunc(s.naturals, func(p poly) bool { return p.at(v) < 0 })
}

func (s system) hasSolution(x int64) bool {
	for y := int64(-box); y <= box; y++ {
		for z := int64(-box); z <= box; z++ {
			if s.holds(point{x, y, z}) {
				return true
			}
		}
	}
	return false
}

// Plain elimination never loses a solution, and cautious elimination never invents one.
func TestEliminationAgreesWithSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := boxedSystem(t)
		s.cautious = rapid.Bool().Draw(t, "cautious")
		rest, result := s.eliminate(func(id rune) bool { return id != 'x' })
		if result == undecided {
			return
		}
		for x := int64(-box); x <= box; x++ {
			claimed := result == solvable && system{naturals: rest}.holds(point{x})
			if found := s.hasSolution(x); claimed != found && claimed == s.cautious {
				t.Fatalf("for x = %d, elimination says %v but a search says %v", x, claimed, found)
			}
		}
	})
}

func TestImplications(t *testing.T) {
	x, y := symbolPoly('x'), symbolPoly('y')
	if !implies([]poly{x.scaled(2).shift(-1), y.minus(x)}, y.shift(-1)) {
		t.Error("2x >= 1 and y >= x should give y >= 1, for whole numbers")
	}
	if implies([]poly{x, y.minus(x)}, y.shift(-1)) {
		t.Error("x >= 0 and y >= x should not give y >= 1")
	}
}
