package inline

import (
	"slices"

	"gangway/internal/ir"
)

// flattenShapes spells out, in a copy of a routine's body, the subscripts whose extents and strides are the
// routine's own variables. No type then depends on those, so they can be renamed. A local array gets new
// variables for its extents. It returns the parameters that the body now uses, and reports whether it succeeded.
func flattenShapes(params []*ir.Var, body *ir.Block) ([]*ir.Var, bool) {
	own := ir.Declared(body)
	own.Add(params...)
	isShaped := func(t ir.Type) bool { return slices.ContainsFunc(ir.ShapeVars(t), own.Has) }
	flatType := func(t ir.Type) ir.Type {
		if pointer, ok := t.(*ir.Pointer); ok && isShaped(t) {
			return &ir.Pointer{Elem: ir.FixedPart(pointer.Elem), Quals: pointer.Quals}
		}
		return t
	}
	flat, extents := map[*ir.Var]*ir.Var{}, map[*ir.Var][]ir.Stmt{}
	for _, v := range own.List {
		if flat[v] = v; isShaped(v.Type) {
			flat[v] = v.Twin()
			if ir.IsArray(v.Type) {
				flat[v].Type, extents[v] = withNewExtents(v.Type)
			} else {
				flat[v].Type = flatType(v.Type)
				flat[v].WholeTarget = false
				flat[v].Notation = nil
				flat[v].Lowers = nil
			}
		}
	}
	var replacer ir.Replacer
	replacer = func(e ir.Expr) ir.Expr {
		switch e := e.(type) {
		case *ir.Ref:
			if isShaped(e.Var.Type) && own.Has(e.Var) {
				return ir.Use(flat[e.Var])
			}
		case *ir.Index:
			if base, offset := ir.Flatten(e); isShaped(e.X.Type()) && ir.IsPointer(base.Type()) {
				return ir.At(ir.Replace(base, replacer), ir.Replace(offset, replacer))
			}
		case *ir.Convert:
			if isShaped(e.T) && ir.IsPointer(e.X.Type()) {
				return ir.Cast(ir.Replace(e.X, replacer), flatType(e.T))
			}
		}
		return nil
	}
	if !canFlatten(body, isShaped) {
		return nil, false
	}
	ir.Rewrite(body, replacer)
	redeclare(body, flat, extents)
	ok := true
	ir.EachExpr(body, func(e ir.Expr) { ok = ok && !isShaped(e.Type()) })
	params = slices.Clone(params)
	for i, v := range params {
		params[i] = flat[v]
	}
	return params, ok && !slices.ContainsFunc(own.List, func(v *ir.Var) bool { return isShaped(flat[v].Type) })
}

// canFlatten rules out the uses of a shaped type that are no subscript: a row as a value, and a pointer that
// a loop steps or that a statement other than a declaration makes.
func canFlatten(body *ir.Block, isShaped func(ir.Type) bool) bool {
	ok := true
	ir.EachExpr(body, func(e ir.Expr) {
		if conversion, is := e.(*ir.Convert); is && ir.IsArray(conversion.X.Type()) && isShaped(conversion.X.Type()) {
			ok = false
		}
	})
	ir.Each(body, func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.Decl:
		case *ir.Assign:
			ok = ok && (ir.IsPointer(s.Target.Type()) || !isShaped(s.Target.Type()))
		case *ir.For:
			ok = ok && !isShaped(s.Var.Type)
		default:
			ok = ok && (ir.DeclaredBy(s) == nil || !isShaped(ir.DeclaredBy(s).Type))
		}
	})
	return ok
}

// withNewExtents copies an array type, and declares the copy's extents.
func withNewExtents(t ir.Type) (ir.Type, []ir.Stmt) {
	array, ok := t.(*ir.Array)
	if !ok {
		return t, nil
	}
	copied := *array
	elem, decls := withNewExtents(array.Elem)
	if copied.Elem = elem; array.Extent != nil {
		copied.Extent = array.Extent.Twin()
		decls = append(decls, &ir.Decl{Var: copied.Extent, Init: ir.Use(array.Extent)})
	}
	return &copied, decls
}

// redeclare makes each declaration one of the variable's flat form, after those of its new extents.
func redeclare(code ir.Stmt, flat map[*ir.Var]*ir.Var, extents map[*ir.Var][]ir.Stmt) {
	for _, block := range ir.Blocks(code) {
		var stmts []ir.Stmt
		for _, s := range block.Stmts {
			if decl, ok := s.(*ir.Decl); ok {
				stmts = append(stmts, extents[decl.Var]...)
				decl.Var = flat[decl.Var]
			}
			redeclare(s, flat, extents)
			stmts = append(stmts, s)
		}
		block.Stmts = stmts
	}
}
