package depend

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
)

// separate adds to a verdict the given tests of rows, and those that different bases do not overlap.
func (s *Scan) separate(groups [][]*Access, v Verdict, rowTests []ir.Expr) Verdict {
	return s.separateWhere(groups, v, rowTests, func(_, _ *Base) bool { return true })
}

// separateWhere is separate for only some pairs of bases.
func (s *Scan) separateWhere(groups [][]*Access, v Verdict, rowTests []ir.Expr, matters func(a, b *Base) bool) Verdict {
	writes, ranges := make([]bool, len(groups)), map[int][2]ir.Expr{}
	addresses := func(i int) (from, to ir.Expr) {
		if _, known := ranges[i]; !known {
			from, to = s.addresses(groups[i])
			ranges[i] = [2]ir.Expr{from, to}
		}
		return ranges[i][0], ranges[i][1]
	}
	apart := func(i, j int) ir.Expr {
		if groups[i][0].Base.rows || groups[j][0].Base.rows {
			return s.rowsApart(groups[i], groups[j])
		}
		xFrom, xTo := addresses(i)
		yFrom, yTo := addresses(j)
		if xFrom == nil || yFrom == nil {
			return nil
		}
		return ir.Logical(ir.Or, ir.Compare(ir.Le, xTo, yFrom), ir.Compare(ir.Le, yTo, xFrom))
	}
	tests := len(rowTests)
	for _, test := range rowTests {
		v.require(test)
	}
	for i, x := range groups {
		writes[i] = slices.ContainsFunc(x, isWrite)
		for j, y := range groups[:i] {
			if !writes[i] && !writes[j] || distinct(x[0].Base, y[0].Base) || !matters(x[0].Base, y[0].Base) {
				continue
			}
			if test := apart(i, j); test != nil && tests < maxOverlapTests {
				tests++
				v.require(test)
			} else if !s.typesDiffer(x, y) {
				cure := ir.NotationOf(x[0].Base.Root, y[0].Base.Root).Unaliasing
				doubt := quote(y[0]) + " and " + quote(x[0]) + " may be the same memory; '" + cure + "' would rule that out"
				return Verdict{Doubt: doubt, Conflict: []*Access{y[0], x[0]}}
			}
		}
	}
	if tests > 0 && v.Proviso != "" {
		v.Proviso += " and "
	}
	if tests > 0 {
		v.Proviso += "the arrays do not overlap"
	}
	return v
}

// distinct reports whether two bases cannot overlap. Beyond what package storage knows, it can tell apart
// restrict pointers that are read from different places.
func distinct(a, b *Base) bool {
	if !storage.MayOverlap(a.object, b.object) {
		return true
	}
	if !a.Loaded || !b.Loaded || !a.restrict || !b.restrict {
		return false
	}
	switch {
	case a.field != nil && b.field != nil && a.field != b.field:
		return true
	case a.Holder == b.Holder:
		return a.Offset >= 0 && b.Offset >= 0 && a.Offset != b.Offset
	}
	return distinct(a.Holder, b.Holder)
}

// typesDiffer reports whether the language's rule on types keeps two groups of accesses apart.
func (s *Scan) typesDiffer(x, y []*Access) bool {
	return s.TypesKeepApart && !slices.ContainsFunc(typesOf(x), func(t ir.Type) bool {
		return slices.ContainsFunc(typesOf(y), func(u ir.Type) bool { return storage.TypesMeet(t, u) })
	})
}

// typesOf lists the types of some accesses, with nil for any that cannot be trusted.
func typesOf(accesses []*Access) []ir.Type {
	var types []ir.Type
	for _, a := range accesses {
		if a.loose || a.Unbounded && !a.typed || a.sealed {
			return []ir.Type{nil}
		}
		if !slices.Contains(types, a.Place.Type()) {
			types = append(types, a.Place.Type())
		}
	}
	return types
}

// Range is the addresses from From up to To, as Longs.
type Range struct{ From, To ir.Expr }

// Ranges gives, for each base, the addresses that the chosen accesses stay within. It lists the places of those
// for which that cannot be told.
func (s *Scan) Ranges(chosen func(*Access) bool) (ranges []Range, unbounded []ir.Expr) {
	done := map[*Base]bool{}
	for _, a := range s.Accesses {
		if done[a.Base] || !chosen(a) {
			continue
		}
		done[a.Base] = true
		group := slices.DeleteFunc(slices.Clone(s.byBase[a.Base]), func(a *Access) bool { return !chosen(a) })
		from, to := s.addresses(group)
		if from != nil && len(s.early) == 0 {
			ranges = append(ranges, Range{from, to})
			continue
		}
		for _, member := range group {
			unbounded = append(unbounded, member.Place)
		}
	}
	return ranges, unbounded
}

// addresses gives the range of addresses that the accesses to one base stay within, or nils.
func (s *Scan) addresses(accesses []*Access) (from, to ir.Expr) {
	b := accesses[0].Base
	if b.Start == nil {
		return nil, nil
	}
	var r reach
	switch {
	case !slices.ContainsFunc(accesses, func(a *Access) bool { return !r.add(s, a, domain{bytes: a.bytes, loops: a.loops}) }):
		from, to = s.fold(ir.Min, r.lows), s.fold(ir.Max, r.highs)
	case b.Named && ir.IsSized(b.Root.Type):
		from, to = extentOf(b.Root.Type)
	case !b.Named && !b.Loaded && b.Root != nil && b.Root.WholeTarget && ir.HasKnownSize(b.Root):
		from, to = extentOf(ir.ElemOf(b.Root.Type))
	case !b.Named && !b.Loaded && s.Section != nil:
		from, to = s.Section(b.Root)
	}
	if from == nil {
		return nil, nil
	}
	start := ir.Cast(b.Start, ir.Long)
	return ir.Arith(ir.Add, start, from), ir.Arith(ir.Add, start, to)
}

// extentOf gives the bytes that a whole object spans, from its first element. Strides may be negative.
func extentOf(t ir.Type) (from, to ir.Expr) {
	zero, size := ir.LongConst(0), ir.LongConst(ir.SizeOf(ir.Innermost(t)))
	if array, ok := t.(*ir.Array); !ok || array.Stride == nil {
		return zero, ir.Bytes(t)
	}
	from, to = zero, size
	for array, ok := t.(*ir.Array); ok; array, ok = array.Elem.(*ir.Array) {
		last := ir.Arith(ir.Mul, ir.Arith(ir.Sub, array.Length(), ir.LongConst(1)), ir.ByteStep(array))
		from, to = ir.Arith(ir.Add, from, ir.Arith(ir.Min, last, zero)), ir.Arith(ir.Add, to, ir.Arith(ir.Max, last, zero))
	}
	return from, to
}

// Apart gives a test that no base which the loop writes overlaps another, or nil if there is none.
func (s *Scan) Apart() ir.Expr {
	groups := s.groups(func(*Access) bool { return true })
	if s.Obstacle != "" || slices.ContainsFunc(groups, func(group []*Access) bool { return group[0].Base.isUnknown() || group[0].Base.rows }) {
		return nil
	}
	switch v := s.safely(s.separate(groups, Verdict{}, nil)); {
	case v.Doubt != "":
		return nil
	case v.Condition != nil:
		return v.Condition
	}
	return ir.Number(1, ir.Int)
}
