package lower

import "gangway/internal/ir"

// SpellByteStrides rewrites the elements of arrays whose strides are in bytes, which analysis understands and nothing
// after it does:
//
//	z[j][i]  becomes  *(T *)((unsigned char *)&z[0][0] + j*stride2 + i*stride1)
func SpellByteStrides(unit *ir.Unit) {
	if !unit.HasByteStrides {
		return
	}
	for _, f := range unit.Funcs {
		for _, body := range f.Bodies {
			ir.Rewrite(body, byteElement)
		}
	}
	for _, site := range unit.Sites {
		if site.Region == nil {
			continue
		}
		for _, kernel := range site.Region.Kernels {
			ir.Rewrite(kernel.Body, byteElement)
		}
	}
}

func byteElement(e ir.Expr) ir.Expr {
	element, ok := e.(*ir.Index)
	if !ok || !hasByteStride(element) || ir.IsArray(e.Type()) {
		return nil
	}
	first, offset := firstAndOffset(element)
	if ir.IsConst(offset, 0) {
		return nil
	}
	bytes := ir.Cast(ir.Address(first), ir.PointerTo(ir.UChar))
	return ir.Deref(ir.Cast(ir.Offset(bytes, offset), ir.PointerTo(e.Type())))
}

func hasByteStride(element *ir.Index) bool {
	array, ok := element.X.Type().(*ir.Array)
	return ok && array.InBytes
}

// firstAndOffset gives a place with its subscripts set to 0, and the bytes from there to the place.
func firstAndOffset(place ir.Expr) (first, offset ir.Expr) {
	element, ok := place.(*ir.Index)
	if !ok || !hasByteStride(element) {
		return place, ir.LongConst(0)
	}
	first, offset = firstAndOffset(element.X)
	if !ir.IsConst(element.I, 0) {
		subscript := ir.Cast(ir.Replace(element.I, byteElement), ir.Long)
		offset = ir.Arith(ir.Add, offset, ir.Arith(ir.Mul, subscript, ir.ByteStep(element.X.Type())))
	}
	return &ir.Index{X: first, I: ir.LongConst(0)}, offset
}
