package emit

import (
	"fmt"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// primitiveName spells a primitive in its form for this platform and for the types of one use.
func (p *printer) primitiveName(id prim.ID, result ir.Type, args []ir.Expr) string {
	if p.meaning.QuickComplex {
		id = quickForm(id)
	}
	if id.Has(prim.OnComplex) && p.dialect != nil {
		p.usesComplex = true
	}
	info := id.Info()
	t := ir.GenericType(id, result, args)
	switch {
	case info.Affix == prim.UnitName:
		return tableMacro(p.program.Unit)
	case info.Affix == prim.ScalarName:
		return info.Name + "_" + scalarTag(t)
	case info.Affix == prim.VectorName:
		return info.Name + "_" + vectorTag(t)
	case info.Affix == prim.VectorNames:
		return fmt.Sprintf("gw_%s_%s_%s", vectorTag(t), info.Name, vectorTag(args[0].Type()))
	case p.dialect != nil && info.OnGPU != "":
		return info.OnGPU + ir.PrecisionSuffix(t)
	case id.Has(prim.Library):
		return p.libraryName(id, t)
	}
	return ir.ScalarName(id, t)
}

// libraryName spells a function of C's library for the type t.
func (p *printer) libraryName(id prim.ID, t ir.Type) string {
	switch {
	case ir.IsVector(t):
		return "gw_" + id.String() + "_" + vectorTag(t)
	case p.dialect != nil && p.dialect.overloadsMaths:
		return id.String()
	case p.dialect != nil:
		return ir.ScalarName(id, t)
	case id.Has(prim.OwnScalarForm) && t != ir.LongDouble && !p.constant:
		return "gw_math_" + ir.ScalarName(id, t)
	}
	return "__builtin_" + ir.ScalarName(id, t)
}

func quickForm(id prim.ID) prim.ID {
	switch id {
	case prim.ComplexMultiply:
		return prim.QuickMultiply
	case prim.ComplexDivide:
		return prim.QuickDivide
	}
	return id
}

// scalarTag names a scalar type in one word.
func scalarTag(t ir.Type) string {
	if t == ir.ULong {
		return "ulong"
	}
	return t.String()
}

// vectorTag names a vector type by its lanes, such as f64x4.
func vectorTag(t ir.Type) string {
	vector := t.(*ir.Basic)
	letter := 'u'
	if ir.IsReal(vector.Part) {
		letter = 'f'
	} else if vector.Part.Signed {
		letter = 'i'
	}
	return fmt.Sprintf("%c%dx%d", letter, 8*vector.Part.Bytes, vector.Bytes/vector.Part.Bytes)
}

// tableMacro names the macro that reads a unit's part of gw_header.table.
func tableMacro(unit *ir.Unit) string { return prim.TableEntry.String() + "_" + unit.ID }
