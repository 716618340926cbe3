package access

import (
	"slices"
	"testing"

	"gangway/internal/ir"
)

func variable(name string, t ir.Type) ir.Expr { return ir.Use(&ir.Var{Name: name, Type: t}) }

func num(value int64) ir.Expr    { return ir.Number(value, ir.Int) }
func add(x, y ir.Expr) ir.Expr   { return ir.Arith(ir.Add, x, y) }
func sub(x, y ir.Expr) ir.Expr   { return ir.Arith(ir.Sub, x, y) }
func mul(x, y ir.Expr) ir.Expr   { return ir.Arith(ir.Mul, x, y) }
func long(x ir.Expr) ir.Expr     { return ir.Cast(x, ir.Long) }
func unsigned(x ir.Expr) ir.Expr { return ir.Cast(x, ir.UInt) }

var (
	i, j, k, n = variable("i", ir.Int), variable("j", ir.Int), variable("k", ir.Int), variable("n", ir.Int)
	a, b       = variable("a", ir.PointerTo(ir.Double)), variable("b", ir.PointerTo(ir.Double))
	table      = variable("table", ir.PointerTo(ir.Int))
)

func loopOver(index, start ir.Expr, cmp ir.Op, limit ir.Expr, step int64) *ir.For {
	return &ir.For{
		Var: ir.VarOf(index), Start: start, Cmp: cmp, Limit: limit, Step: ir.LongConst(step), Body: ir.NewBlock(),
	}
}

func upTo(index, limit ir.Expr) *ir.For { return loopOver(index, num(0), ir.Lt, limit, 1) }

// motionOf describes a loop in which some other variables move too.
func motionOf(loop *ir.For, overflow Overflow, others ...ir.Expr) Motion {
	m := Motion{Loop: loop, Moving: &ir.VarSet{}, Overflow: overflow}
	m.Moving.Add(loop.Var)
	for _, other := range others {
		m.Moving.Add(ir.VarOf(other))
	}
	return m
}

func TestStridesOfPlaces(t *testing.T) {
	particle := &ir.Struct{Fields: []*ir.Field{{Name: "x", Type: ir.Double}, {Name: "y", Type: ir.Double}}}
	particle.Layout()
	particles := variable("particles", ir.PointerTo(particle))
	grid := variable("grid", ir.PointerTo(&ir.Array{Elem: ir.Float, Len: 50}))
	rows := variable("rows", ir.PointerTo(a.Type()))
	row := 8 * int64(TypicalLength)
	for _, c := range []struct {
		place ir.Expr
		want  Stride
	}{
		{ir.At(a, j), Stride{}},
		{ir.At(a, add(mul(j, n), i)), Stride{Constant, 8}},
		{ir.At(a, sub(n, mul(num(2), i))), Stride{Constant, -16}},
		{ir.At(a, ir.Arith(ir.Shl, i, num(3))), Stride{Constant, 64}},
		{ir.At(a, sub(mul(i, add(n, num(1))), mul(n, i))), Stride{Constant, 8}},
		{ir.At(a, add(i, ir.At(table, j))), Stride{Constant, 8}},
		{ir.At(ir.At(grid, i), j), Stride{Constant, 200}},
		{ir.At(ir.At(grid, i), i), Stride{Constant, 204}},
		{&ir.Member{X: ir.At(particles, i), Field: particle.Fields[1]}, Stride{Constant, 16}},
		{ir.At(ir.At(rows, j), i), Stride{Constant, 8}},
		{ir.At(a, add(mul(i, n), j)), Stride{Invariant, row}},
		{ir.At(a, ir.Arith(ir.Min, add(i, num(1)), n)), Stride{Uneven, 8}},
		{ir.At(a, mul(ir.Arith(ir.Rem, i, n), n)), Stride{Uneven, row}},
		{ir.At(a, ir.Cast(i, ir.Short)), Stride{Uneven, 8}},
		{ir.At(a, add(unsigned(i), unsigned(n))), Stride{Uneven, 8}},
		// What cancels must still be computed, and may fault.
		{ir.At(a, add(i, sub(k, k))), Stride{Uneven, 8}},
		{ir.At(a, add(i, mul(ir.At(table, i), num(0)))), Stride{Uneven, 8}},
		{ir.At(a, k), Stride{Kind: Scattered}},
		{ir.At(a, mul(i, i)), Stride{Kind: Scattered}},
		{ir.At(a, ir.At(table, i)), Stride{Kind: Scattered}},
		{ir.At(ir.At(rows, i), j), Stride{Kind: Scattered}},
	} {
		if got := motionOf(upTo(i, n), UnsignedWrap, k).Place(c.place); got != c.want {
			t.Errorf("%s has the stride %v, not %v", ir.Format(c.place), got, c.want)
		}
	}
}

func TestWrappingSumsAreNotRegular(t *testing.T) {
	m := motionOf(upTo(i, n), AllWrap)
	if got := m.Place(ir.At(a, add(i, n))); got != (Stride{Uneven, 8}) {
		t.Errorf("a sum of ints has the stride %v", got)
	}
	if got := m.Place(ir.At(a, add(long(i), long(n)))); !got.Is(8) {
		t.Errorf("a sum of longs has the stride %v", got)
	}
	index := variable("u", ir.UInt)
	untilEqual := loopOver(index, unsigned(j), ir.Ne, unsigned(n), 1)
	if got := motionOf(untilEqual, UnsignedWrap).Value(index); got.IsRegular() {
		t.Errorf("an index that may wrap on its way to its limit has the stride %v", got)
	}
}

func TestRunTimeStrides(t *testing.T) {
	inner, outer := &ir.Var{Name: "inner", Type: ir.Long}, &ir.Var{Name: "outer", Type: ir.Long}
	column := &ir.Array{Elem: ir.Double, Len: -1, Stride: inner}
	matrix := variable("matrix", &ir.Array{Elem: column, Len: -1, Stride: outer})
	m := motionOf(upTo(i, n), UnsignedWrap)
	if got := m.Place(ir.At(ir.At(matrix, j), i)); got.Kind != Invariant {
		t.Errorf("with nothing assumed, the stride is %v", got)
	}
	m.Dense = &ir.VarSet{}
	if got := m.Place(ir.At(ir.At(matrix, i), j)); got.Kind != Invariant || m.Dense.List != nil {
		t.Errorf("across columns the stride is %v, and relies on %v", got, m.Dense.List)
	}
	if got := m.Place(ir.At(ir.At(matrix, j), i)); !got.Is(8) || !slices.Equal(m.Dense.List, []*ir.Var{inner}) {
		t.Errorf("down a column the stride is %v, and relies on %v", got, m.Dense.List)
	}
	m.Moving.Add(outer)
	if got := m.Place(ir.At(ir.At(matrix, j), i)); got.IsRegular() {
		t.Errorf("in an array whose shape changes, the stride is %v", got)
	}
}

func TestDifferences(t *testing.T) {
	const unknown = 999
	one := num(1)
	for _, c := range []struct {
		x, y           ir.Expr
		want, wrapping int64
	}{
		{add(n, one), add(one, n), 0, 0},
		{sub(add(n, num(3)), one), n, 2, unknown},
		{mul(add(j, one), n), add(mul(n, j), n), 0, unknown},
		{long(add(n, one)), add(long(n), ir.LongConst(1)), 0, unknown},
		{ir.Arith(ir.Div, add(j, n), num(2)), ir.Arith(ir.Div, add(n, j), num(2)), 0, 0},
		{ir.At(table, add(j, n)), ir.At(table, add(n, j)), 0, 0},
		{ir.Offset(a, add(long(j), ir.LongConst(2))), ir.Offset(a, j), 16, 16},
		{add(unsigned(n), unsigned(one)), unsigned(n), unknown, unknown},
		{unsigned(n), n, unknown, unknown},
		{ir.Cast(n, ir.Short), n, unknown, unknown},
		{ir.Cast(n, ir.Short), ir.Cast(n, ir.UChar), unknown, unknown},
		{ir.At(table, j), ir.At(table, k), unknown, unknown},
		{ir.Offset(a, j), ir.Offset(b, j), unknown, unknown},
	} {
		for overflow, want := range []int64{UnsignedWrap: c.want, AllWrap: c.wrapping} {
			got, isConstant := Difference(c.x, c.y, Overflow(overflow))
			if !isConstant {
				got = unknown
			}
			if got != want {
				t.Errorf("by rule %d, %s less %s is %d, not %d", overflow, ir.Format(c.x), ir.Format(c.y), got, want)
			}
		}
	}
}

func TestSameIterations(t *testing.T) {
	zero, one := num(0), num(1)
	size := variable("size", ir.ULong)
	for name, c := range map[string]struct {
		first, second *ir.For
		want          bool
	}{
		"another spelling": {upTo(i, mul(n, k)), upTo(j, mul(k, n)), true},
		"another test":     {upTo(i, n), loopOver(j, zero, ir.Le, sub(n, one), 1), true},
		"a wider limit":    {upTo(i, n), upTo(j, long(n)), true},
		"downwards":        {loopOver(i, n, ir.Ge, zero, -1), loopOver(j, n, ir.Gt, num(-1), -1), true},
		"one trip more":    {upTo(i, n), loopOver(j, zero, ir.Le, n, 1), false},
		"another start":    {upTo(i, n), loopOver(j, one, ir.Lt, n, 1), false},
		"another step":     {upTo(i, n), loopOver(j, zero, ir.Lt, n, 2), false},
		"an unsigned test": {upTo(i, size), loopOver(j, zero, ir.Le, sub(size, ir.Number(1, ir.ULong)), 1), false},
		"a cast limit":     {upTo(i, n), upTo(j, ir.Cast(n, ir.ULong)), false},
	} {
		if got := SameIterations(c.first, c.second, UnsignedWrap); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestSurveyFollowsVariables(t *testing.T) {
	outer, inner := upTo(i, n), upTo(j, n)
	left := variable("left", ir.Int)
	outer.Body.Set(k, mul(i, n))
	outer.Body.Add(inner)
	inner.Body.Set(left, sub(j, num(1)))
	inner.Body.When(ir.Compare(ir.Lt, left, num(0))).Set(left, sub(n, num(1)))
	inner.Body.Set(ir.At(a, add(k, j)), ir.At(b, left))
	survey := NewSurvey(outer.Body)
	if got, want := survey.Along(inner), []Stride{{Uneven, 8}, {Constant, 8}}; !slices.Equal(got, want) {
		t.Errorf("along the inner loop the strides are %v, not %v", got, want)
	}
	if got, want := survey.Along(outer), []Stride{{}, {Invariant, 8 * TypicalLength}}; !slices.Equal(got, want) {
		t.Errorf("along the outer loop the strides are %v, not %v", got, want)
	}
	if store := survey.Accesses[1]; !store.Writes || !slices.Equal(store.Loops, []*ir.For{inner}) {
		t.Errorf("the store is described as %+v", store)
	}
}

func TestStencilsShareAStream(t *testing.T) {
	at := func(array ir.Expr, down, right int64) ir.Expr {
		return ir.At(array, add(mul(add(i, num(down)), n), add(j, num(right))))
	}
	places := []ir.Expr{at(a, 0, 1), at(a, 1, 0), at(a, -1, 0), at(b, 0, 0), ir.At(a, add(mul(k, n), j)), ir.At(b, j)}
	streams, body := NewStreams(), ir.NewBlock()
	for _, place := range places {
		streams.Add(place)
		body.Set(place, ir.Number(0, ir.Double))
	}
	if want := []ir.Expr{places[1], places[3], places[4], places[5]}; !slices.Equal(streams.Leaders, want) {
		t.Errorf("the leaders are %v, not %v", streams.Leaders, want)
	}
	pointer := variable("pointer", a.Type())
	body.Set(pointer, ir.Address(places[0]))
	body.Set(ir.Deref(pointer), ir.Number(0, ir.Double))
	// The pointer leads into the first stream, and the last two streams are the same in each row.
	inner := upTo(j, n)
	inner.Body = body
	if got := NewBytes([]*ir.For{upTo(i, n), inner}); got != 16 {
		t.Errorf("an iteration meets %d new bytes, not 16", got)
	}
}
