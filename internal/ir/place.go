package ir

// Container returns the place that directly holds the place e, or nil if e is a variable or is
// reached through a pointer.
func Container(e Expr) Expr {
	switch e := e.(type) {
	case *Index:
		if IsArray(e.X.Type()) {
			return e.X
		}
	case *Member:
		return e.X
	case *Part:
		return e.X
	}
	return nil
}

// Outermost returns the whole of which the place e is a part: a Ref, or an Index of a pointer.
func Outermost(e Expr) Expr {
	for c := Container(e); c != nil; c = Container(e) {
		e = c
	}
	return e
}

// IsPlace reports whether e names storage.
func IsPlace(e Expr) bool {
	switch Outermost(e).(type) {
	case *Ref, *Index, *String:
		return true
	}
	return false
}

// VarOf returns the variable if e is just that, and otherwise nil.
func VarOf(e Expr) *Var {
	if ref, ok := e.(*Ref); ok {
		return ref.Var
	}
	return nil
}

// RootOf returns the variable from which a place or an address is reached, through any pointers.
func RootOf(e Expr) *Var {
	for {
		switch x := Outermost(e).(type) {
		case *Ref:
			return x.Var
		case *Index:
			e = x.X
		case *AddressOf:
			e = x.X
		case *Convert:
			e = x.X
		default:
			return nil
		}
	}
}

// QualsOf gives the qualifiers of a place.
func QualsOf(e Expr) Quals {
	switch e := e.(type) {
	case *Ref:
		return e.Var.Quals
	case *Member:
		return e.Field.Quals | QualsOf(e.X)&^Restrict
	case *Index:
		if p, ok := e.X.Type().(*Pointer); ok {
			return p.Quals
		}
		return QualsOf(e.X)
	}
	return 0
}

// Unconverted strips the conversions from the top of e.
func Unconverted(e Expr) Expr {
	for {
		c, ok := e.(*Convert)
		if !ok {
			return e
		}
		e = c.X
	}
}
