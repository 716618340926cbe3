package acc

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// Routine is what the routine directives say of one procedure.
type Routine struct {
	*ir.Routine
	Procedure
	// GangDim is the dimension, from 1, of a gang routine; otherwise 0.
	GangDim int
	// Pos is the place of its latest directive, and Scope the front end's key for the scope that holds that.
	// Both are zero for what is known from another file.
	Pos   diag.Pos
	Scope any
}

// Routine builds a routine directive, which [File.ApplyRoutine] then gives to its procedure.
func (b *Builder) Routine(scope any) *Routine {
	r := &Routine{Pos: b.D.Pos, Scope: scope}
	r.Routine = &ir.Routine{NoHost: b.D.Clauses.Has(directive.NoHost), Inferred: true}
	if b.D.Clauses.Has(directive.Gang) {
		r.GangDim = 1
	}
	r.Levels = perDevice(b.D, func(cs directive.Clauses) ir.Levels {
		for _, c := range cs {
			for _, a := range c.Arguments {
				if a.Keyword == "dim" {
					r.GangDim = max(r.GangDim, b.gangDim(a))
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
		b.Log.Remarkf(b.D.Pos,
			"OpenACC 3.3 requires 'gang', 'worker', 'vector' or 'seq' here; Gangway infers the level, as 3.4 does")
	}
	return r
}

// ApplyRoutine gives a directive to a procedure, and returns what all of that one's directives say together.
// A level that is stated displaces one that is left to be inferred, and 'bind' and 'nohost' need be said only once.
func (f *File) ApplyRoutine(to Procedure, later *Routine) *Routine {
	all, clauses := *later, *later.Routine
	all.Procedure, all.Routine = to, &clauses
	if earlier := f.routines[to.Symbol]; earlier != nil {
		f.checkAgreement(to, earlier, later)
		if later.Inferred {
			all.Levels, all.GangDim, all.Inferred = earlier.Levels, earlier.GangDim, earlier.Inferred
		}
		if later.bindings() == nil {
			all.Bind = earlier.Bind
		}
		all.NoHost = all.NoHost || earlier.NoHost
	}
	f.routines[to.Symbol] = &all
	f.hasNoHost = f.hasNoHost || all.NoHost
	return &all
}

// checkAgreement compares two directives for one procedure. In one scope they must agree. In two, other compilers
// never see them together, so programs get away with a difference; the later one then holds.
func (f *File) checkAgreement(of Procedure, earlier, later *Routine) {
	severity := diag.Warning
	if earlier.Scope == later.Scope {
		severity = diag.Error
	}
	report := func(format string, args ...any) {
		f.Log.Add(diag.Diagnostic{Severity: severity, Pos: later.Pos, Message: fmt.Sprintf(format, args...)})
	}
	sameLevel := earlier.Levels.Default == later.Levels.Default
	if !sameLevel && !earlier.Inferred && !later.Inferred {
		report("'%s' already has a routine directive with another level of parallelism", of.Name)
	}
	before, now := earlier.bindings(), later.bindings()
	sameSymbol := func(a, b *ir.Func) bool { return a.Symbol == b.Symbol }
	if before != nil && now != nil && !slices.EqualFunc(before, now, sameSymbol) {
		report("'%s' is already bound to '%s'", of.Name, before[0].Name)
	}
}

// WarnOfLateRoutine reports a procedure's first directive, in a language where that must precede the procedure.
func (f *File) WarnOfLateRoutine(r *Routine) {
	f.Log.Warnf(r.Pos, "OpenACC requires this directive before the definition and every use of '%s'; "+
		"Gangway applies it to the whole file", r.Name)
}

// bindings lists the functions that the bind clauses name, or gives nil.
func (r *Routine) bindings() []*ir.Func {
	bySymbol := map[string]*ir.Func{}
	for _, bound := range append(slices.Collect(maps.Values(r.Bind.Named)), r.Bind.Default) {
		if bound != nil {
			bySymbol[bound.Symbol] = bound
		}
	}
	order := func(a, b *ir.Func) int { return strings.Compare(a.Symbol, b.Symbol) }
	return slices.SortedFunc(maps.Values(bySymbol), order)
}

// checkBindings refuses a chain of bind clauses.
func (f *File) checkBindings() {
	for _, symbol := range slices.Sorted(maps.Keys(f.routines)) {
		r := f.routines[symbol]
		for _, bound := range r.bindings() {
			next := f.routines[bound.Symbol]
			if r.Scope != nil && next != nil && next != r && next.isBoundElsewhere() {
				f.Log.Errorf(r.Pos, "'%s' cannot be bound to '%s', which has a 'bind' clause itself",
					r.Name, bound.Name)
			}
		}
	}
}

func (r *Routine) isBoundElsewhere() bool {
	return slices.ContainsFunc(r.bindings(), func(bound *ir.Func) bool { return bound.Symbol != r.Symbol })
}
