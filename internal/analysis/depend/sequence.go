package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// Sequence is a scan of nests that follow each other, for the question whether they can go through their data together.
// Each nest has a loop chosen as its axis. In
//
//	for (j = 0; j <= n; j++) for (i = ...) flux[j][i] = ...;
//	for (k = 0; k < n; k++)  for (i = ...) u[k][i] += flux[k + 1][i] - flux[k][i];
//
// iteration k of the second axis meets only iterations k and k + 1 of the first, so their [Distance] is from -1 to 0.
type Sequence struct {
	*Scan
	grids map[*Base]*grid
	// written holds the bases that the code stores to.
	written map[*Base]bool
}

// NewSequence scans some code. It gives nil if the scan may have missed something.
func NewSequence(code *ir.Block, context Context) *Sequence {
	context.HasSlack = true
	q := &Sequence{Scan: NewScan(code, context), grids: map[*Base]*grid{}, written: map[*Base]bool{}}
	if q.Obstacle != "" {
		return nil
	}
	for _, a := range q.Accesses {
		q.written[a.Base] = q.written[a.Base] || a.Write
	}
	return q
}

// baseOf gives the base that is an array, or a pointer's target; or nil.
func (s *Scan) baseOf(v *ir.Var) *Base {
	if !ir.IsPointer(v.Type) {
		return s.bases[v]
	} else if s.changing.Has(v) {
		return nil
	}
	return s.values[v].target.base
}

// Range gives the first and last index of a loop, as Longs that can be evaluated ahead of the code. It fails unless the
// loop counts up by one.
func (q *Sequence) Range(axis *ir.For) (first, last ir.Expr, ok bool) {
	l := q.counted[axis]
	if l == nil || !l.exact || l.variable == nil || !ir.IsConst(axis.Step, 1) || l.low.Has(q.varies) || l.high.Has(q.varies) {
		return nil, nil, false
	}
	return q.expr(l.low), q.expr(l.high), true
}

// Axis is a loop whose iteration i is to run as iteration i + Shift of a fused loop.
type Axis struct {
	Loop  *ir.For
	Shift int64
}

// HaveSameRange reports whether two axes that have a Range are sure to cover the same fused iterations.
func (q *Sequence) HaveSameRange(a, b Axis) bool {
	x, y, gap := q.counted[a.Loop], q.counted[b.Loop], a.Shift-b.Shift
	return slices.Equal(x.low.Shift(gap), y.low) && slices.Equal(x.high.Shift(gap), y.high)
}

// A slab is where the accesses of one iteration lie in a dimension of a grid: from step*index + low to step*index + high.
type slab struct {
	dimension int
	step      int64
	low, high poly.Poly
}

// joined gives the least slab that holds two, or nil if there is none.
func (s *slab) joined(other *slab) *slab {
	if s == nil || other == nil || s.dimension != other.dimension || s.step != other.step {
		return nil
	}
	lower, hasLower := other.low.Minus(s.low).Constant()
	higher, hasHigher := other.high.Minus(s.high).Constant()
	if !hasLower || !hasHigher {
		return nil
	}
	return &slab{s.dimension, s.step, s.low.Shift(min(lower, 0)), s.high.Shift(max(higher, 0))}
}

// slabOf gives nil if an access does not move with a loop in so simple a way.
func (q *Sequence) slabOf(a *Access, axis *loop) *slab {
	g := q.gridOf(a.Base)
	if g == nil || !slices.Contains(a.loops, axis) {
		return nil
	}
	for d, subscript := range g.subscripts[a] {
		factor, rest, isLinear := subscript.LinearIn(axis.index.Lone())
		step, isFixed := factor.Constant()
		if !isLinear || !isFixed || step <= 0 {
			continue
		}
		if lows, highs := q.extremes(rest, -1, a.loops), q.extremes(rest, 1, a.loops); len(lows) == 1 && len(highs) == 1 {
			return &slab{d, step, lows[0], highs[0]}
		}
	}
	return nil
}

// baseUse is what some code does with one base. A slab is nil if there are no such accesses, or if they have none.
type baseUse struct {
	isWritten   bool
	all, stores *slab
}

// Usage is how a nest's accesses move along its axis.
type Usage struct {
	*Sequence
	bases []*Base
	uses  map[*Base]*baseUse
}

// Along studies the accesses of one statement. Where that is no nest, the axis is nil.
func (q *Sequence) Along(code ir.Stmt, axis *ir.For) *Usage {
	return q.usageOf(q.AccessesOf(code), q.counted[axis])
}

// Around studies the accesses of a statement that are in none of some nests.
func (q *Sequence) Around(code ir.Stmt, nests []ir.Stmt) *Usage {
	inside := map[*Access]bool{}
	for _, nest := range nests {
		for _, a := range q.AccessesOf(nest) {
			inside[a] = true
		}
	}
	return q.usageOf(slices.DeleteFunc(slices.Clone(q.AccessesOf(code)), func(a *Access) bool { return inside[a] }), nil)
}

func (q *Sequence) usageOf(accesses []*Access, axis *loop) *Usage {
	u := &Usage{Sequence: q, uses: map[*Base]*baseUse{}}
	for _, a := range accesses {
		use := u.uses[a.Base]
		if use != nil && use.all == nil {
			use.isWritten = use.isWritten || a.Write
			continue
		}
		own := q.slabOf(a, axis)
		if use == nil {
			use = &baseUse{all: own}
			u.uses[a.Base] = use
			u.bases = append(u.bases, a.Base)
		}
		use.all = use.all.joined(own)
		if a.Write && use.isWritten {
			use.stores = use.stores.joined(own)
		} else if a.Write {
			use.isWritten, use.stores = true, own
		}
	}
	return u
}

// Distance bounds how far the index of a later nest is ahead of an earlier one's, where one writes what the other touches.
type Distance struct {
	// Meet is set if they ever do. Least and Most are 0 otherwise.
	Meet        bool
	Least, Most int64
}

// To gives the distance to a later nest. If that has no bound, it names the variable that is to blame.
func (u *Usage) To(later *Usage) (d Distance, blamed *ir.Var, ok bool) {
	meet := func(x, y *slab) bool {
		if x.joined(y) == nil {
			return false
		}
		least, hasLeast := x.low.Minus(y.high).Constant()
		most, hasMost := x.high.Minus(y.low).Constant()
		least, most = -floorDiv(-least, x.step), floorDiv(most, x.step)
		if least <= most && d.Meet {
			d.Least, d.Most = min(d.Least, least), max(d.Most, most)
		} else if least <= most {
			d = Distance{true, least, most}
		}
		return hasLeast && hasMost
	}
	for _, b := range u.bases {
		x, y := u.uses[b], later.uses[b]
		if y == nil || !x.isWritten && !y.isWritten {
			continue
		}
		if x.all == nil || y.all == nil || x.isWritten && !meet(x.stores, y.all) || y.isWritten && !meet(x.all, y.stores) {
			return Distance{}, b.Root, false
		}
	}
	return d, nil, true
}

// floorDiv divides by a positive number, and rounds down.
func floorDiv(x, y int64) int64 { return (x - (x%y+y)%y) / y }

// Moving lists the bases that the nest goes through as its axis advances.
func (u *Usage) Moving() []*Base {
	return slices.DeleteFunc(slices.Clone(u.bases), func(b *Base) bool { return u.uses[b].all == nil })
}

// Depth counts the dimensions of a base that is Moving which are further in than that of the axis.
func (u *Usage) Depth(b *Base) int { return u.gridOf(b).rank - 1 - u.uses[b].all.dimension }

// Rereads reports whether every iteration of the axis goes through one and the same matrix, as in a product.
func (q *Sequence) Rereads(code ir.Stmt, axis *ir.For) bool {
	isLong := func(l *loop) bool {
		span, isFixed := l.high.Minus(l.low).Constant()
		return !isFixed || span > certainTrips
	}
	return slices.ContainsFunc(q.AccessesOf(code), func(a *Access) bool {
		movers := 0
		for _, l := range a.loops {
			moves := a.bytes.Has(func(id rune) bool { return id == l.index.Lone() })
			if moves && l == q.counted[axis] {
				return false
			} else if moves && isLong(l) {
				movers++
			}
		}
		return movers >= 2
	})
}

// StoresAlong reports whether some store goes to another place in each iteration of a loop.
func (q *Sequence) StoresAlong(s *ir.For) bool {
	l := q.counted[s]
	return l != nil && slices.ContainsFunc(q.AccessesOf(s), func(a *Access) bool {
		return a.Write && a.bytes.Has(func(id rune) bool { return id == l.index.Lone() })
	})
}

// Test gives what must hold, ahead of the code, for the distances between some usages to be right: that different bases
// do not overlap, and that subscripts keep to their rows. The usages of one nest are not compared unless isRepeated says
// so. Bases that isAlone picks overlap no other. The test is nil if none is needed, or if none will do.
func (q *Sequence) Test(usages []*Usage, isRepeated func(int) bool, isAlone func(*Base) bool) (test ir.Expr, whyNot string) {
	users := map[*Base][]int{}
	var groups [][]*Access
	for i, u := range usages {
		for _, b := range u.bases {
			if users[b] == nil {
				groups = append(groups, q.byBase[b])
			}
			users[b] = append(users[b], i)
		}
	}
	crosses := func(written, other *Base) bool {
		return slices.ContainsFunc(users[written], func(i int) bool {
			isElsewhere := len(users[other]) > 1 || users[other][0] != i || isRepeated(i)
			return usages[i].uses[written].isWritten && isElsewhere
		})
	}
	var v Verdict
	var margins []poly.Poly
	for _, group := range groups {
		b := group[0].Base
		if b.rows || b.isUnknown() && q.written[b] {
			return nil, quote(group[0]) + " is reached through a pointer whose targets may overlap"
		}
		if g := q.grids[b]; g != nil && (crosses(b, b) || isAlone(b)) {
			margins = append(margins, g.margins...)
		}
	}
	if margins != nil {
		v.require(q.allNatural(margins))
	}
	v = q.separateWhere(groups, v, nil, func(a, b *Base) bool {
		return !isAlone(a) && !isAlone(b) && (crosses(a, b) || crosses(b, a))
	})
	return q.safely(v).Condition, v.Doubt
}
