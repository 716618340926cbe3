package link

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/ir/stored"
)

// Each file has its own ir.Struct for a type that they share. In one unit there must be only one, since a C compiler
// takes the members of different structs to be apart.

// knownStructs holds the complete structs of the files joined so far, by size.
type knownStructs struct{ bySize map[int64][]*ir.Struct }

func (k *knownStructs) add(objects stored.Objects) {
	if k.bySize == nil {
		k.bySize = map[int64][]*ir.Struct{}
	}
	for _, object := range objects {
		record, ok := object.(*ir.Struct)
		if ok && record.Complete && !slices.Contains(k.bySize[ir.SizeOf(record)], record) {
			k.bySize[ir.SizeOf(record)] = append(k.bySize[ir.SizeOf(record)], record)
		}
	}
}

// match finds the known structs and fields that are to stand for those of another file. It is in doubt if one of
// that file's may be the same type as a known struct that will not stand for it, as between two languages.
func (k *knownStructs) match(objects stored.Objects) (standIns map[int]any, isInDoubt bool) {
	chosen := map[any]any{}
	for _, object := range objects {
		record, ok := object.(*ir.Struct)
		if !ok || !record.Complete {
			continue
		}
		for _, known := range k.bySize[ir.SizeOf(record)] {
			if chosen[record] == nil && (comparison{}).sameType(record, known) {
				chosen[record] = known
				for i, field := range record.Fields {
					chosen[field] = known.Fields[i]
				}
			} else if slices.EqualFunc(record.Fields, known.Fields, isPlacedAlike) {
				isInDoubt = true
			}
		}
	}
	standIns = map[int]any{}
	for number, object := range objects {
		if chosen[object] != nil {
			standIns[number] = chosen[object]
		}
	}
	return standIns, isInDoubt
}

func isPlacedAlike(a, b *ir.Field) bool {
	return a.Offset == b.Offset && a.Shift == b.Shift && a.Bits == b.Bits && ir.SizeOf(a.Type) == ir.SizeOf(b.Type)
}

// A comparison holds the pairs of structs that it has begun to compare. They count as the same meanwhile, since a
// struct may lead back to itself.
type comparison map[[2]*ir.Struct]bool

func (c comparison) sameType(a, b ir.Type) bool {
	switch a := a.(type) {
	case *ir.Pointer:
		b, ok := b.(*ir.Pointer)
		return ok && a.Quals == b.Quals && c.sameType(a.Elem, b.Elem)
	case *ir.Array:
		b, ok := b.(*ir.Array)
		isFixed := ok && !ir.IsRunTimeSized(a) && !ir.IsRunTimeSized(b)
		return isFixed && a.Len == b.Len && c.sameType(a.Elem, b.Elem)
	case *ir.Signature:
		b, ok := b.(*ir.Signature)
		return ok && c.sameType(a.Result, b.Result) && slices.EqualFunc(a.Params, b.Params, c.sameType)
	case *ir.Struct:
		b, ok := b.(*ir.Struct)
		return ok && c.sameStruct(a, b)
	}
	return ir.SameType(a, b)
}

func (c comparison) sameStruct(a, b *ir.Struct) bool {
	pair := [2]*ir.Struct{a, b}
	if c[pair] {
		return true
	}
	c[pair] = true
	isNamedAlike := a.Tag == b.Tag && a.Union == b.Union && a.Complete == b.Complete
	isSizedAlike := ir.SizeOf(a) == ir.SizeOf(b) && ir.AlignOf(a) == ir.AlignOf(b)
	return isNamedAlike && isSizedAlike && slices.EqualFunc(a.Fields, b.Fields, c.sameField)
}

func (c comparison) sameField(a, b *ir.Field) bool {
	isDeclaredAlike := a.Name == b.Name && a.Quals == b.Quals && a.Holding == b.Holding
	return isDeclaredAlike && isPlacedAlike(a, b) && c.sameType(a.Type, b.Type)
}
