// Package clauses gives parsed directives their meaning in the IR, for every base language.
package clauses

import (
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// Language parses the arguments of clauses, in the scope of their directive. Each method logs its
// own errors, and then returns a zero value.
type Language interface {
	// HostInteger and HostCondition read expressions that host code evaluates; a condition is 0 or 1.
	HostInteger(directive.Argument) ir.HostExpr
	HostCondition(directive.Argument) ir.HostExpr
	// Integer reads an expression that device code evaluates, as a Long.
	Integer(directive.Argument) ir.Expr
	Item(directive.Argument, ir.Action) *ir.Item
	Datum(directive.Argument) *ir.Datum
	// Bound finds the function that a bind clause names.
	Bound(directive.Argument) *ir.Func
}

// Builder builds the IR for one directive.
type Builder struct {
	Language
	D   *directive.Directive
	Log *diag.Log
	// Fortran is set where that language's rules differ.
	Fortran bool
	// loop and sizes are kept from Loop for CheckRegion.
	loop  *ir.LoopDirective
	sizes []levelSize
}

func perDevice[T any](d *directive.Directive, build func(directive.Clauses) T) ir.PerDevice[T] {
	values := ir.PerDevice[T]{Default: build(d.On(device.None))}
	for _, t := range d.NamedDevices() {
		if values.Named == nil {
			values.Named = map[device.Type]T{}
		}
		values.Named[t] = build(d.On(t))
	}
	return values
}

// eachArgument calls visit with the arguments of all the clauses of one name.
func (b *Builder) eachArgument(name directive.Name, visit func(*directive.Clause, directive.Argument)) {
	for _, c := range b.D.Clauses {
		for _, a := range c.Arguments {
			if c.Name == name {
				visit(c, a)
			}
		}
	}
}

// constant reads an integer constant from 1 to most, and gives 1 after an error.
func (b *Builder) constant(a directive.Argument, what string, most int64) int {
	return b.constantFrom(1, a, what, most)
}

func (b *Builder) constantFrom(least int64, a directive.Argument, what string, most int64) int {
	e := b.Integer(a)
	value, ok := ir.ConstOf(e)
	if ok && least <= value && value <= most {
		return int(value)
	}
	if e != nil {
		b.Log.Errorf(a.Pos, "%s must be a constant from %d to %d", what, least, most)
	}
	return 1
}

// Routine builds a routine directive. It also gives the dimension, from 1, of a gang routine.
func (b *Builder) Routine() (r *ir.Routine, gangDim int) {
	if b.D.Clauses.Has(directive.Gang) {
		gangDim = 1
	}
	r = &ir.Routine{NoHost: b.D.Clauses.Has(directive.NoHost), Inferred: true}
	r.Levels = perDevice(b.D, func(cs directive.Clauses) ir.Levels {
		for _, c := range cs {
			for _, a := range c.Arguments {
				if a.Keyword == "dim" {
					gangDim = max(gangDim, b.constant(a, "the dimension of 'gang'", 3))
				} else if c.Name != directive.Bind {
					b.Log.Errorf(a.Pos, "on 'routine', '%s' takes no size", c.Name)
				}
			}
		}
		r.Inferred = r.Inferred && levelsOf(cs) == 0 && !cs.Has(directive.Seq)
		return levelsOf(cs)
	})
	r.Bind = perDevice(b.D, func(cs directive.Clauses) *ir.Func {
		if c := cs.Find(directive.Bind); c != nil {
			return b.Bound(c.Arguments[0])
		}
		return nil
	})
	if r.Inferred {
		b.Log.Remarkf(b.D.Pos, "OpenACC 3.3 requires 'gang', 'worker', 'vector' or 'seq' here; Gangway infers the level, as 3.4 does")
	}
	return r, gangDim
}
