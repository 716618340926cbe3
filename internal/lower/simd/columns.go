package simd

import (
	"math"

	"gangway/internal/ir"
)

// A strip is a few neighbouring columns of a nest, for which all its rows run before the next columns do.
type strip struct {
	// code runs once for each strip that some row reaches. The loop over the rows is not in it yet.
	code *ir.Block
	// column is the index of the loop over the columns, and first is its value in the strip's first lane.
	column *ir.Var
	first  ir.Expr
	lanes  int64
	// The rows use the lanes from low up to high, between them.
	low, high ir.Expr
	// row is the code for one row, whose number is in rowIndex. That goes through rows.
	row      *ir.Block
	rowIndex *ir.Var
	rows     span
}

// stripColumns cuts the loop over the columns into strips, and moves the loop over the strips outside the rows. It
// appends the code for a span of at most a band of rows, and at least one. It uses up the columns' body.
//
//	for i                               for first = 0; first < n; first += 12
//	    for j = 0; j < n                    for i
//	        body(i, j)                          for lane = 0; lane < min(n - first, 12)
//	                                                body(i, first + lane)
func (cpu machine) stripColumns(b *ir.Block, row *ir.Var, rows span, columns *ir.For, lanes int64) *strip {
	if isRagged(columns, row) {
		return cpu.stripRaggedColumns(b, row, rows, columns, lanes)
	}
	all := span{b.Hold("start", columns.Start), columns.Step, b.Hold("columns", columns.Trips())}
	code, each := stripMine(b, columns, all, lanes)
	s := &strip{code: code, column: columns.Var, first: each.first, lanes: lanes, row: ir.NewBlock()}
	s.low = ir.LongConst(0)
	s.high = each.count
	s.rowIndex = row
	s.rows = rows
	s.row.Add(s.overLanes(s.low, s.high, columns.Body))
	return s
}

func isRagged(columns *ir.For, row *ir.Var) bool {
	return ir.Mentions(columns.Start, row) || ir.Mentions(columns.Limit, row)
}

// stripRaggedColumns is stripColumns for rows that differ in their columns, as in a triangle. Each strip lists the rows
// that reach it, and runs only those.
func (cpu machine) stripRaggedColumns(b *ir.Block, row *ir.Var, rows span, columns *ir.For, lanes int64) *strip {
	zero := ir.LongConst(0)
	starts, ends, listed := cpu.rowTable(b, "starts"), cpu.rowTable(b, "ends"), cpu.rowTable(b, "listed")
	all := newHull(b)
	each := b.Count("row", zero, rows.count)
	at := ir.Use(each.Var)
	each.Body.Add(&ir.Decl{Var: row, Init: rows.at(at)})
	each.Body.Set(starts(at), columns.Start)
	each.Body.Set(ends(at), ir.Arith(ir.Add, starts(at), columns.Trips()))
	all.include(each.Body, starts(at), ends(at))

	strips := b.Count("column", all.low, all.high)
	strips.Origin = columns.Origin
	strips.Step = ir.LongConst(lanes)
	position := ir.Use(strips.Var)
	s := &strip{code: strips.Body, column: columns.Var, lanes: lanes, row: ir.NewBlock()}
	s.first = s.code.Hold(columns.Var.Name+"_first", ir.Cast(position, columns.Var.Type))
	lanesOf := func(code *ir.Block, at ir.Expr) (from, to ir.Expr) {
		from = code.Hold("from", ir.Arith(ir.Max, ir.Arith(ir.Sub, starts(at), position), zero))
		to = code.Hold("to", ir.Arith(ir.Min, ir.Arith(ir.Sub, ends(at), position), ir.LongConst(lanes)))
		return from, to
	}
	count, used := ir.Use(s.code.Let("count", zero)), newHull(s.code)
	each = s.code.Count("row", zero, rows.count)
	from, to := lanesOf(each.Body, ir.Use(each.Var))
	reaches := used.include(each.Body, from, to)
	reaches.Set(listed(count), ir.Use(each.Var))
	reaches.Set(count, ir.Arith(ir.Add, count, ir.LongConst(1)))
	s.code = s.code.When(count)
	s.low = used.low
	s.high = used.high

	s.rowIndex = ir.NewTemp("slot", ir.Long)
	s.rows = span{zero, ir.LongConst(1), count}
	at = s.row.Hold("row", listed(ir.Use(s.rowIndex)))
	own := row.Twin()
	ir.Rename(columns.Body, row, own)
	s.row.Add(&ir.Decl{Var: own, Init: rows.at(at)})
	from, to = lanesOf(s.row, at)
	s.row.Add(s.overLanes(from, to, columns.Body))
	return s
}

// overLanes gives a loop that runs body, which speaks of the column, for some of the strip's lanes.
func (s *strip) overLanes(from, to ir.Expr, body *ir.Block) *ir.For {
	t := s.column.Type
	loop := ir.NewBlock().Count("lane", ir.Cast(from, t), ir.Cast(to, t))
	loop.Plan = &ir.Plan{Independent: true}
	loop.Body = body
	ir.Rewrite(body, ir.Substitute(map[*ir.Var]ir.Expr{s.column: ir.Arith(ir.Add, s.first, ir.Use(loop.Var))}))
	return loop
}

// rowTable declares a Long for each row of a band, and returns a function that gives one of them.
func (cpu machine) rowTable(b *ir.Block, name string) func(row ir.Expr) ir.Expr {
	table := ir.NewTemp(name, &ir.Array{Elem: ir.Long, Len: cpu.Loops.BandRows})
	b.Add(&ir.Decl{Var: table})
	return func(row ir.Expr) ir.Expr { return ir.At(ir.Use(table), row) }
}

// A hull is two variables that hold the least range around some others.
type hull struct{ low, high ir.Expr }

func newHull(b *ir.Block) hull {
	low := b.Let("low", ir.LongConst(math.MaxInt64))
	high := b.Let("high", ir.LongConst(math.MinInt64))
	return hull{ir.Use(low), ir.Use(high)}
}

// include appends code that takes in a range unless it is empty. It returns the block that runs in that case.
func (h hull) include(b *ir.Block, from, to ir.Expr) *ir.Block {
	some := b.When(ir.Compare(ir.Lt, from, to))
	some.Set(h.low, ir.Arith(ir.Min, h.low, from))
	some.Set(h.high, ir.Arith(ir.Max, h.high, to))
	return some
}

// vectorizeStrip gives vectors to the loop over a strip's lanes with which code ends, or that its last loop holds. That
// loop must run at least once. No loop is left, but the code for one vector, whose number is in part.
//
//	for lane = from; lane < to          lane = 4 * part
//	    body(lane)                      on = from <= lane + {0, 1, 2, 3} < to
//	                                    body(lane + {0, 1, 2, 3}), where on
//
// The padded arrays have room for all lanes, and so need no mask.
func (cpu machine) vectorizeStrip(code ir.Stmt, w width, part *ir.Var, padded, dense *ir.VarSet) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil {
			return nil
		}
		n := &nest{cpu: cpu, loop: loop}
		n.classify()
		out := &ir.Block{Origin: loop.Origin}
		lane := out.Hold("offset", ir.Arith(ir.Mul, ir.Use(part), ir.LongConst(w.count)))
		out.Add(&ir.Decl{Var: loop.Var, Init: ir.Cast(lane, loop.Var.Type)})
		from, to := ir.Cast(loop.Start, ir.Long), ir.Cast(loop.Limit, ir.Long)
		v := newVectorizer(n, w, dense)
		v.padded = padded
		v.mask = out.Hold("on", w.between(ir.Arith(ir.Sub, from, lane), ir.Arith(ir.Sub, to, lane)))
		return v.into(out, func() { v.block(loop.Body) })
	})
}
