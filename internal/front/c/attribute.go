package c

import (
	"cmp"
	"sort"
	"strconv"
	"strings"

	"gangway/internal/ir"
)

// attributes holds those that change layout or meaning; the rest are the host compiler's concern.
type attributes struct {
	minAlign int64
	packed   bool
	// replaceable marks a function whose visible body may not be the one that runs.
	replaceable             bool
	gnuInline, alwaysInline bool
	cleanup                 bool
	opaque                  string // describes a type that regions cannot use
	bytes                   int64  // of a vector, or of an integer with a machine mode
	symbol                  string // from an asm label
	aliasOf                 string
}

func (p *parser) atAttribute() bool {
	return p.text() == "__attribute__" || p.text() == "_Alignas" || p.text() == "[" && p.peek(1) == "["
}

// attributes: ('__attribute__' '((' list '))' | '[[' list ']]' | '_Alignas' '(' ... ')')*
func (p *parser) attributes(a *attributes) {
	for p.atAttribute() {
		if p.accept("_Alignas") {
			p.expect("(")
			if p.atTypeName() {
				a.minAlign = max(a.minAlign, p.typeName().alignment())
			} else {
				a.minAlign = max(a.minAlign, p.alignment())
			}
			p.expect(")")
			continue
		}
		p.accept("__attribute__")
		end := int(p.token(p.next).partner)
		if end == 0 {
			p.failExpecting("an attribute list")
		}
		for p.next += 2; p.next < end; {
			p.attribute(a)
		}
		p.next = end + 1
	}
}

func (p *parser) attribute(a *attributes) {
	name := strings.Trim(p.text(), "_")
	p.skipToken()
	switch name {
	case "aligned":
		align := int64(16)
		if p.accept("(") {
			align = p.alignment()
		}
		a.minAlign = max(a.minAlign, align)
	case "packed":
		a.packed = true
	case "alias", "weakref":
		a.replaceable = true
		if p.text() == "(" && p.token(p.next+1).kind == stringLiteral {
			a.aliasOf, _ = splitLiteral(p.peek(1))
		}
	case "noinline": // which matters only to a program that looks at where its calls come from
		a.replaceable = a.replaceable || p.seesCallers
	case "always_inline":
		a.alwaysInline = true
	case "gnu_inline":
		a.gnuInline = true
	case "weak", "overloadable", "ifunc", "target", "target_clones":
		a.replaceable = true
	case "cleanup":
		a.cleanup = true
	case "vector_size":
		p.expect("(")
		a.opaque, a.bytes = name, p.alignment()
	case "mode":
		a.opaque, a.bytes = name, integerModes[strings.Trim(p.peek(1), "_")]
	case "ext_vector_type", "scalar_storage_order":
		a.opaque, a.bytes = name, 0
	case "may_alias":
		a.opaque = cmp.Or(a.opaque, name)
	}
}

var integerModes = map[string]int64{"QI": 1, "byte": 1, "HI": 2, "SI": 4, "DI": 8, "word": 8, "pointer": 8, "TI": 16}

// retyped applies, and uses up, an attribute that makes a new type.
func (p *parser) retyped(t ir.Type, a *attributes) ir.Type {
	name, bytes := a.opaque, a.bytes
	if a.opaque, a.bytes = "", 0; name == "" {
		return t
	}
	if name == "mode" && ir.IsInteger(t) {
		for _, sized := range []*ir.Basic{ir.SChar, ir.UChar, ir.Short, ir.UShort, ir.Int, ir.UInt, ir.Long, ir.ULong, ir.Int128, ir.UInt128} {
			if sized.Bytes == bytes && sized.Signed == ir.IsSigned(t) {
				return sized
			}
		}
	}
	opaque := &ir.Opaque{Name: t.String() + " with the attribute " + name}
	if name == "vector_size" && ir.IsNumber(t) && bytes > 0 {
		p.layouts[opaque] = filler(opaque, bytes, bytes)
	}
	return opaque
}

// filler makes a struct that only takes up the room of an opaque type.
func filler(of *ir.Opaque, bytes, align int64) *ir.Struct {
	t := &ir.Struct{Tag: of.Name, MinAlign: align, Fields: []*ir.Field{{Type: &ir.Array{Elem: ir.UChar, Len: bytes}}}}
	t.Layout()
	return t
}

// withLayout puts a filler in place of an opaque type whose size is known, so that a region can use
// the other members of a struct that holds one.
func (p *parser) withLayout(t ir.Type) ir.Type {
	if opaque, ok := t.(*ir.Opaque); ok && p.layouts[opaque] != nil {
		return p.layouts[opaque]
	}
	if array, ok := t.(*ir.Array); ok && !ir.IsSized(ir.Innermost(t)) {
		return &ir.Array{Elem: p.withLayout(array.Elem), Len: array.Len, Extent: array.Extent}
	}
	return t
}

func (p *parser) alignment() int64 {
	align := p.constant()
	if align < 0 || align > 1<<28 || align&(align-1) != 0 {
		p.fail("an alignment must be a power of two")
	}
	return align
}

// trailer reads the asm label and the attributes after a declarator.
func (p *parser) trailer(a *attributes) {
	p.attributes(a)
	if (p.text() == "__asm__" || p.atKeyword("asm")) && p.peek(1) == "(" {
		p.next += 2
		var name []byte
		for ; p.kind() == stringLiteral; p.next++ {
			body, _ := splitLiteral(p.text())
			name = appendUnits(name, body)
		}
		a.symbol = string(name)
		p.expect(")")
	}
	p.attributes(a)
}

// packing is the largest alignment of members from one token on; 0 is no limit.
type packing struct {
	from  int
	align int64
}

func (p *parser) readPackPragmas() {
	var stack []int64
	var current int64
	for _, pragma := range p.foreign {
		if pragma.words[0] != "pack" {
			continue
		}
		if len(pragma.words) == 1 {
			current = 0
		}
		for _, word := range pragma.words[1:] {
			if align, err := strconv.ParseInt(word, 10, 8); err == nil {
				current = align
			} else if word == "push" {
				stack = append(stack, current)
			} else if top := len(stack) - 1; word == "pop" && top >= 0 {
				current, stack = stack[top], stack[:top]
			}
		}
		p.packing = append(p.packing, packing{pragma.before, current})
	}
}

func (p *parser) packingHere() int64 {
	if i := sort.Search(len(p.packing), func(i int) bool { return p.packing[i].from > p.next }); i > 0 {
		return p.packing[i-1].align
	}
	return 0
}
