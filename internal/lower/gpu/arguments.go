package gpu

import "gangway/internal/ir"

// A platform bounds the size of a kernel's argument. One that is larger goes to device memory, and the kernel takes its
// header and its address:
//
//	kernel(struct { header; a; b; ... } all)    becomes    kernel(struct { header; address; } some)
//	    ... all.a ...                                          ... ((struct ... *)some.address)->a ...

// headerBytes is the size of gw_header, and some room for it to grow.
const headerBytes = 64

// takesArgumentInMemory reports whether a function is a kernel whose argument is too large for the platform.
func (p *platform) takesArgumentInMemory(f *function) bool {
	return f.isKernel && ir.SizeOf(f.Params[0].Type) > p.Can().ArgumentBytes-headerBytes
}

// readArgumentFromMemory changes such a kernel, which must have a body of its own.
func readArgumentFromMemory(kernel *ir.Func) {
	whole := kernel.Params[0]
	record := whole.Type.(*ir.Struct)
	header := &ir.Field{Name: "header", Type: headerType}
	address := &ir.Field{Name: "address", Type: addressType}
	short := &ir.Struct{Tag: record.Tag + "_in_memory", Fields: []*ir.Field{header, address}}
	short.Layout()
	received := ir.NewTemp(whole.Name, short)
	inMemory := ir.Deref(ir.Cast(&ir.Member{X: ir.Use(received), Field: address}, ir.PointerTo(record)))
	ir.Rewrite(kernel.Body, func(e ir.Expr) ir.Expr {
		member, isMember := e.(*ir.Member)
		switch {
		case !isMember || ir.VarOf(member.X) != whole:
			return nil
		case member.Field == record.Fields[0]:
			return &ir.Member{X: ir.Use(received), Field: header}
		}
		return &ir.Member{X: inMemory, Field: member.Field}
	})
	kernel.Params = []*ir.Var{received}
}
