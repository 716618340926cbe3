package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// hostData is what a designator in host code names.
type hostData struct {
	designator
	dataType
	root    *syntax.Entity
	rank    int
	strided bool
	// component and parent are set if it ends at an allocatable or pointer component, at offset in its parent.
	component *component
	parent    designator
	offset    int64
}

func (p *parser) describe(e syntax.Expr) hostData {
	switch e := e.(type) {
	case *syntax.Name:
		m := p.lookup(e.Name)
		if p.at(e.Pos); !m.exists() {
			m.entity = p.implicitVariable(e.Name)
		} else if m.value != nil && m.value.whole != nil && p.byVar[ir.VarOf(m.value.whole)] != nil {
			m.entity = p.lookupIn(p.scope.parent, e.Name).entity // which a clause has given another form
		}
		if m.entity == nil || isProcedure(m.entity) {
			p.fail("'%s' is not a variable", e.Name)
		}
		p.noteName(m.entity, e.Name)
		d := hostData{root: m.entity, strided: isStrided(m.entity)}
		d.dataType, d.rank = p.hostTypeOf(m.entity)
		d.designator, d.strided = p.designatorOf(m.entity, d.dataType), d.strided || p.isStridedAssociation(m.entity, d.rank)
		return d
	case *syntax.Component:
		parent := p.describe(e.X)
		if parent.derived == nil || parent.derived.find(e.Name) == nil {
			p.fail("%s has no component '%s'", parent.dataType, e.Name)
		}
		path := parent.derived.find(e.Name)
		c := path[len(path)-1]
		d := hostData{designator: parent.then("%"+e.Name, c.Attributes, c.dataType), dataType: c.dataType, root: parent.root, rank: max(parent.rank, len(c.Dims))}
		if d.strided = parent.rank > 0 || isStrided(c.Entity); isDeferred(c.Entity) {
			d.component, d.parent = c, parent.designator
			for _, step := range path {
				d.offset += step.field.Offset
			}
		}
		return d
	case *syntax.Apply:
		whole := p.describe(e.X)
		d := hostData{designator: whole.then(strings.TrimPrefix(syntax.Format(e), syntax.Format(e.X)), 0, whole.dataType), dataType: whole.dataType, root: whole.root}
		if whole.rank == 0 && whole.base == syntax.Character {
			d.length = -1
			return d
		} else if whole.rank != len(e.Args) {
			p.fail("'%s' has %d dimensions, not %d", syntax.Format(e.X), whole.rank, len(e.Args))
		}
		for i, arg := range e.Args {
			if r, ok := arg.Value.(*syntax.Range); ok {
				d.rank, d.strided = d.rank+1, true
				for _, bound := range slices.DeleteFunc([]syntax.Expr{r.Low, r.High, r.Step}, func(e syntax.Expr) bool { return e == nil }) {
					p.hostExpression(bound, syntax.Integer)
				}
			} else if p.mayCallForArray(arg.Value) {
				p.refuse("the subscript '%s', which may be an array,", syntax.Format(arg.Value))
			} else if p.hostExpression(arg.Value, syntax.Integer); p.region != nil && !isAssumedSize(whole.root) {
				// The region may use this element only where it exists.
				d.guards = append(d.guards, fmt.Sprintf("(%s) >= gw_lbound(%s,%d) .and. (%[1]s) <= gw_ubound(%[2]s,%[3]d)", syntax.Format(arg.Value), whole.text, i+1))
			}
		}
		return d
	}
	p.fail("expected a variable, an array section or a component")
	return hostData{}
}

func (p *parser) isStridedAssociation(e *syntax.Entity, rank int) bool {
	return p.associated[e] != nil && rank > 0 && e.Attributes&syntax.Contiguous == 0
}

// Item reads an argument of a data clause.
func (a *arguments) Item(arg directive.Argument, action ir.Action) (item *ir.Item) {
	a.read(arg, func(e syntax.Expr) {
		item = a.item(e, action)
		if item != nil {
			a.noteDeepCopy(a.kind, e, item)
		}
	})
	return item
}

// subject is what an item names, with the variable that holds that.
type subject struct {
	root *syntax.Entity
	acc.Subject
}

func (a *arguments) Subject(item *ir.Item) acc.Subject { return a.subjects[item].Subject }

// name identifies some data to OpenACC's rules.
func (d designator) name() acc.Name { return acc.Name{Own: d.text, Root: rootText(d.text)} }

func (p *parser) item(e syntax.Expr, action ir.Action) *ir.Item {
	item := &ir.Item{Pos: p.pos, Text: syntax.Format(e), Action: action, Clamps: true}
	d, array := p.describe(e), e
	var subscripts []syntax.Arg
	if apply, ok := e.(*syntax.Apply); ok {
		if whole := p.describe(apply.X); whole.rank > 0 {
			d, array, subscripts = whole, apply.X, apply.Args
		}
	}
	if d.root.Attributes&syntax.Parameter != 0 {
		p.log.Remarkf(item.Pos, "'%s' is a constant, so it needs no clause", item.Text)
		return nil
	} else if (action == ir.Attach || action == ir.Detach) && d.component == nil && (!isDeferred(d.root) || rootName(array) != syntax.Format(array)) {
		p.fail("'%s' in '%s' must be a pointer or allocatable", item.Text, action)
	}
	h := p.variableOf(d, array)
	item.Var, item.Place = h.v, ir.Use(h.v)
	if h.text != d.text { // only a part of the variable
		item.Place = &ir.Member{X: item.Place, Field: &ir.Field{Type: ir.Int}}
	}
	h.v.Escapes = h.v.Escapes || !ir.IsPointer(h.v.Type)
	if d.component != nil {
		item.Cell, item.CellWords = d.parent.word("$address(@)+%d", d.offset), cellWords(len(d.component.Dims))
	} else if p.mayBeComponent(d, action) {
		item.Cell, item.CellWords = ir.HostExpr(cellMark+d.text), cellWords(d.rank)
	}
	if action == ir.Copy && d.root.Attributes&(syntax.IntentIn|syntax.IntentOut) == syntax.IntentIn && d.text == rootText(d.text) && !isDeferred(d.root) {
		item.Action = ir.CopyIn // it may be in read-only memory
	}
	assumedSize := d.text == h.text && d.component == nil && isAssumedSize(d.root)
	if subscripts == nil || action == ir.Snapshot && !assumedSize {
		if assumedSize && !slices.Contains([]ir.Action{ir.Present, ir.UseDevice, ir.NoCreate}, action) {
			p.fail("the size of '%s' is not known; write a section, such as %[1]s(1:n)", item.Text)
		}
		p.describeWhole(item, d, assumedSize, ir.IsPointer(h.v.Type))
	} else {
		p.describeSection(item, d, subscripts, assumedSize)
		if h.text == d.text && h.value != nil && h.value.rank() == len(subscripts) {
			p.rules.CheckSection(item, p.ranges(h.value.dims, subscripts))
		}
	}
	p.subjects[item] = subject{d.root, acc.Subject{
		Name:       d.name(),
		Text:       syntax.Format(array),
		IsSection:  subscripts != nil,
		IsLinkable: d.root.Attributes&syntax.InCommon != 0,
	}}
	return item
}

// mayBeComponent reports whether a clause names a pointer or allocatable dummy, whose actual argument may be a
// component that it must attach or detach.
func (p *parser) mayBeComponent(d hostData, action ir.Action) bool {
	isDummy := d.text == rootText(d.text) && isDeferred(d.root) && d.root.Attributes&syntax.Dummy != 0
	onlyUses := slices.Contains([]ir.Action{ir.UpdateSelf, ir.UpdateDevice, ir.UseDevice, ir.Snapshot}, action)
	return isDummy && !onlyUses && p.canSpell(d.dataType)
}

// cellWords gives the size of what holds the address of data of some rank, or 0 for a plain pointer.
func cellWords(rank int) int64 {
	if rank == 0 {
		return 0
	}
	return int64(dimsField + 3*rank)
}

// variableOf gives the variable that holds some data, or a stand-in if device code could not have that.
func (p *parser) variableOf(d hostData, e syntax.Expr) (h *hostVariable) {
	if p.attempt(func() {
		if d.component != nil && !d.component.opaque {
			h = p.hostComponent(d.parent, syntax.Format(e), d.component)
		} else if h = p.hostVariable(d.root, usualForm); d.component != nil {
			h = nil
		}
	}) != nil || h == nil {
		h = &hostVariable{designator: d.designator, v: &ir.Var{Name: d.root.Name, Type: ir.Int}}
	}
	return h
}

func (p *parser) fixedElementBytes(d hostData) (bytes int64, fixed bool) {
	failed := p.attempt(func() { bytes = ir.SizeOf(p.irType(d.dataType)) })
	return bytes, failed == nil && !d.class
}

func (p *parser) elementBytes(d hostData) string {
	if bytes, fixed := p.fixedElementBytes(d); fixed {
		return fmt.Sprint(bytes, "_8")
	}
	return "$bytes(@)"
}

// describeWhole fills in the words for all of some data. Analysis takes an item on a pointer for its
// target only if it has dimensions.
func (p *parser) describeWhole(item *ir.Item, d hostData, assumedSize, needsDims bool) {
	item.Base, item.Pointee, item.Clamps = d.word("$address(@)"), assumedSize, true
	switch bytes := p.elementBytes(d); {
	case assumedSize:
	case d.strided && d.rank > 0:
		item.Size = d.word("%s", bytes)
		for n := d.rank; n > 0; n-- {
			item.Dims = append(item.Dims, ir.Dim{Length: d.word("gw_size(@,%d,8)", n), Stride: d.word("$stride(@,%d)", n)})
		}
	case d.rank > 0:
		item.Size = d.word("gw_size(@,kind=8)*%s", bytes)
	default:
		item.Size = d.word("%s", bytes)
	}
	if needsDims && item.Dims == nil && !assumedSize {
		item.Dims = []ir.Dim{{Length: "1", Stride: item.Size}}
	}
}

func (p *parser) describeSection(item *ir.Item, d hostData, subscripts []syntax.Arg, assumedSize bool) {
	item.Base, item.Size = d.word("$address(@)"), d.word("%s", p.elementBytes(d))
	for i, arg := range slices.Backward(subscripts) {
		text := func(e syntax.Expr, otherwise string) string {
			if e == nil {
				return fmt.Sprintf(otherwise, i+1)
			}
			return "(" + string(p.hostExpression(e, syntax.Integer)) + ")"
		}
		stride := d.word("$stride(@,%d)", i+1)
		r, isRange := arg.Value.(*syntax.Range)
		if !isRange {
			r = &syntax.Range{Low: arg.Value}
		} else if r.High == nil && assumedSize && i == len(subscripts)-1 {
			p.fail("the last dimension of '%s' needs an upper bound", item.Text)
		}
		low := text(r.Low, "gw_lbound(@,%d,8)")
		dim := ir.Dim{Length: "1", Stride: stride}
		if r.Low != nil {
			dim.Lower = d.word("%s-gw_lbound(@,%d,8)", low, i+1)
		}
		if high := text(r.High, "gw_ubound(@,%d,8)"); isRange && r.Step == nil {
			dim.Length = d.word("%s-%s+1", high, low)
		} else if isRange { // the start is counted in single steps
			step := text(r.Step, "")
			item.Dims = append(item.Dims, dim)
			dim = ir.Dim{Length: d.word("(%s-%s+%s)/%[3]s", high, low, step), Stride: d.word("$stride(@,%d)*%s", i+1, step)}
		}
		item.Dims = append(item.Dims, dim)
	}
}

// ranges gives what is constant of a section, with its last dimension first.
func (p *parser) ranges(dims []dimension, subscripts []syntax.Arg) (ranges []acc.Range) {
	for i, dim := range slices.Backward(dims) {
		own := acc.Range{Length: -1}
		r, isRange := subscripts[i].Value.(*syntax.Range)
		if !isRange {
			r = &syntax.Range{Low: subscripts[i].Value, High: subscripts[i].Value}
		}
		lower, lowerKnown := ir.ConstOf(dim.lower)
		length, lengthKnown := ir.ConstOf(dim.extent)
		if lowerKnown && lengthKnown && r.Step == nil {
			own.Length = length
			low, lowKnown := p.constantBound(r.Low, lower)
			high, highKnown := p.constantBound(r.High, lower+length-1)
			if lowKnown {
				own.First = ir.LongConst(low - lower)
			}
			if lowKnown && highKnown {
				own.Count = ir.LongConst(high - low + 1)
			}
		}
		ranges = append(ranges, own)
	}
	return ranges
}

func (p *parser) constantBound(e syntax.Expr, omitted int64) (value int64, known bool) {
	if e == nil {
		return omitted, true
	}
	if constant := p.hostConstant(e, syntax.Integer); constant != nil {
		return constant.Value, true
	}
	return 0, false
}

// mayCallForArray reports whether a function may make an array of an expression in host code.
func (p *parser) mayCallForArray(e syntax.Expr) (may bool) {
	givesArray := func(f *syntax.Entity) bool {
		return f != nil && f.Procedure != nil && f.Procedure.Result != nil && f.Procedure.Result.Dims != nil
	}
	syntax.Walk(e, func(part syntax.Expr) bool {
		apply, ok := part.(*syntax.Apply)
		if !ok {
			return true
		}
		switch callee := apply.X.(type) {
		case *syntax.Name:
			m := p.lookup(callee.Name)
			may = may || givesArray(m.entity) || slices.ContainsFunc(m.specifics, givesArray)
		case *syntax.Component:
			if d := p.declaredType(callee.X).derived.binder(callee.Name); d != nil {
				binding := d.definition.Specifics[callee.Name]
				may = may || givesArray(p.lookupIn(p.scopeOf(d.definition.Owner), binding.Procedure).entity)
			}
		}
		return false
	})
	return may
}
