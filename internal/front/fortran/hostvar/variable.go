package hostvar

import (
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Variable is data of the host program as device code sees it: a variable, or an allocatable or
// pointer component. Its shape is passed by value, so kernels never read a descriptor.
type Variable struct {
	*sema.Value
	Designator
	Var *ir.Var
	// OwnName is that of the variable or the component, with no parents.
	OwnName string
	// Owner is the procedure of which it is a plain local variable, or nil.
	Owner *syntax.Unit
	// Strided is set unless its elements are sure to be neighbours; MustBeDense, if kernels assume so anyway.
	Strided, MustBeDense bool
	// mayBeParts is set for a pointer or an associate name, whose elements may be parts of larger ones.
	mayBeParts bool
	// MayHideGaps is set for a pointer under select type, whose gaps gfortran leaves out of the strides that it tells.
	MayHideGaps bool
}

// Form is a way to reach a variable.
type Form int

// The forms.
const (
	UsualForm Form = iota
	DenseForm      // for a clause that makes copies of it
	NamedForm      // for a routine, which is handed no pointers to pointers
)

type variableKey struct {
	of   any
	form Form
}

type boundKey struct {
	owner *syntax.Unit
	text  string
}

// Variable gives a whole variable in some form. Each form is made once.
func (hv *Table) Variable(e *syntax.Entity, f Form) *Variable {
	t, rank := hv.Types.HostTypeOf(e)
	isAssociate := hv.Names.Associated[e] != nil
	isAliasArray := rank > 0 && (e.Has(syntax.Equivalenced) || isAssociate)
	isStridedTarget := e.Has(syntax.Target) && e.Has(syntax.Dummy) && e.IsStrided()
	mayOverlap := e.Has(syntax.Pointer) || isAliasArray || isStridedTarget
	indirect := mayOverlap || rank == 0 && e.Has(syntax.Optional|syntax.Allocatable)
	if !indirect && (f == NamedForm || !e.IsStrided()) {
		f = UsualForm
	}
	key := variableKey{hv.Variables.StorageOf(e), f}
	if h := hv.hostVariables[key]; h != nil {
		return h
	}
	h := &Variable{Designator: hv.designatorOf(e, t)}
	h.Strided = e.IsStrided() || hv.isStridedAssociation(e, rank)
	h.MustBeDense = f == DenseForm
	h.OwnName = e.Name
	h.mayBeParts = e.Has(syntax.Pointer) || isAssociate
	dims := make([]sema.Dimension, rank)
	if !isAssociate && !e.IsDeferred() {
		hv.explicitBounds(e, h, dims)
	}
	hv.describeHost(h, e.Name, t, dims, indirect && f == UsualForm, e.IsAssumedSize())
	h.Var.Pos = e.Pos
	isStatic := e.Owner == nil || e.Owner.IsModule() || e.Has(syntax.InCommon|syntax.Save)
	h.Var.Declared = hv.Variables.IsDeclared(e) && isStatic
	isPlain := e.Attributes&^(syntax.Target|syntax.Volatile) == 0 && !isAssociate && t.Derived == nil
	if hv.Variables.OutlivesCalls(e) {
		h.Var.Storage = ir.Global
	} else if isPlain && e.Owner.Result != e {
		h.Owner = e.Owner
	}
	isDummy := e.Has(syntax.Dummy) && !e.Has(syntax.Value)
	hasOtherNames := isDummy || isAssociate || e.Has(syntax.Target|syntax.Equivalenced)
	isHandedOn := e.Owner != nil && (e.Owner.Result == e || hv.Variables.PassedBy(e.Owner)[e.Name])
	h.Var.Escapes = !indirect && (hasOtherNames || isHandedOn)
	h.Var.Confined = !indirect && hv.Variables.IsConfined(e)
	if e.Has(syntax.Volatile) && !indirect {
		h.Var.Quals |= ir.Volatile
	}
	h.Var.Identity = hv.IdentityOf(e)
	h.MayHideGaps = rank > 0 && hv.Names.Selectors[e].Narrowed && h.Var.Identity.Sharing == ir.Pointed
	hv.noteArea(h)
	hv.hostVariables[key] = h
	return h
}

// HostValue makes a Long that host code computes.
func HostValue(name string, word ir.HostExpr) ir.Expr {
	return ir.Use(&ir.Var{Name: name, Type: ir.Long, Storage: ir.Temporary, Value: word})
}

// explicitBounds fills in the bounds that a declaration gives. Arrays that are declared alike share
// those that are not constant, which saves kernels registers and multiplications.
func (hv *Table) explicitBounds(e *syntax.Entity, h *Variable, dims []sema.Dimension) {
	shared := func(text, role string, word ir.HostExpr) ir.Expr {
		key := boundKey{e.Owner, text}
		if h.Guards != nil || e.Owner == nil {
			return nil
		}
		if hv.bounds[key] == nil {
			if hv.Variables.MayBeHidden(e) { // and so cannot speak for the others
				return nil
			}
			hv.bounds[key] = HostValue(e.Name+role, word)
		}
		return hv.bounds[key]
	}
	hv.Names.In(hv.Names.ScopeOf(e.Owner), func() {
		for d, b := range e.Dims {
			lower := int64(1)
			fixed := true
			from := "1"
			if b.Lower != nil {
				lower, fixed = hv.Types.ConstantOf(b.Lower)
				from = syntax.Format(b.Lower)
			}
			_, assumed := b.Upper.(*syntax.Star)
			upper, known := hv.Types.ConstantOf(b.Upper)
			switch {
			case b.Upper == nil || assumed:
			case fixed && known:
				dims[d].Extent = ir.LongConst(max(upper-lower+1, 0))
			default:
				dims[d].Extent = shared(from+":"+syntax.Format(b.Upper), "_extent", h.Word("gw_size(@,%d,8)", d+1))
			}
			// The lower bound of an empty dimension reads as 1, so only arrays of one extent may share it.
			if fixed {
				dims[d].Lower = ir.LongConst(lower)
			} else if b.Upper != nil && !assumed {
				dims[d].Lower = shared("from "+from+":"+syntax.Format(b.Upper), "_lower",
					h.Word("gw_lbound(@,%d,8)", d+1))
			}
		}
	})
}

// describeHost makes the variable for some host data, and has the host pass whatever its dims lack.
func (hv *Table) describeHost(h *Variable, name string, t sema.DataType, dims []sema.Dimension, indirect,
	assumedSize bool) {
	if t.Base == syntax.Character && t.Length < 0 {
		t.HeldLength = ir.VarOf(HostValue(name+"_length", h.Word("$bytes(@)")))
	}
	elem := hv.Types.IRType(t)
	strided := h.Strided && !h.MustBeDense
	if t.Class && len(dims) > 0 {
		hv.Refuse("the polymorphic array '%s'", name)
	} else if strided && t.Base == syntax.Character {
		strided = false
		h.MustBeDense = true
	}
	unit := max(ir.SizeOf(elem), 1)
	inBytes := strided && h.mayBeParts && sema.MayLieUnevenly(elem)
	if inBytes {
		unit = 1
	}
	var lowers []ir.Expr
	for d := range dims {
		if dims[d].Lower == nil {
			dims[d].Lower = HostValue(name+"_lower", h.Word("gw_lbound(@,%d,8)", d+1))
		}
		if dims[d].Extent == nil && (!assumedSize || d < len(dims)-1) {
			dims[d].Extent = HostValue(name+"_extent", h.Word("gw_size(@,%d,8)", d+1))
		}
		lowers = append(lowers, dims[d].Lower)
		if strided {
			dims[d].Stride = HostValue(name+"_stride", h.Word("$stride(@,%d)/%d", d+1, unit))
		}
	}
	h.Var = &ir.Var{Name: name, Type: sema.ArrayType(elem, dims, strided), Notation: &sema.Notation, LowerBounds: lowers}
	if inBytes {
		hv.countInBytes(h.Var.Type, dims)
	}
	place := ir.Use(h.Var)
	if indirect {
		h.Var.Type = ir.PointerTo(h.Var.Type)
		h.Var.WholeTarget = true
		place = ir.Deref(ir.Use(h.Var))
	}
	h.Value = sema.Variable(t, place, dims)
	if t.Class {
		h.Dynamic = HostValue(name+"_type", h.Word("gw_type_number(@)"))
	}
	hv.ByVar[h.Var] = h
	if h.Guards != nil {
		h.Exists = HostValue(name+"_exists", h.Word("1"))
	}
}

// countInBytes has an array's type take the strides of its dimensions as bytes, and gives those theirs in elements.
func (hv *Table) countInBytes(t ir.Type, dims []sema.Dimension) {
	hv.Unit.HasByteStrides = true
	for d := range dims {
		dims[d].SetByteStride(dims[d].Stride, ir.Innermost(t))
	}
	for ; ir.IsArray(t); t = ir.ElemOf(t) {
		t.(*ir.Array).InBytes = true
	}
}

// Data describes the whole of a variable.
func (h *Variable) Data() Data {
	return Data{Designator: h.Designator, DataType: h.DataType, Rank: h.Rank(), Strided: h.Strided}
}

// NoteOptional fills in the test of presence for an optional argument of host code.
func NoteOptional(h *Variable, e *syntax.Entity) {
	switch {
	case !e.Has(syntax.Optional) || h.Present != nil:
	case e.IsDeferred(): // it may be present, and yet not exist
		h.Present = HostValue(e.Name+"_present", Designator{Guards: h.Guards[:1]}.Word("1"))
	default:
		h.Present = h.Exists
	}
}

// Component gives an allocatable or pointer component as a variable of its own.
func (hv *Table) Component(parent Designator, name string, c *sema.Component) *Variable {
	d := parent.then("%"+c.Name, c.Attributes, c.DataType)
	key := variableKey{of: boundKey{sema.ProcedureOf(hv.Names.Scope), d.Text}}
	if hv.hostVariables[key] == nil {
		h := &Variable{Designator: d, Strided: c.IsStrided(), mayBeParts: c.Has(syntax.Pointer)}
		indirect := c.Has(syntax.Pointer) || c.Dims == nil && c.Base != syntax.Derived
		hv.describeHost(h, name, c.DataType, make([]sema.Dimension, len(c.Dims)), indirect, false)
		h.OwnName = c.Name
		h.Var.Pos = hv.Pos
		h.Var.Escapes = !indirect
		hv.hostVariables[key] = h
	}
	return hv.hostVariables[key]
}

// VariableAt gives the variable of which a place is the whole, or nil.
func (hv *Table) VariableAt(place ir.Expr) *Variable {
	if h := hv.ByVar[ir.RootOf(place)]; h != nil && h.Whole != nil && ir.Equal(h.Whole, place) {
		return h
	}
	return nil
}

// MayBeSpare reports whether the region that is being lowered may make copies of a variable that may not exist.
func (hv *Table) MayBeSpare(h *Variable) bool {
	if h.Guards == nil || hv.Naming == nil || hv.Naming.Region == nil {
		return false
	}
	return hv.Privatized[hv.Spell(ir.HostExpr(RootText(h.Text)), hv.Naming.NameOf)]
}
