package fortran

import (
	"math"
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// The functions here put Fortran's rules on which names may share storage in the IR's terms.

// selector is what an associate name in host code stands for, and the scope in which that is written.
type selector struct {
	expr  syntax.Expr
	scope *scope
	// narrowed is set in a type guard's block.
	narrowed bool
}

// aliasState is what it takes to tell which names share storage.
type aliasState struct {
	storage   *storage.Analysis
	selectors map[*syntax.Entity]selector
	// inAreas lists the variables in common blocks and equivalences.
	inAreas []*hostVariable
}

// identityOf gives the identity of a variable's data.
func (p *parser) identityOf(e *syntax.Entity) (id *ir.StorageID) {
	if s, isAssociated := p.selectors[e]; isAssociated {
		p.in(s.scope, func() { id = p.identityAt(s.expr) })
		return id
	}
	id = &ir.StorageID{Whole: p.storageOf(e), Public: p.frameOf(e) == nil && p.outlivesCalls(e)}
	if id.Public {
		id.Name = e.Name
	}
	isReference := e.Attributes&syntax.Dummy != 0 && e.Attributes&syntax.Value == 0
	switch {
	case e.Attributes&syntax.Pointer != 0:
		id.Sharing = ir.Pointed
		return id
	case e.Attributes&syntax.Target != 0 && isReference:
		id.Sharing = ir.Pointed
	case e.Attributes&syntax.Target != 0:
		id.Sharing = ir.Target
	}
	switch {
	case e.Attributes&syntax.Equivalenced != 0:
		id.Area = &ir.Area{}
		id.Public = id.Public || e.Owner == nil || len(e.Owner.Commons) > 0
	case e.Attributes&syntax.InCommon != 0:
		id.Area = p.areaOf(e)
	}
	return id
}

// identityAt gives the identity of what an expression in host code names.
func (p *parser) identityAt(e syntax.Expr) *ir.StorageID {
	switch e := e.(type) {
	case *syntax.Name:
		entity := p.lookup(e.Name).entity
		if !p.lookup(e.Name).exists() {
			entity = p.implicitVariable(e.Name)
		}
		if entity == nil || isProcedure(entity) { // the function's result may be a pointer
			return &ir.StorageID{Sharing: ir.Pointed}
		}
		return p.identityOf(entity)
	case *syntax.Apply:
		if name, isName := e.X.(*syntax.Name); isName && !p.lookup(name.Name).exists() {
			break // an intrinsic function
		}
		return p.identityAt(e.X)
	case *syntax.Component:
		id := p.identityAt(e.X)
		var parent hostData
		if p.attempt(func() { parent = p.describe(e.X) }) == nil && parent.derived != nil {
			for _, c := range parent.derived.find(e.Name) {
				id = id.Member(c.field)
			}
		}
		return id
	}
	return &ir.StorageID{Whole: e}
}

// areaOf locates a variable in its common block, with or without padding ahead of it.
func (p *parser) areaOf(e *syntax.Entity) *ir.Area {
	area := &ir.Area{Block: "/" + e.Common + "/", Declaration: e.Owner, To: math.MaxInt64}
	if e.Owner == nil {
		area.Declaration = e.Module
		return area
	}
	p.attempt(func() {
		var packed, padded int64
		for _, member := range e.Owner.Commons[e.Common] {
			if member.Attributes&syntax.Pointer != 0 {
				return // the size of a descriptor is gfortran's business
			}
			t := p.irType(p.typeOf(member))
			bytes, align := ir.SizeOf(t)*p.constantSize(member), ir.AlignOf(t)
			padded = (padded+align-1)/align*align + bytes
			if member == e {
				area.From = packed
				area.To = padded
				return
			}
			packed += bytes
		}
	})
	return area
}

// constantSize counts the elements of a variable whose bounds are constants.
func (p *parser) constantSize(e *syntax.Entity) int64 {
	size := int64(1)
	for _, b := range p.constantBounds(e) {
		size *= max(b.upper-b.lower+1, 0)
	}
	return size
}

// noteArea lets the unit mix types once it has two names of different types for some storage.
func (p *parser) noteArea(h *hostVariable) {
	if h.v.Identity.Area == nil || p.unit.MixesTypes {
		return
	}
	elem := p.irType(h.dataType)
	p.unit.MixesTypes = slices.ContainsFunc(p.inAreas, func(other *hostVariable) bool {
		return !ir.SameType(elem, p.irType(other.dataType)) && storage.MayOverlap(storage.DataOf(h.v), storage.DataOf(other.v))
	})
	p.inAreas = append(p.inAreas, h)
}

// holdingOf says where a component keeps its data.
func holdingOf(e *syntax.Entity) ir.Holding {
	switch {
	case e.Attributes&syntax.Pointer != 0:
		return ir.ByPointer
	case e.Attributes&syntax.Allocatable != 0:
		return ir.Allocatable
	}
	return ir.InPlace
}
