package emit

import (
	"fmt"
	"strconv"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// function is the state for printing one function.
type function struct {
	locals, labels names
	depth          int
	pos            diag.Pos
	file           string // of the last line marker
	// jumps counts the gotos to each label that are still to be printed as such.
	jumps map[*ir.Label]int
	cases map[*ir.Label]string
	// again and exit are the labels that continue and break would reach.
	again, exit ir.Stmt
	// constant is set in static initializers, where only the compiler's own maths functions fold.
	constant bool
	memory   *ir.Memory
	// setsLater is set where C++ would refuse a jump past a declaration with a value.
	setsLater bool
}

func (p *printer) parameters(f *ir.Func) string {
	params := make([]string, len(f.Params))
	for i, v := range f.Params {
		if p.dialect != nil {
			params[i] = p.declare(v)
		} else {
			params[i] = p.declaration(v.Type, v.Quals, p.variable(v))
		}
	}
	return strings.Join(params, ", ")
}

func (p *printer) define(f *ir.Func) (prototype, definition string) {
	p.text.Reset()
	p.function = function{
		locals: p.locals.emptied(), pos: f.Pos, jumps: map[*ir.Label]int{}, cases: map[*ir.Label]string{},
	}
	ir.Each(f.Body, func(s *ir.Goto) { p.jumps[s.Target]++ })
	switch {
	case p.dialect != nil:
		p.memory = f.Memory
		p.setsLater = len(p.jumps) > 0 || ir.Has[*ir.Switch](f.Body)
		prototype = p.gpuPrototype(f)
	case f.Outlined:
		prototype = "static GW_OUTLINED " + p.declaration(f.Type.Result, 0, p.functionName(f)+"("+p.parameters(f)+")")
	case f.IsWidest:
		prototype = "static GW_WIDEST " + p.declaration(f.Type.Result, 0, p.functionName(f)+"("+p.parameters(f)+")")
	default:
		prototype = "static inline " + p.declaration(f.Type.Result, 0, p.functionName(f)+"("+p.parameters(f)+")")
	}
	p.braced(prototype+" ", f.Body)
	return prototype, p.text.String()
}

func (p *printer) line(format string, args ...any) {
	if file, line := p.pos.Line(); p.lineMarkers && line > 0 && file == p.file {
		p.text.Write(append(strconv.AppendInt(append(p.text.AvailableBuffer(), "#line "...), int64(line), 10), '\n'))
	} else if p.lineMarkers && line > 0 {
		fmt.Fprintf(&p.text, "#line %d %s\n", line, p.markerName(file))
		p.file = file
	}
	p.indent()
	fmt.Fprintf(&p.text, format, args...)
	p.text.WriteByte('\n')
}

// markerName spells a file for a line marker. NVRTC copies that into PTX with no escapes, so a GPU's has
// only plain characters.
func (p *printer) markerName(file string) string {
	if p.dialect != nil {
		file = strings.Map(func(r rune) rune {
			if r < ' ' || r > '~' || r == '"' || r == '\\' {
				return '_'
			}
			return r
		}, file)
	}
	return quote(file)
}

// indent leaves flush the device code that is stored in the user's executable.
func (p *printer) indent() {
	if p.dialect == nil || !p.lineMarkers {
		p.text.WriteString(strings.Repeat(" ", 4*min(p.depth, 40)))
	}
}

func (p *printer) indented(text string) {
	p.indent()
	p.text.WriteString(text + "\n")
}

func (p *printer) braced(head string, b *ir.Block) {
	p.line("%s{", head)
	p.inside(b)
	p.indented("}")
}

func (p *printer) inside(b *ir.Block) {
	for len(b.Stmts) == 1 {
		inner, ok := b.Stmts[0].(*ir.Block)
		if !ok {
			break
		}
		b = inner
	}
	p.depth++
	for i, s := range b.Stmts {
		var next ir.Stmt
		if i+1 < len(b.Stmts) {
			next = b.Stmts[i+1]
		}
		p.stmt(s, next)
	}
	p.depth--
}

func (p *printer) stmt(s, next ir.Stmt) {
	if pos := s.Position(); pos.Source != nil {
		p.pos = pos
	}
	switch s := s.(type) {
	case *ir.Block:
		p.braced("", s)
	case *ir.Decl:
		p.decl(s)
	case *ir.Assign:
		p.assign(s)
	case *ir.Call:
		p.call(s)
	case *ir.If:
		if ir.IsIntrinsic(s.Cond, prim.HasVectors) {
			p.text.WriteString("#if " + prim.HasVectors.String() + "\n")
			p.braced("", s.Then)
			p.text.WriteString("#endif\n")
			p.file = "" // a marker in skipped text names no file
			return
		}
		p.line("if (%s) {", p.expr(s.Cond, assignmentLevel))
		p.inside(s.Then)
		if len(s.Else.Stmts) > 0 {
			p.indented("} else {")
			p.inside(s.Else)
		}
		p.indented("}")
	case *ir.While:
		p.loop("while ("+p.expr(s.Cond, assignmentLevel)+") ", s.Body, next)
	case *ir.For:
		p.loop(p.forHead(s), s.Body, next)
	case *ir.Switch:
		p.switchStmt(s, next)
	case *ir.Label:
		if text := p.cases[s]; text != "" {
			p.line("%s:;", text)
		} else if p.jumps[s] > 0 {
			p.line("%s:;", p.labels.of(s, p.harmless(s.Name)))
		}
	case *ir.Goto:
		p.jump(s.Target)
	case *ir.Return:
		if s.Value == nil {
			p.line("return;")
		} else {
			p.line("return %s;", p.expr(s.Value, assignmentLevel))
		}
	}
}

// declareWith spells the declaration of a variable with a value.
func (p *printer) declareWith(v *ir.Var, value string) string {
	if p.setsLater {
		return p.declare(v) + "; " + p.variable(v) + " = " + value
	}
	return p.declare(v) + " = " + value
}

func (p *printer) declare(v *ir.Var) string {
	if p.dialect != nil {
		text := p.gpuDeclaration(v.Type, p.memory.Targets[v], "", p.variable(v)) + alignment(v.MinAlign)
		if p.memory.Shared.Has(v) {
			return "GW_SHARED " + text
		}
		return text
	}
	return p.declaration(v.Type, v.Quals&^ir.Restrict, p.variable(v)) + alignment(v.MinAlign)
}

func (p *printer) decl(s *ir.Decl) {
	switch {
	case s.Init != nil:
		p.line("%s;", p.declareWith(s.Var, p.expr(s.Init, assignmentLevel)))
	case s.Zero && ir.IsScalar(s.Var.Type):
		p.line("%s = 0;", p.declare(s.Var))
	case s.Zero:
		p.line("%s = {};", p.declare(s.Var))
	default:
		p.line("%s;", p.declare(s.Var))
	}
}

func (p *printer) assign(s *ir.Assign) {
	if t := s.Target.Type(); ir.IsArray(t) {
		p.line("__builtin_memcpy%s;", p.arguments([]ir.Expr{s.Target, s.Value, ir.Bytes(t)}))
	} else {
		p.line("%s = %s;", p.expr(s.Target, assignmentLevel), p.expr(s.Value, assignmentLevel))
	}
}

func (p *printer) call(s *ir.Call) {
	var text string
	if id := ir.PrimitiveOf(s); id != prim.None {
		text = p.primitiveName(id, s.Func.Type.Result, s.Args)
	} else if s.Func != nil {
		text = p.functionName(s.Func)
	} else {
		text = p.expr(s.Pointer, postfixLevel)
	}
	text += p.arguments(s.Args)
	if s.Result != nil {
		text = p.declareWith(s.Result, text)
	}
	p.line("%s;", text)
}

func (p *printer) forHead(s *ir.For) string {
	index := p.variable(s.Var)
	first := index
	pragma := ""
	if s.Declares {
		first = p.declare(s.Var)
	}
	if s.Plan != nil && s.Plan.Lanes {
		pragma = "GW_LANES "
	}
	// The step keeps its own type, so that the compiler need not fear a wider sum wrapping.
	sign := "+"
	step := s.Step
	if negated, ok := step.(*ir.Unary); ok && negated.Op == ir.Neg {
		sign = "-"
		step = negated.X
	}
	if widened, ok := step.(*ir.Convert); ok && ir.IsInteger(widened.X.Type()) {
		step = widened.X
	}
	if value, ok := ir.ConstOf(step); ok && value == int64(int32(value)) {
		step = ir.Number(value, ir.Int)
	}
	if elem := ir.ElemOf(s.Var.Type); ir.IsRunTimeSized(elem) {
		_, step = ir.Flatten(&ir.Index{X: ir.Use(s.Var), I: step})
	}
	advance := fmt.Sprintf("%s %s= %s", index, sign, p.expr(step, assignmentLevel))
	if p.unsignedFor(s.Var.Type) != nil {
		advance = index + " = " + p.expr(ir.Advance(ir.Use(s.Var), s.Step), assignmentLevel)
	}
	return fmt.Sprintf("%sfor (%s = %s; %s; %s) ", pragma, first, p.expr(s.Start, assignmentLevel),
		p.expr(ir.Compare(s.Cmp, ir.Cast(ir.Use(s.Var), s.Limit.Type()), s.Limit), assignmentLevel), advance)
}

func (p *printer) loop(head string, body *ir.Block, next ir.Stmt) {
	again := p.again
	exit := p.exit
	p.again = nil
	p.exit = next
	if len(body.Stmts) > 0 {
		p.again = body.Stmts[len(body.Stmts)-1]
	}
	p.braced(head, body)
	p.again = again
	p.exit = exit
}

func (p *printer) switchStmt(s *ir.Switch, next ir.Stmt) {
	value := func(v int64) string { return p.expr(ir.Number(v, s.X.Type()), assignmentLevel) }
	for _, c := range s.Cases {
		p.cases[c.Label] = "case " + value(c.Low)
		if c.High != c.Low {
			p.cases[c.Label] += " ... " + value(c.High)
		}
	}
	if s.Default != nil {
		p.cases[s.Default] = "default"
	}
	exit := p.exit
	p.exit = next
	p.braced("switch ("+p.expr(s.X, assignmentLevel)+") ", s.Body)
	p.exit = exit
}

func (p *printer) jump(target *ir.Label) {
	switch ir.Stmt(target) {
	case p.again:
		p.line("continue;")
	case p.exit:
		p.line("break;")
	default:
		p.line("goto %s;", p.labels.of(target, p.harmless(target.Name)))
		return
	}
	p.jumps[target]--
}
