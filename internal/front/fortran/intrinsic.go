package fortran

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// intrinsic is a function that Fortran has built in.
type intrinsic struct {
	// keywords names its arguments; those from the first with a ? may be absent, and are then nil.
	keywords string
	lower    func(p *parser, args []*value) *value
}

var intrinsics = map[string]intrinsic{}

// typeInquiries ask only about their argument's type, so a function in it is not called.
var typeInquiries = strings.Fields(
	"bit_size digits epsilon huge kind len maxexponent minexponent precision radix range rank tiny")

func define(names, keywords string, lower func(p *parser, args []*value) *value) {
	for name := range strings.FieldsSeq(names) {
		intrinsics[name] = intrinsic{keywords, lower}
	}
}

func (p *parser) callIntrinsic(name string, f intrinsic, given []syntax.Arg) *value {
	pos, keywords := p.pos, strings.Fields(strings.ReplaceAll(f.keywords, "?", ""))
	args := make([]*value, max(len(keywords), len(given)))
	for i, arg := range given {
		var v *value
		if slices.Contains(typeInquiries, name) {
			v = p.specimen(arg.Value)
		} else {
			v = p.expr(arg.Value)
		}
		if arg.Keyword != "" && f.keywords != "" {
			i = slices.Index(keywords, arg.Keyword)
		} else if i < len(keywords) && keywords[i] == "dim" && v.base == syntax.Logical {
			i = slices.Index(keywords, "mask")
		}
		if i < 0 || i >= len(keywords) && f.keywords != "" {
			p.refuse("this argument of '%s'", name)
		}
		args[i] = v
	}
	p.pos = pos
	needed, _, _ := strings.Cut(f.keywords, "?")
	if slices.Contains(args[:len(strings.Fields(needed))], nil) || len(args) == 0 {
		p.fail("an argument of '%s' is missing", name)
	}
	var result *value
	if failed := p.attempt(func() { result = f.lower(p, args) }); failed != nil {
		if !failed.unsupported {
			failed.message = "in the intrinsic '" + name + "', " + failed.message
		}
		panic(failed)
	}
	return result
}

// specimen gives a value with an expression's type and rank. A constant may ask about itself, as in big = huge(big).
func (p *parser) specimen(e syntax.Expr) *value {
	if name, ok := e.(*syntax.Name); ok {
		if m := p.lookup(name.Name); m.value == nil && m.entity != nil && m.entity.Attributes&syntax.Parameter != 0 {
			if t := p.typeOf(m.entity); t.isNumeric() {
				return &value{dataType: t, dims: make([]dimension, len(m.entity.Dims))}
			}
		}
	}
	return p.aside(func() *value { return p.expr(e) })
}

func (p *parser) intrinsicSubroutine(name string, args []syntax.Arg) {
	switch name {
	case "mvbits":
		p.callIntrinsic(name, intrinsic{"from frompos len to topos", (*parser).moveBits}, args)
	case "abort", "exit":
		p.halt(name, args)
	default:
		p.refuse("the intrinsic '%s'", name)
	}
}

// need checks an argument's type.
func (p *parser) need(v *value, bases ...syntax.Base) *value {
	if !slices.Contains(bases, v.base) {
		p.fail("a value of the type %s cannot stand here", v.dataType)
	}
	return v
}

func (p *parser) constantArgument(v *value) int {
	n, fixed := ir.ConstOf(v.first())
	if !fixed {
		p.refuse("a 'kind' or 'dim' argument that is not constant")
	}
	return int(n)
}

// typed gives the type for a result with an optional kind argument, which no flag promotes.
func (p *parser) typed(base syntax.Base, kind *value) dataType {
	if kind == nil {
		return p.defaultType(base)
	}
	return dataType{base: base, kind: p.constantArgument(kind)}
}

// alike converts some numbers to their common type, and applies f to their elements.
func (p *parser) alike(args []*value, f func(t dataType, x []ir.Expr) ir.Expr, bases ...syntax.Base) *value {
	t := args[0].dataType
	var given []dataType
	for _, v := range args {
		t = p.common(t, p.need(v, bases...).dataType)
		given = append(given, v.dataType)
	}
	return p.elementwise(t, func(x ...ir.Expr) ir.Expr {
		for i := range x {
			x[i] = p.convert(x[i], given[i], t)
		}
		return f(t, x)
	}, args...)
}

func negative(x ir.Expr) ir.Expr { return ir.Compare(ir.Lt, x, ir.Number(0, x.Type())) }

func (p *parser) magnitude(t dataType, x ir.Expr) ir.Expr {
	if t.base == syntax.Real && t.kind < 16 {
		return p.maths(prim.FAbs, t, x)
	}
	x = p.share(x)
	return ir.Choose(negative(x), ir.Apply(ir.Neg, x), x)
}

func init() {
	defineMaths()
	defineNumeric()
	defineConversions()
	defineBits()
	defineInquiries()
	defineStatusInquiries()
	defineModels()
	defineReductions()
	defineRearrangements()
}
