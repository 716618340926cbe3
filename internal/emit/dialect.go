package emit

import (
	"strings"

	"gangway/internal/device"
	"gangway/internal/emit/prelude"
	"gangway/internal/ir"
)

// dialect is how one GPU platform spells things.
type dialect struct {
	// name is the platform's in symbols, and in enum gw_platform.
	name    string
	prelude *prelude.Prelude
	// spaces holds the qualifier of each address space, where pointers have one.
	spaces map[ir.Space]string
	// overloadsMaths is set when the functions for float have no suffix.
	overloadsMaths bool
	// anyTypesAlias is set when the compiler assumes nothing from the types of accesses.
	anyTypesAlias bool
	// marksAliasing is set for a unit that must tell the compiler not to.
	marksAliasing bool
}

var dialects = map[device.Platform]*dialect{
	device.CUDA: {name: "cuda", prelude: prelude.CUDA, anyTypesAlias: true},
	device.OpenCLC: {
		name: "opencl", prelude: prelude.OpenCL, overloadsMaths: true,
		spaces: map[ir.Space]string{ir.GlobalSpace: "global ", ir.SharedSpace: "local "},
	},
	device.PZCL: {name: "pzcl", prelude: prelude.PZCL},
}

// gpuBasics spells the types that GPUs have under other names, or have only room for.
var gpuBasics = map[*ir.Basic]string{
	ir.Bool: "unsigned char", ir.SignedChar: "signed char", ir.PlainUChar: "unsigned char",
	ir.LongLong: "long", ir.ULongLong: "unsigned long",
	ir.ComplexFloat: "gw_complex_float", ir.ComplexDouble: "gw_complex_double",
	ir.Half: "unsigned short", ir.Int128: "gw_wide",
	ir.UInt128: "gw_wide", ir.LongDouble: "gw_wide", ir.Quad: "gw_wide",
	ir.ComplexLongDouble: "gw_wide_pair",
}

// gpuDeclaration is printer.declaration for a GPU. A pointer leads into the given space, and any that it
// points at into global memory. Qualifiers are left out, since C++ would refuse to drop them.
func (p *printer) gpuDeclaration(t ir.Type, space ir.Space, qualifier, name string) string {
	base := "void"
	switch t := t.(type) {
	case *ir.Pointer:
		inner := strings.TrimSpace("*" + qualifier + name)
		elem := ir.FixedPart(t.Elem)
		if ir.IsArray(elem) {
			inner = "(" + inner + ")"
		}
		return p.gpuDeclaration(elem, ir.GlobalSpace, p.dialect.spaces[space], inner)
	case *ir.Array:
		return p.gpuDeclaration(t.Elem, ir.GlobalSpace, qualifier, name+bounds(t))
	case *ir.Struct:
		base = p.recordName(t)
	case *ir.Basic:
		base = gpuBasics[t]
		if base == "" {
			base = t.Name
		}
		base = p.aliasing(t, base)
	case *ir.Opaque:
		base = opaqueName(t)
	}
	return strings.TrimSpace(qualifier + base + " " + name)
}

// typeOf spells the type of an expression.
func (p *printer) typeOf(e ir.Expr) string {
	if p.dialect == nil {
		return p.declaration(e.Type(), 0, "")
	}
	return p.gpuDeclaration(e.Type(), p.memory.SpaceOf(e), "", "")
}

// volatileCast spells the cast to the type of a pointer, with volatile on what that points at.
func (p *printer) volatileCast(pointer ir.Expr) string {
	qualifier := p.dialect.spaces[p.memory.SpaceOf(pointer)] + "volatile "
	return "(" + p.gpuDeclaration(ir.ElemOf(pointer.Type()), ir.GlobalSpace, qualifier, "*") + ")"
}

// typeArgument spells a scalar's type so that a macro can put a qualifier after it.
func (p *printer) typeArgument(e ir.Expr) string {
	text := p.typeOf(e)
	if strings.Contains(text, "(") {
		return "__typeof__(" + text + ")"
	}
	return text
}
