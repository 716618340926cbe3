package acc

import (
	"slices"

	"gangway/internal/directive"
	"gangway/internal/ir"
)

const maxCollapse = 32

// levelClause is gang, worker or vector.
type levelClause struct {
	level ir.Levels
	// size is the clause of a compute construct that sets the level's size.
	size directive.Name
}

var levelClauses = map[directive.Name]levelClause{
	directive.Gang:   {ir.Gang, directive.NumGangs},
	directive.Worker: {ir.Worker, directive.NumWorkers},
	directive.Vector: {ir.Vector, directive.VectorLength},
}

func levelsOf(cs directive.Clauses) (levels ir.Levels) {
	for _, c := range cs {
		levels |= levelClauses[c.Name].level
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
			b.Log.Errorf(r.Pos, "the reduction variable '%s' of a loop outside any compute construct "+
				"must be local to its routine", r.Text)
		}
		b.checkGangReduction(r, loop.Schedules.Default, region)
	}
	b.file.loops[loop] = b
	return loop
}

// MissingLoop gives the message for a loop directive that is followed by something else.
func (b *Builder) MissingLoop() string {
	return "the '" + string(b.D.Kind) + "' directive must be followed by a '" + b.file.language.Loop + "' loop"
}

// CloseLoop gives the code of a loop construct. The statement after the directive became whole, and the loop within
// that carries the directive. If there is none, for want of a trip count, a loop of one iteration is put around it all,
// since the private clause still holds.
func (b *Builder) CloseLoop(d *ir.LoopDirective, whole *ir.Block, loop *ir.For) *ir.Block {
	if loop != nil {
		b.checkNest(loop)
		return whole
	}
	if d.Schedules.Default.Mode != ir.Seq {
		b.Log.Warnf(whole.Pos, "this loop runs sequentially: its trip count cannot be computed, "+
			"because it is not of the form %s", b.file.language.CountedLoop)
	}
	d.Schedules = ir.PerDevice[ir.Schedule]{Default: ir.Schedule{Mode: ir.Seq, Collapse: 1}}
	code := ir.NewBlock()
	once := code.Count("once", ir.LongConst(0), ir.LongConst(1))
	once.Origin = whole.Origin
	once.Directive = d
	once.Body = whole
	return code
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
				s.GangDim = b.gangDim(a) - 1
			case a.Keyword == "num" || a.Keyword == "length":
				size, _ := ir.ConstOf(b.levelSize(c, a, region))
				setSize(&s, c.Name, max(size, 0))
			}
		}
	}
	return s
}

func setSize(s *ir.Schedule, level directive.Name, size int64) {
	switch level {
	case directive.Gang:
		s.Gangs = size
	case directive.Worker:
		s.Workers = size
	case directive.Vector:
		s.Lanes = size
	}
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
	own := levelClauses[c.Name].size
	if region == nil || region.Site.Directive != ir.Kernels {
		b.Log.Remarkf(a.Pos, "OpenACC allows a size on '%s' only in a kernels construct; the portable clause is '%s'",
			c.Name, own)
		return size
	}
	if size != nil && c.Name != directive.Gang {
		b.sizes = append(b.sizes, levelSize{a.Pos, c.Name, size})
	}
	if setsSize(region.Launches.Default, c.Name) {
		b.Log.Warnf(a.Pos, "OpenACC does not allow a size on '%s' when the construct has '%s', which takes precedence",
			c.Name, own)
	}
	return size
}

func setsSize(launch ir.Launch, level directive.Name) bool {
	switch level {
	case directive.Gang:
		return launch.Gangs != nil
	case directive.Worker:
		return launch.Workers != nil
	}
	return launch.VectorLength != nil
}
