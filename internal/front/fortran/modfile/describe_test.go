package modfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// describe gives a line for each name of a module, in order.
func describe(m *Module) []string {
	var lines []string
	for name, e := range m.Entities {
		lines = append(lines, name+" is "+e.Module+":"+describeEntity(e, 2))
	}
	for name, t := range m.Types {
		lines = append(lines, "type "+name+" is "+describeType(t))
	}
	for name, specifics := range m.Generics {
		names := each(specifics, func(e *syntax.Entity) string { return e.Module + ":" + e.Name })
		slices.Sort(names)
		lines = append(lines, "generic "+name+" is "+strings.Join(names, " "))
	}
	for name, members := range m.Commons {
		lines = append(lines, "common /"+name+"/ is "+join(members, func(e *syntax.Entity) string { return describeEntity(e, 0) }))
	}
	slices.Sort(lines)
	return lines
}

func each[T any](items []T, spell func(T) string) (texts []string) {
	for _, item := range items {
		texts = append(texts, spell(item))
	}
	return texts
}

func join[T any](items []T, spell func(T) string) string {
	return strings.Join(each(items, spell), ", ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func describeType(t *syntax.DerivedType) string {
	text := t.Module + ":" + t.Name
	if t.Extends != nil {
		text += " extends " + describeSpec(t.Extends)
	}
	text += " {" + join(t.Components, func(e *syntax.Entity) string { return describeEntity(e, 1) }) + "}"
	bindings := strings.Join(slices.Sorted(slices.Values(t.Bindings)), " ")
	return text + when(bindings != "", " binds "+bindings) + when(t.HasFinal, " final") + when(t.Unreadable, " unreadable")
}

var attributeNames = strings.Fields(`allocatable pointer target contiguous optional value in out parameter save volatile
	dummy external intrinsic assumed-rank equivalenced data common bind unreadable`)

// describeEntity shows interfaces down to a depth.
func describeEntity(e *syntax.Entity, depth int) string {
	if e == nil {
		return "*"
	}
	text := e.Name + when(e.Dims != nil, "("+join(e.Dims, func(b syntax.Bounds) string { return spell(b.Lower) + ":" + spell(b.Upper) })+")")
	if e.Type != nil {
		text += " " + describeSpec(e.Type)
	}
	for bit, name := range attributeNames {
		text += when(e.Attributes&(1<<bit) != 0, " "+name)
	}
	text += when(e.Common != "", " /"+e.Common+"/") + when(e.Init != nil, " = "+spell(e.Init))
	unit := e.Procedure
	if unit == nil || depth == 0 {
		return text
	}
	text += when(unit.Elemental, " elemental") + when(unit.Pure, " pure") + when(unit.Recursive, " recursive") +
		when(unit.ModulePrefix, " module") + when(unit.BindC, " name="+spell(unit.BindName)) +
		" <" + join(unit.Dummies, func(e *syntax.Entity) string { return describeEntity(e, depth-1) }) + ">"
	return text + when(unit.Kind == syntax.Function, " -> "+describeEntity(unit.Result, 0))
}

func describeSpec(t *syntax.TypeSpec) string {
	family := map[bool]string{false: "type", true: "class"}[t.Class]
	switch t.Base {
	case syntax.Derived:
		return fmt.Sprintf("%s(%s:%s)", family, t.Definition.Module, t.Definition.Name)
	case syntax.Unlimited:
		return family + "(*)"
	}
	family = []string{"integer", "real", "complex", "logical", "character"}[t.Base]
	return family + spell(t.Kind) + when(t.Length != nil, "("+spell(t.Length)+")")
}

// spell shows the kind of each literal unless it is 4, and leaves it out of small integers: gfortran's
// versions differ in the kinds of bounds and lengths.
func spell(x syntax.Expr) string {
	switch x := x.(type) {
	case nil:
		return ""
	case *syntax.Literal:
		kind := when(spell(x.Kind) != "4", "_"+spell(x.Kind))
		switch {
		case x.Base == syntax.Character:
			return strconv.QuoteToASCII(x.Text) + kind
		case x.Base == syntax.Integer && len(x.Text) < 3:
			return x.Text
		}
		return x.Text + kind
	case *syntax.Name:
		return x.Name + when(x.Name == "", "?")
	case *syntax.Star:
		return "*"
	case *syntax.Range:
		return spell(x.Low) + ":" + spell(x.High) + when(x.Step != nil, ":"+spell(x.Step))
	case *syntax.ComplexValue:
		return "(" + spell(x.Re) + ", " + spell(x.Im) + ")"
	case *syntax.Constructor:
		return "[" + join(x.Items, spell) + "]"
	case *syntax.Apply:
		return spell(x.X) + "(" + join(x.Args, func(a syntax.Arg) string { return when(a.Keyword != "", a.Keyword+"=") + spell(a.Value) }) + ")"
	case *syntax.Component:
		return spell(x.X) + "%" + x.Name
	case *syntax.Unary:
		return x.Op + spell(x.X)
	case *syntax.Binary:
		return "{" + spell(x.X) + x.Op + spell(x.Y) + "}"
	case *syntax.Paren:
		return "(" + spell(x.X) + ")"
	}
	panic(fmt.Sprintf("a module file gave a %T", x))
}
