package fortran

import (
	"cmp"
	"fmt"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// dataType is a type with its parameters.
type dataType struct {
	base    syntax.Base
	kind    int
	length  int64 // of a character; negative unless it is a constant
	derived *derived
	class   bool
	// selected is set for the name that a select type construct gives to a polymorphic object.
	selected bool
}

type typeTable struct {
	deriveds    map[any]*derived
	descriptors map[descriptorKey]*ir.Struct
}

type descriptorKey struct {
	elem ir.Type
	rank int
}

func newTypeTable() typeTable {
	return typeTable{deriveds: map[any]*derived{}, descriptors: map[descriptorKey]*ir.Struct{}}
}

var (
	integerKinds = map[int]*ir.Basic{1: ir.SChar, 2: ir.Short, 4: ir.Int, 8: ir.Long, 16: ir.Int128}
	realKinds    = map[int]*ir.Basic{4: ir.Float, 8: ir.Double, 10: ir.LongDouble, 16: ir.Quad}
	complexKinds = map[int]*ir.Basic{4: ir.ComplexFloat, 8: ir.ComplexDouble, 10: ir.ComplexLongDouble}
	indexType    = dataType{base: syntax.Integer, kind: 8}
)

var intrinsicTypeNames = [...]string{"integer", "real", "complex", "logical"}

func (t dataType) String() string {
	switch t.base {
	case syntax.Derived:
		return "type(" + t.derived.definition.Name + ")"
	case syntax.Unlimited:
		return "class(*)"
	case syntax.Character:
		return "character"
	}
	return fmt.Sprintf("%s(%d)", intrinsicTypeNames[t.base], t.kind)
}

func (t dataType) isNumeric() bool { return t.base <= syntax.Complex }

func (t dataType) sameAs(other dataType) bool {
	return t.base == other.base && t.kind == other.kind && t.derived == other.derived
}

// irType gives a type as device code has it. A logical is an integer that is 0 or 1.
func (p *parser) irType(t dataType) ir.Type {
	var basic *ir.Basic
	switch t.base {
	case syntax.Integer, syntax.Logical:
		basic = integerKinds[t.kind]
	case syntax.Real:
		basic = realKinds[t.kind]
	case syntax.Complex:
		basic = complexKinds[t.kind]
	case syntax.Character:
		if t.length < 0 || t.kind != 1 {
			p.refuse("a character of a length that is not constant, or of another kind,")
		}
		return &ir.Array{Elem: ir.UChar, Len: t.length}
	case syntax.Derived:
		return t.derived.record
	}
	if basic == nil {
		p.refuse("the type %s", t)
	}
	return basic
}

// defaultType gives a type that has no kind in the source. Flags such as -freal-4-real-8 promote it, unless one
// such as -fdefault-real-8 has settled it.
func (p *parser) defaultType(base syntax.Base) dataType {
	switch base {
	case syntax.Integer, syntax.Logical:
		return dataType{base: base, kind: p.withKind(syntax.Integer, p.options.IntegerKind).kind}
	case syntax.Real, syntax.Complex:
		return p.defaultReal(base, p.options.RealKind)
	case syntax.Character:
		return dataType{base: base, kind: 1}
	}
	return dataType{base: base}
}

// doubleType gives double precision, or double complex.
func (p *parser) doubleType(base syntax.Base) dataType {
	return p.defaultReal(base, p.options.DoubleKind)
}

func (p *parser) defaultReal(base syntax.Base, kind int) dataType {
	if p.options.RealKind != 4 {
		return dataType{base: base, kind: kind}
	}
	return p.withKind(base, kind)
}

// withKind gives the type for the kind of a declaration or a literal, which flags may promote.
func (p *parser) withKind(base syntax.Base, kind int) dataType {
	if base == syntax.Real || base == syntax.Complex {
		kind = cmp.Or(p.options.Promoted[kind], kind)
	} else if base == syntax.Integer && kind == 4 && p.options.PromotedInteger {
		kind = 8
	}
	return dataType{base: base, kind: kind}
}

// resolve gives the type that a specification names in the current scope.
func (p *parser) resolve(spec *syntax.TypeSpec) dataType {
	t := p.defaultType(spec.Base)
	switch {
	case spec.Base == syntax.Derived:
		definition := spec.Definition
		if definition == nil {
			if definition = p.lookup(spec.Name).derived; definition == nil {
				p.fail("the type '%s' is not declared", spec.Name)
			}
		}
		t.derived = p.derivedType(definition)
	case spec.Kind != nil && spec.Kind.Position().Source == nil:
		t.kind = int(p.integerConstant(spec.Kind))
	case spec.Kind != nil:
		t = p.withKind(spec.Base, int(p.integerConstant(spec.Kind)))
	case spec.Double:
		t = p.doubleType(spec.Base)
	}
	if t.class = spec.Class; spec.Base == syntax.Character {
		t.length = 1
		if length, ok := p.constantOf(spec.Length); ok {
			t.length = max(length, 0)
		} else if spec.Length != nil {
			t.length = -1
		}
	}
	return t
}

func (p *parser) typeOf(e *syntax.Entity) (t dataType) {
	if e.Attributes&syntax.Unreadable != 0 {
		p.refuse("the declaration of '%s'", e.Name)
	} else if e.Type == nil {
		return p.implicitType(e)
	}
	p.in(p.scopeOf(e.Owner), func() { t = p.resolve(e.Type) })
	return t
}

func (p *parser) implicitType(e *syntax.Entity) (t dataType) {
	letter, none := e.Name[0]-'a', p.options.ImplicitNone
	for u := e.Owner; u != nil && letter < 26; u = u.Host {
		if spec := u.Implicit[letter]; spec != nil {
			p.in(p.scopeOf(u), func() { t = p.resolve(spec) })
			return t
		} else if none = none || u.ImplicitNone; u.ImplicitNone || u.IsInterface {
			break
		}
	}
	if none {
		p.fail("'%s' is not declared", e.Name)
	} else if 'i' <= e.Name[0] && e.Name[0] <= 'n' {
		return p.defaultType(syntax.Integer)
	}
	return p.defaultType(syntax.Real)
}
