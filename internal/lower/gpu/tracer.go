package gpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// mostSteps bounds the work of following one size.
const mostSteps = 1000

// A tracer spells one size of a forecast in the launcher's terms. Its methods give nil for what they cannot.
type tracer struct {
	*forecaster
	// loops lists those on whose indices the size depends, each after those on which its own bounds do.
	loops   []sampledLoop
	numbers map[*ir.For]*ir.Var
	// following holds the stores whose values are being traced.
	following []*ir.Assign
	// peeks is set once the size has been found to depend on device memory.
	peeks bool
	steps int
}

// A traced value is an integer or an address. An address within one of the kernel's own variables counts from that.
type traced struct {
	number ir.Expr
	within *ir.Var
}

func plain(number ir.Expr) *traced {
	if number == nil {
		return nil
	}
	return &traced{number: number}
}

// number traces an integer, or an address in device memory, and gives it as a Long.
func (t *tracer) number(e ir.Expr) ir.Expr {
	if found := t.value(e); found != nil && found.within == nil {
		return found.number
	}
	return nil
}

func (t *tracer) value(e ir.Expr) *traced {
	t.steps++
	if t.steps > mostSteps || !ir.IsPointer(e.Type()) && (!ir.IsInteger(e.Type()) || isForeign(e.Type())) {
		return nil
	}
	switch e := e.(type) {
	case *ir.IntConst:
		return plain(ir.LongConst(e.Value))
	case *ir.AddressOf:
		return t.address(e.X)
	case *ir.Convert:
		return t.value(e.X)
	case *ir.Unary:
		if x := t.number(e.X); x != nil {
			return plain(ir.Cast(ir.Apply(e.Op, x), ir.Long))
		}
	case *ir.Binary:
		return plain(t.operation(e.Op, e.X, e.Y))
	case *ir.Select:
		return t.choice(e)
	case *ir.Intrinsic:
		return t.intrinsic(e)
	case *ir.Ref:
		return t.variable(e.Var)
	case *ir.Index, *ir.Member:
		return t.load(t.address(e), e.Type())
	}
	return nil
}

func (t *tracer) operation(op ir.Op, left, right ir.Expr) ir.Expr {
	x := t.number(left)
	y := t.number(right)
	switch {
	case x == nil || y == nil:
		return nil
	case op == ir.And || op == ir.Or:
		return ir.Cast(ir.Logical(op, x, y), ir.Long)
	case op.IsComparison():
		return ir.Cast(ir.Compare(op, x, y), ir.Long)
	case op == ir.Div || op == ir.Rem:
		return ir.Choose(ir.Compare(ir.Gt, y, zero), ir.Arith(op, x, y), zero)
	}
	return ir.Arith(op, x, y)
}

func (t *tracer) choice(e *ir.Select) *traced {
	then := t.value(e.Then)
	otherwise := t.value(e.Else)
	if then == nil || otherwise == nil || then.within != otherwise.within {
		return greatest(then, otherwise)
	} else if cond := t.number(e.Cond); cond != nil {
		return &traced{ir.Choose(cond, then.number, otherwise.number), then.within}
	}
	return greatest(then, otherwise)
}

// greatest chooses between two values that something may have, either of which may be nil. Any address beats null.
func greatest(a, b *traced) *traced {
	switch {
	case a == nil || b != nil && a.within == nil && b.within != nil:
		return b
	case b == nil || a.within != nil:
		return a
	}
	return plain(ir.Arith(ir.Max, a.number, b.number))
}

func (t *tracer) intrinsic(e *ir.Intrinsic) *traced {
	switch ir.IntrinsicOf(e) {
	case prim.ReadOnly:
		return t.load(t.value(e.Args[0]), e.T)
	case prim.Min:
		return plain(t.operation(ir.Min, e.Args[0], e.Args[1]))
	case prim.Max:
		return plain(t.operation(ir.Max, e.Args[0], e.Args[1]))
	}
	return nil
}

func (t *tracer) variable(v *ir.Var) *traced {
	_, isOwn := t.stores[v]
	isSetLater := slices.ContainsFunc(t.kernel.scratch, func(s scratch) bool { return s.pointer == v || s.count == v })
	switch {
	case t.around[v] != nil:
		return plain(t.index(t.around[v]))
	case isOwn || t.stored.Has(v):
		return t.load(t.address(ir.Use(v)), v.Type)
	case isSetLater || !t.isLaunchers(v):
		return nil
	}
	return plain(ir.Cast(ir.Use(v), ir.Long))
}

// isLaunchers reports whether a variable that the kernel does not declare has its value in the launcher.
func (t *tracer) isLaunchers(v *ir.Var) bool { return v.Storage != ir.Static && !t.resident.Has(v) }

// index gives a loop's index in the iteration that is being sampled.
func (t *tracer) index(loop *ir.For) ir.Expr {
	start, step, trips := loop.Start, loop.Step, loop.Trips()
	if slices.ContainsFunc(t.path, func(f *function) bool { return f.strides.Has(loop.Var) }) {
		start, step, trips = zero, one, loop.Limit // of all the threads together
	}
	start, step = t.number(start), t.number(step)
	if start == nil || step == nil {
		return nil
	}
	if t.numbers[loop] == nil {
		trips = t.number(trips)
		if trips == nil {
			return nil
		}
		t.numbers[loop] = ir.NewTemp("iteration", ir.Long)
		t.loops = append(t.loops, sampledLoop{t.numbers[loop], trips})
	}
	return ir.Arith(ir.Add, start, ir.Arith(ir.Mul, ir.Use(t.numbers[loop]), step))
}

func (t *tracer) address(place ir.Expr) *traced {
	switch e := place.(type) {
	case *ir.Ref:
		if _, isOwn := t.stores[e.Var]; isOwn {
			return &traced{zero, e.Var}
		} else if t.stored.Has(e.Var) {
			return plain(ir.Cast(lower.AddressOf(e.Var), ir.Long))
		}
	case *ir.Member:
		if !e.Field.BitField {
			return moved(t.address(e.X), ir.LongConst(e.Field.Offset))
		}
	case *ir.Index:
		distance := zero
		if !ir.IsConst(e.I, 0) {
			distance = t.operation(ir.Mul, e.I, ir.ByteStep(e.X.Type()))
		}
		if ir.IsArray(e.X.Type()) {
			return moved(t.address(e.X), distance)
		}
		return moved(t.value(e.X), distance)
	}
	return nil
}

func moved(address *traced, bytes ir.Expr) *traced {
	if address == nil || bytes == nil {
		return nil
	}
	return &traced{ir.Arith(ir.Add, address.number, bytes), address.within}
}

// load gives what is at an address: in device memory now, or the greatest that is ever stored in the kernel's variable.
func (t *tracer) load(address *traced, of ir.Type) (found *traced) {
	switch {
	case address == nil:
		return nil
	case address.within == nil:
		t.peeks = true
		bits := lower.Pure(prim.Peek, ir.Use(t.host), address.number, ir.Bytes(of))
		if ir.IsInteger(of) {
			bits = ir.Cast(ir.Cast(bits, of), ir.Long)
		}
		return plain(bits)
	case t.around[address.within] != nil:
		return plain(t.index(t.around[address.within]))
	}
	offset, isFixed := ir.ConstOf(address.number)
	for _, store := range t.stores[address.within] {
		if isFixed && !slices.Contains(t.following, store) {
			t.following = append(t.following, store)
			found = greatest(found, t.storedAt(store, offset, of))
			t.following = t.following[:len(t.following)-1]
		}
	}
	return found
}

// storedAt gives what an assignment leaves at an offset in its variable.
func (t *tracer) storedAt(store *ir.Assign, offset int64, of ir.Type) *traced {
	target := t.address(store.Target)
	if target == nil {
		return nil
	}
	start, isFixed := ir.ConstOf(target.number)
	switch {
	case !isFixed || offset < start || offset >= start+ir.SizeOf(store.Target.Type()):
		return nil
	case ir.IsScalar(store.Target.Type()):
		return t.value(store.Value)
	}
	return t.load(moved(t.address(store.Value), ir.LongConst(offset-start)), of)
}
