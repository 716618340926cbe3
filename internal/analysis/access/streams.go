package access

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// Streams groups the places that differ only by constants added to their indices, as those of a stencil do:
//
//	a[(i-1)*n + j]   a[i*n + j + 1]   a[(i+1)*n + j]
//
// Only the one that is furthest ahead, its stream's leader, meets data that is not yet in the cache.
type Streams struct {
	// Leaders holds the leader of each stream, in the order in which the streams began.
	Leaders []ir.Expr

	algebra
	leaders map[streamKey]leader
}

type leader struct {
	number  int
	address poly.Poly
}

// NewStreams gives a group with no places.
func NewStreams() *Streams {
	return &Streams{algebra: estimating(comparableSymbols()), leaders: map[streamKey]leader{}}
}

// Add puts a place in its stream, and reports whether it is the first there.
func (s *Streams) Add(place ir.Expr) (isNew bool) {
	key := s.streamOf(place)
	address := s.address(place)
	old, isKnown := s.leaders[key]
	switch {
	case !isKnown:
		s.leaders[key] = leader{len(s.Leaders), address}
		s.Leaders = append(s.Leaders, place)
	case s.guess(address.Minus(old.address)) > 0:
		s.leaders[key] = leader{old.number, address}
		s.Leaders[old.number] = place
	}
	return !isKnown
}

// guess gives the value of a polynomial when each symbol has its typical size.
func (a *algebra) guess(p poly.Poly) (sum float64) {
	for _, term := range p {
		value := float64(term.Coef)
		for _, id := range term.Mono {
			value *= float64(a.symbol(id).typical)
		}
		sum += value
	}
	return sum
}

// streamKey is equal for the places of one stream.
type streamKey string

func (a *algebra) streamOf(place ir.Expr) streamKey {
	return streamKey(a.addressWith(place, withoutOffsets).Key())
}

// withoutOffsets drops the terms that adding constants to symbols could have made, which are those that
// divide another: of i*n + n + j + 1 it keeps i*n + j. A constant alone stays.
func withoutOffsets(p poly.Poly) (rest poly.Poly) {
	for i, term := range p {
		isMultiple := func(higher poly.Term) bool {
			_, divides := higher.Mono.Over(term.Mono)
			return divides
		}
		if !slices.ContainsFunc(p[i+1:], isMultiple) {
			rest = append(rest, term)
		}
	}
	return rest
}
