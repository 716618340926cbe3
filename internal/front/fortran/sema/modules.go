package sema

import (
	"os"
	"path/filepath"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/modfile"
	"gangway/internal/front/fortran/sidefile"
	"gangway/internal/front/fortran/syntax"
)

// unitNamed finds a module or submodule that this file defines ahead of some unit.
func (ns *Names) unitNamed(name string, before *syntax.Unit) *syntax.Unit {
	for before != nil && before.Host != nil {
		before = before.Host
	}
	if u := ns.moduleUnits()[name]; u != nil && (before == nil || u.Head.From < before.Head.From) {
		return u
	}
	return nil
}

func (ns *Names) moduleUnits() map[string]*syntax.Unit {
	if ns.ownModules == nil {
		ns.ownModules = map[string]*syntax.Unit{}
		for _, u := range ns.File.Units {
			if u.IsModule() {
				ns.ownModules[u.Name] = u
			}
		}
	}
	return ns.ownModules
}

// findFile searches the module folders, and gives "" if there is no such file.
func (ns *Names) findFile(name string) string {
	for _, folder := range ns.Options.ModuleFolders {
		if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
			return filepath.Join(folder, name)
		}
	}
	return ""
}

func (ns *Names) readModule(name, suffix string) *modfile.Module {
	if m := ns.modules[name+suffix]; m != nil {
		return m
	}
	path := ns.findFile(name + suffix)
	m := modfile.Intrinsic(name)
	if m == nil && path == "" {
		ns.Fail("the module file '%s' was not found", name+suffix)
	} else if m == nil {
		var err error
		m, err = modfile.Read(path)
		if err != nil {
			ns.Fail("%v", err)
		}
	}
	ns.modules[name+suffix] = m
	return m
}

func (ns *Names) canonical(e *syntax.Entity) *syntax.Entity {
	if e == nil || e.Owner != nil || e.Module == "" {
		return e
	}
	key := useName{e.Module, e.Name}
	if ns.entities[key] == nil {
		ns.entities[key] = e
	}
	return ns.entities[key]
}

func (ns *Names) inModuleFile(m *modfile.Module, name string) Meaning {
	found := Meaning{Entity: ns.canonical(m.Entities[name]), Derived: m.Types[name]}
	for _, e := range m.Generics[name] {
		found.Specifics = append(found.Specifics, ns.canonical(e))
	}
	return found
}

// exported gives what a module offers under a name.
func (ns *Names) exported(module, name string, user *syntax.Unit) Meaning {
	u := ns.unitNamed(module, user)
	if u == nil {
		return ns.inModuleFile(ns.readModule(module, ".mod"), name)
	} else if public, stated := u.Public[name]; !public && (stated || u.PrivateByDefault) {
		return Meaning{}
	}
	return ns.ownMeaning(ns.ScopeOf(u), name)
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

// ReadSideFiles learns what the side files say of the modules of other files that a unit uses.
func (ns *Names) ReadSideFiles(u *syntax.Unit) {
	read := func(module string, pos diag.Pos) {
		path := ns.findFile(module + ".mod")
		if module == "" || path == "" || ns.unitNamed(module, u) != nil || ns.sidesRead[module] {
			return
		}
		ns.sidesRead[module] = true
		if err := ns.Side.Merge(strings.TrimSuffix(path, ".mod") + sidefile.Suffix); err != nil {
			ns.Log.Errorf(pos, "%v; compile the module '%s' again", err, module)
		}
	}
	read(u.Ancestor, u.Pos)
	for _, use := range u.Uses {
		read(use.Module, use.Pos)
	}
	syntax.EachStmt(u.Body, func(s syntax.Stmt) {
		if block, ok := s.(*syntax.Block); ok {
			for _, use := range block.Unit.Uses {
				read(use.Module, use.Pos)
			}
		}
	})
}
