package ir

import "slices"

// StorageID says which other names may reach some storage, in a language whose rules tell: two
// Fortran names are apart unless a pointer, a common block, an equivalence or an association joins them.
// Package storage compares identities. One is never changed once a variable has it.
type StorageID struct {
	Sharing Sharing
	// Whole is the variable in which the storage lies, as any value that can be compared; or nil.
	Whole any
	// Area is set for storage that several declarations may describe differently.
	Area *Area
	// Owner and Component are set in place of Whole for what an allocatable component holds.
	Owner     *StorageID
	Component string
	// Path lists the components that lead from there to the storage.
	Path []string
	// Public is set when procedures in other files may have a name for it.
	Public bool
	// Name, for such storage, is what every file calls its Whole. Others may have the same.
	Name string
}

// Sharing is some storage's side in the rule that a pointer leads only to a target.
type Sharing int

// The sides.
const (
	Unshared Sharing = iota // no pointer leads to it
	Target                  // pointers may lead to it
	Pointed                 // it is reached through a pointer, and so may be any target
)

// Area is some bytes of a common block. An area with no Block is equivalenced, and may be anywhere in
// any block.
type Area struct {
	Block    string
	From, To int64
	// Declaration, which can be compared, is the same for the variables of one statement of the block's members.
	Declaration any
}

// Holding says where a member keeps its data.
type Holding int

// The ways to hold data.
const (
	InPlace     Holding = iota // in the member's own bytes
	Allocatable                // in memory that no other member has
	ByPointer                  // in any target
)

// Member gives the identity of a member's data.
func (id *StorageID) Member(f *Field) *StorageID {
	switch {
	case f.Holding == ByPointer:
		return &StorageID{Sharing: Pointed}
	case f.Holding == Allocatable:
		return &StorageID{Sharing: min(id.Sharing, Target), Owner: id, Component: f.Name, Public: id.Public}
	case id.Area != nil: // another declaration may put anything there
		return id
	}
	part := *id
	part.Path = append(slices.Clip(id.Path), f.Name)
	return &part
}
