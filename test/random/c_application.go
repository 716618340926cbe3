package random

import (
	"fmt"
	"slices"
	"strings"
)

// cApplicationPrelude starts both files of some applications.
const cApplicationPrelude = `#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SUPPORT(T) \
    typedef struct { T x, y, v[8]; } record_##T; \
    typedef struct { T *u; } tile_##T; \
    static inline void fill_##T(T *a, int n, int seed, int limit) { \
        for (int i = 0; i < n; i++) \
            a[i] = (i + seed) * 37 % limit; \
    } \
    static inline void show_##T(const char *name, const T *a, int n) { \
        long digest = 0; \
        for (int i = 0; i < n; i++) \
            digest = (digest * 1009 + (long)a[i]) % 1000000007; \
        printf(" %s=%ld", name, digest); \
    }
SUPPORT(int) SUPPORT(long) SUPPORT(double)
`

// CApplications returns two C files that run the applications in turn. The second has the regions and main.
func CApplications(programs ...*Program) []string {
	var other, c cPrinter
	other.text.WriteString(cApplicationPrelude)
	c.text.WriteString(cApplicationPrelude)
	for _, p := range programs {
		other.program = p
		other.line("")
		other.definitions(OtherFile, "")
		c.program = p
		c.line("")
		c.imports()
		c.definitions(ThisFile, "static ")
		c.steps()
	}
	c.line("")
	c.open("int main(void)")
	for _, c.program = range programs {
		dummies := c.program.aliasesOfKind(Dummy)
		c.line("%s(%s);", c.global("steps"), list(dummies, c.address))
	}
	c.line("return 0;")
	c.close()
	return []string{other.text.String(), c.text.String()}
}

func (a *Application) aliasesOfKind(kind Kind) []*Variable {
	return filter(a.Aliases, func(v *Variable) bool { return v.Kind == kind })
}

func variablesAt(home Home, variables []*Variable) []*Variable {
	return filter(variables, func(v *Variable) bool { return v.Home == home })
}

func (p *Program) functionsAt(home Home) []*Function {
	return filter(p.Functions, func(f *Function) bool { return f.Home == home })
}

func (c *cPrinter) definitions(home Home, linkage string) {
	c.globalsAt(home, linkage)
	for _, f := range c.program.functionsAt(home) {
		c.function(f, linkage)
	}
}

func (c *cPrinter) imports() {
	c.globalsAt(OtherFile, "extern ")
	for _, f := range c.program.functionsAt(OtherFile) {
		c.pragma("routine seq")
		c.line("%s;", c.prototype(f))
	}
}

func (c *cPrinter) globalsAt(home Home, linkage string) {
	for _, v := range variablesAt(home, slices.Concat(c.program.Data, c.program.Aliases)) {
		c.line("%s%s;", linkage, c.declaration(v))
		if v.Declared {
			c.pragma("declare", clause("create", c.name(v)))
		}
	}
}

// steps prints the function that fills the data, runs the steps and prints the program's line.
func (c *cPrinter) steps() {
	p := c.program
	c.open("void %s(%s)", c.global("steps"), list(p.aliasesOfKind(Dummy), c.declaration))
	for _, v := range variablesAt(Local, slices.Concat(p.Data, p.Scratch)) {
		c.line("%s;", c.declaration(v))
	}
	for _, v := range p.Data {
		for _, leaf := range v.leaves() {
			c.fill(leaf)
		}
	}
	for _, alias := range p.aliasesOfKind(Pointer) {
		if alias.Home == Local {
			c.line("%s = %s;", c.declaration(alias), c.address(alias))
		} else {
			c.line("%s = %s;", c.identifier(alias), c.address(alias))
		}
	}
	for _, step := range p.Steps {
		c.statement(step)
	}
	c.line(`printf("%d:");`, p.Seed)
	for _, v := range p.Data {
		for _, leaf := range v.leaves() {
			c.show(leaf)
		}
	}
	c.line(`puts("");`)
	c.line("fflush(stdout);")
	c.close()
}

// firstLimit bounds the first values of an application's array.
func firstLimit(v *Variable) int {
	if v.Counter {
		return shortLength
	}
	return modulus
}

func (c *cPrinter) fill(v *Variable) {
	name, element := c.name(v), cTypes[v.Type]
	switch {
	case v.isScalar():
		c.line("%s = %d;", name, v.Initial)
		return
	case v.Kind == Tiles:
		c.open("for (int i = 0; i < %d; i++)", v.Extents[0])
		c.line("%s[i].u = malloc(%d * sizeof(%s));", name, rowLength(v), element)
		c.line("fill_%s(%s[i].u, %d, 9 * i, %d);", element, name, rowLength(v), firstLimit(v))
		c.close()
		return
	case v.Kind == Heap:
		c.line("%s = malloc(%d * sizeof(%s));", name, v.Length(), element)
	}
	c.line("fill_%s((void *)%s, %d, %d, %d);", element, name, v.Length(), v.Initial, firstLimit(v))
}

func (c *cPrinter) show(v *Variable) {
	name, element := c.name(v), cTypes[v.Type]
	switch {
	case v.isScalar():
		c.line(`printf(" %s=%%ld", (long)%[1]s);`, name)
	case v.Kind == Tiles:
		c.open("for (int i = 0; i < %d; i++)", v.Extents[0])
		c.line(`show_%s("%s", %[2]s[i].u, %d);`, element, name, rowLength(v))
		c.line("free(%s[i].u);", name)
		c.close()
	default:
		c.line(`show_%s("%s", (void *)%[2]s, %d);`, element, name, v.Length())
	}
	if v.Kind == Heap {
		c.line("free(%s);", name)
	}
}

// applicationStatement prints those that only applications have.
func (c *cPrinter) applicationStatement(s Stmt) {
	switch s := s.(type) {
	case *Region:
		c.region(s)
	case Bind:
		c.open("")
		c.line("%s = %s;", c.declaration(s.Alias), c.address(s.Alias))
		for _, inner := range s.Body {
			c.statement(inner)
		}
		c.close()
	case DataDirective:
		c.pragma(s.words(c.item)...)
		if s.Body != nil {
			c.block("", s.Body)
		}
	}
}

func (c *cPrinter) address(alias *Variable) string { return "&" + c.expr(alias.Of) }

func (c *cPrinter) identifier(v *Variable) string {
	if v.Home == Local {
		return v.Name
	}
	return c.global(v.Name)
}

func isCPointer(v *Variable) bool { return v.ByAddress || v.isAlias() || v.Kind == Heap }

// baseType is that of a variable's elements, or of what it points to.
func baseType(v *Variable) string {
	switch v.Kind {
	case Record:
		return "record_" + cTypes[v.Type]
	case Tiles:
		return "tile_" + cTypes[v.Type]
	}
	return cTypes[v.Type]
}

func (c *cPrinter) placeDeclaration(v *Variable) string {
	switch {
	case v.Const:
		return fmt.Sprintf("const %s *%s", baseType(v), c.identifier(v))
	case isCPointer(v):
		return fmt.Sprintf("%s *%s", baseType(v), c.identifier(v))
	case v.Kind == Tiles:
		return fmt.Sprintf("%s %s[%d]", baseType(v), c.identifier(v), v.Extents[0])
	}
	var text strings.Builder
	text.WriteString(baseType(v) + " " + c.identifier(v))
	for _, length := range v.Extents {
		fmt.Fprintf(&text, "[%d]", length)
	}
	return text.String()
}

// placeName spells a scalar, a struct, or an array without its subscripts.
func (c *cPrinter) placeName(v *Variable) string {
	if v.Kind == Member {
		return c.placeName(v.parent()) + "." + v.Name
	}
	name := c.identifier(v)
	if v.Const {
		name = fmt.Sprintf("((%s *)%s)", baseType(v), name)
	}
	if isCPointer(v) && len(v.Extents) == 0 {
		return "(*" + name + ")"
	}
	return name
}

// item spells a section in a clause.
func (c *cPrinter) item(s Section) string {
	v := s.First.Variable
	switch {
	case s.Length > 0:
		return fmt.Sprintf("%s:%d]", strings.TrimSuffix(c.element(s.First), "]"), s.Length)
	case v.Kind == Heap:
		return fmt.Sprintf("%s[0:%d]", c.name(v), v.Length())
	}
	return c.name(v)
}
