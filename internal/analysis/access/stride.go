package access

import "gangway/internal/analysis/poly"

// Stride is how a value, or an address in bytes, changes from one iteration of a loop to the next.
type Stride struct {
	Kind Kind
	// Size is the change itself for a Constant stride. For an Invariant or Uneven one it is a guess at the distance.
	Size int64
}

// Kind says how much is known of a stride. Each kind is less regular than the one before.
type Kind int

// The kinds, with subscripts that have them as i runs.
const (
	Same      Kind = iota // a[j]
	Constant              // a[i], a[j - 2*i]
	Invariant             // a[i*n]: always the same change, known only at run time
	Uneven                // a[min(i, n)], a[(i+1) % n], a[(short)i]: no more than a guess, with exceptions
	Scattered             // a[index[i]], a[i*i]
)

// TypicalLength stands for a length or a trip count that is known only at run time.
const TypicalLength = 100

// IsRegular reports whether the change is the same in every iteration.
func (s Stride) IsRegular() bool { return s.Kind <= Invariant }

// Is reports whether the change is always the given one.
func (s Stride) Is(size int64) bool { return s.Kind <= Constant && s.Size == size }

// Distance gives the rough size of the change, whichever its direction. It means nothing for a Scattered stride.
func (s Stride) Distance() int64 { return magnitude(s.Size) }

// IsFar reports whether each iteration is expected to reach another cache line.
func (s Stride) IsFar(lineBytes int64) bool { return s.Kind != Scattered && s.Distance() >= lineBytes }

// IsNear reports whether neighbouring iterations are expected to reach different places in one cache line.
func (s Stride) IsNear(lineBytes int64) bool {
	return s.Kind != Scattered && 0 < s.Distance() && s.Distance() < lineBytes
}

// largestGuess keeps guesses from overflowing.
const largestGuess = 1 << 60

func magnitude(n int64) int64 {
	if n < -largestGuess || n > largestGuess {
		return largestGuess
	}
	return max(n, -n)
}

// product multiplies the magnitudes of two guesses.
func product(x, y int64) int64 {
	x = magnitude(x)
	y = magnitude(y)
	if y != 0 && x > largestGuess/y {
		return largestGuess
	}
	return x * y
}

func constantStride(size int64) Stride {
	if size == 0 {
		return Stride{}
	}
	return Stride{Constant, size}
}

// plus gives the stride of a sum.
func (s Stride) plus(other Stride) Stride {
	switch kind := max(s.Kind, other.Kind); kind {
	case Same, Constant:
		return constantStride(s.Size + other.Size)
	case Scattered:
		return Stride{Kind: Scattered}
	default:
		return Stride{kind, magnitude(s.Distance() + other.Distance())}
	}
}

// times gives the stride of a product with a factor that does not move, and is described as a stride would be.
func (s Stride) times(factor Stride) Stride {
	kind := max(s.Kind, factor.Kind)
	switch {
	case s.Kind == Same || factor.Kind == Same:
		return Stride{}
	case kind == Constant:
		return constantStride(s.Size * factor.Size)
	}
	return Stride{kind, product(s.Size, factor.Size)}
}

// sizeOf describes a polynomial that does not move as the stride of a value that changes by so much.
func (a *algebra) sizeOf(p poly.Poly) (size Stride) {
	for _, term := range p {
		own := constantStride(term.Coef)
		for _, id := range term.Mono {
			own = own.times(Stride{Invariant, a.symbol(id).typical})
		}
		size = size.plus(own)
	}
	return size
}

// tracker finds the strides of an algebra's polynomials, from those of the variables.
type tracker struct {
	*algebra
	ofVariable func(*symbol) Stride
	// known holds the strides of the symbols so far, in their order. A symbol comes after its operands' symbols.
	known []Stride
}

func (t *tracker) ofSymbol(id rune) Stride {
	for int(id-firstSymbol) >= len(t.known) {
		t.known = append(t.known, t.derive(&t.list[len(t.known)]))
	}
	return t.known[id-firstSymbol]
}

func (t *tracker) derive(sym *symbol) Stride {
	if sym.kind == valueOfVariable {
		return t.ofVariable(sym)
	}
	var most Stride
	for _, operand := range sym.operands {
		own := t.of(operand)
		most = Stride{max(most.Kind, own.Kind), max(most.Size, own.Distance())}
	}
	switch {
	case most.Kind == Same:
		return Stride{}
	case most.Kind == Scattered || sym.kind == jumbling:
		return Stride{Kind: Scattered}
	}
	return Stride{Uneven, most.Size}
}

// of gives the stride of a polynomial. Only a term with one factor that moves can be regular.
func (t *tracker) of(p poly.Poly) (sum Stride) {
	for _, term := range p {
		factor := constantStride(term.Coef)
		var moving Stride
		for _, id := range term.Mono {
			own := t.ofSymbol(id)
			switch {
			case own.Kind == Same:
				factor = factor.times(Stride{Invariant, t.symbol(id).typical})
			case moving.Kind == Same:
				moving = own
			default:
				moving = Stride{Kind: Scattered}
			}
		}
		sum = sum.plus(moving.times(factor))
	}
	return sum
}
