package random

// hostAliases gives second names to parts of the program's data.
func (g *author) hostAliases() {
	for range g.between(1, 4) {
		access := choice(g, leafGrants(scope{grants: grantsOf(g.program.Data...)}, writable)...)
		v, owner := access.variable, access.variable.owner()
		if v.Kind == Tiles {
			continue
		}
		var kinds []Kind
		if owner.Target {
			kinds = append(kinds, Pointer, Pointer)
		}
		if owner.Target && owner.Home != Local && owner.Kind != Common {
			kinds = append(kinds, Dummy, Dummy)
		}
		if g.fortran {
			kinds = append(kinds, Associate)
		}
		if !owner.Target && v.Kind == Plain && v.Home == Local {
			kinds = append(kinds, Equivalent, Equivalent, Equivalent)
		}
		alias := g.alias(scope{}, access, choice(g, kinds...))
		if alias.Kind == Pointer && g.chance(30) {
			alias.Home = ThisFile
		}
		g.program.Aliases = append(g.program.Aliases, alias)
	}
}

// alias returns a name for an element or a section of what a grant covers.
func (g *author) alias(s scope, access grant, kind Kind) *Variable {
	v := access.variable
	alias := g.newVariable("p", kind, v.Counter)
	alias.Const = !g.fortran && g.chance(25)
	if v.isScalar() || access.pins != nil || g.chance(25) {
		alias.Of = Section{First: g.elementOf(s, access)}
		return alias
	}
	length := rowLength(v)
	if length > shortLength {
		length -= g.IntN(4)
	}
	stride := 1
	if g.fortran && kind != Equivalent && g.chance(30) {
		stride = choice(g, -1, 2)
	}
	if stride == 2 {
		length /= 2
	}
	alias.Of = g.section(scope{}, access, length, stride)
	alias.Extents = []int{length}
	return alias
}

// bind returns statements that use an alias of their own.
func (g *author) bind(s scope) []Stmt {
	access := choice(g, leafGrants(s, readOnly, writable)...)
	kind := Pointer
	if g.fortran && (!access.variable.owner().Target || g.chance(60)) {
		kind = Associate
	}
	alias := g.alias(s, access, kind)
	// The more grants a name has, the more often it is used.
	for range 4 {
		s = s.with(grant{variable: alias, mode: access.mode})
	}
	s.level++
	return []Stmt{Bind{alias, g.statements(s.with(access).with(access), 2)}}
}

// arrayStatement assigns one section from another, which often overlaps it.
func (g *author) arrayStatement(s scope) []Stmt {
	arrays := filter(leafGrants(s, writable), func(a grant) bool {
		// The host may call a routine too, and gfortran does not see what an associate name overlaps.
		misleads := g.caller != nil && a.variable.Kind == Associate
		return a.pins == nil && !a.variable.isScalar() && !a.variable.Counter && !misleads
	})
	if len(arrays) == 0 {
		return nil
	}
	from := choice(g, arrays...)
	secondNames := filter(arrays, func(a grant) bool {
		return a.variable != from.variable && g.mayOverlap(a.variable, from.variable)
	})
	to := choice(g, from, choice(g, arrays...))
	if len(secondNames) > 0 && g.chance(80) {
		to = choice(g, secondNames...)
	}
	length := max(1, min(rowLength(to.variable), rowLength(from.variable))-g.IntN(4))
	source := Binary{Add, g.section(s, from, length, choice(g, 1, 1, -1)), g.term(s).Expr}
	return []Stmt{ArrayAssign{g.section(s, to, length, 1), source}}
}

// mayOverlap reports whether two names may share storage in the procedure that is being generated.
func (g *author) mayOverlap(a, b *Variable) bool {
	a = a.owner()
	b = b.owner()
	passed := a.ByAddress || b.ByAddress
	return a == b || passed && a.Target && b.Target && a.holdsSameAs(b)
}

// isStridedAssociate reports whether gfortran would wrongly pass a section of a variable without packing it.
func isStridedAssociate(v *Variable) bool {
	for part := v; v.Kind == Associate && part != nil; part = part.parent() {
		if part.Of.Length > 0 && part.Of.Stride != 1 {
			return true
		}
	}
	return false
}

func rowLength(v *Variable) int { return v.Extents[len(v.Extents)-1] }
