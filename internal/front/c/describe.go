package c

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/ir"
)

// This file spells, in host code, the variables that analysis chose to hand to a kernel.

func (p *parser) spell(v *ir.Var) ir.HostExpr {
	sym := p.symbolOf[v]
	return ir.HostExpr(cmp.Or(sym.respelled, sym.outerName, v.Name))
}

// reach formats an expression on v for use at a site. A global that only the region's routines use
// may be hidden there, or not yet declared, so a function at the end of the file evaluates it.
func (p *parser) reach(s *hostSite, v *ir.Var, format string) ir.HostExpr {
	if strings.HasPrefix(format, "&") {
		p.makeAddressable(v)
	}
	text := hostf(format, p.spell(v))
	if p.host.named[s.Region].Has(v) {
		return text
	}
	name := fmt.Sprintf("%sglobal%d", p.freePrefix(), p.host.accessors)
	p.host.accessors++
	fmt.Fprintf(&p.host.prelude, "static long long %s(void);\n", name)
	fmt.Fprintf(&p.host.epilogue, "static long long %s(void) { return (long long)(%s); }\n", name, text)
	return hostf("%s()", name)
}

// paramText gives a parameter's word. A value is passed from a copy, declared in locals, so that the
// user's variable can stay in a register.
func (p *parser) paramText(s *hostSite, param *ir.Param, local string, locals *strings.Builder) ir.HostExpr {
	v := param.Host
	switch {
	case s.lateValues[v] != nil:
		fmt.Fprintf(locals, "long long %s = %s; ", local, s.lateValues[v]())
	case v.Value != "":
		fmt.Fprintf(locals, "long long %s = %s; ", local, v.Value)
	case p.extents[v] != nil:
		fmt.Fprintf(locals, "long long %s = %s; ", local, p.extentText(s, v))
	case param.Pointee:
		return p.reach(s, v, "%s")
	case param.Passing != ir.ByValue || param.Current || param.IsExposed || !p.host.named[s.Region].Has(v) || p.mayBeInFlight(s, v):
		return p.reach(s, v, "&%s")
	default:
		fmt.Fprintf(locals, "__typeof__(%[1]s) %[2]s = %[1]s; ", p.spell(v), local)
	}
	return hostf("&%s", local)
}

// mayBeInFlight reports whether a queued download may have yet to write a variable that a region takes by value. Then
// the runtime needs the variable itself, to read it in the region's turn.
func (p *parser) mayBeInFlight(s *hostSite, v *ir.Var) bool {
	queues := append(slices.Collect(maps.Values(s.Queues.Named)), s.Queues.Default)
	if !slices.ContainsFunc(queues, func(q ir.Queue) bool { return q.Async || q.Wait }) && s.Self == "" {
		return false
	}
	return v.Storage == ir.Global || v.Escapes || p.mappedVariables().Has(v)
}

// mappedVariables gives the variables that some region works on in place.
func (p *parser) mappedVariables() *ir.VarSet {
	if p.host.mapped != nil {
		return p.host.mapped
	}
	p.host.mapped = &ir.VarSet{}
	for _, site := range p.unit.Sites {
		for _, item := range site.Items {
			if ir.IsNumber(item.Var.Type) {
				p.host.mapped.Add(item.Var)
			}
		}
	}
	return p.host.mapped
}

// offerSection lets analysis use the visible section of a pointer to bound what a region touches. If
// the pointer has moved since an enclosing construct evaluated the section, the bounds are boundless.
func (p *parser) offerSection(s *hostSite, v *ir.Var) {
	clause := s.enclosing[v]
	item, outer := clause.Item, p.sites[clause.Site]
	if ir.VarOf(item.Place) == nil || !ir.IsPointer(v.Type) || item.Dims == nil || outer.Function == "" {
		return
	}
	var edges [2]*ir.Var
	for end := range edges {
		edges[end] = &ir.Var{Name: v.Name + [...]string{"_from", "_to"}[end], Type: ir.Long, Storage: ir.Temporary, Value: "0"}
		s.lateValues[edges[end]] = func() ir.HostExpr {
			if dim := item.Dims[0]; outer == s {
				return hostf("((%s) + %d * (long long)(%s)) * (long long)%s", dim.Lower, end, dim.Length, dim.Stride)
			}
			base := outer.words.Items[item]
			word := func(i int) string { return fmt.Sprintf("%s[%d]", outer.array(), base+i) }
			return hostf("%s != (long long)%s ? %d * (1LL << 56) : (%s + %d * %s) * %s",
				word(0), p.spell(v), 2*end-1, word(ir.FirstDimWord), end, word(ir.FirstDimWord+1), word(ir.FirstDimWord+2))
		}
	}
	s.Region.Sections[v] = edges
}

// extentText recovers the length of a variable-length array from the size of something of its type.
func (p *parser) extentText(s *hostSite, extent *ir.Var) ir.HostExpr {
	within := func(text ir.HostExpr, t ir.Type) ir.HostExpr {
		for ; t != nil; text, t = hostf("(%s)[0]", text), ir.ElemOf(t) {
			if array, ok := t.(*ir.Array); ok && array.Extent == extent {
				return lengthText(text)
			}
		}
		return ""
	}
	for _, v := range p.host.named[s.Region].List {
		if text := within(p.spell(v), v.Type); text != "" && v.Pos.Offset < s.Pos.Offset {
			return text
		}
	}
	owner := p.extents[extent]
	alias := s.aliases[owner]
	switch {
	case owner.typedef != nil:
		return within(hostf("*(%s *)0", cmp.Or(alias, owner.name)), owner.typedef.Type)
	case alias != "":
		return within(hostf("*(%s *)0", alias), owner.variable.Type)
	}
	return within(p.spell(owner.variable), owner.variable.Type)
}

// aliasHiddenShapes keeps the lengths that a region uses within reach, where an inner declaration hides
// the name that has them. It declares a typedef at the top of a block that still sees that name.
func (p *parser) aliasHiddenShapes(s *hostSite) {
	for _, v := range ir.Free(s.Region.Body).List {
		owner := p.extents[v]
		if owner == nil || s.aliases[owner] != "" || p.scope.lookup(owner.name) == owner {
			continue
		}
		brace := 0
		for outer := p.scope; outer != nil && outer.symbols[owner.name] != owner; outer = outer.parent {
			if outer.brace != 0 || outer.symbols[owner.name] != nil {
				brace = outer.brace
			}
		}
		if brace == 0 {
			p.log.Errorf(s.Pos, "this region needs the length of '%s', which another declaration hides; rename one of them", owner.name)
			continue
		}
		at := int(p.tokens[brace].end)
		s.aliases[owner] = s.name("shape", len(s.aliases))
		p.host.insert(at, p.generated(at, fmt.Sprintf("typedef __typeof__(%s) %s __attribute__((__unused__));", owner.name, s.aliases[owner])))
	}
}

// completeItem writes the host expressions of an implicit item, and drops a cell that cannot be present.
func (p *parser) completeItem(s *hostSite, item *ir.Item) {
	v := item.Var
	if item.Implicit && item.Parent == nil {
		p.describeImplicit(s, item)
	}
	isPointer := ir.IsPointer(item.Place.Type())
	if ir.VarOf(item.Place) != nil && v.Storage != ir.Global && !v.Escapes && item.Action != ir.Detach {
		item.Cell = ""
	}
	if !isPointer || v.Escapes {
		p.makeAddressable(v)
	}
}

func (p *parser) makeAddressable(v *ir.Var) {
	if register := p.symbolOf[v].register; register.token != 0 {
		p.host.respell(register.token, register.instead)
	}
}

// describeVariable writes the words of an implicit item. The function formats an expression on its variable.
func (p *parser) describeVariable(item *ir.Item, on func(format string) ir.HostExpr) {
	v := item.Var
	switch {
	case !ir.IsPointer(v.Type):
		item.Base = on("&%s")
		if !item.Pointee {
			item.Size = on("sizeof %s")
		}
		if !item.Pointee && p.symbolOf[v].completedLate { // so its size is not known where the directive is
			item.Size = hostNumber(ir.SizeOf(v.Type))
		}
	case v.Storage == ir.Global || v.Escapes:
		item.Cell = on("&%s")
		fallthrough
	default:
		item.Base = on("%s")
		if length, err := strconv.Atoi(string(p.symbolOf[v].declaredLength)); err == nil {
			item.Size = hostf("%d * sizeof *%s", length, p.spell(v))
		}
	}
}

func (p *parser) describeImplicit(s *hostSite, item *ir.Item) {
	v := item.Var
	p.describeVariable(item, func(format string) ir.HostExpr { return p.reach(s, v, format) })
	outer := s.enclosing[v]
	if outer.Item == nil || outer.Site == s.Site || outer.Site.Function == "" || ir.VarOf(outer.Item.Place) == nil {
		return
	}
	item.SoleClause = !outer.HasSiblings && outer.Item.Dims != nil
	site := p.sites[outer.Site]
	var terms []string
	for d, dim := range outer.Item.Dims {
		if dim.Indirect {
			break
		}
		if lower := site.words.Items[outer.Item] + ir.FirstDimWord + 3*d; dim.Lower != "0" {
			terms = append(terms, fmt.Sprintf("%[1]s[%[2]d] * %[1]s[%[3]d]", site.array(), lower, lower+2))
		}
	}
	item.Hint = ir.HostExpr(strings.Join(terms, " + "))
}

// layoutAssertions has the host compiler confirm the sizes and offsets that a region's kernels assume.
func (p *parser) layoutAssertions(s *hostSite) string {
	var out strings.Builder
	assert := func(name string, actual ir.HostExpr, expected int64) {
		fmt.Fprintf(&out, "__extension__ _Static_assert(%s == %d, \"Gangway does not support the layout that this compiler gives to %s\"); ", actual, expected, name)
	}
	var visit func(name string, text ir.HostExpr, t ir.Type)
	visit = func(name string, text ir.HostExpr, t ir.Type) {
		for ; ir.ElemOf(t) != nil; t = ir.ElemOf(t) {
			text = hostf("(%s)[0]", text)
		}
		record, ok := t.(*ir.Struct)
		if !ok || p.host.asserted[record] || !record.Complete || p.completed[record] > s.token {
			return
		}
		p.host.asserted[record] = true
		assert(name, hostf("sizeof(%s)", text), ir.SizeOf(record))
		for _, f := range record.Fields {
			if f.Name != "" && !f.BitField {
				assert(name, hostf("__builtin_offsetof(__typeof__(%s), %s)", text, f.Name), f.Offset)
				visit(name, hostf("(%s).%s", text, f.Name), f.Type)
			}
		}
	}
	for _, param := range s.Region.Params {
		if v := param.Host; p.host.named[s.Region].Has(v) {
			if visit(v.Name, p.spell(v), v.Type); ir.IsInteger(v.Type) && v.Type != ir.Int {
				assert(v.Name, hostf("sizeof(%s)", p.spell(v)), ir.SizeOf(v.Type))
			}
		}
	}
	return out.String()
}
