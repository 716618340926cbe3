package storage

import (
	"testing"

	"gangway/internal/ir"
)

var reals = &ir.Array{Elem: ir.Double, Len: 10}

func named(id *ir.StorageID) Object { return Variable(&ir.Var{Type: reals, Identity: id}) }

func pointer(quals ir.Quals) *ir.Var { return &ir.Var{Type: ir.PointerTo(ir.Double), Quals: quals} }

func TestMayOverlap(t *testing.T) {
	u := &ir.Field{Name: "u", Holding: ir.Allocatable}
	v := &ir.Field{Name: "v", Holding: ir.Allocatable}
	nx, ny := &ir.Field{Name: "nx"}, &ir.Field{Name: "ny"}
	grid, other := &ir.StorageID{Whole: "grid"}, &ir.StorageID{Whole: "other"}
	target := &ir.StorageID{Whole: "target", Sharing: ir.Target}
	pointed := &ir.StorageID{Whole: "pointer", Sharing: ir.Pointed}
	common := func(declaration string, from, to int64) Object {
		return named(&ir.StorageID{Area: &ir.Area{Block: "/c/", Declaration: declaration, From: from, To: to}})
	}
	throughDescriptor := Object{Root: &ir.Var{Type: &ir.Struct{}, Identity: grid}, Path: []*ir.Field{u, {Name: "base"}, nil}}

	for _, c := range []struct {
		name string
		a, b Object
		want bool
	}{
		{"anything and a variable", Object{}, named(grid), true},
		{"two variables", named(nil), named(nil), false},
		{"two pointers", TargetOf(pointer(0)), TargetOf(pointer(0)), true},
		{"two restrict pointers", TargetOf(pointer(ir.Restrict)), TargetOf(pointer(ir.Restrict)), false},
		{"a restrict pointer and a plain one", TargetOf(pointer(ir.Restrict)), TargetOf(pointer(0)), true},
		{"a pointer and a target", named(pointed), named(target), true},
		{"a pointer and no target", named(pointed), named(grid), false},
		{"a variable and its component", named(grid), named(grid.Member(nx)), true},
		{"two components", named(grid.Member(nx)), named(grid.Member(ny)), false},
		{"a variable and what it holds", named(grid), named(grid.Member(u)), false},
		{"one allocatable twice", named(grid.Member(u)), throughDescriptor, true},
		{"two allocatables", named(grid.Member(v)), throughDescriptor, false},
		{"allocatables of two variables", named(grid.Member(u)), named(other.Member(u)), false},
		{"allocatables of a pointer and a target", named(pointed.Member(u)), named(target.Member(u)), true},
		{"one declaration of a block", common("a", 0, 16), common("a", 8, 24), false},
		{"two declarations that meet", common("a", 0, 16), common("b", 8, 24), true},
		{"two declarations that do not", common("a", 0, 8), common("b", 8, 24), false},
		{"an equivalence and a block", named(&ir.StorageID{Area: &ir.Area{}}), common("a", 0, 8), true},
		{"other files and a local", Object{Outside: true}, named(grid), false},
		{"other files and a target", Object{Outside: true}, named(target), true},
	} {
		if MayOverlap(c.a, c.b) != c.want || MayOverlap(c.b, c.a) != c.want {
			t.Errorf("%s: want %v both ways", c.name, c.want)
		}
	}
}

func TestTypesMeet(t *testing.T) {
	record := &ir.Struct{Fields: []*ir.Field{{Type: ir.Double}}}
	record.Layout()
	for _, c := range []struct {
		a, b ir.Type
		want bool
	}{
		{ir.Int, ir.UInt, true}, {ir.Int, ir.Float, false}, {ir.Float, ir.Double, false}, {ir.UChar, ir.Double, true},
		{ir.ComplexDouble, ir.Double, true}, {record, ir.Double, true}, {record, ir.Int, false}, {nil, ir.Int, true},
	} {
		if TypesMeet(c.a, c.b) != c.want || TypesMeet(c.b, c.a) != c.want {
			t.Errorf("%v and %v: want %v both ways", c.a, c.b, c.want)
		}
	}
}

func routine(params []*ir.Var, body ...ir.Stmt) *ir.Func {
	return &ir.Func{Params: params, Body: ir.NewBlock(body...)}
}

func call(f *ir.Func, args ...ir.Expr) *ir.Call { return &ir.Call{Func: f, Args: args} }

func zero(place ir.Expr) *ir.Assign {
	return &ir.Assign{Target: place, Value: ir.Number(0, place.Type())}
}

func TestMayChange(t *testing.T) {
	global := ir.Use(&ir.Var{Type: ir.Double, Storage: ir.Global})
	local := ir.Use(&ir.Var{Type: ir.Double})
	p, integers := pointer(0), ir.Use(&ir.Var{Type: ir.PointerTo(ir.Int)})
	clears := routine([]*ir.Var{p}, zero(ir.Deref(ir.Use(p))))
	reads := routine([]*ir.Var{p}, &ir.Return{Value: ir.Deref(ir.Use(p))})
	recursive := routine(nil, zero(global))
	recursive.Body.Add(call(recursive))
	intentIn := call(&ir.Func{}, ir.Address(local))
	intentIn.Reaches = []ir.Reach{{ReadOnly: true}}

	for _, c := range []struct {
		name  string
		code  ir.Stmt
		value ir.Expr
		want  bool
	}{
		{"a callee's callee", call(routine(nil, call(routine(nil, zero(global))))), global, true},
		{"a recursive callee", call(recursive), global, true},
		{"an argument that is written", call(clears, ir.Address(local)), local, true},
		{"an argument that is read", call(reads, ir.Address(local)), local, false},
		{"another argument", call(clears, ir.Address(local)), global, false},
		{"an unseen callee and a global", call(&ir.Func{}), global, true},
		{"an unseen callee and a local", call(&ir.Func{}), local, false},
		{"an unseen pure callee", call(&ir.Func{Pure: true}), global, false},
		{"an unseen callee that may only read", intentIn, local, false},
		{"a pointer and a global", zero(ir.Deref(ir.Use(p))), global, true},
		{"a pointer and a local", zero(ir.Deref(ir.Use(p))), local, false},
		{"a pointer of another type", zero(ir.Deref(integers)), global, false},
	} {
		if got := New(&ir.Unit{}).Of(c.code).MayChange(c.value); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
	if !New(&ir.Unit{MixesTypes: true}).Of(zero(ir.Deref(integers))).MayChange(global) {
		t.Error("types keep storage apart in a unit that mixes them")
	}
}

func TestEachRoutineOfACycleHasItsEffects(t *testing.T) {
	global := ir.Use(&ir.Var{Type: ir.Double, Storage: ir.Global})
	other := ir.Use(&ir.Var{Type: ir.Double, Storage: ir.Global})
	even := routine(nil, zero(global))
	odd := routine(nil, call(even))
	even.Body.Add(call(odd))
	analysis := New(&ir.Unit{})
	for _, f := range []*ir.Func{even, odd} {
		effects := analysis.Of(call(f))
		if !effects.MayChange(global) || effects.MayChange(other) {
			t.Errorf("got %+v", effects.Accesses)
		}
	}
}
