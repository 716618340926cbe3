package ir

import "slices"

// VarSet is a set of variables that remembers their order, so that output is reproducible. The zero
// value is empty.
type VarSet struct {
	List []*Var
	has  map[*Var]bool
}

// longestUnindexed is the size up to which searching a set's list beats making a map.
const longestUnindexed = 32

// Add puts variables in the set, ignoring nil.
func (s *VarSet) Add(vars ...*Var) {
	for _, v := range vars {
		if v == nil || s.Has(v) {
			continue
		}
		s.List = append(s.List, v)
		if s.has == nil && len(s.List) > longestUnindexed {
			s.has = make(map[*Var]bool, 2*len(s.List))
		}
		for s.has != nil && len(s.has) < len(s.List) {
			s.has[s.List[len(s.has)]] = true
		}
	}
}

// Has reports whether v is in the set.
func (s *VarSet) Has(v *Var) bool {
	if s.has == nil {
		return slices.Contains(s.List, v)
	}
	return s.has[v]
}

// DeclaredBy returns the variable that s itself declares, or nil.
func DeclaredBy(s Stmt) *Var {
	switch s := s.(type) {
	case *Decl:
		return s.Var
	case *Call:
		return s.Result
	case *Atomic:
		return s.Old
	case *For:
		if s.Declares {
			return s.Var
		}
	}
	return nil
}

// Declared collects the variables declared anywhere in s.
func Declared(s Stmt) *VarSet {
	declared := &VarSet{}
	Each(s, func(s Stmt) { declared.Add(DeclaredBy(s)) })
	return declared
}

// SpeltType gives the type that an expression brings in itself, rather than takes from a variable or an operand; or
// nil. A conversion does, and so does a null pointer. Code needs the extents and strides of such a type.
func SpeltType(e Expr) Type {
	switch e := e.(type) {
	case *Convert:
		return e.T
	case *IntConst:
		return e.T
	}
	return nil
}

// Free collects the variables that s uses but does not declare, with the extents of their types
// ahead of them. Statics are not free, since all device code can name them.
func Free(s Stmt) *VarSet {
	declared := Declared(s)
	free := &VarSet{}
	add := func(vars ...*Var) {
		for _, v := range vars {
			if !declared.Has(v) && v.Storage != Static {
				free.Add(v)
			}
		}
	}
	use := func(e Expr) {
		add(ShapeVars(SpeltType(e))...)
		if v := VarOf(e); v != nil {
			add(ShapeVars(v.Type)...)
			add(v)
		}
	}
	Each(s, func(s Stmt) {
		Slots(s, func(slot *Expr) { Inspect(*slot, use) })
		if v := DeclaredBy(s); v != nil {
			add(ShapeVars(v.Type)...)
		}
		if loop, ok := s.(*For); ok {
			use(Use(loop.Var))
		}
	})
	return free
}

// Assigned collects the variables that s stores into by name, in whole or in part.
func Assigned(s Stmt) *VarSet {
	assigned := &VarSet{}
	Each(s, func(s Stmt) {
		switch s := s.(type) {
		case *Assign:
			assigned.Add(VarOf(Outermost(s.Target)))
		case *Atomic:
			if s.New != nil {
				assigned.Add(VarOf(Outermost(s.Target)))
			}
		case *For:
			assigned.Add(s.Var)
		}
	})
	return assigned
}

// Addressed collects the variables whose address s takes, or which an atomic operation touches.
func Addressed(s Stmt) *VarSet {
	addressed := &VarSet{}
	EachExpr(s, func(e Expr) {
		if address, ok := e.(*AddressOf); ok {
			addressed.Add(VarOf(Outermost(address.X)))
		}
	})
	Each(s, func(s *Atomic) { addressed.Add(VarOf(Outermost(s.Target))) })
	return addressed
}

// Varying collects the variables that may hold different values as s runs: those that it assigns or
// declares.
func Varying(s Stmt) *VarSet {
	varying := Assigned(s)
	varying.Add(Declared(s).List...)
	return varying
}

// Writable collects the variables that s may store into, by name or through their addresses.
func Writable(s Stmt) *VarSet {
	writable := Assigned(s)
	writable.Add(Addressed(s).List...)
	return writable
}

// CountJumps adds, to each label's count, the gotos and switch cases in code that lead to it.
func CountJumps(code Stmt, jumps map[*Label]int) {
	Each(code, func(s Stmt) {
		switch s := s.(type) {
		case *Goto:
			jumps[s.Target]++
		case *Switch:
			for _, c := range s.Cases {
				jumps[c.Label]++
			}
			if s.Default != nil {
				jumps[s.Default]++
			}
		}
	})
}

// Escape returns a statement that jumps out of s, or nil.
func Escape(s Stmt) Stmt {
	inside := map[*Label]bool{}
	Each(s, func(label *Label) { inside[label] = true })
	var escape Stmt
	Each(s, func(s Stmt) {
		jump, isGoto := s.(*Goto)
		if _, isReturn := s.(*Return); escape == nil && (isReturn || isGoto && !inside[jump.Target]) {
			escape = s
		}
	})
	return escape
}
