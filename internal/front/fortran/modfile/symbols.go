package modfile

import "gangway/internal/front/fortran/syntax"

// symbol is one record of the file's table. Records refer to each other by number, in any order, so the
// first reading leaves bookmarks where others are mentioned.
type symbol struct {
	name, module, label string
	attributes
	components []*component
	typeSpec
	nextInCommon, result            int
	dummies, value, shape, bindings cursor

	entity  *syntax.Entity
	derived *syntax.DerivedType
}

type component struct {
	name string
	attributes
	typeSpec
	shape, value cursor
}

type typeSpec struct {
	base string
	// kind is the number of the type's symbol, if it has one.
	kind int
	// model is the symbol in procedure(NAME), or 0.
	model          int
	length         cursor
	deferredLength bool
}

type attributes struct {
	flavor string
	// declared holds those that need no translation, and flags the rest.
	declared syntax.Attributes
	flags
	// defined is false for a name that is only generic, and explicit is set where there is an interface.
	defined, explicit bool
	extends           bool
}

type flags uint16

const (
	isFunction flags = 1 << iota
	isSubroutine
	isGeneric
	isElemental
	isPure
	isRecursive
	isSeparate
	isAbstract
	isProcedurePointer
	isClassPointer
	isUnlimited
	isTypeInstance
)

// meanings has the attributes that matter to a region. gfortran writes many more.
var meanings = map[string]struct {
	declared syntax.Attributes
	flags
}{
	"IN":               {declared: syntax.IntentIn},
	"OUT":              {declared: syntax.IntentOut},
	"INOUT":            {declared: syntax.IntentIn | syntax.IntentOut},
	"EXPLICIT-SAVE":    {declared: syntax.Save},
	"IMPLICIT-SAVE":    {declared: syntax.Save},
	"ALLOCATABLE":      {declared: syntax.Allocatable},
	"POINTER":          {declared: syntax.Pointer},
	"TARGET":           {declared: syntax.Target},
	"CONTIGUOUS":       {declared: syntax.Contiguous},
	"OPTIONAL":         {declared: syntax.Optional},
	"VALUE":            {declared: syntax.Value},
	"VOLATILE":         {declared: syntax.Volatile},
	"DUMMY":            {declared: syntax.Dummy},
	"EXTERNAL":         {declared: syntax.External},
	"INTRINSIC":        {declared: syntax.Intrinsic},
	"DATA":             {declared: syntax.InData},
	"IN_COMMON":        {declared: syntax.InCommon},
	"IS_BIND_C":        {declared: syntax.BindC},
	"CODIMENSION":      {declared: syntax.Unreadable},
	"CRAY_POINTEE":     {declared: syntax.Unreadable},
	"PDT_TEMPLATE":     {declared: syntax.Unreadable},
	"PDT_TYPE":         {syntax.Unreadable, isTypeInstance},
	"FUNCTION":         {flags: isFunction},
	"SUBROUTINE":       {flags: isSubroutine},
	"GENERIC":          {flags: isGeneric},
	"ELEMENTAL":        {flags: isElemental},
	"PURE":             {flags: isPure},
	"RECURSIVE":        {flags: isRecursive},
	"MODULE_PROCEDURE": {flags: isSeparate},
	"ABSTRACT":         {flags: isAbstract},
	"PROC_POINTER":     {flags: isProcedurePointer},
	"CLASS_POINTER":    {flags: isClassPointer},
	"UNLIMITED_POLY":   {flags: isUnlimited},
}

func (f flags) has(some flags) bool { return f&some != 0 }

func (a attributes) is(some syntax.Attributes) bool { return a.declared&some != 0 }

// symbols = "(" { number name module label namespace body } ")"
func (r *reader) readSymbols(c cursor) {
	for c.open(); c.more(); {
		number := c.number()
		s := &symbol{name: c.quoted(), module: c.quoted(), label: c.quoted()}
		if s.module == "__iso_c_binding" {
			s.module = "iso_c_binding"
		}
		c.number()
		r.readBody(&c, s)
		r.symbols[number] = s
	}
}

// cProcedures names the procedures of iso_c_binding by number, since a renamed one keeps only its new name.
var cProcedures = map[int]string{
	46: "c_f_pointer", 47: "c_f_procpointer", 48: "c_associated", 49: "c_funloc", 50: "c_loc", 51: "c_sizeof", 52: "f_c_string",
}

// body = "(" attributes "(" { component } ")" [ access ] type namespace next-in-common dummies [ value ]
// shape result [ cray-pointer ] bindings type-parameters namelist intrinsic-module number-there … ")"
func (r *reader) readBody(c *cursor, s *symbol) {
	c.open()
	s.attributes = readAttributes(c)
	for c.open(); c.more(); {
		s.components = append(s.components, r.readComponent(c))
	}
	if len(s.components) > 0 {
		c.word()
	}
	s.typeSpec = readType(c)
	c.number()
	s.nextInCommon = c.number()
	s.dummies = c.list()
	if s.flavor == "PARAMETER" {
		s.value = c.list()
	}
	s.shape = c.list()
	s.result = c.number()
	if c.peek() != '(' {
		c.number()
	}
	s.bindings = c.list()
	c.list()
	c.list()
	c.number()
	if name := cProcedures[c.number()]; name != "" && s.module == "iso_c_binding" && s.is(syntax.Intrinsic) {
		s.name = name
	}
	c.leave()
}

// component = "(" number name type shape kind-expression type-parameters attributes access [ value ] … ")"
func (r *reader) readComponent(c *cursor) *component {
	c.open()
	number := c.number()
	member := &component{name: c.quoted(), typeSpec: readType(c), shape: c.list()}
	c.list()
	c.list()
	member.attributes = readAttributes(c)
	c.word()
	member.value = *c
	c.leave()
	r.componentNames[number] = member.name
	return member
}

// attributes = "(" flavor intent procedure-kind interface-source save extensions depth-of-extension { word } ")"
func readAttributes(c *cursor) (a attributes) {
	add := func(word string) {
		meaning := meanings[word]
		a.declared |= meaning.declared
		a.flags |= meaning.flags
	}
	c.open()
	a.flavor = c.word()
	add(c.word())
	a.defined = c.word() != "UNKNOWN-PROC"
	a.explicit = c.word() != "UNKNOWN"
	add(c.word())
	c.number()
	a.extends = c.number() > 0
	for c.more() {
		add(c.word())
	}
	return a
}

// type = "(" base kind model interoperable iso-c base "(" [ length ] ")" [ "DEFERRED_CL" ] ")"
func readType(c *cursor) typeSpec {
	c.open()
	t := typeSpec{base: c.word(), kind: c.number(), model: c.number()}
	c.number()
	c.number()
	c.word()
	t.length = c.list()
	t.deferredLength = c.peek() != ')'
	c.leave()
	return t
}
