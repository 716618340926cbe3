package c

import (
	"fmt"

	"gangway/internal/ir"
)

// A routine's mutable static is one variable for host code and regions, so it is treated as a global. An
// assembler name lets code outside the routine take its address.
//
//	int next(void) { static int count; ... }
//
//	int next(void) { static int count __asm__("__gangway_static_0") __attribute__((used)); ... }
//	extern char __gwstatic0[4] __asm__("__gangway_static_0");

// isSharedStatic reports whether a declaration in device code is of such a variable.
func (p *parser) isSharedStatic(s specifiers, d *declarator) bool {
	return s.static && p.routine != nil && d.quals&ir.Const == 0
}

// sharedStatic reads the rest of its declaration. The declarator ends before the given token.
func (p *parser) sharedStatic(s specifiers, d *declarator, end int) {
	if p.routine.inlineOnly && !p.routine.internal || s.symbol != "" || s.threadLocal || s.deduced || ir.ShapeVars(d.Type) != nil {
		p.failAt(d.pos, "it has the static variable '%s'", d.name)
	}
	sym := p.declareVariable(d, ir.Global)
	v := sym.variable
	if p.accept("=") {
		if ir.IsSized(v.Type) {
			p.skipTo(",", ";")
		} else {
			p.unevaluated(func() { p.initializer(v) }) // for its length
		}
	}
	p.requireUsable(v, d.pos)

	h := &p.host
	n := h.accessors
	h.accessors++
	sym.outerName = fmt.Sprintf("%sstatic%d", p.freePrefix(), n)
	label := fmt.Sprintf("__asm__(\"__gangway_static_%s_%d\")", p.unit.ID, n)
	h.insert(int(p.tokens[end-1].end), " "+label+" __attribute__((__used__))")
	declaration := fmt.Sprintf("char %s[%d]", sym.outerName, ir.SizeOf(v.Type))
	if ir.IsPointer(v.Type) {
		declaration = "void *volatile " + sym.outerName
	}
	fmt.Fprintf(&h.epilogue, "extern %s %s __attribute__((__visibility__(\"hidden\")));\n", declaration, label)
	// Clang leaves out the statics of a function that only regions call.
	fmt.Fprintf(&h.epilogue, "static void (*const %s_owner)(void) __attribute__((__used__)) = (void (*)(void))%s;\n", sym.outerName, p.routine.Name)
}
