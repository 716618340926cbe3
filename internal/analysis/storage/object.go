// Package storage answers two questions for every part of the compiler: may these two names reach the same
// memory, and what may this code, with all that it calls, read or write?
//
// The answers are "yes" and "anything", unless the language promises otherwise or the code shows it. They
// ignore subscripts, which are the business of package depend.
package storage

import (
	"slices"

	"gangway/internal/ir"
)

// Object is some memory, told by how code gets to it. In `p->cells[i].mass` the root is p, and the path is: follow
// the pointer, take cells, follow the pointer, take mass. The zero value may be any memory at all.
type Object struct {
	Root *ir.Var
	// Path lists the members taken. A nil entry follows a pointer.
	Path []*ir.Field
	// Restrict is set when the last pointer followed is promised to be the only way there.
	Restrict bool
	// Deep is set when the object includes all that its pointers lead to.
	Deep bool
	// Outside, with no root, narrows any memory to what code in other files can find by itself.
	Outside bool
}

// Variable gives a variable's own bytes.
func Variable(v *ir.Var) Object { return Object{Root: v} }

// TargetOf gives what a pointer variable points at.
func TargetOf(pointer *ir.Var) Object { return Variable(pointer).follow(pointer.Quals) }

// DataOf gives what a pointer points at, or any other variable's own bytes.
func DataOf(v *ir.Var) Object {
	if ir.IsPointer(v.Type) {
		return TargetOf(v)
	}
	return Variable(v)
}

// Behind gives the target of some pointer that is read from memory which a variable leads to.
func Behind(root *ir.Var, restrict bool) Object {
	return Object{Root: root, Path: []*ir.Field{nil, nil}, Restrict: restrict}
}

// ObjectAt gives the object that holds a place, taking the pointer variables on the way as they are.
func ObjectAt(place ir.Expr) Object {
	all := originsIn(ir.NewBlock(), &ir.VarSet{}).ofPlace(place)
	if len(all) != 1 {
		return Object{}
	}
	return all[0].Object
}

// longestPath bounds the paths through linked data. Whatever lies further is part of a Deep object.
const longestPath = 12

func (o Object) member(f *ir.Field) Object {
	switch {
	case o.Root == nil || o.Deep:
	case len(o.Path) == longestPath:
		o.Deep = true
	default:
		o.Path = append(slices.Clip(o.Path), f)
	}
	return o
}

// follow gives the target of the pointer that the object is.
func (o Object) follow(pointer ir.Quals) Object {
	o = o.member(nil)
	o.Restrict = pointer&ir.Restrict != 0 && !o.Deep
	return o
}

// pointers counts those followed.
func (o Object) pointers() int {
	count := 0
	for _, f := range o.Path {
		if f == nil {
			count++
		}
	}
	return count
}

// IsNamed reports whether the object lies in its root's own bytes.
func (o Object) IsNamed() bool { return o.Root != nil && !o.Deep && o.pointers() == 0 }

// Identity gives what the language promises of the object, or nil if it makes no such promise.
func (o Object) Identity() *ir.StorageID {
	if o.Root == nil || o.Root.Identity == nil {
		return nil
	}
	id, path := o.Root.Identity, o.Path
	if ir.IsPointer(o.Root.Type) {
		if len(path) == 0 {
			return nil // the identity is that of the target
		}
		path = path[1:]
	}
	for len(path) > 0 {
		f := path[0]
		if f == nil {
			return nil // an address that the language does not know of
		}
		path = path[1:]
		if f.Holding != ir.InPlace {
			followed := slices.Index(path, nil)
			if followed < 0 {
				return id.Member(&ir.Field{Name: f.Name}) // the descriptor, and not its data
			}
			path = path[followed+1:]
		}
		id = id.Member(f)
	}
	return id
}

// MayOverlap reports whether two objects may have a byte in common, whatever their types.
func MayOverlap(a, b Object) bool {
	if a.Root == nil || b.Root == nil {
		return (!a.Outside || b.isPublic()) && (!b.Outside || a.isPublic())
	}
	x, y := a.Identity(), b.Identity()
	switch {
	case x != nil && y != nil:
		return meet(x, y) || a.Deep && leadsTo(x, y) || b.Deep && leadsTo(y, x)
	case a.IsNamed() && b.IsNamed():
		return a.Root == b.Root
	case a.isAddressOnly() || b.isAddressOnly():
		return false
	case a.Deep || b.Deep || isHeld(x) && b.isLoaded() || isHeld(y) && a.isLoaded():
		return true
	case !a.isOnlyWay() || !b.isOnlyWay():
		return true // a plain pointer may be derived from a restrict one
	}
	if a.isLoaded() || b.isLoaded() { // two reads from memory may give one pointer
		return a.isLoaded() && b.isLoaded()
	}
	return a.Root == b.Root && a.IsNamed() == b.IsNamed()
}

// isHeld reports whether a pointer in memory may lead to some storage, though it has a name too.
func isHeld(id *ir.StorageID) bool {
	return id != nil && (id.Owner != nil || id.Sharing != ir.Unshared)
}

func (o Object) isOnlyWay() bool { return o.IsNamed() || o.Restrict }

// isLoaded reports whether the way there is through a pointer that is itself in memory.
func (o Object) isLoaded() bool { return len(o.Path) > 1 && slices.Contains(o.Path[1:], nil) }

// isAddressOnly reports whether the object is a pointer that the language gives no way to reach.
func (o Object) isAddressOnly() bool {
	return o.Root.Identity != nil && ir.IsPointer(o.Root.Type) && len(o.Path) == 0
}

// isPublic reports whether code in another file can get to the object without being handed it.
func (o Object) isPublic() bool {
	if o.Root == nil || o.Deep {
		return true
	}
	static := o.Root.Storage >= ir.Global
	id := o.Identity()
	switch {
	case o.isAddressOnly():
		return false
	case id != nil:
		return static || id.Public || id.Sharing != ir.Unshared
	case o.IsNamed():
		return static || o.Root.Escapes
	}
	return !o.Restrict || static || o.isLoaded()
}

// meet reports whether two identities may be of the same storage.
func meet(a, b *ir.StorageID) bool {
	switch {
	case a.Whole != nil && a.Whole == b.Whole:
		return pathsMeet(a.Path, b.Path)
	case min(a.Sharing, b.Sharing) >= ir.Target && max(a.Sharing, b.Sharing) == ir.Pointed:
		return true
	case a.Area != nil && b.Area != nil:
		return areasMeet(a.Area, b.Area)
	case a.Owner != nil && b.Owner != nil:
		return a.Component == b.Component && pathsMeet(a.Path, b.Path) && meet(a.Owner, b.Owner)
	}
	return false
}

// pathsMeet reports whether one path is the start of the other.
func pathsMeet(a, b []string) bool {
	shorter := min(len(a), len(b))
	return slices.Equal(a[:shorter], b[:shorter])
}

func areasMeet(a, b *ir.Area) bool {
	if a.Block == "" || b.Block == "" {
		return true
	}
	return a.Block == b.Block && a.Declaration != b.Declaration && a.From < b.To && b.From < a.To
}

// leadsTo reports whether the components of one storage may hold, or point at, another.
func leadsTo(holder, id *ir.StorageID) bool {
	for ; id != nil; id = id.Owner {
		if id.Sharing != ir.Unshared || id.Owner != nil && meet(holder, id.Owner) {
			return true
		}
	}
	return false
}
