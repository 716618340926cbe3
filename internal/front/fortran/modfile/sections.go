package modfile

import (
	"regexp"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// reader turns the symbols that a module offers, and those that they mention, into the syntax tree.
type reader struct {
	*Module
	symbols        map[int]*symbol
	componentNames map[int]string
	// pending fills in the entities and types made so far. Putting that off lets symbols form cycles,
	// and chains of any length.
	pending []func()
}

// file = header operators defined-operators generics commons equivalences reductions … symbols names
func readModule(name string, c cursor) *Module {
	var sections []cursor
	for !c.atEnd() {
		if sections = append(sections, c.list()); len(sections) > 16 {
			c.fail("there are too many sections")
		}
	}
	if len(sections) < 8 {
		c.fail("the text ends early")
	}
	r := &reader{Module: newModule(name), symbols: map[int]*symbol{}, componentNames: map[int]string{}}
	r.readSymbols(sections[len(sections)-2])
	r.readOperators(sections[0])
	r.readGenerics(sections[1], func(name string) string { return "operator(." + name + ".)" })
	r.readGenerics(sections[2], strings.ToLower)
	r.readCommons(sections[3])
	r.readEquivalences(sections[4])
	r.readNames(sections[len(sections)-1])
	for i := 0; i < len(r.pending); i++ {
		r.pending[i]()
	}
	for name := range r.Generics {
		r.settleGeneric(name)
	}
	return r.Module
}

// symbol finds the symbol that the text at c refers to.
func (r *reader) symbol(c *cursor, number int) *symbol {
	s := r.symbols[number]
	if s == nil {
		c.fail("there is no symbol %d", number)
	}
	return s
}

// operators is in gfortran's order: the signs come before the sums, and == before .eq. with the same meaning.
var operators = []string{
	"+", "-", "+", "-", "*", "/", "**", "//", ".and.", ".or.", ".eqv.", ".neqv.",
	"==", "/=", ">", ">=", "<", "<=", "==", "/=", ">", ">=", "<", "<=", ".not.",
}

// operatorName gives the generic name at a place in gfortran's order, where assignment comes last.
func operatorName(place int) string {
	if place >= 0 && place < len(operators) {
		return "operator(" + operators[place] + ")"
	}
	return "assignment(=)"
}

// operators = "(" { "(" specifics ")" } ")"
func (r *reader) readOperators(c cursor) {
	c.open()
	for place := 0; c.more(); place++ {
		c.open()
		r.readSpecifics(&c, operatorName(place))
	}
}

// generics = "(" { "(" name module specifics ")" } ")"
func (r *reader) readGenerics(c cursor, spell func(string) string) {
	for c.open(); c.more(); {
		c.open()
		name := spell(c.quoted())
		c.quoted()
		r.readSpecifics(&c, name)
	}
}

// specifics = { symbol }
//
// A derived type is listed as a specific of its own name.
func (r *reader) readSpecifics(c *cursor, generic string) {
	for c.more() {
		if s := r.symbol(c, c.number()); s.flavor == "PROCEDURE" {
			r.Generics[generic] = append(r.Generics[generic], r.entity(s))
		}
	}
}

// commons = "(" { "(" name first-member … ")" } ")"
func (r *reader) readCommons(c cursor) {
	placed := map[int]bool{}
	for c.open(); c.more(); c.leave() {
		c.open()
		name := c.quoted()
		if name == "__BLNK__" {
			name = ""
		}
		var members []*syntax.Entity
		for number := c.number(); number != 0 && !placed[number]; number = r.symbols[number].nextInCommon {
			placed[number] = true
			member := r.entity(r.symbol(&c, number))
			member.Common = name
			members = append(members, member)
		}
		// Several modules may each describe a block, in their own names.
		if r.Commons[name] == nil {
			r.Commons[name] = members
		}
	}
}

// equivalences = "(" { "(" { name "(" "VARIABLE" type rank symbol … ")" } ")" } ")"
func (r *reader) readEquivalences(c cursor) {
	for c.open(); c.more(); {
		for c.open(); c.more(); c.leave() {
			c.quoted()
			c.open()
			form := c.word()
			c.list()
			c.number()
			if form == "VARIABLE" {
				r.entity(r.symbol(&c, c.number())).Attributes |= syntax.Equivalenced
			}
		}
	}
}

// names = "(" { name ambiguous symbol } ")"
func (r *reader) readNames(c cursor) {
	for c.open(); c.more(); {
		name := strings.ToLower(c.quoted())
		c.number()
		s := r.symbol(&c, c.number())
		switch {
		case name == "" || name[0] == '_' || name[0] == '@', s.flavor == "MODULE", s.has(isUnlimited | isTypeInstance):
			// gfortran's own.
		case s.flavor == "DERIVED" || s.flavor == "STRUCTURE":
			r.Types[name] = r.derivedType(s)
		case s.has(isGeneric) && !s.defined && !s.is(syntax.External|syntax.Intrinsic):
			// Only a generic name, or that of a type's constructor.
		default:
			r.Entities[name] = r.entity(s)
		}
	}
}

// ieeeSpecific matches the name of a specific procedure of the IEEE modules, which holds its generic's.
var ieeeSpecific = regexp.MustCompile(`^(?:_gfortran_)?(ieee_[a-z_]+?)(?:_[0-9]+|_noarg)*$`)

// settleGeneric drops repeated specifics, and makes a generic name of the IEEE modules one intrinsic, as
// Intrinsic gives it.
func (r *reader) settleGeneric(name string) {
	seen, allIEEE := map[*syntax.Entity]bool{}, true
	specifics := slices.DeleteFunc(r.Generics[name], func(e *syntax.Entity) bool {
		repeated := seen[e]
		seen[e], allIEEE = true, allIEEE && isIEEE(e.Module)
		return repeated
	})
	r.Generics[name] = specifics
	if parts := ieeeSpecific.FindStringSubmatch(specifics[0].Name); parts != nil && allIEEE && !strings.HasSuffix(name, ")") {
		delete(r.Generics, name)
		r.Entities[name] = &syntax.Entity{Name: parts[1], Module: specifics[0].Module, Attributes: syntax.Intrinsic}
	}
}

func isIEEE(module string) bool { return module == "ieee_arithmetic" || module == "ieee_exceptions" }
