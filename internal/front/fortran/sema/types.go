package sema

import (
	"cmp"
	"fmt"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Types gives the types of declarations, their constants, and the layout that device code sees.
type Types struct {
	*Source
	deriveds    map[any]*Derived // by definition, or by useName for one from a module file
	descriptors map[descriptorKey]*ir.Struct
}

func newTypes(source *Source) *Types {
	return &Types{Source: source, deriveds: map[any]*Derived{}, descriptors: map[descriptorKey]*ir.Struct{}}
}

// DataType is a type with its parameters.
type DataType struct {
	Base    syntax.Base
	Kind    int
	Length  int64 // of a character; negative unless it is a constant
	Derived *Derived
	Class   bool
	// HeldLength has any other length, once device code knows it. Longest is a constant that bounds that, or 0.
	HeldLength *ir.Var
	Longest    int64
	// Selected is set for the name that a select type construct gives to a polymorphic object.
	Selected bool
}

type descriptorKey struct {
	elem ir.Type
	rank int
}

var (
	integerKinds = map[int]*ir.Basic{1: ir.SChar, 2: ir.Short, 4: ir.Int, 8: ir.Long, 16: ir.Int128}
	realKinds    = map[int]*ir.Basic{4: ir.Float, 8: ir.Double, 10: ir.LongDouble, 16: ir.Quad}
	complexKinds = map[int]*ir.Basic{4: ir.ComplexFloat, 8: ir.ComplexDouble, 10: ir.ComplexLongDouble}
	IndexType    = DataType{Base: syntax.Integer, Kind: 8}
)

// IntrinsicTypeNames are by syntax.Base.
var IntrinsicTypeNames = [...]string{"integer", "real", "complex", "logical"}

func (t DataType) String() string {
	switch t.Base {
	case syntax.Derived:
		return "type(" + t.Derived.Definition.Name + ")"
	case syntax.Unlimited:
		return "class(*)"
	case syntax.Character:
		return "character"
	}
	return fmt.Sprintf("%s(%d)", IntrinsicTypeNames[t.Base], t.Kind)
}

// IsNumeric reports whether the type is integer, real or complex.
func (t DataType) IsNumeric() bool { return t.Base <= syntax.Complex }

// SameAs compares types and kinds, but not the lengths of strings.
func (t DataType) SameAs(other DataType) bool {
	return t.Base == other.Base && t.Kind == other.Kind && t.Derived == other.Derived
}

// IRType gives a type as device code has it. A logical is an integer that is 0 or 1.
func (ts *Types) IRType(t DataType) ir.Type {
	var basic *ir.Basic
	switch t.Base {
	case syntax.Integer, syntax.Logical:
		basic = integerKinds[t.Kind]
	case syntax.Real:
		basic = realKinds[t.Kind]
	case syntax.Complex:
		basic = complexKinds[t.Kind]
	case syntax.Character:
		switch {
		case t.Kind != 1:
			ts.Refuse("a character of another kind")
		case t.Length < 0 && t.HeldLength == nil:
			ts.Refuse("this use of a string whose length is not constant")
		case t.Length < 0:
			return &ir.Array{Elem: ir.UChar, Len: -1, Extent: t.HeldLength}
		}
		return &ir.Array{Elem: ir.UChar, Len: t.Length}
	case syntax.Derived:
		return t.Derived.record
	}
	if basic == nil {
		ts.Refuse("the type %s", t)
	}
	return basic
}

// DefaultType gives a type that has no kind in the source. Flags such as -freal-4-real-8 promote it, unless one
// such as -fdefault-real-8 has settled it.
func (ts *Types) DefaultType(base syntax.Base) DataType {
	switch base {
	case syntax.Integer, syntax.Logical:
		return DataType{Base: base, Kind: ts.withKind(syntax.Integer, ts.Options.IntegerKind).Kind}
	case syntax.Real, syntax.Complex:
		return ts.defaultReal(base, ts.Options.RealKind)
	case syntax.Character:
		return DataType{Base: base, Kind: 1}
	}
	return DataType{Base: base}
}

// DoubleType gives double precision, or double complex.
func (ts *Types) DoubleType(base syntax.Base) DataType {
	return ts.defaultReal(base, ts.Options.DoubleKind)
}

func (ts *Types) defaultReal(base syntax.Base, kind int) DataType {
	if ts.Options.RealKind != 4 {
		return DataType{Base: base, Kind: kind}
	}
	return ts.withKind(base, kind)
}

// withKind gives the type for the kind of a declaration or a literal, which flags may promote.
func (ts *Types) withKind(base syntax.Base, kind int) DataType {
	if base == syntax.Real || base == syntax.Complex {
		kind = cmp.Or(ts.Options.Promoted[kind], kind)
	} else if base == syntax.Integer && kind == 4 && ts.Options.PromotedInteger {
		kind = 8
	}
	return DataType{Base: base, Kind: kind}
}

// Resolve gives the type that a specification names in the current scope.
func (ts *Types) Resolve(spec *syntax.TypeSpec) DataType {
	t := ts.DefaultType(spec.Base)
	switch {
	case spec.Base == syntax.Derived:
		definition := spec.Definition
		if definition == nil {
			definition = ts.Names.Lookup(spec.Name).Derived
			if definition == nil {
				ts.Fail("the type '%s' is not declared", spec.Name)
			}
		}
		t.Derived = ts.DerivedType(definition)
	case spec.Kind != nil && spec.Kind.Position().Source == nil:
		t.Kind = int(ts.IntegerConstant(spec.Kind))
	case spec.Kind != nil:
		t = ts.withKind(spec.Base, int(ts.IntegerConstant(spec.Kind)))
	case spec.Double:
		t = ts.DoubleType(spec.Base)
	}
	t.Class = spec.Class
	if spec.Base == syntax.Character {
		t.Length = 1
		if length, ok := ts.ConstantOf(spec.Length); ok {
			t.Length = max(length, 0)
		} else if spec.Length != nil {
			t.Length = -1
		}
	}
	return t
}

// TypeOf gives an entity's type, declared or implicit.
func (ts *Types) TypeOf(e *syntax.Entity) (t DataType) {
	if e.Has(syntax.Unreadable) {
		ts.Refuse("the declaration of '%s'", e.Name)
	} else if e.Type == nil {
		return ts.implicitType(e)
	}
	ts.Names.In(ts.Names.ScopeOf(e.Owner), func() { t = ts.Resolve(e.Type) })
	return t
}

func (ts *Types) implicitType(e *syntax.Entity) (t DataType) {
	letter := e.Name[0] - 'a'
	none := ts.Options.ImplicitNone
	for u := e.Owner; u != nil && letter < 26; u = u.Host {
		if spec := u.Implicit[letter]; spec != nil {
			ts.Names.In(ts.Names.ScopeOf(u), func() { t = ts.Resolve(spec) })
			return t
		}
		none = none || u.ImplicitNone
		if u.ImplicitNone || u.IsInterface {
			break
		}
	}
	if none {
		ts.Fail("'%s' is not declared", e.Name)
	} else if 'i' <= e.Name[0] && e.Name[0] <= 'n' {
		return ts.DefaultType(syntax.Integer)
	}
	return ts.DefaultType(syntax.Real)
}

// ImplicitVariable declares a variable that has no declaration. It is the host's if that mentions it too.
func (ts *Types) ImplicitVariable(name string) *syntax.Entity {
	u := ProcedureOf(ts.Names.Scope)
	if u == nil {
		ts.Fail("'%s' is not declared", name)
	} else if u.Host != nil && !u.Host.IsModule() && ts.Names.mentionedBy(u.Host)[name] {
		u = u.Host
	}
	e := &syntax.Entity{Name: name, Pos: ts.Pos, Owner: u}
	ts.implicitType(e)
	ts.Names.ScopeOf(u).found[name] = Meaning{Entity: e}
	return e
}

// IndexTypeOf gives the type of an index whose scope is one construct.
func (ts *Types) IndexTypeOf(name *syntax.Name) DataType {
	if m := ts.Names.Lookup(name.Name); m.Value != nil {
		return m.Value.DataType
	} else if m.Entity != nil {
		return ts.TypeOf(m.Entity)
	}
	t := ts.DefaultType(syntax.Integer)
	ts.Attempt(func() { // which fails under implicit none
		implied := ts.implicitType(&syntax.Entity{Name: name.Name, Owner: ProcedureOf(ts.Names.Scope)})
		if implied.Base == syntax.Integer {
			t = implied
		}
	})
	return t
}

// Common gives the type in which two numbers meet.
func (ts *Types) Common(a, b DataType) DataType {
	switch {
	case !a.IsNumeric() || !b.IsNumeric():
		ts.Fail("numbers are needed here, not %s and %s", a, b)
	case a.Base == syntax.Integer && b.Base != syntax.Integer:
		return b
	case b.Base == syntax.Integer && a.Base != syntax.Integer:
		return a
	}
	return DataType{Base: max(a.Base, b.Base), Kind: max(a.Kind, b.Kind)}
}

// SpellType spells a type for a declaration in some scope.
func (ts *Types) SpellType(t DataType, in *Scope) string {
	switch t.Base {
	case syntax.Character:
		return fmt.Sprintf("character(len=%d, kind=%d)", t.Length, t.Kind)
	case syntax.Derived:
		found := ts.Names.LookupIn(in, t.Derived.Definition.Name).Derived
		if found == nil || ts.DerivedType(found) != t.Derived {
			ts.Forbid("this directive needs the type '" + t.Derived.Definition.Name + "' to be visible under that name")
		}
	}
	return t.String()
}

// CanSpell reports whether a type has a name in the current scope.
func (ts *Types) CanSpell(t DataType) bool {
	return ts.Attempt(func() { ts.SpellType(t, ts.Names.Scope) }) == nil
}
