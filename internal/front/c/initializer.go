package c

import (
	"gangway/internal/ir"
)

const maxDesignatedRange = 1 << 16

// initializeLocal emits a declaration with its initializer.
func (p *parser) initializeLocal(decl *ir.Decl) {
	var values []*ir.Assign
	effects := p.capture(func() { values = p.initializer(decl.Var) })
	whole := len(values) == 1 && ir.VarOf(values[0].Target) != nil
	if whole && !ir.Mentions(values[0].Value, decl.Var) && !ir.Free(effects).Has(decl.Var) {
		decl.Init = values[0].Value
		p.block.Add(effects.Stmts...)
		p.block.Add(decl)
		return
	}
	decl.Zero = !whole
	p.block.Add(decl)
	p.block.Add(effects.Stmts...)
	for _, value := range values {
		p.block.Add(value)
	}
}

// initializer returns the assignments that initialize v, and completes an array of unknown length.
func (p *parser) initializer(v *ir.Var) []*ir.Assign {
	in := &initialization{parser: p}
	var length int64
	if p.text() == "{" {
		length = in.braced(ir.Use(v))
	} else {
		length = in.store(ir.Use(v), p.assignment())
	}
	if array, ok := v.Type.(*ir.Array); ok && array.Len < 0 && array.Extent == nil {
		v.Type = &ir.Array{Elem: array.Elem, Len: length}
	}
	return in.values
}

type initialization struct {
	*parser
	values []*ir.Assign
}

// cursor is a position among the direct parts of an aggregate.
type cursor struct {
	whole ir.Expr
	index int64
}

// part returns the part at the cursor, or nil past the end.
func (c *cursor) part() ir.Expr {
	switch t := c.whole.Type().(type) {
	case *ir.Array:
		if t.Len < 0 || c.index < t.Len {
			return ir.At(c.whole, ir.LongConst(c.index))
		}
	case *ir.Struct:
		for ; c.index < int64(len(t.Fields)); c.index++ {
			if f := t.Fields[c.index]; f.Name != "" || !f.BitField {
				return &ir.Member{X: c.whole, Field: f}
			}
		}
	default:
		if c.index == 0 {
			return c.whole
		}
	}
	return nil
}

func (c *cursor) advance() {
	if t, ok := c.whole.Type().(*ir.Struct); ok && t.Union {
		c.index = int64(len(t.Fields))
	}
	c.index++
}

func initializesByString(t ir.Type, value ir.Expr) bool {
	_, ok := value.(*ir.String)
	return ok && ir.IsArray(t) && ir.IsInteger(ir.ElemOf(t))
}

// store initializes one place, and returns the number of elements that it took.
func (in *initialization) store(place, value ir.Expr) int64 {
	if !initializesByString(place.Type(), value) {
		in.values = append(in.values, &ir.Assign{Origin: in.lastOrigin(), Target: place, Value: in.convert(value, place.Type())})
		return 1
	}
	units := value.(*ir.String).Units
	for c := (cursor{whole: place}); c.index < int64(len(units)) && c.part() != nil; c.advance() {
		in.store(c.part(), ir.LongConst(int64(units[c.index])))
	}
	return int64(len(units))
}

// braced: '{' ([designator+ '='] (braced | assignment) ',')* '}'
//
// It returns the number of elements that the list covers.
func (in *initialization) braced(whole ir.Expr) (length int64) {
	defer in.nest()()
	path := []cursor{{whole: whole}}
	for in.expect("{"); !in.accept("}"); {
		repeats := int64(1)
		if in.text() == "." || in.text() == "[" {
			path, repeats = in.designation(whole)
		}
		start := in.next
		for ; repeats > 0; repeats-- {
			in.next = start
			length = max(length, path[0].index+1)
			if in.text() != "{" && path[0].index == 0 && len(path) == 1 && in.kind() == stringLiteral && ir.IsInteger(ir.ElemOf(whole.Type())) && ir.IsArray(whole.Type()) {
				length = in.store(whole, in.assignment())
				continue
			}
			path = in.element(path)
			for path[len(path)-1].advance(); len(path) > 1 && path[len(path)-1].part() == nil; path[len(path)-1].advance() {
				path = path[:len(path)-1]
			}
		}
		if in.text() != "}" {
			in.expect(",")
		}
	}
	return length
}

// element reads one initializer, going down into aggregates whose braces are left out.
func (in *initialization) element(path []cursor) []cursor {
	place := path[len(path)-1].part()
	if place == nil {
		in.fail("too many initializers")
	}
	if in.text() == "{" {
		in.braced(place)
		return path
	}
	value := in.assignment()
	for !ir.IsScalar(place.Type()) && place.Type() != value.Type() && !initializesByString(place.Type(), value) {
		path = append(path, cursor{whole: place})
		if place = path[len(path)-1].part(); place == nil || len(path) > maxNesting {
			in.fail("invalid initializer")
		}
	}
	in.store(place, value)
	return path
}

// designator: '.' name | '[' constant ['...' constant] ']'
func (in *initialization) designation(whole ir.Expr) (path []cursor, repeats int64) {
	for repeats = 1; !in.accept("="); {
		if repeats > 1 {
			in.fail("a range must be the last designator")
		}
		if in.accept(".") {
			part := in.selectMember(whole)
			var down []cursor
			for e := part; e != whole; e = e.(*ir.Member).X {
				down = append([]cursor{{e.(*ir.Member).X, int64(e.(*ir.Member).Field.Index)}}, down...)
			}
			path, whole = append(path, down...), part
			continue
		}
		in.expect("[")
		c := cursor{whole, in.constant()}
		if in.accept("...") {
			repeats = in.constant() - c.index + 1
		}
		if in.expect("]"); !ir.IsArray(whole.Type()) || c.index < 0 || c.part() == nil || repeats < 1 || repeats > maxDesignatedRange {
			in.fail("the array designator is out of range")
		}
		path, whole = append(path, c), c.part()
	}
	return path, repeats
}

// compoundLiteral makes the unnamed object of '(' type-name ')' braced.
func (p *parser) compoundLiteral(t ctype) ir.Expr {
	v := &ir.Var{Name: "literal", Type: t.Type, Pos: p.pos(), Storage: ir.Temporary}
	p.initializeLocal(&ir.Decl{Origin: p.origin(), Var: v})
	p.requireUsable(v, v.Pos)
	return ir.Use(v)
}
