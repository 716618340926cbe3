// Package intrinsic lowers the intrinsic procedures that device code can have. Package sema knows the names of all that
// gfortran has, so that the others are refused by name.
//
// [Function] and [Subroutine] find one, and a [Library] matches a call's arguments to its keywords and lowers it. To
// add a function, call define in the file of its kin, with its names, its keywords, and a rule from values to a value.
package intrinsic

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// A Library lowers the intrinsic procedures of one source.
type Library struct {
	*sema.Source
	code     *build.Builder
	hostVars *hostvar.Table
}

// New gives a Library for a source.
func New(source *sema.Source, code *build.Builder, hostVars *hostvar.Table) *Library {
	return &Library{Source: source, code: code, hostVars: hostVars}
}

// Procedure is a function that Fortran has built in.
type Procedure struct {
	// keywords names its arguments; those from the first with a ? may be absent, and are then nil.
	keywords string
	lower    func(lb *Library, args []*sema.Value) *sema.Value
}

var intrinsics = map[string]Procedure{}

// typeInquiries ask only about their argument's type, so a function in it is not called.
var typeInquiries = strings.Fields(
	"bit_size digits epsilon huge kind len maxexponent minexponent precision radix range rank tiny")

func define(names, keywords string, lower func(lb *Library, args []*sema.Value) *sema.Value) {
	for name := range strings.FieldsSeq(names) {
		intrinsics[name] = Procedure{keywords, lower}
	}
}

// Function finds a function that device code can have.
func Function(name string) (f Procedure, known bool) {
	f, known = intrinsics[name]
	return f, known
}

// Subroutine finds a subroutine that device code can have, other than those that end the program.
func Subroutine(name string) (f Procedure, known bool) {
	if name == "mvbits" {
		return Procedure{"from frompos len to topos", (*Library).moveBits}, true
	}
	return Procedure{}, false
}

// Call matches a call's arguments to an intrinsic's keywords, and lowers it. It has argument lower each.
func (lb *Library) Call(name string, f Procedure, argument func(syntax.Expr) *sema.Value,
	given []syntax.Arg) *sema.Value {
	pos := lb.Pos
	keywords := strings.Fields(strings.ReplaceAll(f.keywords, "?", ""))
	args := make([]*sema.Value, max(len(keywords), len(given)))
	for i, arg := range given {
		var v *sema.Value
		if slices.Contains(typeInquiries, name) {
			v = lb.specimen(arg.Value)
			if name == "len" && v.Length < 0 { // which it takes code to find
				v = argument(arg.Value)
			}
		} else {
			v = argument(arg.Value)
		}
		if arg.Keyword != "" && f.keywords != "" {
			i = slices.Index(keywords, arg.Keyword)
		} else if i < len(keywords) && keywords[i] == "dim" && v.Base == syntax.Logical {
			i = slices.Index(keywords, "mask")
		}
		if i < 0 || i >= len(keywords) && f.keywords != "" {
			lb.Refuse("this argument of '%s'", name)
		}
		args[i] = v
	}
	lb.Pos = pos
	needed, _, _ := strings.Cut(f.keywords, "?")
	if slices.Contains(args[:len(strings.Fields(needed))], nil) || len(args) == 0 {
		lb.Fail("an argument of '%s' is missing", name)
	}
	var result *sema.Value
	if failed := lb.Attempt(func() { result = lb.apply(name, f, keywords, args) }); failed != nil {
		if !failed.Unsupported {
			failed.Message = "in the intrinsic '" + name + "', " + failed.Message
		}
		panic(failed)
	}
	return result
}

// call lowers an intrinsic on which another is built. It takes all that one's arguments.
func (lb *Library) call(name string, args ...*sema.Value) *sema.Value {
	return intrinsics[name].lower(lb, args)
}

// specimen gives a value with an expression's type and rank. A constant may ask about itself, as in big = huge(big).
func (lb *Library) specimen(e syntax.Expr) *sema.Value {
	if name, ok := e.(*syntax.Name); ok {
		if m := lb.Names.Lookup(name.Name); m.Value == nil && m.Entity != nil && m.Entity.Has(syntax.Parameter) {
			if t := lb.Types.TypeOf(m.Entity); t.IsNumeric() {
				return &sema.Value{DataType: t, Dims: make([]sema.Dimension, len(m.Entity.Dims))}
			}
		}
	}
	return lb.Evaluator.Evaluate(e)
}

func (lb *Library) constantArgument(v *sema.Value) int {
	n, fixed := ir.ConstOf(v.First())
	if !fixed {
		lb.Refuse("a 'kind' argument that is not constant")
	}
	return int(n)
}

// typed gives the type for a result with an optional kind argument, which no flag promotes.
func (lb *Library) typed(base syntax.Base, kind *sema.Value) sema.DataType {
	if kind == nil {
		return lb.Types.DefaultType(base)
	}
	return sema.DataType{Base: base, Kind: lb.constantArgument(kind)}
}

// alike converts some numbers to their common type, and applies f to their elements.
func (lb *Library) alike(args []*sema.Value, f func(t sema.DataType, x []ir.Expr) ir.Expr,
	bases ...syntax.Base) *sema.Value {
	t := args[0].DataType
	var given []sema.DataType
	for _, v := range args {
		t = lb.Types.Common(t, lb.code.Need(v, bases...).DataType)
		given = append(given, v.DataType)
	}
	return lb.code.Elementwise(t, func(x ...ir.Expr) ir.Expr {
		for i := range x {
			x[i] = lb.code.Convert(x[i], given[i], t)
		}
		return f(t, x)
	}, args...)
}

func (lb *Library) magnitude(t sema.DataType, x ir.Expr) ir.Expr {
	if t.Base == syntax.Real && t.Kind < 16 {
		return lb.code.Maths(prim.FAbs, t, x)
	}
	x = lb.code.Share(x)
	return ir.Choose(arith.Negative(x), ir.Apply(ir.Neg, x), x)
}

func init() {
	defineMaths()
	defineNumeric()
	defineConversions()
	defineSpecialFunctions()
	defineIEEE()
	defineBits()
	defineStrings()
	defineBitPatterns()
	defineInquiries()
	defineStatusInquiries()
	defineModels()
	defineReductions()
	defineRearrangements()
}
