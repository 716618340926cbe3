package ir

import (
	"cmp"
	"fmt"
	"strings"
)

// Dump prints a statement for people to read, one line for each statement in it:
//
//	for int i = 0; i < n; i += 1  // plan: independent, spread, lanes, reduction(+:sum)
//	  sum = sum + a[i]
//
// Conversions are left out. Where two variables of one name are in scope, the second is name#2.
func Dump(s Stmt) string {
	d := newDumper()
	d.stmt(s)
	return d.out.String()
}

// DumpFunc prints a function's signature, and then one of its bodies.
func DumpFunc(f *Func, body *Block) string {
	d := newDumper()
	var params []string
	for _, v := range f.Params {
		params = append(params, d.declare(v))
	}
	d.line("function %s %s(%s)", f.Type.Result, f.Name, strings.Join(params, ", "))
	d.inside(body)
	return d.out.String()
}

type dumper struct {
	out    strings.Builder
	indent string
	// shown holds each variable in scope under the name that it is printed with, and inScope counts those of a name.
	shown   map[*Var]Expr
	inScope map[string]int
}

func newDumper() *dumper { return &dumper{shown: map[*Var]Expr{}, inScope: map[string]int{}} }

func (d *dumper) line(format string, args ...any) {
	d.out.WriteString(d.indent + fmt.Sprintf(format, args...) + "\n")
}

// variable gives the stand-in that has v's printed name, and brings v into scope if it was not.
func (d *dumper) variable(v *Var) Expr {
	if d.shown[v] == nil {
		twin := *v
		d.inScope[v.Name]++
		if count := d.inScope[v.Name]; count > 1 {
			twin.Name = fmt.Sprintf("%s#%d", v.Name, count)
		}
		d.shown[v] = Use(&twin)
	}
	return d.shown[v]
}

func (d *dumper) name(v *Var) string { return VarOf(d.variable(v)).Name }

func (d *dumper) declare(v *Var) string { return fmt.Sprintf("%s %s", v.Type, d.name(v)) }

// leave ends the scope of what s declares.
func (d *dumper) leave(s Stmt) {
	if v := DeclaredBy(s); d.shown[v] != nil {
		delete(d.shown, v)
		d.inScope[v.Name]--
	}
}

func (d *dumper) expr(e Expr) string {
	return Format(Replace(e, func(e Expr) Expr {
		if v := VarOf(e); v != nil {
			return d.variable(v)
		}
		return nil
	}))
}

// list spells expressions, with * for nil.
func (d *dumper) list(exprs ...Expr) string {
	texts := make([]string, len(exprs))
	for i, e := range exprs {
		texts[i] = "*"
		if e != nil {
			texts[i] = d.expr(e)
		}
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

func (d *dumper) inside(b *Block) {
	outer := d.indent
	d.indent += "  "
	for _, s := range b.Stmts {
		d.stmt(s)
	}
	for _, s := range b.Stmts {
		d.leave(s)
	}
	d.indent = outer
}

func (d *dumper) stmt(s Stmt) {
	d.line("%s", d.head(s))
	for i, block := range Blocks(s) {
		if i > 0 && len(block.Stmts) > 0 {
			d.line("else")
		}
		d.inside(block)
	}
	if IsLoop(s) {
		d.leave(s)
	}
}

// head spells a statement without the blocks inside it.
func (d *dumper) head(s Stmt) string {
	switch s := s.(type) {
	case *Decl:
		return d.decl(s)
	case *Assign:
		return d.expr(s.Target) + " = " + d.expr(s.Value)
	case *Call:
		return d.call(s)
	case *If:
		return "if " + d.expr(s.Cond)
	case *While:
		return "while " + d.expr(s.Cond)
	case *For:
		return d.loop(s)
	case *Switch:
		return d.switchHead(s)
	case *Label:
		return s.Name + ":"
	case *Goto:
		return "goto " + s.Target.Name
	case *Return:
		if s.Value == nil {
			return "return"
		}
		return "return " + d.expr(s.Value)
	case *Atomic:
		return d.atomic(s)
	case *Pace:
		return fmt.Sprintf("%s %d", s.Action, s.Level)
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", s), "*ir."))
}

func (d *dumper) decl(s *Decl) string {
	switch {
	case s.Init != nil:
		value := d.expr(s.Init)
		return d.declare(s.Var) + " = " + value
	case s.Zero:
		return d.declare(s.Var) + " = {}"
	}
	return d.declare(s.Var)
}

func (d *dumper) call(s *Call) string {
	var text string
	if s.Func != nil {
		text = s.Func.Name
	} else {
		text = d.list(s.Pointer)
	}
	text += d.list(s.Args...)
	if s.Result != nil {
		return d.declare(s.Result) + " = " + text
	}
	return text
}

func (d *dumper) switchHead(s *Switch) string {
	text := "switch " + d.expr(s.X)
	for _, c := range s.Cases {
		text += fmt.Sprintf("; %d", c.Low)
		if c.High != c.Low {
			text += fmt.Sprintf("...%d", c.High)
		}
		text += ": " + c.Label.Name
	}
	if s.Default != nil {
		text += "; default: " + s.Default.Name
	}
	return text
}

func (d *dumper) atomic(s *Atomic) string {
	target := d.expr(s.Target)
	var steps []string
	if s.Old != nil {
		steps = append(steps, d.declare(s.Old)+" = "+target)
	}
	if s.New != nil {
		steps = append(steps, target+" = "+d.expr(s.New))
	}
	return "atomic " + strings.Join(steps, "; ")
}

func (d *dumper) loop(s *For) string {
	start := d.expr(s.Start)
	index := d.name(s.Var)
	first := index
	if s.Declares {
		first = d.declare(s.Var)
	}
	text := fmt.Sprintf("for %s = %s; %s %s %s; ", first, start, index, s.Cmp, d.expr(s.Limit))
	text += index + " += " + d.expr(s.Step)
	if s.Directive != nil {
		text += "  // asked: " + d.directive(s.Directive)
	}
	if s.Plan != nil {
		text += "  // plan: " + d.plan(s.Plan)
	}
	return text
}

// clauses gathers the words of a directive or a plan.
type clauses struct {
	*dumper
	words []string
}

func (c *clauses) flag(isSet bool, word string) {
	if isSet {
		c.words = append(c.words, word)
	}
}

func (c *clauses) value(word string, e Expr) {
	if e != nil {
		c.values(word, []Expr{e})
	}
}

func (c *clauses) values(word string, exprs []Expr) {
	if len(exprs) > 0 {
		c.words = append(c.words, word+c.list(exprs...))
	}
}

func (c *clauses) variables(word string, vars []*Var) {
	var uses []Expr
	for _, v := range vars {
		uses = append(uses, Use(v))
	}
	c.values(word, uses)
}

func (c *clauses) reductions(list []Reduction) {
	for _, r := range list {
		c.words = append(c.words, fmt.Sprintf("reduction(%s:%s)", r.Op, c.expr(r.Place)))
	}
}

func (d *dumper) directive(directive *LoopDirective) string {
	asked := directive.Schedules.Default
	c := &clauses{dumper: d}
	c.flag(asked.Mode == Auto, "auto")
	c.flag(asked.Mode == Independent, "independent")
	c.flag(asked.Mode == Seq, "seq")
	c.flag(asked.Levels != 0, asked.Levels.String())
	c.value("static", asked.Chunk)
	c.flag(asked.Collapse > 1, fmt.Sprintf("collapse(%d)", asked.Collapse))
	c.values("tile", asked.Tile)
	for _, datum := range directive.Private {
		c.value("private", datum.Place)
	}
	c.reductions(directive.Reductions)
	return strings.Join(c.words, ", ")
}

func (d *dumper) plan(p *Plan) string {
	c := &clauses{dumper: d}
	c.flag(p.Independent, "independent")
	c.value("if", p.Condition)
	c.flag(p.Spread, "spread")
	c.value("max-gangs", p.MaxGangs)
	c.values("gangs", p.Redundant)
	c.flag(p.Shared, fmt.Sprintf("shared(%d)", p.GangDim+1))
	c.value("static", p.Chunk)
	c.flag(p.Collapse > 1, fmt.Sprintf("collapse(%d)", p.Collapse))
	c.values("tile", p.Tile)
	c.flag(p.Lanes, "lanes")
	c.flag(p.Uneven, "uneven")
	c.value("work", p.Work)
	c.value("traffic", p.Traffic)
	c.variables("private", p.Private)
	c.variables("firstprivate", p.FirstPrivate)
	c.reductions(p.Reductions)
	c.flag(p.Promotes, "promote")
	for _, form := range p.Forms {
		c.words = append(c.words, "offer("+spellForm(form)+")")
	}
	for _, last := range p.Last {
		c.value("last", Use(last.Var))
	}
	return cmp.Or(strings.Join(c.words, ", "), "counted")
}

func spellForm(f Form) string {
	c := &clauses{}
	c.flag(f.Lanes > 0, fmt.Sprintf("%d by %d lanes", f.Parts, f.Lanes))
	c.flag(f.Strip > 0, fmt.Sprintf("strips of %d", f.Strip))
	c.flag(f.Rows > 0, fmt.Sprintf("%d rows", f.Rows))
	c.flag(f.Panels, "panels")
	c.flag(f.Promotes, "promote")
	c.flag(f.Cycles > 0, fmt.Sprintf("%.1f cycles", f.Cycles))
	return strings.Join(c.words, ", ")
}
