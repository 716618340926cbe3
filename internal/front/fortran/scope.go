package fortran

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"gangway/internal/front/fortran/modfile"
	"gangway/internal/front/fortran/syntax"
)

// scope is a unit, or a construct that binds names.
type scope struct {
	unit   *syntax.Unit // nil for a construct
	parent *scope
	// bound holds a construct's names: associations in host code, and values in device code.
	bound map[string]meaning
	// found remembers what a unit's names mean, its implicitly typed ones too.
	found map[string]meaning
	// ancestor is the module file that a submodule continues.
	ancestor *modfile.Module
	// redirects is set for the scope of a host_data construct.
	redirects bool
}

// meaning is what a name stands for. A type and a generic interface may share one.
type meaning struct {
	entity    *syntax.Entity
	derived   *syntax.DerivedType
	specifics []*syntax.Entity
	value     *value
	// isAlias is set for an associate name in device code, whose value is another variable's.
	isAlias bool
}

func (m meaning) exists() bool {
	return m.entity != nil || m.derived != nil || m.specifics != nil || m.value != nil
}

// useName is a module and a public name in it.
type useName struct{ module, name string }

type names struct {
	scopes  map[*syntax.Unit]*scope
	modules map[string]*modfile.Module
	// entities makes one entity of those that several module files describe.
	entities map[useName]*syntax.Entity
	// usedAs gives a way to reach an entity of another module.
	usedAs   map[*syntax.Entity]useName
	mentions map[*syntax.Unit]map[string]bool
	side     sideFile
}

func newNames() names {
	return names{
		scopes: map[*syntax.Unit]*scope{}, modules: map[string]*modfile.Module{}, entities: map[useName]*syntax.Entity{},
		usedAs: map[*syntax.Entity]useName{}, mentions: map[*syntax.Unit]map[string]bool{}, side: newSideFile(),
	}
}

func sortedValues[K cmp.Ordered, V any](m map[K]V) []V {
	var values []V
	for _, key := range slices.Sorted(maps.Keys(m)) {
		values = append(values, m[key])
	}
	return values
}

// scopeOf gives the scope of a unit, and for none one that has only the intrinsics.
func (p *parser) scopeOf(u *syntax.Unit) *scope {
	if s := p.scopes[u]; s != nil {
		return s
	}
	s := &scope{unit: u, found: map[string]meaning{}}
	if p.scopes[u] = s; u == nil {
		return s
	}
	if u.Host != nil {
		s.parent = p.scopeOf(u.Host)
	}
	switch u.Kind {
	case syntax.Submodule:
		if parent := p.unitNamed(cmp.Or(u.Parent, u.Ancestor), u); parent != nil {
			s.parent = p.scopeOf(parent)
		} else if u.Parent != "" {
			s.ancestor = p.readModule(u.Ancestor+"@"+u.Parent, ".smod")
		} else {
			s.ancestor = p.readModule(u.Ancestor, ".smod")
		}
	case syntax.SeparateBody:
		if declared := p.interfaceOf(u); declared != nil {
			s.parent = &scope{parent: s.parent, bound: map[string]meaning{}}
			for name, e := range declared.Entities {
				s.parent.bound[name] = meaning{entity: e}
			}
		}
	}
	return s
}

// interfaceOf finds the interface of a `module procedure` body.
func (p *parser) interfaceOf(body *syntax.Unit) *syntax.Unit {
	for s := p.scopeOf(body.Host); s != nil; s = s.parent {
		e := s.unit.Entities[body.Name]
		if s.ancestor != nil && (e == nil || e.Procedure == body) {
			e = s.ancestor.Entities[body.Name]
		}
		if e != nil && e.Procedure != nil && e.Procedure != body {
			return e.Procedure
		}
	}
	return nil
}

// unitNamed finds a module or submodule that this file defines ahead of some unit.
func (p *parser) unitNamed(name string, before *syntax.Unit) *syntax.Unit {
	for before != nil && before.Host != nil {
		before = before.Host
	}
	if u := p.moduleUnits()[name]; u != nil && (before == nil || u.Head.From < before.Head.From) {
		return u
	}
	return nil
}

func (p *parser) moduleUnits() map[string]*syntax.Unit {
	if p.ownModules == nil {
		p.ownModules = map[string]*syntax.Unit{}
		for _, u := range p.file.Units {
			if isModule(u) {
				p.ownModules[u.Name] = u
			}
		}
	}
	return p.ownModules
}

func isModule(u *syntax.Unit) bool {
	return u != nil && (u.Kind == syntax.Module || u.Kind == syntax.Submodule)
}

// findFile searches the module folders, and gives "" if there is no such file.
func (p *parser) findFile(name string) string {
	for _, folder := range p.options.ModuleFolders {
		if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
			return filepath.Join(folder, name)
		}
	}
	return ""
}

func (p *parser) readModule(name, suffix string) *modfile.Module {
	if m := p.modules[name+suffix]; m != nil {
		return m
	}
	path, m := p.findFile(name+suffix), modfile.Intrinsic(name)
	if m == nil && path == "" {
		p.fail("the module file '%s' was not found", name+suffix)
	} else if m == nil {
		var err error
		if m, err = modfile.Read(path); err != nil {
			p.fail("%v", err)
		}
	}
	p.modules[name+suffix] = m
	return m
}

func (p *parser) canonical(e *syntax.Entity) *syntax.Entity {
	if e == nil || e.Owner != nil || e.Module == "" {
		return e
	}
	key := useName{e.Module, e.Name}
	if p.entities[key] == nil {
		p.entities[key] = e
	}
	return p.entities[key]
}

func (p *parser) inModuleFile(m *modfile.Module, name string) meaning {
	found := meaning{entity: p.canonical(m.Entities[name]), derived: m.Types[name]}
	for _, e := range m.Generics[name] {
		found.specifics = append(found.specifics, p.canonical(e))
	}
	return found
}

// exported gives what a module offers under a name.
func (p *parser) exported(module, name string, user *syntax.Unit) meaning {
	u := p.unitNamed(module, user)
	if u == nil {
		return p.inModuleFile(p.readModule(module, ".mod"), name)
	} else if public, stated := u.Public[name]; !public && (stated || u.PrivateByDefault) {
		return meaning{}
	}
	return p.own(p.scopeOf(u), name)
}

// own gives what a unit declares or uses under a name, leaving out its host.
func (p *parser) own(s *scope, name string) meaning {
	if m, known := s.found[name]; known || s.unit == nil {
		return m
	}
	u := s.unit
	m := meaning{entity: u.Entities[name], derived: u.Types[name]}
	s.found[name] = m // a generic interface may have a specific of its own name
	for _, e := range u.Generics[name] {
		if e.Procedure == nil {
			e = cmp.Or(p.lookupIn(s, e.Name).entity, e)
		}
		m.specifics = append(m.specifics, e)
	}
	merge := func(other meaning) {
		m.entity, m.derived, m.specifics = cmp.Or(m.entity, other.entity), cmp.Or(m.derived, other.derived), append(m.specifics, other.specifics...)
	}
	if m.entity == nil || m.entity.Type == nil && m.entity.Procedure == nil && m.entity.Attributes&^syntax.Volatile == 0 {
		delete(s.found, name) // in case a module cannot be read
		for _, use := range u.Uses {
			if theirs := nameInModule(u, use, name); theirs != "" {
				at := p.pos
				p.at(use.Pos) // where a missing module is reported
				found := p.exported(use.Module, theirs, u)
				p.pos = at
				if _, known := p.usedAs[found.entity]; !known && found.entity != nil {
					p.usedAs[found.entity] = useName{use.Module, theirs}
				}
				m.entity = cmp.Or(found.entity, m.entity)
				merge(found)
			}
		}
	}
	if s.ancestor != nil && m.entity == nil {
		merge(p.inModuleFile(s.ancestor, name))
	}
	s.found[name] = m
	return m
}

// nameInModule gives the name that a use statement makes available as local, or "".
func nameInModule(u *syntax.Unit, use *syntax.Use, local string) string {
	if theirs, listed := use.Names[local]; listed || use.Only {
		return theirs
	}
	for _, other := range u.Uses {
		for renamed, theirs := range other.Names {
			if other.Module == use.Module && theirs == local && renamed != local {
				return ""
			}
		}
	}
	return local
}

func (p *parser) lookupIn(s *scope, name string) meaning {
	var specifics []*syntax.Entity
	for ; s != nil; s = s.parent {
		m, ok := s.bound[name]
		if !ok {
			m = p.own(s, name)
		}
		// A generic interface extends those of the same name around it.
		if specifics = append(specifics, m.specifics...); m.entity != nil || m.derived != nil || m.value != nil {
			if m.specifics != nil || specifics == nil {
				m.specifics = specifics
				return m
			}
			break
		}
	}
	return meaning{specifics: specifics}
}

func (p *parser) lookup(name string) meaning { return p.lookupIn(p.scope, name) }

// procedureOf gives the innermost unit that is no block construct.
func procedureOf(s *scope) *syntax.Unit {
	for ; s != nil; s = s.parent {
		if s.unit != nil && s.unit.Kind != syntax.BlockConstruct {
			return s.unit
		}
	}
	return nil
}

// implicitVariable declares a variable that has no declaration. It is the host's if that mentions it too.
func (p *parser) implicitVariable(name string) *syntax.Entity {
	u := procedureOf(p.scope)
	if u == nil {
		p.fail("'%s' is not declared", name)
	} else if u.Host != nil && !isModule(u.Host) && p.mentionedBy(u.Host)[name] {
		u = u.Host
	}
	e := &syntax.Entity{Name: name, Pos: p.pos, Owner: u}
	p.implicitType(e)
	p.scopeOf(u).found[name] = meaning{entity: e}
	return e
}

// mentionedBy collects the names in a unit's own statements.
func (p *parser) mentionedBy(u *syntax.Unit) map[string]bool {
	if p.mentions[u] == nil {
		p.mentions[u] = map[string]bool{}
		eachStmt(u.Body, func(s syntax.Stmt) {
			for _, name := range s.Head().Names {
				p.mentions[u][name] = true
			}
		})
	}
	return p.mentions[u]
}

// bind opens a scope for a construct's names.
func (p *parser) bind() map[string]meaning {
	p.scope = &scope{parent: p.scope, bound: map[string]meaning{}}
	return p.scope.bound
}
