package acc

import (
	"slices"

	"gangway/internal/directive"
	"gangway/internal/ir"
)

// Region adds a compute construct's own clauses to its region. Those that a combined construct
// shares with its loop are left to Loop.
func (b *Builder) Region(r *ir.Region) {
	values := map[directive.Span]*ir.Var{}
	value := func(name directive.Name, a directive.Argument) *ir.Var {
		if values[a.Span] == nil {
			size := &ir.Var{Name: string(name), Type: ir.Long, Pos: a.Pos, Storage: ir.Temporary}
			size.Value, size.Constant = b.HostInteger(a)
			values[a.Span] = size
		}
		return values[a.Span]
	}
	r.Launches = perDevice(b.D, func(cs directive.Clauses) (launch ir.Launch) {
		for _, c := range cs {
			for i, a := range c.Arguments {
				switch c.Name {
				case directive.NumGangs:
					launch.Gangs = append(launch.Gangs, value(c.Name, a))
					if i == 1 && r.Site.Directive == ir.Kernels {
						b.Log.Errorf(a.Pos, "on 'kernels', 'num_gangs' takes only one argument")
					}
				case directive.NumWorkers:
					launch.Workers = value(c.Name, a)
				case directive.VectorLength:
					launch.VectorLength = value(c.Name, a)
				}
			}
		}
		return launch
	})
	seen := privatized{}
	r.FirstPrivate = b.data(directive.FirstPrivate, seen)
	b.eachArgument(directive.FirstPrivate, func(_ *directive.Clause, a directive.Argument) {
		if d := b.Datum(a); d != nil && (d.Count != nil || !ir.IsScalar(d.Place.Type()) || ir.VarOf(d.Place) == nil) {
			b.addItem(r.Site, a, ir.Snapshot)
		}
	})
	if !b.D.Kind.HasLoop() {
		r.Private, r.Reductions = b.data(directive.Private, seen), b.reductions(seen)
	}
	// A reduction implies a copy. That of a whole variable is left to the implicit rules.
	b.eachArgument(directive.Reduction, func(c *directive.Clause, a directive.Argument) {
		if len(r.Launches.Default.Gangs) > 1 {
			b.Log.Warnf(c.Pos, "OpenACC does not allow a reduction with several gang dimensions; "+
				"other compilers may refuse it")
		}
		d := b.Datum(a)
		isOnSameVariable := func(item *ir.Item) bool { return item.Var == ir.RootOf(d.Place) }
		if d != nil && d.Count != nil && !slices.ContainsFunc(r.Site.Items, isOnSameVariable) {
			b.addItem(r.Site, a, ir.Copy)
		}
	})
}

func (b *Builder) addItem(s *ir.Site, a directive.Argument, action ir.Action) {
	if item := b.Item(a, action); item != nil {
		s.Items = append(s.Items, item)
	}
}
