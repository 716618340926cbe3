package gpu

import "gangway/internal/ir"

// OpenCL has no bit-fields, so kernels reach them through the bytes that they lie in.

func bitField(e ir.Expr) *ir.Member {
	if member, ok := e.(*ir.Member); ok && member.Field.BitField {
		return member
	}
	return nil
}

// eachByte calls visit with each byte of a bit-field, and how far the field's bit 0 is below that byte's.
func eachByte(m *ir.Member, visit func(place ir.Expr, below int64)) {
	bytes := ir.Cast(ir.Address(m.X), bytePointer)
	for i := int64(0); 8*i < m.Field.Shift+m.Field.Bits; i++ {
		visit(ir.At(bytes, ir.LongConst(m.Field.Offset+i)), 8*i-m.Field.Shift)
	}
}

// shifted moves bits up, or down by a negative count.
func shifted(e ir.Expr, by int64) ir.Expr {
	if by < 0 {
		return ir.Arith(ir.Shr, e, intConst(int(-by)))
	} else if by > 0 {
		return ir.Arith(ir.Shl, e, intConst(int(by)))
	}
	return e
}

func loadBits(m *ir.Member) ir.Expr {
	bits := ir.Number(0, ir.ULong)
	spare := 64 - m.Field.Bits
	eachByte(m, func(place ir.Expr, below int64) {
		bits = ir.Arith(ir.BitOr, bits, shifted(ir.Cast(place, ir.ULong), below))
	})
	bits = shifted(bits, spare)
	if ir.IsSigned(m.Type()) {
		bits = ir.Cast(bits, ir.Long)
	}
	return ir.Cast(shifted(bits, -spare), m.Type())
}

func storeBits(store *ir.Assign) ir.Stmt {
	m := bitField(store.Target)
	b := &ir.Block{Origin: store.Origin}
	value := b.Hold("bits", ir.Cast(store.Value, ir.ULong))
	ones := shifted(ir.Number(-1, ir.ULong), m.Field.Bits-64)
	record := ir.Deref(ir.Use(b.Let("record", ir.Address(m.X))))
	eachByte(&ir.Member{X: record, Field: m.Field}, func(place ir.Expr, below int64) {
		mask := shifted(ones, -below)
		kept := ir.Arith(ir.BitAnd, ir.Cast(place, ir.ULong), ir.Apply(ir.BitNot, mask))
		b.Set(place, ir.Arith(ir.BitOr, kept, ir.Arith(ir.BitAnd, shifted(value, -below), mask)))
	})
	return b
}
