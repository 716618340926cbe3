package depend

import (
	"flag"
	"slices"
	"testing"

	"gangway/internal/analysis/poly"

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

// valueOf evaluates a linear polynomial.
func (v point) valueOf(p poly.Poly) int64 {
	sum := p.Coefficient("")
	for i, id := range unknowns {
		sum += p.Coefficient(poly.Monomial(id)) * v[i]
	}
	return sum
}

var linear = rapid.Custom(func(t *rapid.T) (p poly.Poly) {
	for range rapid.IntRange(0, 4).Draw(t, "terms") {
		unknown := rapid.SampledFrom([]poly.Monomial{"", "", "", "x", "y", "z"}).Draw(t, "unknown")
		p = p.Plus(poly.Poly{{Mono: unknown, Coef: 1}}.Scaled(rapid.Int64Range(-6, 6).Draw(t, "coefficient")))
	}
	return p
})

const box = 4

// boxedSystem draws linear constraints, and confines y and z to a box that can be searched.
func boxedSystem(t *rapid.T) system {
	s := system{
		zeros:    rapid.SliceOfN(linear, 0, 2).Draw(t, "zeros"),
		naturals: rapid.SliceOfN(linear, 0, 4).Draw(t, "naturals"),
	}
	for _, id := range unknowns[1:] {
		s.naturals = append(s.naturals, poly.Symbol(id).Shift(box), poly.Symbol(id).Negated().Shift(box))
	}
	return s
}

func (s system) holds(v point) bool {
	return !slices.ContainsFunc(s.zeros, func(p poly.Poly) bool { return v.valueOf(p) != 0 }) &&
		!slices.ContainsFunc(s.naturals, func(p poly.Poly) bool { return v.valueOf(p) < 0 })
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
	x, y := poly.Symbol('x'), poly.Symbol('y')
	if !implies([]poly.Poly{x.Scaled(2).Shift(-1), y.Minus(x)}, y.Shift(-1)) {
		t.Error("2x >= 1 and y >= x should give y >= 1, for whole numbers")
	}
	if implies([]poly.Poly{x, y.Minus(x)}, y.Shift(-1)) {
		t.Error("x >= 0 and y >= x should not give y >= 1")
	}
}
