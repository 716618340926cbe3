package sema

import (
	"cmp"

	"gangway/internal/front/fortran/fault"
	"gangway/internal/front/fortran/modfile"
	"gangway/internal/front/fortran/syntax"
)

// Names finds what names mean: in the current scope, the units around it, and the modules that those use.
type Names struct {
	*Source
	// Scope is the current one, and nesting counts the calls of In that led to it.
	Scope   *Scope
	nesting int

	scopes map[*syntax.Unit]*Scope
	// ownModules are the file's, and modules those that have been read from module files.
	ownModules map[string]*syntax.Unit
	modules    map[string]*modfile.Module
	sidesRead  map[string]bool
	// entities makes one entity of those that several module files describe.
	entities map[useName]*syntax.Entity
	// UsedAs gives a way to reach an entity of another module.
	UsedAs   map[*syntax.Entity]useName
	mentions map[*syntax.Unit]map[string]bool
	// Associated gives the type and rank of each associate name in host code.
	Associated map[*syntax.Entity]func() (DataType, int)
	// Selectors gives what each of those stands for.
	Selectors map[*syntax.Entity]Selector
}

func newNames(source *Source) *Names {
	ns := &Names{
		Source:     source,
		scopes:     map[*syntax.Unit]*Scope{},
		modules:    map[string]*modfile.Module{},
		sidesRead:  map[string]bool{},
		entities:   map[useName]*syntax.Entity{},
		UsedAs:     map[*syntax.Entity]useName{},
		mentions:   map[*syntax.Unit]map[string]bool{},
		Associated: map[*syntax.Entity]func() (DataType, int){},
		Selectors:  map[*syntax.Entity]Selector{},
	}
	fault.Track(source.Cursor, &ns.Scope)
	fault.Track(source.Cursor, &ns.nesting)
	return ns
}

// Scope is a unit, or a construct that binds names.
type Scope struct {
	Unit   *syntax.Unit // nil for a construct
	Parent *Scope
	// Bound holds a construct's names: associations in host code, and values in device code.
	Bound map[string]Meaning
	// found remembers what a unit's names mean, its implicitly typed ones too.
	found map[string]Meaning
	// ancestor is the module file that a submodule continues.
	ancestor *modfile.Module
	// Redirects is set for the scope of a host_data construct.
	Redirects bool
}

// Meaning is what a name stands for. A type and a generic interface may share one.
type Meaning struct {
	Entity    *syntax.Entity
	Derived   *syntax.DerivedType
	Specifics []*syntax.Entity
	Value     *Value
	// IsAlias is set for an associate name in device code, whose value is another variable's.
	IsAlias bool
}

// Exists reports whether the name stands for anything.
func (m Meaning) Exists() bool {
	return m.Entity != nil || m.Derived != nil || m.Specifics != nil || m.Value != nil
}

// useName is a module and a public name in it.
type useName struct{ Module, Name string }

// ScopeOf gives the scope of a unit, and for none one that has only the intrinsics.
func (ns *Names) ScopeOf(u *syntax.Unit) *Scope {
	if s := ns.scopes[u]; s != nil {
		return s
	}
	s := &Scope{Unit: u, found: map[string]Meaning{}}
	ns.scopes[u] = s
	if u == nil {
		return s
	}
	if u.Host != nil {
		s.Parent = ns.ScopeOf(u.Host)
	}
	switch u.Kind {
	case syntax.Submodule:
		if parent := ns.unitNamed(cmp.Or(u.Parent, u.Ancestor), u); parent != nil {
			s.Parent = ns.ScopeOf(parent)
		} else if u.Parent != "" {
			s.ancestor = ns.readModule(u.Ancestor+"@"+u.Parent, ".smod")
		} else {
			s.ancestor = ns.readModule(u.Ancestor, ".smod")
		}
	case syntax.SeparateBody:
		if declared := ns.interfaceOf(u); declared != nil {
			s.Parent = &Scope{Parent: s.Parent, Bound: map[string]Meaning{}}
			for name, e := range declared.Entities {
				s.Parent.Bound[name] = Meaning{Entity: e}
			}
		}
	}
	return s
}

// interfaceOf finds the interface of a `module procedure` body.
func (ns *Names) interfaceOf(body *syntax.Unit) *syntax.Unit {
	for s := ns.ScopeOf(body.Host); s != nil; s = s.Parent {
		e := s.Unit.Entities[body.Name]
		if s.ancestor != nil && (e == nil || e.Procedure == body) {
			e = s.ancestor.Entities[body.Name]
		}
		if e != nil && e.Procedure != nil && e.Procedure != body {
			return e.Procedure
		}
	}
	return nil
}

// ownMeaning gives what a unit declares or uses under a name, leaving out its host.
func (ns *Names) ownMeaning(s *Scope, name string) Meaning {
	if m, known := s.found[name]; known || s.Unit == nil {
		return m
	}
	u := s.Unit
	m := Meaning{Entity: u.Entities[name], Derived: u.Types[name]}
	s.found[name] = m // a generic interface may have a specific of its own name
	for _, e := range u.Generics[name] {
		if e.Procedure == nil {
			e = cmp.Or(ns.LookupIn(s, e.Name).Entity, e)
		}
		m.Specifics = append(m.Specifics, e)
	}
	merge := func(other Meaning) {
		m.Entity = cmp.Or(m.Entity, other.Entity)
		m.Derived = cmp.Or(m.Derived, other.Derived)
		m.Specifics = append(m.Specifics, other.Specifics...)
	}
	if m.Entity == nil || isOnlyMentioned(m.Entity) {
		delete(s.found, name) // in case a module cannot be read
		for _, use := range u.Uses {
			if theirs := nameInModule(u, use, name); theirs != "" {
				at := ns.Pos
				ns.At(use.Pos) // where a missing module is reported
				found := ns.exported(use.Module, theirs, u)
				ns.Pos = at
				if _, known := ns.UsedAs[found.Entity]; !known && found.Entity != nil {
					ns.UsedAs[found.Entity] = useName{use.Module, theirs}
				}
				m.Entity = cmp.Or(found.Entity, m.Entity)
				merge(found)
			}
		}
	}
	if m.Entity == u.Entities[name] && mayBeHosts(u, name) && ns.hostHas(s, name) {
		m.Entity = nil
	}
	if s.ancestor != nil && m.Entity == nil {
		merge(ns.inModuleFile(s.ancestor, name))
	}
	s.found[name] = m
	return m
}

// LookupIn gives what a name means in a scope or in those around it.
func (ns *Names) LookupIn(s *Scope, name string) Meaning {
	var specifics []*syntax.Entity
	for ; s != nil; s = s.Parent {
		m, ok := s.Bound[name]
		if !ok {
			m = ns.ownMeaning(s, name)
		}
		// A generic interface extends those of the same name around it.
		specifics = append(specifics, m.Specifics...)
		if m.Entity != nil || m.Derived != nil || m.Value != nil {
			if m.Specifics != nil || specifics == nil {
				m.Specifics = specifics
				return m
			}
			break
		}
	}
	return Meaning{Specifics: specifics}
}

// Lookup gives what a name means in the current scope.
func (ns *Names) Lookup(name string) Meaning { return ns.LookupIn(ns.Scope, name) }

// ProcedureOf gives the innermost unit that is no block construct.
func ProcedureOf(s *Scope) *syntax.Unit {
	for ; s != nil; s = s.Parent {
		if s.Unit != nil && s.Unit.Kind != syntax.BlockConstruct {
			return s.Unit
		}
	}
	return nil
}

// mentionedBy collects the names in a unit's own statements.
func (ns *Names) mentionedBy(u *syntax.Unit) map[string]bool {
	if ns.mentions[u] == nil {
		ns.mentions[u] = map[string]bool{}
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
			for _, name := range s.Head().Names {
				ns.mentions[u][name] = true
			}
		})
	}
	return ns.mentions[u]
}

// Bind opens a scope for a construct's names.
func (ns *Names) Bind() map[string]Meaning {
	ns.Scope = &Scope{Parent: ns.Scope, Bound: map[string]Meaning{}}
	return ns.Scope.Bound
}

// IsVariable tells a variable from a function that is declared by its type alone, where that can be told.
func (m Meaning) IsVariable() bool {
	if m.Value != nil {
		return m.Value.IsVariable
	}
	return m.Entity.Dims != nil || m.Entity.Type == nil || m.Entity.Attributes != 0
}

// In runs a rule in another scope. The depth is limited, since definitions may be circular.
func (ns *Names) In(s *Scope, rule func()) {
	const maxDefinitions = 500
	outer := ns.Scope
	pos := ns.Pos
	ns.nesting++
	if ns.nesting > maxDefinitions {
		ns.Fail("definitions depend on each other more than %d deep", maxDefinitions)
	}
	ns.Scope = s
	rule()
	ns.Scope = outer
	ns.Pos = pos
	ns.nesting--
}

// Restart runs a rule at the start of a unit, with nothing of the place from which it was called.
func (ns *Names) Restart(u *syntax.Unit, rule func()) {
	own := ns.ScopeOf(u)
	nesting := ns.nesting
	ns.Afresh(func() {
		ns.Scope = own
		ns.nesting = nesting
		ns.Pos = u.Pos
		rule()
	})
}

// EnterBlock gives the scope of a block construct, inside the constructs that are open.
func (ns *Names) EnterBlock(u *syntax.Unit) *Scope {
	s := ns.ScopeOf(u)
	s.Parent = ns.Scope
	return s
}

// IsData reports whether a name that parentheses follow is an array or a string, and not a function.
func (ns *Names) IsData(m Meaning, args []syntax.Arg) bool {
	e := m.Entity
	if m.Value != nil || e == nil || e.IsProcedure() {
		return m.Value != nil
	}
	return e.Dims != nil || ns.Associated[e] != nil || e.Has(syntax.AssumedRank) || syntax.IsSubstring(args)
}

// Selector is what an associate name in host code stands for, and the scope in which that is written.
type Selector struct {
	Expr  syntax.Expr
	Scope *Scope
	// Narrowed is set in a type guard's block.
	Narrowed bool
}

// FindFormulas settles what the parser could not: a first statement f(x) = ... defines a statement
// function, unless a module or a host has an array f.
func (ns *Names) FindFormulas(u *syntax.Unit) {
	for len(u.Body) > 0 {
		s, ok := u.Body[0].(*syntax.Assign)
		if !ok {
			return
		}
		head, ok := s.Target.(*syntax.Apply)
		if !ok {
			return
		}
		name, ok := head.X.(*syntax.Name)
		formula := &syntax.Formula{Value: s.Value}
		for _, arg := range head.Args {
			formula.Dummies = append(formula.Dummies, syntax.RootName(arg.Value))
			ok = ok && syntax.RootName(arg.Value) == syntax.Format(arg.Value)
		}
		if !ok {
			return
		}
		isFormula := false
		ns.Attempt(func() { isFormula = !ns.IsData(ns.LookupIn(ns.ScopeOf(u), name.Name), head.Args) })
		if !isFormula {
			return
		}
		e := cmp.Or(u.Entities[name.Name], &syntax.Entity{Name: name.Name, Pos: name.Pos, Owner: u})
		e.Formula = formula
		u.Body = u.Body[1:]
		ns.ScopeOf(u).found[name.Name] = Meaning{Entity: e}
		u.Entities[name.Name] = e
	}
}

// mayBeHosts reports whether a unit says no more of a name than `volatile` or `asynchronous`, which it may of its
// host's variable.
func mayBeHosts(u *syntax.Unit, name string) bool {
	e := u.Entities[name]
	isBare := e != nil && e != u.Result && e.Dims == nil && e.Init == nil && !e.IsProcedure()
	return isBare && isOnlyMentioned(e) && !u.IsInterface
}

// hostHas reports whether the units around a scope have a variable, be it only by using its name.
func (ns *Names) hostHas(s *Scope, name string) bool {
	host := ProcedureOf(s.Parent)
	return ns.LookupIn(s.Parent, name).Entity != nil || host != nil && ns.mentionedBy(host)[name]
}

// isOnlyMentioned reports whether a unit says no more of an entity than it may of one from a module.
func isOnlyMentioned(e *syntax.Entity) bool {
	return e.Type == nil && e.Procedure == nil && e.Attributes&^syntax.Volatile == 0
}
