package clauses

import (
	"slices"

	"gangway/internal/directive"
	"gangway/internal/ir"
)

const maxCollapse = 32

func levelsOf(cs directive.Clauses) (levels ir.Levels) {
	for name, level := range map[directive.Name]ir.Levels{directive.Gang: ir.Gang, directive.Worker: ir.Worker, directive.Vector: ir.Vector} {
		if cs.Has(name) {
			levels |= level
		}
	}
	return levels
}

// Loop builds a loop directive, or the loop half of a combined one. The region is nil for an orphan.
func (b *Builder) Loop(region *ir.Region) *ir.LoopDirective {
	seen := privatized{}
	loop := &ir.LoopDirective{Pos: b.D.Pos, Private: b.data(directive.Private, seen), Reductions: b.reductions(seen)}
	loop.Schedules = perDevice(b.D, func(cs directive.Clauses) ir.Schedule { return b.schedule(cs, region) })
	for _, r := range loop.Reductions {
		if v := ir.VarOf(ir.Outermost(r.Place)); region == nil && v != nil && v.Storage == ir.Global {
			b.Log.Errorf(r.Pos, "the reduction variable '%s' of a loop outside any compute construct must be local to its routine", r.Text)
		}
		b.checkGangReduction(r, loop.Schedules.Default, region)
	}
	b.loop = loop
	return loop
}

func (b *Builder) schedule(cs directive.Clauses, region *ir.Region) ir.Schedule {
	inKernels := region != nil && region.Site.Directive == ir.Kernels
	s := ir.Schedule{Mode: ir.Independent, Levels: levelsOf(cs), Collapse: 1}
	switch {
	case cs.Has(directive.Seq):
		s.Mode = ir.Seq
	case cs.Has(directive.Auto) || inKernels && !cs.Has(directive.Independent):
		s.Mode = ir.Auto
	}
	for _, c := range cs {
		for _, a := range c.Arguments {
			switch {
			case c.Name == directive.Collapse:
				s.Collapse = b.constant(a, "the argument of 'collapse'", maxCollapse)
			case c.Name == directive.Tile:
				s.Tile = slices.Insert(s.Tile, 0, b.size(a, c.Name))
			case a.Keyword == "static":
				s.Chunk = b.size(a, c.Name)
			case a.Keyword == "dim" && inKernels:
				b.Log.Errorf(a.Pos, "'gang(dim:)' is not allowed in a kernels construct")
			case a.Keyword == "dim":
				s.GangDim = b.constant(a, "the dimension of 'gang'", 3) - 1
			case a.Keyword == "num" || a.Keyword == "length":
				size, _ := ir.ConstOf(b.levelSize(c, a, region))
				*map[directive.Name]*int64{directive.Gang: &s.Gangs, directive.Worker: &s.Workers, directive.Vector: &s.Lanes}[c.Name] = max(size, 0)
			}
		}
	}
	return s
}

// size: '*' | int-expr
func (b *Builder) size(a directive.Argument, name directive.Name) ir.Expr {
	if a.Text == "*" {
		return nil
	}
	e := b.Integer(a)
	if value, ok := ir.ConstOf(e); ok && value < 1 {
		b.Log.Errorf(a.Pos, "a size in '%s' must be positive", name)
	}
	return e
}

// levelSize reads the n of gang(n), worker(n) or vector(n), which only tunes a GPU.
func (b *Builder) levelSize(c *directive.Clause, a directive.Argument, region *ir.Region) ir.Expr {
	size := b.Integer(a)
	own := map[directive.Name]directive.Name{directive.Gang: directive.NumGangs, directive.Worker: directive.NumWorkers, directive.Vector: directive.VectorLength}[c.Name]
	if region == nil || region.Site.Directive != ir.Kernels {
		b.Log.Remarkf(a.Pos, "OpenACC allows a size on '%s' only in a kernels construct; the portable clause is '%s'", c.Name, own)
		return size
	}
	if size != nil && c.Name != directive.Gang {
		b.sizes = append(b.sizes, levelSize{a.Pos, c.Name, size})
	}
	launch := region.Launches.Default
	if c.Name == directive.Gang && launch.Gangs != nil || c.Name == directive.Worker && launch.Workers != nil || c.Name == directive.Vector && launch.VectorLength != nil {
		b.Log.Warnf(a.Pos, "OpenACC does not allow a size on '%s' when the construct has '%s', which takes precedence", c.Name, own)
	}
	return size
}

// privatized records which clause of a directive names each datum.
type privatized map[string]directive.Name

func (b *Builder) datum(c *directive.Clause, a directive.Argument, seen privatized) *ir.Datum {
	d := b.Datum(a)
	if d == nil {
		return nil
	}
	earlier, repeated := seen[d.Text]
	if repeated && (earlier != c.Name || c.Name == directive.Reduction) {
		b.Log.Errorf(a.Pos, "'%s' is already in a '%s' clause of this directive", d.Text, earlier)
	}
	if seen[d.Text] = c.Name; repeated {
		return nil
	}
	return d
}

func (b *Builder) data(name directive.Name, seen privatized) []ir.Datum {
	var data []ir.Datum
	b.eachArgument(name, func(c *directive.Clause, a directive.Argument) {
		if d := b.datum(c, a, seen); d != nil {
			data = append(data, *d)
		}
	})
	return data
}

var reductionOps = map[string]ir.Op{
	"+": ir.Add, "-": ir.Add, "*": ir.Mul, "max": ir.Max, "min": ir.Min,
	"&": ir.BitAnd, "|": ir.BitOr, "^": ir.BitXor, "&&": ir.And, "||": ir.Or, ".eqv.": ir.Eq, ".neqv.": ir.BitXor,
}

func (b *Builder) reductions(seen privatized) []ir.Reduction {
	var reductions []ir.Reduction
	b.eachArgument(directive.Reduction, func(c *directive.Clause, a directive.Argument) {
		d, op := b.datum(c, a, seen), reductionOps[c.Modifiers[0]]
		r := ir.Reduction{Op: op, Logical: c.Modifiers[0] == ".neqv."}
		switch {
		case d == nil:
		case !reducible(op, d.Place.Type()):
			b.Log.Errorf(a.Pos, "the '%s' reduction cannot apply to '%s', which has %s", r.Operator(b.Fortran), d.Text,
				b.Log.Say("the type '"+d.Place.Type().String()+"'", "the wrong type"))
		case ir.QualsOf(d.Place)&ir.Const != 0:
			b.Log.Errorf(a.Pos, "the reduction variable '%s' is constant", d.Text)
		default:
			if ir.Contains(d.Place, func(e ir.Expr) bool { _, ok := e.(*ir.Member); return ok && ir.RootOf(e) == ir.RootOf(d.Place) }) {
				b.Log.Warnf(a.Pos, "OpenACC does not allow a reduction on %s; other compilers may refuse it", b.Log.Say("a member of a struct", "a component"))
			}
			r.Datum = *d
			reductions = append(reductions, r)
		}
	})
	return reductions
}

func reducible(op ir.Op, t ir.Type) bool {
	if s, ok := ir.Innermost(t).(*ir.Struct); ok {
		return !s.Union && !slices.ContainsFunc(s.Fields, func(f *ir.Field) bool { return !reducible(op, f.Type) })
	}
	switch t = ir.Innermost(t); op {
	case ir.BitAnd, ir.BitOr, ir.BitXor, ir.Eq:
		return ir.IsInteger(t)
	case ir.Min, ir.Max:
		return ir.IsInteger(t) || ir.IsReal(t)
	}
	return ir.IsNumber(t)
}

// ReductionOperator gives the operator for a spelling in the grammar.
func ReductionOperator(spelling string) ir.Op { return reductionOps[spelling] }
