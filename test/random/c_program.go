package random

import (
	"fmt"
	"slices"
	"strings"
)

// cPrelude serves every program of a file. A macro is used for each type of element.
const cPrelude = `#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

static int hidden(int n) {
    volatile int value = n;
    return value;
}

static inline void *guarded(size_t bytes, int at_end) {
    size_t margin = 65536, room = (bytes + margin - 1) / margin * margin;
    char *start = (char *)mmap(NULL, room + 2 * margin, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + margin;
    if (mprotect(start, room, PROT_READ | PROT_WRITE) != 0)
        abort();
    return start + at_end * (room - bytes);
}

#define SUPPORT(T) \
    static inline void store_##T(T *target, T value) { *target = value; } \
    static inline T *fill_##T(T *a, int n, int seed, int limit) { \
        for (int i = 0; i < n; i++) \
            a[i] = (T)((int)((i + seed + 100u) * 2654435761u >> 21) % (2 * limit + 1) - limit); \
        return a; \
    } \
    static inline void digest_##T(const char *name, const T *a, int n) { \
        unsigned long long digest = 0; \
        for (int i = 0; i < n; i++) \
            digest = digest * 1000003 + (unsigned long long)(long long)a[i]; \
        printf(" %s=%lld", name, (long long)digest); \
    }
SUPPORT(short) SUPPORT(int) SUPPORT(long) SUPPORT(float) SUPPORT(double)
`

var cTypes = map[Type]string{Int16: "short", Int32: "int", Int64: "long", Float32: "float", Float64: "double"}

type cPrinter struct {
	text    strings.Builder
	depth   int
	program *Program
}

// C returns a C file that runs the programs in turn. Each prints one line, which starts with its seed.
func C(programs ...*Program) string {
	var c cPrinter
	c.text.WriteString(cPrelude)
	for _, c.program = range programs {
		c.line("")
		c.globals()
		c.regions()
		c.setup()
	}
	c.line("")
	c.open("int main(void)")
	for _, c.program = range programs {
		c.line("%s();", c.global("program"))
	}
	c.line("return 0;")
	c.close()
	return c.text.String()
}

func (c *cPrinter) line(format string, args ...any) {
	fmt.Fprintf(&c.text, strings.Repeat("    ", c.depth)+format+"\n", args...)
}

func (c *cPrinter) open(format string, args ...any) {
	c.line("%s", strings.TrimSpace(fmt.Sprintf(format, args...)+" {"))
	c.depth++
}

func (c *cPrinter) close() {
	c.depth--
	c.line("}")
}

// global keeps the file-scope names of different programs apart.
func (c *cPrinter) global(name string) string { return fmt.Sprintf("%s_%d", name, c.program.Seed) }

func (c *cPrinter) name(v *Variable) string {
	switch {
	case v.Place != nil:
		return c.placeName(v)
	case isGlobal(v):
		return c.global(v.Name)
	case v.ByAddress:
		return "(*" + v.Name + ")"
	}
	return v.Name
}

func isGlobal(v *Variable) bool { return v.Storage == Named && len(v.Extents) > 0 && !v.fixed }

// extent names the parameter that holds an extent of a Flat or Shaped array.
func extent(v *Variable, dimension int) string { return fmt.Sprintf("%s_n%d", v.Name, dimension) }

func (c *cPrinter) declaration(v *Variable) string {
	if v.Place != nil {
		return c.placeDeclaration(v)
	}
	declarator := c.name(v)
	for dimension, length := range v.Extents {
		switch {
		case v.Storage == Named:
			declarator += fmt.Sprintf("[%d]", length)
		case dimension == 0:
			declarator = "*" + declarator
			if v.Storage == Shaped && len(v.Extents) > 1 {
				declarator = "(" + declarator + ")"
			}
		case v.Storage == Shaped:
			declarator += "[" + extent(v, dimension) + "]"
		}
	}
	return cTypes[v.Type] + " " + declarator
}

func (c *cPrinter) globals() {
	for _, v := range c.program.Data {
		if isGlobal(v) {
			c.line("static %s;", c.declaration(v))
		}
	}
	for _, f := range c.program.Functions {
		c.function(f, "static ")
	}
}

func (c *cPrinter) function(f *Function, linkage string) {
	if f.Routine {
		c.pragma("routine seq")
	}
	body := f.Body
	if f.Result != nil {
		body = append(slices.Clip(body), Return{f.Result})
	}
	c.block(linkage+c.prototype(f), body)
}

func (c *cPrinter) prototype(f *Function) string {
	result := "void"
	if f.Result != nil {
		result = cTypes[f.Type]
	}
	return fmt.Sprintf("%s %s(%s)", result, c.global(f.Name), list(f.Parameters, c.declaration))
}

// interfaceOf returns the parameters of the function that holds the regions, and its arguments.
// Passing them hides the sizes and the overlaps from the compiler.
func (c *cPrinter) interfaceOf(p *Program) (parameters, arguments []string) {
	add := func(parameter, argument string) {
		parameters, arguments = append(parameters, parameter), append(arguments, argument)
	}
	for _, v := range p.Sizes {
		add(c.declaration(v), fmt.Sprintf("hidden(%d)", v.Initial))
	}
	for _, v := range p.Data {
		if v.Storage == Named {
			continue
		}
		for dimension, length := range v.Extents {
			add("int "+extent(v, dimension), fmt.Sprintf("hidden(%d)", length))
		}
		if v.Pool != nil {
			add(c.declaration(v), fmt.Sprintf("%s + hidden(%d)", v.Pool.Name, v.Offset))
		} else {
			add(c.declaration(v), "(void *)"+v.Name)
		}
	}
	return parameters, arguments
}

func (c *cPrinter) regions() {
	p := c.program
	parameters, _ := c.interfaceOf(p)
	c.open("static void %s(%s)", c.global("regions"), strings.Join(parameters, ", "))
	for _, v := range p.Data {
		if len(v.Extents) == 0 {
			c.line("%s = %d;", c.declaration(v), v.Initial)
		}
	}
	for _, v := range p.Scratch {
		c.line("%s;", c.declaration(v))
	}

	mapped := list(p.Mapped, c.section)
	if mapped != "" && p.Mapping == Structured {
		c.pragma("data copy(" + mapped + ")")
	} else if mapped != "" {
		c.pragma("enter data copyin(" + mapped + ")")
	}
	c.open("")
	for _, region := range p.Regions {
		c.region(region)
	}
	c.close()
	if mapped != "" && p.Mapping == Unstructured {
		c.pragma("exit data copyout(" + mapped + ")")
	}

	for _, v := range p.Data {
		if len(v.Extents) == 0 {
			c.line(`printf(" %s=%%lld", (long long)%[1]s);`, v.Name)
		}
	}
	c.close()
}

// setup prints the function that fills the arrays, runs the regions and prints the program's line.
func (c *cPrinter) setup() {
	p := c.program
	c.open("static void %s(void)", c.global("program"))
	var arrays []*Variable
	for _, v := range p.Data {
		if len(v.Extents) == 0 || v.Pool != nil {
			continue
		}
		arrays = append(arrays, v)
		memory := "(void *)" + c.name(v)
		if bytes := fmt.Sprintf("%d * sizeof(%s)", v.Length(), cTypes[v.Type]); v.Guard != Unguarded {
			memory = fmt.Sprintf("guarded(%s, %d)", bytes, v.Guard-GuardBefore)
		} else if !isGlobal(v) {
			memory = "malloc(" + bytes + ")"
		}
		c.line("%s *%s = fill_%[1]s(%[3]s, %d, %d, %d);", cTypes[v.Type], v.Name, memory, v.Length(), v.Initial, v.limit())
		if v.Holes {
			c.line("for (int i = 0; i < %d; i++) if (%s[i] > 4) %[2]s[i] = NAN;", v.Length(), v.Name)
		}
	}
	_, arguments := c.interfaceOf(p)
	c.line(`printf("%d:");`, p.Seed)
	c.line("%s(%s);", c.global("regions"), strings.Join(arguments, ", "))
	for _, v := range arrays {
		if !v.Holes {
			c.line(`digest_%s("%s", %[2]s, %d);`, cTypes[v.Type], v.Name, v.Length())
		}
		if !isGlobal(v) && v.Guard == Unguarded {
			c.line("free(%s);", v.Name)
		}
	}
	c.line(`puts("");`)
	c.line("fflush(stdout);")
	c.close()
}

func list[T any](items []T, spell func(T) string) string {
	words := make([]string, len(items))
	for at, item := range items {
		words[at] = spell(item)
	}
	return strings.Join(words, ", ")
}
