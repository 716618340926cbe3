package host

import (
	"slices"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
)

// A do concurrent in host code becomes a region, with a directive that we supply, for either of two reasons: the user
// has asked for that with -stdpar, or it needs copies of variables that this gfortran cannot make. The construct is
// kernels, whose scalars are shared unless an iteration sets them first, as they are in a do concurrent.

// impliedDirective gives the directive that a loop of host code stands under, or nil.
func (wk *walker) impliedDirective(loop *syntax.Do) *syntax.Directive {
	words := []string{"kernels", "loop"}
	switch {
	case loop.Concurrent == nil:
		return nil
	case wk.Options.Concurrent == sema.ConcurrentOnDevice:
	case wk.Options.Concurrent == sema.ConcurrentOnCores || wk.needsOwnCopies(loop.Concurrent):
		words = append(words, "self")
	default:
		return nil
	}
	start := syntax.Span{From: loop.Span.From, To: loop.Span.From}
	d := &syntax.Directive{Header: syntax.Header{Pos: loop.Pos, Span: start, End: start}}
	for _, word := range words {
		d.Tokens = append(d.Tokens, syntax.Token{Text: word, Pos: loop.Pos})
	}
	return d
}

// needsOwnCopies reports whether a loop would go wrong once [walker.hideLocality] has dealt with it. A scalar's
// reduction would not, since gfortran runs the iterations in order, or finds the reduction itself.
func (wk *walker) needsOwnCopies(c *syntax.Concurrent) bool {
	isArray := func(r syntax.Reduce) bool {
		e := wk.Names.Lookup(r.Var.Name).Entity
		return e != nil && (e.Dims != nil || wk.Names.Associated[e] != nil)
	}
	hasCopies := c.Local != nil || c.LocalInit != nil || slices.ContainsFunc(c.Reductions, isArray)
	return hasCopies && wk.Options.LacksLocality
}

// hideLocality blanks out the locality specifiers of a loop, for a gfortran that cannot read them.
func (wk *walker) hideLocality(loop *syntax.Do) {
	if !wk.Options.LacksLocality || loop.Concurrent == nil || loop.Concurrent.LocalityAt == 0 {
		return
	}
	wk.editor.CutShort(syntax.Span{From: loop.Concurrent.LocalityAt, To: loop.Span.To})
}

// HasImpliedRegions reports whether any do concurrent may become a region.
func (p *Program) HasImpliedRegions() (has bool) {
	wk := p.walker
	syntax.EachUnit(wk.File.Units, func(u *syntax.Unit) {
		syntax.EachStmt(u.Body, func(s syntax.Stmt) { has = has || wk.mayImplyRegion(s) })
	})
	return has
}

// mayImplyRegion is what can be told of impliedDirective without knowing any name.
func (wk *walker) mayImplyRegion(s syntax.Stmt) bool {
	loop, isLoop := s.(*syntax.Do)
	if !isLoop || loop.Concurrent == nil {
		return false
	}
	return wk.Options.Concurrent != sema.ConcurrentInOrder || wk.Options.LacksLocality && loop.Concurrent.LocalityAt > 0
}
