package sema

import "gangway/internal/front/fortran/syntax"

// HostTypeOf gives the type and rank of a variable in host code.
func (ts *Types) HostTypeOf(e *syntax.Entity) (DataType, int) {
	if associated := ts.Names.Associated[e]; associated != nil {
		t, rank := associated()
		t.Selected = ts.isSelected(e)
		return t, rank
	} else if e.Has(syntax.AssumedRank) {
		ts.Refuse("the assumed-rank array '%s'", e.Name)
	}
	return ts.TypeOf(e), len(e.Dims)
}

// isSelected reports whether an associate name in host code stands for a polymorphic object.
func (ts *Types) isSelected(e *syntax.Entity) (selected bool) {
	s := ts.Names.Selectors[e]
	ts.Names.In(s.Scope, func() {
		if name, ok := s.Expr.(*syntax.Name); ok {
			if whole := ts.Names.Lookup(name.Name).Entity; whole != nil && whole.IsAssumedSize() {
				ts.Refuse("'%s', which stands for an assumed-size array,", e.Name)
			}
		}
		ts.Attempt(func() { selected = ts.DeclaredType(s.Expr).Class })
	})
	return selected
}

// DeclaredType gives the type of a designator from declarations alone, or none for another expression.
func (ts *Types) DeclaredType(e syntax.Expr) (t DataType) {
	switch e := e.(type) {
	case *syntax.Name:
		if m := ts.Names.Lookup(e.Name); m.Value != nil {
			t = m.Value.DataType
		} else if m.Entity != nil && !m.Entity.IsProcedure() {
			t, _ = ts.HostTypeOf(m.Entity)
		}
	case *syntax.Apply:
		t = ts.DeclaredType(e.X)
	case *syntax.Component:
		if d := ts.DeclaredType(e.X).Derived; d != nil && d.Find(e.Name) != nil {
			path := d.Find(e.Name)
			t = path[len(path)-1].DataType
		}
	}
	return t
}

// DeclaredRank gives the rank of a component alone, without that of its parent.
func (ts *Types) DeclaredRank(e *syntax.Component) int {
	path := ts.DeclaredType(e.X).Derived.Find(e.Name)
	return len(path[len(path)-1].Dims)
}

// ComponentPath is Derived.Find for a component that device code uses, which must exist and be understood.
func (ts *Types) ComponentPath(t DataType, name string) []*Component {
	if t.Derived == nil {
		ts.Fail("%s has no component '%s'", t, name)
	}
	path := t.Derived.Find(name)
	if path == nil {
		ts.Fail("%s has no component '%s'", t, name)
	} else if path[len(path)-1].Opaque {
		ts.Refuse("the component '%s'", name)
	}
	return path
}

// TakesSubscripts reports whether an array's designator ends in the name of an array, and not as a(:) or a%word do.
func (ts *Types) TakesSubscripts(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Apply:
		return false
	case *syntax.Component:
		if parent := ts.DeclaredType(e.X); parent.Derived != nil {
			path := ts.ComponentPath(parent, e.Name)
			return path[len(path)-1].Dims != nil
		}
	}
	return true
}
