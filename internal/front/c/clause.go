package c

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// arguments implements acc.Arguments for the directive whose tokens start at first.
type arguments struct {
	*parser
	first int
}

// read runs a rule over the whole of an argument, and reports whether it succeeded.
func (a *arguments) read(arg directive.Argument, rule func(end int)) bool {
	saved, end := a.next, a.first+arg.To
	a.next = a.first + arg.From
	failed := a.attempt(func() {
		a.inClause = true
		if rule(end); a.next != end {
			a.fail("unexpected '%s' in this clause", a.text())
		}
		a.inClause = false
	})
	if a.next = saved; failed != nil {
		a.log.Errorf(failed.pos, "%s", failed.message)
	}
	return failed == nil
}

// hostText gives tokens as host code should spell them.
func (p *parser) hostText(from, to int) ir.HostExpr {
	var text strings.Builder
	for i := from; i < to; i++ {
		if i > from && p.token(i).offset > p.token(i-1).end {
			text.WriteByte(' ')
		}
		if respelled, ok := p.host.respelled[i]; ok {
			text.WriteString(respelled)
		} else {
			text.WriteString(p.source.text[p.token(i).offset:p.token(i).end])
		}
	}
	return ir.HostExpr(text.String())
}

func hostNumber(value int64) ir.HostExpr { return ir.HostExpr(strconv.FormatInt(value, 10)) }

func hostf(format string, args ...any) ir.HostExpr { return ir.HostExpr(fmt.Sprintf(format, args...)) }

// onHost checks an expression that host code will evaluate, and returns its text.
func (p *parser) onHost(rule func()) ir.HostExpr {
	from, region, routine := p.next, p.region, p.routine
	p.region, p.routine = nil, nil
	p.unevaluated(rule)
	p.region, p.routine = region, routine
	return p.hostText(from, p.next)
}

// hostInteger also gives the expression, for checks on constants.
func (p *parser) hostInteger() (text ir.HostExpr, e ir.Expr) {
	text = p.onHost(func() { e = p.integer(p.assignment()) })
	return text, e
}

func (a *arguments) HostInteger(arg directive.Argument) (text ir.HostExpr, constant *ir.IntConst) {
	a.read(arg, func(int) {
		var e ir.Expr
		text, e = a.hostInteger()
		constant, _ = ir.Cast(e, ir.Long).(*ir.IntConst)
	})
	return text, constant
}

func (a *arguments) HostCondition(arg directive.Argument) (text ir.HostExpr) {
	a.read(arg, func(int) {
		text = hostf("!!(%s)", a.onHost(func() {
			if t := a.scalar(a.assignment()).Type(); !ir.IsInteger(t) {
				a.log.Remarkf(arg.Pos, "OpenACC requires an integer condition, not '%s'; Gangway compares it with zero", t)
			}
		}))
	})
	return text
}

func (a *arguments) Integer(arg directive.Argument) (e ir.Expr) {
	if !a.read(arg, func(int) { e = ir.Cast(a.integer(a.assignment()), ir.Long) }) {
		return nil
	}
	return e
}

func (a *arguments) Bound(arg directive.Argument) *ir.Func {
	if strings.HasPrefix(arg.Text, `"`) {
		body, _ := splitLiteral(arg.Text)
		return a.boundFunction(string(appendUnits(nil, body)))
	}
	return a.boundFunction(arg.Text)
}

// sectionColon returns the colon of the section whose bracket is at open, or 0 for a subscript.
func (p *parser) sectionColon(open int) int {
	questions := 0
	for i := open + 1; i < int(p.tokens[open].partner); i = max(i, int(p.tokens[i].partner)) + 1 {
		if text := p.tokens[i].text; text == "?" {
			questions++
		} else if text == ":" {
			if questions--; questions < 0 {
				return i
			}
		}
	}
	return 0
}

// sectioned reads the place that a variable list names, up to its first section.
func (p *parser) sectioned(end int) ir.Expr {
	for i := p.next; i < end && p.sectionAt == 0; i = max(i, int(p.tokens[i].partner)) + 1 {
		if p.tokens[i].text == "[" && p.sectionColon(i) != 0 {
			p.sectionAt = i
		}
	}
	pos := p.pos()
	if sym := p.scope.lookup(p.text()); sym != nil && sym.variable != nil && sym.variable.Type == unreadable {
		p.fail("the declaration of '%s' uses an extension that Gangway does not support", sym.name)
	}
	p.listedAt = p.next
	place := p.unary()
	if p.sectionAt = 0; !ir.IsPlace(place) || p.symbolOf[ir.RootOf(place)] == nil || ir.IsFunction(place.Type()) || bitField(place) != nil {
		p.failAt(pos, "expected a variable, an array section or a member of a struct")
	}
	return place
}

// bounds reads '[' [lower] ':' [length] ']', or a subscript, with the given rule for expressions.
// It reports whether this was a section.
func (p *parser) bounds(of ir.Type, lower, length func()) bool {
	if p.text() != "[" {
		p.fail("unexpected '%s' in this clause", p.text())
	}
	if ir.ElemOf(of) == nil {
		p.fail("a section needs an array or a pointer, not '%s'", of)
	}
	if p.expect("["); p.text() != ":" {
		lower()
	}
	section := p.accept(":")
	if section && p.text() != "]" {
		length()
	}
	p.expect("]")
	return section
}

// spelling gives an argument as the user wrote it, though the preprocessor may have escaped its letters.
func (a *arguments) spelling(arg directive.Argument) string {
	text := a.source.text[a.tokens[a.first+arg.From].offset:a.tokens[a.first+arg.To-1].end]
	return escapedLetter.ReplaceAllStringFunc(text, plainName)
}

// Datum reads an argument of private, firstprivate or reduction. Dimensions after the first section
// are taken whole.
func (a *arguments) Datum(arg directive.Argument) *ir.Datum {
	d := &ir.Datum{Pos: arg.Pos, Text: a.spelling(arg)}
	ok := a.read(arg, func(end int) {
		whole := a.sectioned(end)
		var declared ir.Expr
		if v := ir.VarOf(whole); v != nil {
			if length, err := strconv.ParseInt(string(a.symbolOf[v].declaredLength), 10, 64); err == nil {
				declared = ir.LongConst(length)
			}
		}
		if array, ok := whole.Type().(*ir.Array); ok && ir.IsSized(array) {
			declared = array.Length()
		}
		if d.Place = whole; a.next == end {
			if ir.IsPointer(whole.Type()) && declared != nil {
				d.Place, d.Count = ir.Deref(whole), declared
			}
			return
		}
		lower, long := ir.LongConst(0), func() ir.Expr { return ir.Cast(a.integer(a.assignment()), ir.Long) }
		a.bounds(whole.Type(), func() { lower = long() }, func() { d.Count = long() })
		if d.Place = a.element(arg.Pos, whole, lower); d.Count == nil && declared == nil {
			a.failAt(arg.Pos, "the section '%s' needs a length, since the size of its array is not known", d.Text)
		} else if d.Count == nil {
			d.Count = ir.Arith(ir.Sub, declared, lower)
		}
		for t := d.Place.Type(); a.next < end; t = ir.ElemOf(t) {
			if ir.IsPointer(t) {
				a.fail("a section through a table of pointers is not supported in this clause")
			}
			a.bounds(t, func() { long() }, func() { long() })
		}
	})
	if ok && !ir.IsSized(d.Place.Type()) {
		a.log.Errorf(arg.Pos, "the size of '%s' is not known", d.Text)
	} else if ok {
		return d
	}
	return nil
}

func (a *arguments) Window(arg directive.Argument) *ir.Window {
	if a.Item(arg, ir.Present) == nil || !a.onDevice() {
		return nil
	}
	w, constant := &ir.Window{Pos: arg.Pos, Text: a.spelling(arg)}, true
	effects := a.capture(func() {
		constant = a.read(arg, func(end int) {
			for w.First = a.sectioned(end); a.next < end || w.Lengths == nil && ir.IsArray(w.First.Type()); {
				lower, length := ir.LongConst(0), ir.Expr(nil)
				long := func() ir.Expr { return ir.Cast(a.integer(a.assignment()), ir.Long) }
				if a.next < end && !a.bounds(w.First.Type(), func() { lower = long() }, func() { length = long() }) {
					length = ir.LongConst(1)
				}
				if array, ok := w.First.Type().(*ir.Array); ok && length == nil {
					length = ir.Arith(ir.Sub, array.Length(), lower)
				}
				count, _ := ir.ConstOf(length)
				w.First, w.Lengths = ir.At(w.First, lower), append(w.Lengths, count)
			}
		})
	})
	if !constant || effects.Stmts != nil || w.Lengths == nil || slices.Min(w.Lengths) < 1 {
		return &ir.Window{Pos: w.Pos, Text: w.Text}
	}
	// Subscripts ahead of the first section are dimensions of one element.
	depth := 0
	for element, ok := w.First.(*ir.Index); ok; element, ok = element.X.(*ir.Index) {
		if depth++; depth > len(w.Lengths) {
			w.Lengths = slices.Insert(w.Lengths, 0, 1)
		}
	}
	return w
}

// Item reads an argument of a data clause.
func (a *arguments) Item(arg directive.Argument, action ir.Action) *ir.Item {
	item := &ir.Item{Pos: arg.Pos, Text: a.spelling(arg), Action: action}
	ok := a.read(arg, func(end int) {
		text := a.onHost(func() { item.Place = a.sectioned(end) })
		item.Var = ir.RootOf(item.Place)
		var declared ir.HostExpr
		if v := ir.VarOf(item.Place); v != nil {
			declared = a.symbolOf[v].declaredLength
		}
		if ir.IsPointer(item.Place.Type()) {
			item.Base, item.Cell = text, hostf("&(%s)", text)
		} else {
			item.Base = hostf("&(%s)", text)
		}
		if a.next < end || declared != "" && action != ir.Present && action != ir.UseDevice {
			a.section(item, text, declared, end)
		} else {
			a.wholeItem(item, text)
		}
		if v := ir.VarOf(ir.Outermost(item.Place)); v != nil && !a.onDevice() && (item.Cell == "" || ir.VarOf(item.Place) == nil || action == ir.Attach) {
			v.Confined = v.Confined || !v.Escapes
			v.Escapes = true
		}
		if action == ir.Copy && item.Cell == "" && ir.VarOf(ir.Outermost(item.Place)) != nil && item.Var.Quals&ir.Const != 0 {
			item.Action = ir.CopyIn // it may be in read-only memory
		}
	})
	if !ok {
		return nil
	}
	return item
}

func (a *arguments) Subject(item *ir.Item) acc.Subject {
	isExtern := a.symbolOf[item.Var].extern
	subject := acc.Subject{Name: nameOf(item.Var), Text: item.Var.Name, IsExtern: isExtern, IsLinkable: isExtern}
	if ir.VarOf(item.Place) == nil {
		subject.Own = item // no other clause is known to name the same part
		subject.Text = item.Text
	}
	subject.IsSection = item.Text != subject.Text
	return subject
}

func (a *arguments) wholeItem(item *ir.Item, text ir.HostExpr) {
	t := item.Place.Type()
	switch action := item.Action; {
	case action == ir.Attach || action == ir.Detach:
		if !ir.IsPointer(t) {
			a.failAt(item.Pos, "'%s' in '%s' must be a pointer", item.Text, action)
		}
	case ir.IsPointer(t) && (action == ir.Present || action == ir.NoCreate || action == ir.UseDevice):
		item.Pointee = true
	case ir.IsArray(t) && !ir.IsSized(t) && ir.IsSized(ir.ElemOf(t)):
		if item.Pointee = true; action != ir.Present && action != ir.UseDevice && a.scope != a.file {
			a.failAt(item.Pos, "the size of '%s' is not known; write a section, such as %s[0:n]", item.Text, item.Text)
		}
	default:
		item.Base, item.Cell, item.Size = hostf("&(%s)", text), "", hostf("sizeof(%s)", text)
		item.BarePointer = ir.IsPointer(t) && !ir.IsFunction(ir.ElemOf(t))
		item.RowLevels = rowLevels(t)
	}
}

// rowLevels counts the pointers that lead on from the elements of a table: 1 for 'int **' and for 'int *[3]'.
func rowLevels(table ir.Type) int {
	const most = 16
	levels := 0
	for t := ir.ElemOf(table); t != nil && levels < most; t = ir.ElemOf(t) {
		if ir.IsPointer(t) {
			levels++
		}
	}
	return levels
}

func (a *arguments) section(item *ir.Item, text, declared ir.HostExpr, end int) {
	if member, ok := item.Place.(*ir.Member); ok {
		item.IsTail = member.Field.IsFlexible()
	}
	var ranges []acc.Range
	for t := item.Place.Type(); a.next < end || item.Dims == nil; t = ir.ElemOf(t) {
		lower, length := ir.LongConst(0), ir.Expr(nil)
		dim := ir.Dim{Lower: "0", Stride: hostf("sizeof((%s)[0])", text), Indirect: item.Dims != nil && ir.IsPointer(t)}
		if a.text() == "." || a.text() == "->" {
			a.fail("a member cannot follow a section; map the members in a loop")
		}
		if a.next < end && !a.bounds(t, func() { dim.Lower, lower = a.hostInteger() }, func() { dim.Length, length = a.hostInteger() }) {
			dim.Length, length = "1", ir.LongConst(1)
		}
		if count, _ := ir.ConstOf(length); count < 0 {
			a.failAt(item.Pos, "the section '%s' has a negative length", item.Text)
		}
		bounds := acc.Range{First: lower, Count: length, Length: -1, Indirect: dim.Indirect}
		if array, ok := t.(*ir.Array); ok && (array.Len >= 0 || array.Extent != nil) {
			declared = lengthText(text)
			bounds.Length = array.Len
		}
		ranges = append(ranges, bounds)
		switch {
		case ir.ElemOf(t) == ir.Void || ir.IsFunction(ir.ElemOf(t)):
			a.failAt(item.Pos, "the elements of '%s' have no size", item.Text)
		case dim.Length == "" && declared == "":
			a.failAt(item.Pos, "the section '%s' needs a length, since the size of its array is not known", item.Text)
		case dim.Length == "":
			dim.Length = hostf("(%s) - (%s)", declared, dim.Lower)
		}
		item.Dims, item.Size, text, declared = append(item.Dims, dim), dim.Stride, hostf("(%s)[0]", text), ""
	}
	if !a.onDevice() {
		a.rules.CheckSection(item, ranges)
	}
}

// lengthText gives the length of an array, whose rows may be empty.
func lengthText(array ir.HostExpr) ir.HostExpr {
	return hostf("sizeof(%[1]s) / (sizeof((%[1]s)[0]) + !sizeof((%[1]s)[0]))", array)
}
