package emit

import (
	"fmt"
	"strings"

	"gangway/internal/ir"
)

// records is the structs that the printed code has named.
type records struct {
	list         []*ir.Struct
	tags         names
	fields       map[*ir.Field]string
	defined      map[*ir.Struct]bool
	declarations strings.Builder
}

func qualifiers(quals ir.Quals) string {
	text := ""
	if quals&(ir.Volatile|ir.AtomicQual) != 0 {
		text = "volatile "
	}
	if quals&ir.Restrict != 0 {
		text += "restrict "
	}
	return text
}

// declaration spells a declaration of name, which may be "", with C's inside-out syntax. It leaves
// out const, which the host compiler has already enforced, except on the prelude's types.
func (p *printer) declaration(t ir.Type, quals ir.Quals, name string) string {
	if p.dialect != nil {
		return p.gpuDeclaration(t, ir.GlobalSpace, "", name)
	}
	base := "void"
	switch t := t.(type) {
	case *ir.Pointer:
		inner := strings.TrimSpace("*" + qualifiers(quals) + name)
		elem := ir.FixedPart(t.Elem)
		if ir.IsArray(elem) || ir.IsFunction(elem) {
			inner = "(" + inner + ")"
		}
		text := p.declaration(elem, t.Quals&^ir.Restrict, inner)
		opaque, isOpaque := elem.(*ir.Opaque)
		isRuntimes := elem == ir.Void || elem == ir.LongLong || isOpaque && opaque.InPrelude
		if t.Quals&ir.Const != 0 && isRuntimes {
			return "const " + text
		}
		return text
	case *ir.Array:
		return p.declaration(t.Elem, quals, name+bounds(t))
	case *ir.Signature:
		var params []string
		for _, param := range t.Params {
			params = append(params, p.declaration(param, 0, ""))
		}
		if t.Variadic && params != nil {
			params = append(params, "...")
		} else if params == nil && !t.Unprototyped && !t.Variadic {
			params = []string{"void"}
		}
		return p.declaration(t.Result, 0, name+"("+strings.Join(params, ", ")+")")
	case *ir.Struct:
		base = p.recordName(t)
	case *ir.Basic:
		base = t.Name
	case *ir.Opaque:
		base = opaqueName(t)
	}
	return strings.TrimSpace(qualifiers(quals&^ir.Restrict) + base + " " + name)
}

func bounds(t *ir.Array) string {
	if t.Len < 0 {
		return "[]"
	}
	return fmt.Sprintf("[%d]", t.Len)
}

func opaqueName(t *ir.Opaque) string {
	if t.InPrelude {
		return t.Name
	}
	return "struct gw_unknown"
}

func (p *printer) recordName(t *ir.Struct) string {
	r := &p.records
	if !r.tags.has(t) {
		r.list = append(r.list, t)
		if r.fields == nil {
			r.fields = map[*ir.Field]string{}
			r.defined = map[*ir.Struct]bool{}
		}
		var own names
		for _, f := range t.Fields {
			r.fields[f] = own.of(f, p.harmless(f.Name))
		}
	}
	if t.Union {
		return "union " + r.tags.of(t, p.harmless(t.Tag)+p.suffix)
	}
	return "struct " + r.tags.of(t, p.harmless(t.Tag)+p.suffix)
}

func alignment(bytes int64) string {
	if bytes == 0 {
		return ""
	}
	return fmt.Sprintf(" __attribute__((aligned(%d)))", bytes)
}

func packing(packed bool) string {
	if packed {
		return " __attribute__((packed))"
	}
	return ""
}

func (p *printer) defineRecords() string {
	var forward strings.Builder
	for i := 0; i < len(p.records.list); i++ {
		p.defineRecord(p.records.list[i])
		forward.WriteString(p.recordName(p.records.list[i]) + ";\n")
	}
	return forward.String() + p.records.declarations.String()
}

// defineRecord defines a struct, after those that must be complete for its members.
func (p *printer) defineRecord(t *ir.Struct) {
	name := p.recordName(t)
	if p.records.defined[t] || !t.Complete {
		return
	}
	p.records.defined[t] = true
	for _, f := range t.Fields {
		needsComplete := true
		for part := f.Type; part != nil; part = ir.ElemOf(part) {
			if inner, ok := part.(*ir.Struct); ok && needsComplete {
				p.defineRecord(inner)
			}
			needsComplete = ir.IsArray(part)
		}
	}
	if p.dialect != nil {
		members, attributes := p.gpuMembers(t)
		if p.dialect.marksAliasing {
			attributes += " __attribute__((may_alias))"
		}
		p.records.declarations.WriteString(name + " {\n" + members + "}" + attributes + ";\n")
		return
	}
	var members strings.Builder
	for _, f := range t.Fields {
		member := p.records.fields[f]
		if f.BitField && f.Name == "" {
			member = ""
		}
		member = p.declaration(f.Type, f.Quals, member)
		if f.BitField {
			member += fmt.Sprintf(" : %d", f.Bits)
		}
		members.WriteString("    " + member + packing(f.Packed) + alignment(f.MinAlign) + ";\n")
	}
	text := name + " {\n" + members.String() + "}" + packing(t.Packed) + alignment(t.MinAlign) + ";\n"
	if t.MaxAlign > 0 {
		text = fmt.Sprintf("#pragma pack(push, %d)\n%s#pragma pack(pop)\n", t.MaxAlign, text)
	}
	p.records.declarations.WriteString(text)
}
