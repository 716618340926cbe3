package gpu

import (
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// expandHeap appends the code for a call of malloc or its kin, and gives its result; or nil for another call. A thread
// that finds the device's heap full stops the program, since few kernels look for a null pointer.
func (l *lowering) expandHeap(b *ir.Block, pos diag.Pos, name string, args []ir.Expr) ir.Expr {
	long := func(i int) ir.Expr { return b.Hold("given", ir.Cast(args[i], ir.Long)) }
	switch {
	case name == "malloc" && len(args) == 1:
		return l.take(b, pos, long(0))
	case name == "calloc" && len(args) == 2:
		count := long(0)
		size := long(1)
		most := ir.Arith(ir.Div, ir.Cast(unlimited, ir.ULong), ir.Cast(ir.Arith(ir.Max, size, one), ir.ULong))
		fits := ir.Compare(ir.Le, ir.Cast(count, ir.ULong), most)
		bytes := b.Hold("bytes", ir.Choose(fits, ir.Arith(ir.Mul, count, size), unlimited))
		address := l.take(b, pos, bytes)
		b.Add(l.callLibrary("memset", nil, address, intConst(0), bytes))
		return address
	case name == "realloc" && len(args) == 2:
		old := long(0)
		bytes := long(1)
		address := l.take(b, pos, bytes)
		moving := b.When(old)
		moving.Add(l.callLibrary("memcpy", nil, address, old, ir.Arith(ir.Min, bytes, l.roomAt(moving, pos, old))))
		moving.Add(lower.Call(prim.HeapGive, ir.Use(l.context), old))
		return address
	case name == "free" && len(args) == 1:
		address := long(0)
		freeing := b.When(address)
		l.roomAt(freeing, pos, address)
		freeing.Add(lower.Call(prim.HeapGive, ir.Use(l.context), address))
		return zero
	}
	return nil
}

func (l *lowering) take(b *ir.Block, pos diag.Pos, bytes ir.Expr) ir.Expr {
	address := lower.Evaluate(b, ir.NewTemp("block", ir.Long), prim.HeapTake, ir.Use(l.context), bytes)
	l.stopUnless(b, address, pos, "the device's heap has no room for this allocation; raise GANGWAY_HEAP_MEGABYTES")
	return address
}

func (l *lowering) roomAt(b *ir.Block, pos diag.Pos, address ir.Expr) ir.Expr {
	room := lower.Evaluate(b, ir.NewTemp("room", ir.Long), prim.HeapRoom, ir.Use(l.context), address)
	l.stopUnless(b, room, pos, "this frees memory that device code did not allocate, or has freed already")
	return room
}

func (l *lowering) stopUnless(b *ir.Block, holds ir.Expr, pos diag.Pos, why string) {
	b.When(ir.Apply(ir.Not, holds)).Add(l.expandLibrary(ir.Stop(pos, why))...)
}
