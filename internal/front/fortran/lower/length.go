package lower

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A string's length may be an expression, which is evaluated on entry; or assumed, and then the caller passes it; or
// deferred. A local variable of that last kind is an allocatable array of bytes, and each use sees it as a string.

func hasAssumedLength(e *syntax.Entity) bool {
	_, assumed := syntax.LengthOf(e).(*syntax.Star)
	return assumed
}

func hasDeferredLength(e *syntax.Entity) bool {
	_, deferred := syntax.LengthOf(e).(*syntax.Range)
	return deferred
}

// withLength gives a declared type its length, if that is known only now. The length that a caller has passed may be
// nil.
func (lo *locals) withLength(e *syntax.Entity, t sema.DataType, passed *ir.Var) sema.DataType {
	switch {
	case t.Base != syntax.Character || t.Length >= 0 || t.Kind != 1 || hasDeferredLength(e):
	case hasAssumedLength(e):
		t.HeldLength = passed
	case syntax.LengthOf(e) != nil:
		return lo.code.TextTypeOf(lo.exprs.index(syntax.LengthOf(e)))
	}
	return t
}

// passedType gives the type at which a parameter points. That of a string whose length it cannot tell is a byte.
func passedType(types *sema.Types, t sema.DataType) ir.Type {
	if t.Base == syntax.Character && t.Length < 0 && t.Kind == 1 {
		return ir.UChar
	}
	return types.IRType(t)
}

func isGrowingText(e *syntax.Entity) bool {
	return hasDeferredLength(e) && e.Has(syntax.Allocatable) && e.Dims == nil
}

var byteType = sema.DataType{Base: syntax.Integer, Kind: 1}

// asText gives an array of bytes as the string that it is now.
func (lo *locals) asText(bytes *sema.Value) *sema.Value {
	t := lo.code.TextTypeOf(bytes.Dims[0].Extent)
	v := sema.Variable(t, ir.Deref(ir.Cast(bytes.Exists, ir.PointerTo(lo.Types.IRType(t)))), nil)
	v.Exists = bytes.Exists
	return v
}

// growingText gives the bytes of the local variable that an expression names, if its length is deferred; or nil.
func (lo *locals) growingText(x syntax.Expr) *sema.Value {
	name, ok := x.(*syntax.Name)
	if !ok {
		return nil
	}
	e := lo.Names.Lookup(name.Name).Entity
	if e == nil || !isGrowingText(e) {
		return nil
	} else if lo.frameOf(e) == nil {
		return lo.ownPointers[e]
	}
	lo.variableValue(e, name.Name)
	return lo.frameOf(e).values[e]
}

// replaceText gives such a variable new storage of some length, with a value that may be nil.
func (lo *locals) replaceText(bytes *sema.Value, length ir.Expr, given *sema.Value) {
	bounds := []sema.Dimension{{Lower: arith.One, Extent: ir.Arith(ir.Max, length, arith.Zero)}}
	storage := lo.code.NewStorage(bytes, bounds)
	if given != nil {
		s := lo.code.Need(given, syntax.Character).Expr()
		lo.code.Each(storage.Dims, func(index []ir.Expr) { lo.code.Set(storage.At(index), build.Letter(s, index[0])) })
	}
	lo.code.Free(bytes)
	lo.code.Adopt(bytes, storage)
}

// needSameLength stops the program where an assignment would give one of the host's strings another length.
func (st *statements) needSameLength(s *syntax.Assign, target, given *sema.Value) (checks bool) {
	name, isName := s.Target.(*syntax.Name)
	if !isName || target.Base != syntax.Character || target.Length >= 0 || given.Base != syntax.Character {
		return false
	}
	e := st.Names.LookupIn(st.Names.ScopeOf(st.locals.innermostUnit()), name.Name).Entity
	if e == nil || !hasDeferredLength(e) || !e.Has(syntax.Allocatable) {
		return false
	}
	wrong := ir.Compare(ir.Ne, st.code.LengthOf(target.DataType), st.code.LengthOf(given.DataType))
	for d, dim := range st.code.Extents(given) {
		wrong = arith.Either(wrong, ir.Compare(ir.Ne, dim.Extent, target.Dims[d].Extent))
	}
	if target.Exists != nil {
		wrong = arith.Either(wrong, ir.Apply(ir.Not, target.Exists))
	}
	st.code.When(wrong, func() {
		st.code.StopBecause("this assignment would have to allocate '" + name.Name + "', which only the host can")
	})
	return true
}

// passedLength gives the parameter for the length of a dummy, which may be nil; or nil.
func (d *dummy) passedLength() *ir.Var {
	if d == nil {
		return nil
	}
	return d.length
}

// passStringResult passes the memory for a string that a function in another file gives, and its length.
func (s *passer) passStringResult(c *sema.Callee, values []*sema.Value, t sema.DataType) *sema.Value {
	if c.Signature != nil && c.Signature.BindC {
		s.Refuse("calling '%s', a C function whose result is a character,", c.Entity.Name)
	}
	result := s.resultTemporary(c.Signature, values, t)
	if result.Rank() > 0 {
		s.args = append(s.args, s.descriptor(result, nil, false))
	} else {
		s.args = append(s.args, ir.Cast(sema.AddressOf(result), sema.VoidPointer))
	}
	s.noteReach(result, nil)
	s.args = append(s.args, s.code.LengthOf(result.DataType))
	return result
}

// withDeclaredLength gives an argument as its dummy has it, which may take only the start of a string.
func (ca *calls) withDeclaredLength(d *syntax.Entity, given *sema.Value) *sema.Value {
	if given.Base != syntax.Character || hasAssumedLength(d) {
		return given
	}
	own := *given
	own.DataType = ca.locals.withLength(d, ca.Types.TypeOf(d), nil)
	own.At = func(index []ir.Expr) ir.Expr { return ca.code.Part(given.At(index), arith.Zero, own.DataType) }
	return &own
}
