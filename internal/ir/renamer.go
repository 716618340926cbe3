package ir

import (
	"slices"
)

// A renamer gives a copy of some code its own variables.
type renamer struct {
	// values holds what stands for each variable that the code declares, and for those free ones that are replaced.
	values map[*Var]Expr
	// wholes gives, for the Whole of each declared variable's identity, that of its copy.
	wholes map[any]any
}

func newRenamer(declared []*Var, free map[*Var]Expr) *renamer {
	r := &renamer{values: make(map[*Var]Expr, len(declared)+len(free)), wholes: map[any]any{}}
	for _, v := range declared {
		twin := shallow(v)
		r.values[v] = Use(twin)
		// A pointer's identity is that of its target, which the copy shares.
		if v.Identity != nil && v.Identity.Whole != nil && !IsPointer(v.Type) {
			r.wholes[v.Identity.Whole] = twin
		}
	}
	for v, value := range free {
		r.values[v] = value
		if other := VarOf(value); other != nil && free[other] == nil && r.values[other] != nil {
			r.values[v] = r.values[other]
		}
	}
	for _, v := range declared {
		twin := r.variable(v)
		twin.Type = r.reshaped(v.Type)
		twin.Identity = r.identity(v.Identity)
	}
	for _, v := range declared {
		r.variable(v).LowerBounds = r.list(v.LowerBounds)
	}
	return r
}

func (r *renamer) variable(v *Var) *Var {
	value, isReplaced := r.values[v]
	if !isReplaced {
		return v
	}
	if VarOf(value) == nil {
		panic("'" + v.Name + "' must stay a variable, but is replaced by " + Format(value))
	}
	return VarOf(value)
}

// reshaped gives a type with the new extents and strides; t itself if it has none of the old.
func (r *renamer) reshaped(t Type) Type {
	switch t := t.(type) {
	case *Pointer:
		if elem := r.reshaped(t.Elem); elem != t.Elem {
			return &Pointer{elem, t.Quals}
		}
	case *Array:
		twin := *t
		twin.Elem = r.reshaped(t.Elem)
		if length, isFixed := ConstOf(r.values[t.Extent]); isFixed {
			twin.Len = length
			twin.Extent = nil
		} else {
			twin.Extent = r.variable(t.Extent)
		}
		twin.Stride = r.variable(t.Stride)
		if twin != *t {
			return shallow(&twin)
		}
	}
	return t
}

func (r *renamer) identity(id *StorageID) *StorageID {
	if id == nil {
		return nil
	}
	whole, isCopied := r.wholes[id.Whole]
	owner := r.identity(id.Owner)
	if !isCopied && owner == id.Owner {
		return id
	}
	twin := shallow(id)
	twin.Owner = owner
	if isCopied {
		twin.Whole = whole
	}
	return twin
}

// replace is the Replacer that does the work in expressions.
func (r *renamer) replace(e Expr) Expr {
	switch e := e.(type) {
	case *Ref:
		return r.values[e.Var]
	case *IntConst: // a null pointer
		if t := r.reshaped(e.T); t != e.T {
			return &IntConst{e.Value, t}
		}
	case *Convert:
		if t := r.reshaped(e.T); t != e.T {
			return &Convert{r.expr(e.X), t}
		}
	}
	return nil
}

func (r *renamer) expr(e Expr) Expr {
	if e == nil {
		return nil
	}
	return Replace(e, r.replace)
}

func (r *renamer) list(exprs []Expr) []Expr {
	exprs = slices.Clone(exprs)
	for i, e := range exprs {
		exprs[i] = r.expr(e)
	}
	return exprs
}

func (r *renamer) apply(code *Block) {
	Rewrite(code, r.replace)
	Each(code, func(s Stmt) {
		switch s := s.(type) {
		case *Decl:
			s.Var = r.variable(s.Var)
		case *Call:
			s.Result = r.variable(s.Result)
		case *Atomic:
			s.Old = r.variable(s.Old)
		case *For:
			r.applyToOtherDevices(s.Directive)
		}
	})
}

// applyToOtherDevices sees to the schedules of device_type clauses, which Rewrite leaves alone.
func (r *renamer) applyToOtherDevices(d *LoopDirective) {
	if d == nil {
		return
	}
	for t, schedule := range d.Schedules.Named {
		schedule.Chunk = r.expr(schedule.Chunk)
		schedule.Tile = r.list(schedule.Tile)
		d.Schedules.Named[t] = schedule
	}
}
