package c

import (
	"slices"

	"gangway/internal/ir"
)

// designatedRange is GNU's [low ... high], by its last element.
type designatedRange struct {
	array, last ir.Expr
	low, high   int64
}

// designation: ('.' name | '[' constant ['...' constant] ']')+ ['='] | name ':'
func (in *initialization) designation(whole ir.Expr) (path []cursor, ranges []designatedRange) {
	for obsolete := in.kind() == identifier; obsolete || in.text() == "." || in.text() == "["; obsolete = false {
		if obsolete || in.accept(".") {
			part := in.selectMember(whole)
			var down []cursor
			for e := part; e != whole; e = e.(*ir.Member).X {
				down = slices.Insert(down, 0, cursor{e.(*ir.Member).X, int64(e.(*ir.Member).Field.Index)})
			}
			path, whole = append(path, down...), part
			continue
		}
		in.expect("[")
		low := in.constant()
		c := cursor{whole, low}
		if in.accept("...") {
			c.index = in.constant()
		}
		if in.expect("]"); !ir.IsArray(whole.Type()) || low < 0 || c.index < low || c.index >= maxObjectBytes || c.part() == nil {
			in.fail("the array designator is out of range")
		}
		if path, whole = append(path, c), c.part(); c.index > low {
			ranges = append(ranges, designatedRange{c.whole, whole, low, c.index})
		}
	}
	_ = in.accept("=") || in.accept(":")
	return path, ranges
}

// repeat copies the values from first on to the other elements of each range. Their effects have
// happened once, as GNU C requires.
func (in *initialization) repeat(first int, ranges []designatedRange) {
	for _, r := range slices.Backward(ranges) {
		model := slices.DeleteFunc(slices.Clone(in.values[first:]), func(store *ir.Assign) bool { return store.Target == nil })
		count := min(r.high-r.low, maxRangeValues+1)
		if in.copies += count * int64(max(len(model), 1)); in.copies > maxRangeValues {
			in.exceed("the ranges of an initializer cover more than %d values", maxRangeValues)
		}
		for i := r.low; i < r.high; i++ {
			element := ir.At(r.array, ir.LongConst(i))
			for _, store := range model {
				target := ir.Replace(store.Target, func(e ir.Expr) ir.Expr {
					if ir.Equal(e, r.last) {
						return element
					}
					return nil
				})
				in.record(&ir.Assign{Origin: store.Origin, Target: target, Value: store.Value})
			}
		}
	}
}

// givenPart is a part of an object that has initializers so far, which later ones may override.
type givenPart struct {
	store *ir.Assign
	parts map[int64]*givenPart
}

func (in *initialization) record(store *ir.Assign) {
	part := in.given.find(store.Target)
	part.forget()
	part.store, in.values = store, append(in.values, store)
}

// find goes from the whole object down to a place. Going into a member of a union forgets the others.
func (g *givenPart) find(place ir.Expr) *givenPart {
	var index int64
	switch place := place.(type) {
	case *ir.Index:
		g = g.find(place.X)
		index, _ = ir.ConstOf(place.I)
	case *ir.Member:
		g, index = g.find(place.X), int64(place.Field.Index)
		if place.X.Type().(*ir.Struct).Union && g.parts[index] == nil {
			g.forget()
		}
	default:
		return g
	}
	if g.parts == nil {
		g.parts = map[int64]*givenPart{}
	}
	if g.parts[index] == nil {
		g.parts[index] = &givenPart{}
	}
	return g.parts[index]
}

func (g *givenPart) forget() {
	if g.store != nil {
		g.store.Target = nil
	}
	for _, part := range g.parts {
		part.forget()
	}
	*g = givenPart{}
}
