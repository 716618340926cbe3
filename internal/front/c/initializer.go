package c

import (
	"slices"

	"gangway/internal/ir"
)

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
	in := &initialization{parser: p, given: &givenPart{}}
	var length int64
	if p.text() == "{" {
		length = in.braced(ir.Use(v))
	} else {
		length = in.store(ir.Use(v), p.assignment())
	}
	if array, ok := v.Type.(*ir.Array); ok && array.Len < 0 && array.Extent == nil {
		v.Type = &ir.Array{Elem: array.Elem, Len: length}
	}
	return slices.DeleteFunc(in.values, func(store *ir.Assign) bool { return store.Target == nil })
}

type initialization struct {
	*parser
	values []*ir.Assign // one that was overridden has no target
	given  *givenPart
	copies int64 // made for ranges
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
		in.record(&ir.Assign{Origin: in.lastOrigin(), Target: place, Value: in.convert(value, place.Type())})
		return 1
	}
	in.given.find(place).forget()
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
		var ranges []designatedRange
		if in.text() == "." || in.text() == "[" || in.kind() == identifier && in.peek(1) == ":" {
			path, ranges = in.designation(whole)
		} else if length == 0 && in.atStringFor(whole.Type()) {
			length = in.store(whole, in.assignment())
			in.accept(",")
			continue
		}
		first := len(in.values)
		length, path = max(length, path[0].index+1), in.element(path)
		in.repeat(first, ranges)
		for path[len(path)-1].advance(); len(path) > 1 && path[len(path)-1].part() == nil; path[len(path)-1].advance() {
			path = path[:len(path)-1]
		}
		if in.text() != "}" {
			in.expect(",")
		}
	}
	return length
}

// atStringFor reports whether a string, and nothing more, stands next for an array of characters.
func (in *initialization) atStringFor(t ir.Type) bool {
	end := in.next
	for in.token(end).kind == stringLiteral {
		end++
	}
	return end > in.next && ir.IsArray(t) && ir.IsInteger(ir.ElemOf(t)) && (in.token(end).text == "," || in.token(end).text == "}")
}

// element reads one initializer, going down into aggregates whose braces are left out.
func (in *initialization) element(path []cursor) []cursor {
	place := path[len(path)-1].part()
	if place == nil {
		in.skipTo(",") // compilers only warn of excess initializers
		return path
	}
	if in.text() == "{" {
		in.given.find(place).forget()
		in.braced(place)
		return path
	}
	value := in.assignment()
	if t := ir.Innermost(place.Type()); !ir.IsSized(t) {
		in.fail("the type '%s' is incomplete or not supported in device code", t)
	}
	for !ir.IsScalar(place.Type()) && place.Type() != value.Type() && !initializesByString(place.Type(), value) {
		path = append(path, cursor{whole: place})
		if place = path[len(path)-1].part(); place == nil || len(path) > maxNesting {
			in.fail("invalid initializer")
		}
	}
	in.store(place, value)
	return path
}

const literalName = "literal"

// outlive takes declarations out of the effects of an operand that is not always evaluated. C keeps
// its compound literals, and the lengths in its types, to the end of the enclosing block.
func (p *parser) outlive(effects *ir.Block) {
	var rest []ir.Stmt
	for _, s := range effects.Stmts {
		decl, ok := s.(*ir.Decl)
		switch {
		case !ok || decl.Var.Name != literalName && !p.isExtent[decl.Var]:
			rest = append(rest, s)
			continue
		case decl.Init != nil && (rest != nil || !p.isExtent[decl.Var]):
			rest, decl.Init = append(rest, &ir.Assign{Origin: decl.Origin, Target: ir.Use(decl.Var), Value: decl.Init}), nil
		}
		p.block.Add(decl)
	}
	effects.Stmts = rest
}

// compoundLiteral makes the unnamed object of '(' type-name ')' braced.
func (p *parser) compoundLiteral(t ctype) ir.Expr {
	v := &ir.Var{Name: literalName, Type: t.Type, Pos: p.pos(), Storage: ir.Temporary}
	p.initializeLocal(&ir.Decl{Origin: p.origin(), Var: v})
	p.requireUsable(v, v.Pos)
	return ir.Use(v)
}
