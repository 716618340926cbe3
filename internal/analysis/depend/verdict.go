package depend

import (
	"cmp"
	"fmt"
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// maxPairs bounds the systems solved for one loop, and maxOverlapTests the tests made before it.
const (
	maxPairs        = 4000
	maxOverlapTests = 200
)

// Verdict says whether the iterations of a loop are independent, as far as memory goes.
type Verdict struct {
	// Doubt, if not "", says why independence could not be proved.
	Doubt string
	// Certain is set when the doubt is a proven dependence.
	Certain bool
	// Root is the variable through which the accesses in doubt are made, if that is known.
	Root *ir.Var
	// Conflict is those accesses, if they are two or one twice over, and Pattern what they look like.
	Conflict []*Access
	Pattern  Pattern
	// Condition, if not nil, must hold before the loop for the proof to stand; Proviso puts it in words.
	Condition ir.Expr
	Proviso   string
	// OnSubscripts is set when the condition asks for more than that arrays do not overlap.
	OnSubscripts bool
}

// A Pattern is a kind of dependence for which OpenACC has a cure.
type Pattern int

// The patterns.
const (
	NoPattern Pattern = iota
	Update            // one statement adds to, or otherwise changes, an element
	Scratch           // every iteration stores to the same elements of an array, and reads them
)

func (v *Verdict) require(condition ir.Expr) {
	if v.Condition != nil {
		condition = both(v.Condition, condition)
	}
	v.Condition = condition
}

// groups sorts the chosen accesses inside the loop by base, leaving out repeats.
func (s *Scan) groups(chosen func(*Access) bool) [][]*Access {
	var groups [][]*Access
	index, seen := map[*Base]int{}, map[string]bool{}
	for _, a := range s.Accesses {
		if len(a.loops) == 0 || !chosen(a) {
			continue
		}
		key := fmt.Sprintf("%s %p %d %v %v", a.key(a.Place), a.loops[len(a.loops)-1], len(a.dims), a.known, []bool{a.Write, a.Atomic, a.Unbounded, a.uniform, a.update})
		if seen[key] && !a.Base.rows {
			continue
		}
		if _, ok := index[a.Base]; !ok {
			index[a.Base], groups = len(groups), append(groups, nil)
		}
		seen[key], groups[index[a.Base]] = true, append(groups[index[a.Base]], a)
	}
	return groups
}

func quote(a *Access) string {
	_, line := a.Pos.Line()
	return fmt.Sprintf("'%s' (line %d)", ir.Format(a.Place), line)
}

// describe puts a dependence in words; certain ones are stated, and others only suggested.
func (s *Scan) describe(p *pair, certain bool) Verdict {
	many, one, use := "may write", "may write", "reads"
	if certain {
		many, one = "write", "writes"
	}
	if p.b.Write {
		use = "writes"
	}
	v := Verdict{Doubt: fmt.Sprintf("different iterations %s %s", many, quote(p.a)), Certain: certain, Root: p.a.Base.Root}
	v.Conflict, v.Pattern = []*Access{p.a, p.b}, s.patternOf(p.a)
	if p.a != p.b {
		v.Doubt = fmt.Sprintf("one iteration %s %s where another %s %s", one, quote(p.a), use, quote(p.b))
	}
	return v
}

// patternOf looks at all that the loop does with the base of a write.
func (s *Scan) patternOf(write *Access) Pattern {
	index := write.loops[0].index.Lone()
	updates, fixed, read := write.update, !write.Base.Loaded && s.byBase[write.Base][0].Write, false
	for _, a := range s.byBase[write.Base] {
		read = read || !a.Write
		updates = updates && a.Pos == write.Pos && ir.Equal(a.Place, write.Place)
		fixed = fixed && !a.bytes.Has(func(id rune) bool { return id == index || s.isWild(id) })
	}
	switch {
	case updates:
		return Update
	case fixed && read:
		return Scratch
	}
	return NoPattern
}

// eachPair calls visit with each write in a group and each access that it could race with, until
// visit returns false. It leaves out the pairs that are plainly apart.
func (s *Scan) eachPair(group []*Access, budget *int, visit func(*pair) bool) bool {
	for i, w := range group {
		if !w.Write {
			continue
		}
		for j, other := range group {
			if other.Write && j < i {
				continue
			}
			both := s.subscripts(w, other)
			if s.plainlyApart(both, w.loops[0].index.Lone()) {
				continue
			}
			if *budget--; *budget < 0 || !visit(s.newPair(w, other, both)) {
				return false
			}
		}
	}
	return true
}

// Disprove looks for a dependence that surely exists among the chosen accesses of a loop that the
// user calls independent. Doubt is "" if it finds none. One that only long loops have makes a Condition.
func (s *Scan) Disprove(chosen func(*Access) bool) Verdict {
	var v Verdict
	if s.Irregular {
		return v
	}
	budget, tests := maxPairs, 0
	look := func(p *pair) bool {
		// An update of one fixed place is a reduction with no clause, whatever guards it.
		if p.a == p.b && p.a.update && p.a.known.vague && p.a.Base.Start != nil && !p.a.bytes.Has(s.varies) && !p.neverMeet(p.sure) {
			v = s.describe(p, true)
		} else if p.a.uniform && p.b.uniform {
			return true
		} else if cases := p.meetings(); p.holdsFrom(certainTrips, cases) {
			v = s.describe(p, true)
		} else if p.holdsFrom(possibleTrips, cases) && tests < maxOverlapTests {
			for _, needed := range cases {
				v.require(ir.Apply(ir.Not, s.allNatural(needed)))
			}
			v.Proviso, v.OnSubscripts, tests = "it is too short for its iterations to meet", true, tests+1
		}
		return !v.Certain
	}
	for _, group := range s.groups(func(a *Access) bool { return chosen(a) && !a.Atomic && !a.Base.isUnknown() }) {
		if !s.eachPair(group, &budget, look) {
			break
		}
	}
	return s.safely(v)
}

// safely makes a condition fail where it would mislead: when an unsigned value stands for a negative
// one, or when it would read through a null pointer that only an empty inner loop uses.
func (s *Scan) safely(v Verdict) Verdict {
	if v.Condition == nil {
		return v
	}
	var unsigned ir.VarSet
	ir.Inspect(v.Condition, func(e ir.Expr) {
		if e.Type() == ir.UInt {
			unsigned.Add(ir.VarOf(e))
		}
	})
	for _, x := range unsigned.List {
		v.require(ir.Compare(ir.Lt, ir.Use(x), ir.Number(1<<31, ir.UInt)))
	}
	for _, pointer := range slices.Backward(s.early) {
		reads := func(e ir.Expr) bool { return ir.IsPlace(e) && ir.VarOf(e) == nil && ir.RootOf(e) == ir.RootOf(pointer) }
		if ir.Contains(v.Condition, reads) {
			v.Condition = both(ir.Truth(pointer), v.Condition)
		}
	}
	return v
}

// Prove tries to show that the chosen accesses make no iteration of a loop depend on another.
func (s *Scan) Prove(chosen func(*Access) bool) Verdict {
	if !s.missesNoConflict() {
		return Verdict{Doubt: s.Obstacle}
	}
	return s.Within(chosen)
}

// Within is Prove for accesses to memory that nothing unseen can reach.
func (s *Scan) Within(chosen func(*Access) bool) Verdict {
	if s.Irregular {
		return Verdict{Doubt: s.Obstacle}
	}
	var v Verdict
	var conditions []poly.Poly
	var rowTests []ir.Expr
	look := func(p *pair) bool {
		switch {
		case p.a.Atomic && p.b.Atomic || p.neverMeet(p.sure):
		case p.assumed != nil && p.neverMeet(slices.Concat(p.sure, p.assumed)):
			conditions = append(conditions, p.conditions...)
		default:
			v = s.describe(p, p.holdsFrom(certainTrips, p.meetings()))
		}
		return v.Doubt == ""
	}
	groups, budget := s.groups(chosen), maxPairs
	for _, group := range groups {
		writer := slices.IndexFunc(group, isWrite)
		b := group[0].Base
		unsure := b.isUnknown()
		if writer >= 0 && b.rows && !b.restrict {
			test := s.rowsDistinct(group)
			rowTests, unsure = append(rowTests, test), unsure || test == nil
		}
		if writer >= 0 && unsure {
			return Verdict{Doubt: quote(group[writer]) + " is written through a pointer whose targets may overlap"}
		}
		for _, a := range s.byBase[b] {
			if writer >= 0 && chosen(a) {
				conditions = append(conditions, a.requires...)
			}
		}
		if !s.eachPair(group, &budget, look) {
			v.Doubt = cmp.Or(v.Doubt, "it is too large to analyse")
			return v
		}
	}
	if conditions != nil {
		v.Condition, v.OnSubscripts = s.allNatural(conditions), true
		v.Proviso = ir.Format(v.Condition)
	}
	return s.safely(s.separate(groups, v, rowTests))
}

func isWrite(a *Access) bool { return a.Write }
