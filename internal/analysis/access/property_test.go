package access

import (
	"flag"
	"math"
	"math/big"
	"testing"

	"gangway/internal/ir"

	"pgregory.net/rapid"
)

// The properties are checked on the same cases in every run, unless -rapid.seed asks for others.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "20000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

var (
	integerTypes = []ir.Type{ir.Int, ir.Int, ir.Int, ir.Long, ir.UInt, ir.ULong, ir.Short, ir.UChar}
	operators    = []ir.Op{ir.Add, ir.Add, ir.Sub, ir.Sub, ir.Mul, ir.Mul, ir.Shl, ir.Div, ir.Min, ir.BitAnd, ir.Lt}
	overflows    = rapid.SampledFrom([]Overflow{AllWrap, UnsignedWrap})
	// numbers favours the neighbourhood of the points at which some type wraps.
	numbers = rapid.Custom(func(t *rapid.T) int64 {
		edge := rapid.SampledFrom([]int64{0, 0, 0, 1 << 8, 1 << 15, math.MaxInt32, math.MinInt32}).Draw(t, "edge")
		return edge + rapid.Int64Range(-3, 3).Draw(t, "offset")
	})
)

// integer draws an expression in i, j, k and the elements of table.
func integer(t *rapid.T, of ir.Type, depth int) ir.Expr {
	choices := 9
	if depth == 0 {
		choices = 3
	}
	switch rapid.IntRange(0, choices-1).Draw(t, "form") {
	case 0:
		return ir.Cast(i, of)
	case 1:
		return ir.Cast(rapid.SampledFrom([]ir.Expr{i, j, j, k}).Draw(t, "variable"), of)
	case 2:
		return ir.Number(numbers.Draw(t, "constant"), of)
	case 3:
		return ir.Cast(integer(t, rapid.SampledFrom(integerTypes).Draw(t, "type"), depth-1), of)
	case 4:
		return ir.Cast(ir.At(table, integer(t, ir.Int, depth-1)), of)
	case 5:
		return &ir.Unary{Op: ir.Neg, X: integer(t, of, depth-1), T: of}
	}
	op := rapid.SampledFrom(operators).Draw(t, "operator")
	x := integer(t, of, depth-1)
	if op == ir.Shl || op == ir.Div {
		return &ir.Binary{Op: op, X: x, Y: ir.Number(rapid.Int64Range(1, 4).Draw(t, "amount"), of), T: of}
	}
	return &ir.Binary{Op: op, X: x, Y: integer(t, of, depth-1), T: of}
}

// machine evaluates expressions by the languages' rules, with numbers of any length.
type machine struct {
	overflow Overflow
	values   map[*ir.Var]int64
	// undefined is set once signed arithmetic has overflowed where it must not.
	undefined bool
}

func newMachine(t *rapid.T, overflow Overflow) *machine {
	m := &machine{overflow: overflow, values: map[*ir.Var]int64{ir.VarOf(table): 1 << 40, ir.VarOf(a): 1 << 41}}
	for _, v := range []ir.Expr{i, j, k} {
		m.values[ir.VarOf(v)] = int64(int32(numbers.Draw(t, ir.Format(v))))
	}
	return m
}

// narrowed gives the value that a type makes of x.
func narrowed(x *big.Int, t ir.Type) *big.Int {
	count := new(big.Int).Lsh(big.NewInt(1), uint(8*ir.SizeOf(t)))
	x = new(big.Int).Mod(x, count)
	if ir.IsSigned(t) && x.BitLen() == int(8*ir.SizeOf(t)) {
		x.Sub(x, count)
	}
	return x
}

func (m *machine) result(x *big.Int, t ir.Type) *big.Int {
	held := narrowed(x, t)
	m.undefined = m.undefined || m.overflow != AllWrap && (t == ir.Int || t == ir.Long) && held.Cmp(x) != 0
	return held
}

func (m *machine) evaluate(e ir.Expr) *big.Int {
	switch e := e.(type) {
	case *ir.IntConst:
		return narrowed(big.NewInt(e.Value), e.T)
	case *ir.Ref:
		return big.NewInt(m.values[e.Var])
	case *ir.Convert:
		return narrowed(m.evaluate(e.X), e.T)
	case *ir.Index: // memory holds a jumble of its addresses
		return narrowed(big.NewInt(m.address(e)*0x5851f42d4c957f2d>>20), e.Type())
	case *ir.Unary:
		return m.result(new(big.Int).Neg(m.evaluate(e.X)), e.T)
	}
	binary := e.(*ir.Binary)
	return m.result(apply(binary.Op, m.evaluate(binary.X), m.evaluate(binary.Y)), binary.T)
}

func apply(op ir.Op, x, y *big.Int) *big.Int {
	switch op {
	case ir.Add:
		return x.Add(x, y)
	case ir.Sub:
		return x.Sub(x, y)
	case ir.Mul:
		return x.Mul(x, y)
	case ir.Shl:
		return x.Lsh(x, uint(y.Int64()))
	case ir.Div:
		return x.Quo(x, y)
	case ir.BitAnd:
		return x.And(x, y)
	case ir.Lt:
		return big.NewInt(int64(max(y.Cmp(x), 0)))
	}
	if x.Cmp(y) < 0 {
		return x
	}
	return y
}

// word gives the low 64 bits of a value.
func (m *machine) word(e ir.Expr) int64 { return narrowed(m.evaluate(e), ir.Long).Int64() }

func (m *machine) address(element *ir.Index) int64 {
	return m.word(element.X) + m.word(element.I)*ir.SizeOf(element.Type())
}

// A regular stride is what running the loop shows.
func TestStridesAgreeWithEvaluation(t *testing.T) {
	seen := map[Kind]int{}
	rapid.Check(t, func(t *rapid.T) {
		place := &ir.Index{X: a, I: integer(t, rapid.SampledFrom(integerTypes).Draw(t, "type"), 3)}
		step := rapid.SampledFrom([]int64{1, 1, -1, 3}).Draw(t, "step")
		m := newMachine(t, overflows.Draw(t, "overflow"))
		stride := motionOf(loopOver(i, j, ir.Lt, n, step), m.overflow, k).Place(place)
		var addresses []int64
		for range 5 {
			if index := m.values[ir.VarOf(i)]; index != int64(int32(index)) {
				return
			}
			addresses = append(addresses, m.address(place))
			m.values[ir.VarOf(i)] += step
			m.values[ir.VarOf(k)] ^= int64(len(addresses))
		}
		if m.undefined {
			return
		}
		seen[stride.Kind]++
		want := stride.Size
		if stride.Kind == Invariant {
			want = addresses[1] - addresses[0]
		}
		for trip := 1; trip < len(addresses) && stride.IsRegular(); trip++ {
			if got := addresses[trip] - addresses[trip-1]; got != want {
				t.Fatalf("%s has the stride %v, but goes through %v", ir.Format(place), stride, addresses)
			}
		}
	})
	for kind := Same; kind <= Scattered; kind++ {
		if seen[kind] == 0 {
			t.Errorf("no stride was of kind %d", kind)
		}
	}
}

// respelt gives an expression that is often equal to e, or a constant away from it.
func respelt(t *rapid.T, e ir.Expr) ir.Expr {
	e = ir.Rebuild(e, func(operand ir.Expr) ir.Expr {
		if _, isFixed := ir.ConstOf(operand); isFixed || ir.IsPointer(operand.Type()) {
			return operand
		}
		return respelt(t, operand)
	})
	binary, isBinary := e.(*ir.Binary)
	other := rapid.SampledFrom(integerTypes).Draw(t, "type")
	switch change := rapid.IntRange(0, 7).Draw(t, "change"); {
	case change == 1:
		return ir.Arith(ir.Add, e, ir.Number(1, e.Type()))
	case change == 2:
		return ir.Cast(ir.Cast(e, other), e.Type())
	case !isBinary || binary.Op == ir.Shl || binary.Op == ir.Div:
	case change == 3:
		return &ir.Binary{Op: binary.Op, X: binary.Y, Y: binary.X, T: binary.T}
	case change == 4:
		retyped := &ir.Binary{Op: binary.Op, X: ir.Cast(binary.X, other), Y: ir.Cast(binary.Y, other), T: other}
		return ir.Cast(retyped, binary.T)
	}
	return e
}

// A constant difference is the one that evaluation finds.
func TestDifferencesAgreeWithEvaluation(t *testing.T) {
	found := 0
	rapid.Check(t, func(t *rapid.T) {
		x := integer(t, rapid.SampledFrom(integerTypes).Draw(t, "type"), 2)
		y := respelt(t, x)
		m := newMachine(t, overflows.Draw(t, "overflow"))
		difference, isConstant := Difference(x, y, m.overflow)
		got := m.word(x) - m.word(y)
		if !isConstant || m.undefined {
			return
		}
		if got != difference {
			t.Fatalf("%s less %s is said to be %d, but is %d", ir.Format(x), ir.Format(y), difference, got)
		}
		if !ir.Equal(x, y) {
			found++
		}
	})
	if found == 0 {
		t.Error("no two spellings were found to be a constant apart")
	}
}
