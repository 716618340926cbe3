package ir

import (
	"flag"
	"math/big"
	"os"
	"pgregory.net/rapid"
	"testing"
)

func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil {
		os.Exit(2)
	}
	m.Run()
}

// exact gives the mathematical value of an integer constant.
func exact(e Expr) *big.Int {
	c := e.(*IntConst)
	if IsSigned(c.T) {
		return big.NewInt(c.Value)
	}
	return new(big.Int).SetUint64(uint64(c.Value))
}

func TestTripsCountsTheIterationsThatCWouldRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		index := rapid.SampledFrom([]*Basic{SChar, UChar, Short, Int, UInt, Long, ULong}).Draw(t, "type")
		near := rapid.SampledFrom([]int64{0, 1<<(8*index.Bytes-1) - 1, -1 << (8*index.Bytes - 1), -1}).Draw(t, "edge")
		value := func(name string) Expr { return Number(near+rapid.Int64Range(-40, 40).Draw(t, name), index) }
		loop := &For{Var: NewTemp("i", index), Start: value("start"), Limit: value("limit"), Cmp: rapid.SampledFrom([]Op{Lt, Le, Gt, Ge}).Draw(t, "cmp")}
		step := rapid.Int64Range(1, 7).Draw(t, "step")
		if !loop.Ascends() {
			step = -step
		}
		loop.Step = LongConst(step)

		span := new(big.Int).Sub(exact(loop.Limit), exact(loop.Start))
		if span.CmpAbs(big.NewInt(1000)) > 0 {
			t.Skip("the bounds straddle the type's edge")
		}
		var want int64
		for moved := int64(0); IsConst(Compare(loop.Cmp, LongConst(moved), LongConst(span.Int64())), 1); moved += step {
			want++
		}
		if got := loop.Trips(); !IsConst(got, want) {
			t.Fatalf("%s gives %s trips, want %d", Dump(&For{Var: loop.Var, Start: loop.Start, Cmp: loop.Cmp, Limit: loop.Limit, Step: loop.Step, Body: NewBlock()}), Format(got), want)
		}
	})
}

func TestIdentitiesLeaveIntegersUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kind := rapid.SampledFrom([]*Basic{SChar, UChar, Short, UShort, Int, UInt, Long, ULong}).Draw(t, "type")
		r := Reduction{Op: rapid.SampledFrom([]Op{Add, Mul, Min, Max, BitAnd, BitOr, BitXor}).Draw(t, "op")}
		value := Number(rapid.Int64().Draw(t, "value"), kind)
		if got := r.Combine(value, Identity(r.Op, kind)); !Equal(got, value) {
			t.Fatalf("%s %s its identity is %s", Format(value), r.Op, Format(got))
		}
	})
}

func TestOnePlaceHasOneForm(t *testing.T) {
	p, i := Use(NewTemp("p", PointerTo(Double))), Use(NewTemp("i", Long))
	if a, b := Deref(Offset(p, i)), At(p, i); !Equal(a, b) {
		t.Errorf("%s differs from %s", Format(a), Format(b))
	}
	if got := Format(At(Offset(p, i), LongConst(2))); got != "p[i + 2]" {
		t.Errorf("got %s", got)
	}
}

// A Fortran array a(n, m) with strides of its own, such as a section passed to an assumed-shape dummy.
func TestStridedArraysStepByTheirStrides(t *testing.T) {
	n, m, s1, s2 := NewTemp("n", Long), NewTemp("m", Long), NewTemp("s1", Long), NewTemp("s2", Long)
	column := &Array{Elem: Double, Len: -1, Extent: n, Stride: s1}
	whole := &Array{Elem: column, Len: -1, Extent: m, Stride: s2}
	dense := &Array{Elem: &Array{Elem: Double, Len: -1, Extent: n}, Len: 3}
	for want, got := range map[string]Expr{"s2": Step(whole), "s1": Step(column), "n": Step(dense), "3 * n * 8": Bytes(dense)} {
		if Format(got) != want {
			t.Errorf("got %s, want %s", Format(got), want)
		}
	}
	a, body := NewTemp("a", whole), NewBlock()
	body.Set(At(At(Use(a), LongConst(1)), LongConst(2)), Number(0, Double))
	if free := Free(body).List; len(free) != 5 || free[4] != a {
		t.Errorf("the shape must come before the array among %d free variables", len(free))
	}
}

func TestCloneHasItsOwnLabels(t *testing.T) {
	inner, outer := &Label{Name: "inner"}, &Label{Name: "outer"}
	twin := Clone(NewBlock(&Goto{Target: inner}, &Goto{Target: outer}, inner))
	if label := twin.Stmts[2]; label == Stmt(inner) || twin.Stmts[0].(*Goto).Target != label || twin.Stmts[1].(*Goto).Target != outer {
		t.Errorf("wrong jumps in\n%s", Dump(twin))
	}
}
