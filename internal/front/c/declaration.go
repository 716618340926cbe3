package c

import (
	"cmp"
	"slices"

	"gangway/internal/ir"
)

// external-declaration: directive | function-definition | declaration
func (p *parser) externalDeclaration() {
	start := p.next
	p.block = ir.NewBlock()
	failed := p.attempt(func() {
		if p.kind() == pragmaStart {
			p.fileDirective()
			return
		}
		if !p.accept(";") {
			p.declaration()
		}
		p.dropPendingRoutine()
	})
	if failed == nil {
		return
	}
	for p.next = start; p.kind() != endOfFile; {
		endsDefinition := p.text() == "{" && p.token(p.next-1).text == ")"
		last := p.text() == ";" || p.kind() == pragmaStart || endsDefinition
		if p.skipToken(); last {
			break
		}
	}
	if p.hasDirective(start, p.next) || p.pendingRoutine != nil {
		p.report(failed)
		p.pendingRoutine = nil
	}
	end := p.next
	p.next = start
	p.declareUnreadable(end)
	p.next = end
}

// declareUnreadable declares the names that a failed declaration seems to have, so that none is taken
// for something of an outer scope.
func (p *parser) declareUnreadable(end int) {
	if !p.atDeclaration() {
		return
	}
	for tagged := false; p.next < end; {
		word := p.text()
		switch {
		case word == "=":
			p.skipTo(",", ";")
			continue
		case word == "(" && p.peek(1) == "*":
			p.next++
			continue
		case p.kind() != identifier || p.atTypeName() || tagged || word == "__asm__" || word == "__extension__":
		case p.scope.symbols[word] == nil && (p.scope != p.file || p.peek(1) != "("):
			p.declareVariable(&declarator{ctype: ctype{Type: unreadable}, name: word, pos: p.pos()}, ir.Local)
		}
		tagged = word == "struct" || word == "union" || word == "enum"
		p.skipToken()
	}
}

func (p *parser) staticAssertion() bool {
	if !p.accept("_Static_assert") {
		return false
	}
	p.skipToken()
	p.expect(";")
	return true
}

func (p *parser) atDeclaration() bool {
	start := p.next
	defer func() { p.next = start }()
	for p.accept("__extension__") {
	}
	return p.text() == "_Static_assert" || p.atTypeName() && p.peek(1) != ":"
}

// declaration: specifiers (declarator trailer ['=' initializer] ',')* ';'
func (p *parser) declaration() {
	for p.accept("__extension__") {
	}
	if p.staticAssertion() {
		return
	}
	s := p.specifiers()
	for p.text() != ";" {
		start, each := p.next, s
		d := p.declarator(s.ctype)
		end := p.next
		if p.trailer(&each.attributes); d.name == "" {
			p.failExpecting("a name")
		}
		if !ir.IsFunction(d.Type) {
			d.Type = p.retyped(d.Type, &each.attributes)
		}
		switch {
		case s.typedef:
			d.align = cmp.Or(each.minAlign, d.align)
			p.ownExtents(p.scope.declare(&symbol{name: d.name, typedef: &d.ctype}), d.Type)
		case !ir.IsFunction(d.Type) && p.isSharedStatic(each, d):
			p.sharedStatic(each, d, end)
		case !ir.IsFunction(d.Type):
			p.object(each, d)
		case p.scope != p.file && p.text() == "{":
			p.failAt(d.pos, "a nested function cannot hold a directive, or be inside a region")
		default:
			f := p.declareFunction(each, d)
			if p.scope == p.file && d.parameters != nil && (p.text() == "{" || p.atTypeName()) {
				p.functionDefinition(f, &definition{result: s.ctype, declarator: start}, d)
				return
			}
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(";")
}

func (p *parser) declareVariable(d *declarator, storage ir.Storage) *symbol {
	v := &ir.Var{Name: d.name, Type: d.Type, Pos: d.pos, Storage: storage, Quals: d.quals, MinAlign: d.align}
	sym := p.scope.declare(&symbol{name: d.name, variable: v})
	p.symbolOf[v] = sym
	p.ownExtents(sym, d.Type)
	return sym
}

func (p *parser) ownExtents(sym *symbol, t ir.Type) {
	for _, extent := range ir.ShapeVars(t) {
		if p.extents[extent] == nil {
			p.extents[extent] = sym
		}
	}
}

func (p *parser) object(s specifiers, d *declarator) {
	d.align = max(d.align, s.minAlign)
	if p.scope == p.file || s.extern {
		p.externalObject(s, d)
		return
	}
	var deduced ir.Expr
	if s.deduced {
		p.expect("=")
		start := p.next
		if deduced = p.value(p.assignment()); s.static {
			p.next = start - 1
		}
		d.Type = deduced.Type()
	}
	storage := ir.Local
	if s.static && p.onDevice() {
		storage = ir.Static
	} else if s.static {
		storage = ir.Global
	}
	sym := p.declareVariable(d, storage)
	sym.register = s.register
	v := sym.variable
	if storage == ir.Global {
		p.unit.Flow.OwnStatics.Add(v)
	}
	decl := &ir.Decl{Origin: ir.Origin{Pos: d.pos}, Var: v, Init: deduced}
	switch {
	case storage == ir.Static:
		decl.Init = p.staticObject(v)
	case p.accept("="):
		p.tolerate(func() { p.initializeLocal(decl) }, ",", ";")
	default:
		p.block.Add(decl)
		p.zeroIfAsked(decl)
	}
	p.noteInitial(sym, decl.Init, s.constexpr)
	if p.onDevice() && s.cleanup {
		p.failAt(d.pos, "the cleanup attribute is not supported in device code")
	}
	v.Escapes = v.Escapes || s.cleanup
	p.requireUsable(v, d.pos)
}

// zeroIfAsked obeys -ftrivial-auto-var-init=zero for a declaration with no initializer.
func (p *parser) zeroIfAsked(decl *ir.Decl) {
	switch t := decl.Var.Type; {
	case !p.options.ZeroLocals || !p.onDevice():
	case ir.IsRunTimeSized(t):
		whole := ir.Cast(ir.Address(ir.Use(decl.Var)), voidPointer)
		p.passThrough(decl.Origin, "__builtin_memset", ir.Void, []ir.Expr{whole, ir.Number(0, ir.Int), ir.Bytes(t)})
	default:
		decl.Zero = true
	}
}

// externalObject declares an object with linkage, which all its declarations share.
func (p *parser) externalObject(s specifiers, d *declarator) {
	sym := p.file.symbols[d.name]
	switch {
	case s.aliasOf != "":
		sym = p.declareAlias(d, s.aliasOf)
	case sym == nil || sym.variable == nil || sym.function != nil || sym.variable.Type == unreadable:
		if p.onDevice() {
			p.failAt(d.pos, "'%s' must be declared outside device code", d.name)
		}
		sym = p.declareVariable(d, ir.Global)
	case ir.IsSized(d.Type):
		sym.variable.Type = d.Type
		fallthrough
	default:
		p.scope.declare(sym)
	}
	sym.completedLate = sym.completedLate || !ir.IsSized(d.Type)
	if sym.extern = s.extern; !p.accept("=") {
		return
	}
	// Kernels read the host's copy, so the initializer matters only where it gives a length or a constant.
	if v := sym.variable; v.Quals == ir.Const && ir.IsNumber(v.Type) || s.deduced || !ir.IsSized(v.Type) {
		start := p.next
		p.attempt(func() {
			p.unevaluated(func() {
				if s.deduced {
					v.Type = unreadable
					value := p.value(p.assignment())
					v.Type = value.Type()
					p.noteInitial(sym, value, s.constexpr)
				} else if values := p.initializer(v); len(values) == 1 {
					p.noteInitial(sym, values[0].Value, s.constexpr)
				}
			})
		})
		p.next = start
	}
	p.skipTo(",", ";")
}

// declareAlias declares another name for a global. Device code can use it only if that is the same variable to us.
func (p *parser) declareAlias(d *declarator, original string) *symbol {
	other := p.file.symbols[original]
	if other != nil && other.variable != nil && ir.SameType(other.variable.Type, d.Type) {
		return p.scope.declare(&symbol{name: d.name, variable: other.variable})
	}
	d.Type = &ir.Opaque{Name: "alias of " + original}
	return p.declareVariable(d, ir.Global)
}

// staticObject returns the initial value of a scalar that has one.
func (p *parser) staticObject(v *ir.Var) ir.Expr {
	if ir.ShapeVars(v.Type) != nil {
		p.failAt(v.Pos, "in device code, the type of the static variable '%s' cannot have a variable length", v.Name)
	}
	init := &ir.StaticInit{Var: v}
	if p.accept("=") {
		effects := p.capture(func() { init.Values = p.initializer(v) })
		for _, value := range init.Values {
			value.Value = p.fold(value.Value)
			effects.Add(value)
		}
		if len(effects.Stmts) > len(init.Values) || ir.Free(effects).List != nil {
			p.failAt(v.Pos, "in device code, the static variable '%s' must be initialized by constants", v.Name)
		}
	}
	if p.unit.Statics = append(p.unit.Statics, init); len(init.Values) == 1 && ir.IsScalar(v.Type) {
		return init.Values[0].Value
	}
	return nil
}

func (p *parser) declareFunction(s specifiers, d *declarator) *function {
	signature := d.Type.(*ir.Signature)
	sym := p.file.symbols[d.name]
	if sym == nil || sym.function == nil {
		sym = p.newFunction(d.name, signature)
		sym.function.Pos, sym.variable.Pos, sym.function.inlineOnly = d.pos, d.pos, true
		// A library function can reach the program's variables only through a function that it is handed.
		sym.function.Library = p.MarkerAt(d.pos.Offset).System && !slices.ContainsFunc(signature.Params, isFunctionPointer)
	}
	f := p.scope.declare(sym).function
	if !signature.Unprototyped {
		f.Type, f.variable.Type = signature, signature
	}
	if s.symbol != "" {
		f.Symbol = s.symbol
	}
	f.internal, f.replaceable = f.internal || s.static, f.replaceable || s.replaceable
	f.inlineOnly = f.inlineOnly && s.inline && !s.extern
	// The library's own have a definition elsewhere, which is the one to call.
	f.alwaysInline = f.alwaysInline || s.alwaysInline && !p.MarkerAt(d.pos.Offset).System
	if s.gnuInline && f.alwaysInline {
		f.inlineOnly = s.extern
	} else if s.gnuInline {
		f.replaceable = true
	}
	p.applyPendingRoutine(f)
	return f
}

// newFunction makes a function that every later declaration of its name shares.
func (p *parser) newFunction(name string, signature *ir.Signature) *symbol {
	v := &ir.Var{Name: name, Type: signature, Storage: ir.Global}
	sym := &symbol{name: name, variable: v, function: &function{Func: &ir.Func{Name: name, Symbol: name, Type: signature}, variable: v}}
	if p.symbolOf[v] = sym; p.file.symbols[name] == nil {
		p.file.declare(sym)
	}
	return sym
}

func isFunctionPointer(t ir.Type) bool { return ir.IsFunction(ir.ElemOf(t)) }
