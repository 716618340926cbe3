package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// rowTable describes accesses that go through a table of pointers, as the arguments of ir.RowsApart.
// It returns nil unless the cells of the table that are read, and the part of each row that is used,
// both have bounds.
func (s *Scan) rowTable(accesses []*Access) []ir.Expr {
	rows := accesses[0].Base
	table := rows.Holder
	if !rows.rows || rows.field != nil || table.Start == nil {
		return nil
	}
	// The cells are read ahead of the loop, so their bounds must be tight, and where an inner loop is
	// empty there must be none.
	var cells, used reach
	var conditions []poly.Poly
	for _, a := range s.byBase[table] {
		if len(a.loops) == 0 {
			continue
		}
		d := s.narrowed(a)
		isCell := !a.Write && !a.loose && !a.known.vague && len(a.dims) == 1 && ir.IsPointer(a.Place.Type())
		if !isCell || cells.lows != nil && !slices.EqualFunc(conditions, d.facts, slices.Equal) || !cells.add(s, a, d) {
			return nil
		}
		conditions = d.facts
	}
	if cells.lows == nil || slices.ContainsFunc(accesses, func(a *Access) bool {
		inRow := *a
		inRow.Base = table
		return a.loose || !used.add(s, &inRow, domain{bytes: a.bytes, loops: a.loops})
	}) {
		return nil
	}
	from, to := s.fold(ir.Min, cells.lows), s.fold(ir.Max, cells.highs)
	start := ir.Cast(table.Start, ir.Long)
	return []ir.Expr{
		ir.Arith(ir.Add, start, from), ir.Arith(ir.Add, start, ir.Choose(s.allNatural(conditions), to, from)),
		s.fold(ir.Min, used.lows), s.fold(ir.Max, used.highs),
	}
}

// rowsDistinct gives the test that different subscripts of a table lead to different memory, or nil.
func (s *Scan) rowsDistinct(accesses []*Access) ir.Expr {
	if table := s.rowTable(accesses); table != nil {
		return ir.Invoke(prim.RowsDistinct, ir.Int, table...)
	}
	return nil
}

// rowsApart gives the test that two groups of accesses, one at least through a table, do not overlap;
// or nil.
func (s *Scan) rowsApart(x, y []*Access) ir.Expr {
	if !x[0].Base.rows {
		x, y = y, x
	}
	first, second := s.rowTable(x), s.rowTable(y)
	if from, to := s.addresses(y); from != nil {
		second = []ir.Expr{ir.LongConst(0), ir.LongConst(0), from, to}
	}
	if first == nil || second == nil {
		return nil
	}
	return ir.Invoke(prim.RowsApart, ir.Int, slices.Concat(first, second)...)
}
