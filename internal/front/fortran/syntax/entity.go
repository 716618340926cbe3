package syntax

// IsModule reports whether a unit, which may be nil, is a module or a submodule.
func (u *Unit) IsModule() bool {
	return u != nil && (u.Kind == Module || u.Kind == Submodule)
}

// ModuleOf gives the module whose link names an entity has, or "".
func ModuleOf(e *Entity) string {
	switch {
	case e.Owner == nil:
		return e.Module
	case e.Owner.Kind == Module:
		return e.Owner.Name
	case e.Owner.Kind == Submodule:
		return e.Owner.Ancestor + "." + e.Owner.Name
	}
	return ""
}

// IsProcedure reports whether declarations show the entity to be a procedure. One with only a type may be one too.
func (e *Entity) IsProcedure() bool {
	return e.Procedure != nil || e.Formula != nil || e.Has(External|Intrinsic)
}

// IsDeferred reports whether the entity is allocatable or a pointer.
func (e *Entity) IsDeferred() bool { return e.Has(Allocatable | Pointer) }

// IsStrided reports whether an array's elements may lie apart.
func (e *Entity) IsStrided() bool {
	return len(e.Dims) > 0 && e.Dims[0].Upper == nil && !e.Has(Allocatable|Contiguous)
}

// IsAssumedShape reports whether the entity is an array declared with colons, as a deferred one is too.
func (e *Entity) IsAssumedShape() bool { return len(e.Dims) > 0 && e.Dims[0].Upper == nil }

// IsAssumedSize reports whether the entity is an array whose last bound is *.
func (e *Entity) IsAssumedSize() bool {
	if len(e.Dims) == 0 {
		return false
	}
	_, star := e.Dims[len(e.Dims)-1].Upper.(*Star)
	return star
}

// IsTarget reports whether a dummy may be used, and changed, under other names during a call.
func (e *Entity) IsTarget() bool {
	return e.Has(Target | Volatile)
}

// IsIntentIn reports whether a dummy has intent(in), and not intent(inout).
func (e *Entity) IsIntentIn() bool {
	return e.Attributes&(IntentIn|IntentOut) == IntentIn
}

// IsIntentOut reports whether a dummy has intent(out), and not intent(inout).
func (e *Entity) IsIntentOut() bool {
	return e.Attributes&(IntentIn|IntentOut) == IntentOut
}

// LengthOf gives the declared length of a string, or nil.
func LengthOf(e *Entity) Expr {
	if e.Type == nil {
		return nil
	}
	return e.Type.Length
}

// Has reports whether the entity has any of some attributes.
func (e *Entity) Has(attributes Attributes) bool { return e.Attributes&attributes != 0 }
