package fortran

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// associate lowers an associate construct in device code. A name stands for the elements that its selector had as
// the construct began, so the selector's subscripts are held. Those that nothing changes are put back afterwards,
// which leaves the loops on either side tightly nested.
func (p *parser) associate(s *syntax.Associate) {
	values := map[string]meaning{}
	held := p.capture(func() {
		for _, a := range s.Associations {
			values[a.Name] = meaning{value: p.selected(a.Selector), isAlias: true}
		}
	})
	var body *ir.Block
	p.in(&scope{parent: p.scope, bound: values}, func() { body = p.body(s.Body) })
	if len(held.Stmts) > 0 {
		p.unhold(held, body)
	}
	p.block.Add(held.Stmts...)
	p.block.Add(body.Stmts...)
}

func (p *parser) selected(selector syntax.Expr) *value {
	p.pinning = true
	v := p.expr(selector)
	p.pinning = false
	if !v.isVariable {
		return p.stored(v)
	}
	// The pointer may be pointed elsewhere in the construct.
	if root := p.lookup(rootName(selector)); root.entity != nil && !isProcedure(root.entity) && p.name(rootName(selector)).repointable {
		return p.pointerTo(v)
	}
	return v
}

// unhold puts back, in a body, each held integer that has the same value throughout.
func (p *parser) unhold(held, body *ir.Block) {
	if !isOnlyDeclarations(held) {
		return
	}
	var effects *storage.Effects
	original := map[*ir.Var]ir.Expr{}
	for _, s := range held.Stmts {
		decl := s.(*ir.Decl)
		if decl.Init == nil || !ir.IsInteger(decl.Var.Type) || p.reassigned.Has(decl.Var) {
			continue
		}
		if effects == nil {
			effects = p.storage.Of(body)
		}
		if !effects.MayChange(decl.Init) {
			original[decl.Var] = ir.Replace(decl.Init, ir.Substitute(original))
		}
	}
	whole := ir.NewBlock(held, body)
	ir.Rewrite(whole, ir.Substitute(original))
	// A type may still need one as its extent.
	all := held.Stmts
	held.Stmts = slices.DeleteFunc(slices.Clone(all), func(s ir.Stmt) bool { return original[ir.DeclaredBy(s)] != nil })
	needed := ir.Free(whole)
	held.Stmts = slices.DeleteFunc(all, func(s ir.Stmt) bool {
		v := ir.DeclaredBy(s)
		return original[v] != nil && !needed.Has(v)
	})
}

func isOnlyDeclarations(code *ir.Block) bool {
	return !slices.ContainsFunc(code.Stmts, func(s ir.Stmt) bool {
		_, isDecl := s.(*ir.Decl)
		return !isDecl
	})
}
