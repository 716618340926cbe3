package simplify

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
)

// splitStructs gives a variable to each scalar in a temporary struct, if nothing uses the struct whole or keeps its
// address. That is how a Fortran array's descriptor ends once the routine that reads it has been inlined:
//
//	struct descriptor d;                         double *base; long stride;
//	d.base = &a[0]; d.dims[0] = 1;               base = &a[0]; stride = 1;
//	{ long s = d.dims[0]; ... }                  { long s = stride; ... }
func splitStructs(code *ir.Block) {
	s := splitter{}
	ir.Each(code, func(decl *ir.Decl) {
		_, isStruct := decl.Var.Type.(*ir.Struct)
		if isStruct && decl.Var.Storage == ir.Temporary && decl.Init == nil && !decl.Zero {
			s[decl.Var] = &split{}
		}
	})
	if len(s) == 0 {
		return
	}
	ir.Rewrite(code, s.note)
	ir.Each(code, func(update *ir.Atomic) { s.keepWhole(update.Target) })
	ir.Rewrite(code, s.replace)
	lower.Expand(code, func(stmt ir.Stmt) []ir.Stmt {
		whole := s[ir.DeclaredBy(stmt)]
		if whole == nil {
			return nil
		}
		decls := []ir.Stmt{}
		for _, each := range whole.pieces {
			decls = append(decls, &ir.Decl{Var: each.variable})
		}
		return decls
	})
}

// splitter holds the structs that may yet be split.
type splitter map[*ir.Var]*split

type split struct{ pieces []piece }

// A piece is known by its offset, since the file of a routine has its own struct type for a descriptor.
type piece struct {
	offset   int64
	variable *ir.Var
}

// note is a Replacer that changes nothing. It finds the pieces, and gives up the structs that have other uses.
func (s splitter) note(e ir.Expr) ir.Expr {
	if address, ok := e.(*ir.AddressOf); ok {
		s.keepWhole(address.X)
	}
	v, offset := locate(e)
	if s[v] == nil {
		return nil
	}
	t := e.Type()
	overlaps := func(other piece) bool {
		return other.offset < offset+ir.SizeOf(t) && offset < other.offset+ir.SizeOf(other.variable.Type)
	}
	pieces := s[v].pieces
	switch i := slices.IndexFunc(pieces, overlaps); {
	case !ir.IsScalar(t) || isVolatile(ir.QualsOf(e)):
		delete(s, v)
	case i < 0:
		s[v].pieces = append(s[v].pieces, piece{offset, ir.NewTemp(pieceName(e), t)})
	case pieces[i].offset != offset || !ir.SameShape(pieces[i].variable.Type, t):
		delete(s, v)
	}
	return e
}

func (s splitter) keepWhole(place ir.Expr) {
	v, _ := locate(place)
	delete(s, v)
}

func (s splitter) replace(e ir.Expr) ir.Expr {
	v, offset := locate(e)
	if s[v] == nil {
		return nil
	}
	i := slices.IndexFunc(s[v].pieces, func(each piece) bool { return each.offset == offset })
	return ir.Use(s[v].pieces[i].variable)
}

// locate gives the variable in which a place lies at a fixed offset, or nil.
func locate(place ir.Expr) (v *ir.Var, offset int64) {
	switch e := place.(type) {
	case *ir.Ref:
		return e.Var, 0
	case *ir.Member:
		if !e.Field.BitField {
			v, offset = locate(e.X)
			return v, offset + e.Field.Offset
		}
	case *ir.Index:
		i, isFixed := ir.ConstOf(e.I)
		whole := e.X
		if conversion, ok := whole.(*ir.Convert); ok {
			whole = conversion.X
		}
		if address, ok := whole.(*ir.AddressOf); ok {
			whole = address.X
		} else if !ir.IsArray(whole.Type()) {
			return nil, 0
		}
		if isFixed && ir.ShapeVars(e.X.Type()) == nil {
			v, offset = locate(whole)
			return v, offset + i*ir.SizeOf(e.Type())
		}
	}
	return nil, 0
}

func pieceName(place ir.Expr) string {
	for e := place; e != nil; e = ir.Container(e) {
		if member, ok := e.(*ir.Member); ok {
			return member.Field.Name
		}
	}
	return "piece"
}
