package fortran

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// hostVariable is data of the host program as device code sees it: a variable, or an allocatable or
// pointer component. Its shape is passed by value, so kernels never read a descriptor.
type hostVariable struct {
	*value
	designator
	v *ir.Var
	// ownName is that of the variable or the component, with no parents.
	ownName string
	// owner is the procedure of which it is a plain local variable, or nil.
	owner *syntax.Unit
	// strided is set unless its elements are sure to be neighbours; mustBeDense, if kernels assume so anyway.
	strided, mustBeDense bool
	// mayBeParts is set for a pointer or an associate name, whose elements may be parts of larger ones.
	mayBeParts bool
	// mayHideGaps is set for a pointer under select type, whose gaps gfortran leaves out of the strides that it tells.
	mayHideGaps bool
}

// form is a way to reach a variable.
type form int

const (
	usualForm form = iota
	denseForm      // for a clause that makes copies of it
	namedForm      // for a routine, which is handed no pointers to pointers

)

type variableKey struct {
	of   any
	form form
}

type variables struct {
	hostVariables map[variableKey]*hostVariable
	byVar         map[*ir.Var]*hostVariable
	// roots lists the entities that host code names by placeholder, since each scope has its own names.
	roots     []*syntax.Entity
	rootIndex map[*syntax.Entity]int
	// bounds holds the run-time bounds that a unit's explicit-shape arrays have in common.
	bounds     map[boundKey]ir.Expr
	parameters map[*syntax.Entity]*value
	declared   map[*syntax.Entity]bool
	// associated gives the type and rank of each associate name in host code.
	associated map[*syntax.Entity]func() (dataType, int)
	aliasState
	hoistState
	// reassigned holds the temporaries that have more than one value.
	reassigned     ir.VarSet
	passed, inside map[*syntax.Unit]map[string]bool
	// storages holds the keys of the members of common blocks.
	storages map[*syntax.Entity]string
}

type boundKey struct {
	owner *syntax.Unit
	text  string
}

func newVariables() variables {
	return variables{
		hostVariables: map[variableKey]*hostVariable{}, byVar: map[*ir.Var]*hostVariable{}, rootIndex: map[*syntax.Entity]int{},
		bounds: map[boundKey]ir.Expr{}, parameters: map[*syntax.Entity]*value{}, declared: map[*syntax.Entity]bool{},
		associated: map[*syntax.Entity]func() (dataType, int){}, passed: map[*syntax.Unit]map[string]bool{},
		inside: map[*syntax.Unit]map[string]bool{}, storages: map[*syntax.Entity]string{},
		aliasState: aliasState{selectors: map[*syntax.Entity]selector{}},
	}
}

// hostTypeOf gives the type and rank of a variable in host code.
func (p *parser) hostTypeOf(e *syntax.Entity) (dataType, int) {
	if associated := p.associated[e]; associated != nil {
		t, rank := associated()
		t.selected = p.isSelected(e)
		return t, rank
	} else if e.Attributes&syntax.AssumedRank != 0 {
		p.refuse("the assumed-rank array '%s'", e.Name)
	}
	return p.typeOf(e), len(e.Dims)
}

// isStrided reports whether an array's elements may lie apart.
func isStrided(e *syntax.Entity) bool {
	return len(e.Dims) > 0 && e.Dims[0].Upper == nil && e.Attributes&(syntax.Allocatable|syntax.Contiguous) == 0
}

func isAssumedSize(e *syntax.Entity) bool {
	if len(e.Dims) == 0 {
		return false
	}
	_, star := e.Dims[len(e.Dims)-1].Upper.(*syntax.Star)
	return star
}

func (p *parser) hostVariable(e *syntax.Entity, f form) *hostVariable {
	t, rank := p.hostTypeOf(e)
	mayOverlap := e.Attributes&syntax.Pointer != 0 || rank > 0 && (e.Attributes&syntax.Equivalenced != 0 || p.associated[e] != nil) ||
		e.Attributes&syntax.Target != 0 && e.Attributes&syntax.Dummy != 0 && isStrided(e)
	indirect := mayOverlap || rank == 0 && e.Attributes&(syntax.Optional|syntax.Allocatable) != 0
	if !indirect && (f == namedForm || !isStrided(e)) {
		f = usualForm
	}
	key := variableKey{p.storageOf(e), f}
	if h := p.hostVariables[key]; h != nil {
		return h
	}
	h := &hostVariable{designator: p.designatorOf(e, t)}
	h.strided, h.mustBeDense = isStrided(e) || p.isStridedAssociation(e, rank), f == denseForm
	h.ownName = e.Name
	h.mayBeParts = e.Attributes&syntax.Pointer != 0 || p.associated[e] != nil
	dims := make([]dimension, rank)
	if p.associated[e] == nil && !isDeferred(e) {
		p.explicitBounds(e, h, dims)
	}
	p.describeHost(h, e.Name, t, dims, indirect && f == usualForm, isAssumedSize(e))
	h.v.Pos, h.v.Declared = e.Pos, p.isDeclared(e) && (e.Owner == nil || isModule(e.Owner) || e.Attributes&(syntax.InCommon|syntax.Save) != 0)
	if p.outlivesCalls(e) {
		h.v.Storage = ir.Global
	} else if e.Attributes&^(syntax.Target|syntax.Volatile) == 0 && p.associated[e] == nil && e.Owner.Result != e && t.derived == nil {
		h.owner = e.Owner
	}
	isDummy := e.Attributes&syntax.Dummy != 0 && e.Attributes&syntax.Value == 0
	h.v.Escapes = !indirect && (isDummy || e.Attributes&(syntax.Target|syntax.Equivalenced) != 0 || p.associated[e] != nil || e.Owner != nil && (e.Owner.Result == e || p.passedBy(e.Owner)[e.Name]))
	h.v.Confined = !indirect && p.isConfined(e)
	if e.Attributes&syntax.Volatile != 0 && !indirect {
		h.v.Quals |= ir.Volatile
	}
	h.v.Identity = p.identityOf(e)
	h.mayHideGaps = rank > 0 && p.selectors[e].narrowed && h.v.Identity.Sharing == ir.Pointed
	p.noteArea(h)
	p.hostVariables[key] = h
	return h
}

// storageOf identifies a variable, so that units which declare a common block alike share its members.
func (p *parser) storageOf(e *syntax.Entity) any {
	if e.Attributes&syntax.InCommon == 0 || e.Owner == nil {
		return e
	}
	key := "/" + e.Common + "/"
	for _, member := range e.Owner.Commons[e.Common] {
		if p.storages[e] != "" {
			break
		} else if p.storages[member] == "" { // a digest of the layout up to it
			p.storages[member] = fmt.Sprint(sha256.Sum256([]byte(key + p.typeOf(member).String() + p.constantShape(member))))
		}
		key = p.storages[member]
	}
	return p.storages[e] + e.Name
}

type constantBound struct{ lower, upper int64 }

// constantBounds evaluates an entity's bounds, which must be constants.
func (p *parser) constantBounds(e *syntax.Entity) (bounds []constantBound) {
	p.in(p.scopeOf(e.Owner), func() {
		for _, b := range e.Dims {
			lower := int64(1)
			if b.Lower != nil {
				lower = p.integerConstant(b.Lower)
			}
			bounds = append(bounds, constantBound{lower, p.integerConstant(b.Upper)})
		}
	})
	return bounds
}

// constantShape spells those bounds in parentheses.
func (p *parser) constantShape(e *syntax.Entity) string {
	var bounds []string
	for _, b := range p.constantBounds(e) {
		bounds = append(bounds, fmt.Sprintf("%d:%d", b.lower, b.upper))
	}
	if bounds == nil {
		return ""
	}
	return "(" + strings.Join(bounds, ",") + ")"
}

// hostValue makes a Long that host code computes.
func hostValue(name string, word ir.HostExpr) ir.Expr {
	return ir.Use(&ir.Var{Name: name, Type: ir.Long, Storage: ir.Temporary, Value: word})
}

// explicitBounds fills in the bounds that a declaration gives. Arrays that are declared alike share
// those that are not constant, which saves kernels registers and multiplications.
func (p *parser) explicitBounds(e *syntax.Entity, h *hostVariable, dims []dimension) {
	shared := func(text, role string, word ir.HostExpr) ir.Expr {
		key := boundKey{e.Owner, text}
		if h.guards != nil || e.Owner == nil {
			return nil
		} else if p.bounds[key] == nil {
			p.bounds[key] = hostValue(e.Name+role, word)
		}
		return p.bounds[key]
	}
	p.in(p.scopeOf(e.Owner), func() {
		for d, b := range e.Dims {
			lower, fixed, from := int64(1), true, "1"
			if b.Lower != nil {
				lower, fixed = p.constantOf(b.Lower)
				from = syntax.Format(b.Lower)
			}
			_, assumed := b.Upper.(*syntax.Star)
			upper, known := p.constantOf(b.Upper)
			switch {
			case b.Upper == nil || assumed:
			case fixed && known:
				dims[d].extent = ir.LongConst(max(upper-lower+1, 0))
			default:
				dims[d].extent = shared(from+":"+syntax.Format(b.Upper), "_extent", h.word("gw_size(@,%d,8)", d+1))
			}
			// The lower bound of an empty dimension reads as 1, so only arrays of one extent may share it.
			if fixed {
				dims[d].lower = ir.LongConst(lower)
			} else if b.Upper != nil && !assumed {
				dims[d].lower = shared("from "+from+":"+syntax.Format(b.Upper), "_lower", h.word("gw_lbound(@,%d,8)", d+1))
			}
		}
	})
}

// describeHost makes the variable for some host data, and has the host pass whatever its dims lack.
func (p *parser) describeHost(h *hostVariable, name string, t dataType, dims []dimension, indirect, assumedSize bool) {
	elem, strided := p.irType(t), h.strided && !h.mustBeDense
	if t.class && len(dims) > 0 {
		p.refuse("the polymorphic array '%s'", name)
	} else if strided && t.base == syntax.Character {
		strided, h.mustBeDense = false, true
	}
	unit := max(ir.SizeOf(elem), 1)
	inBytes := strided && h.mayBeParts && mayLieUnevenly(elem)
	if inBytes {
		unit = 1
	}
	lowers := []ir.Expr{}
	for d := range dims {
		if dims[d].lower == nil {
			dims[d].lower = hostValue(name+"_lower", h.word("gw_lbound(@,%d,8)", d+1))
		}
		if dims[d].extent == nil && (!assumedSize || d < len(dims)-1) {
			dims[d].extent = hostValue(name+"_extent", h.word("gw_size(@,%d,8)", d+1))
		}
		if lowers = append(lowers, dims[d].lower); strided {
			dims[d].stride = hostValue(name+"_stride", h.word("$stride(@,%d)/%d", d+1, unit))
		}
	}
	h.v = &ir.Var{Name: name, Type: arrayType(elem, dims, strided), Notation: &notation, Lowers: lowers}
	if inBytes {
		p.countInBytes(h.v.Type, dims)
	}
	place := ir.Use(h.v)
	if indirect {
		h.v.Type = ir.PointerTo(h.v.Type)
		h.v.WholeTarget = true
		place = ir.Deref(ir.Use(h.v))
	}
	if h.value, p.byVar[h.v] = variable(t, place, dims), h; h.guards != nil {
		h.exists = hostValue(name+"_exists", h.word("1"))
	}
}

// countInBytes has an array's type take the strides of its dimensions as bytes, and gives those theirs in elements.
func (p *parser) countInBytes(t ir.Type, dims []dimension) {
	p.unit.HasByteStrides = true
	for d := range dims {
		dims[d].setByteStride(dims[d].stride, ir.Innermost(t))
	}
	for ; ir.IsArray(t); t = ir.ElemOf(t) {
		t.(*ir.Array).InBytes = true
	}
}
