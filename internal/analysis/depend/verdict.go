package depend

import (
	"fmt"
	"slices"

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
	// Condition, if not nil, must hold before the loop for the proof to stand; Proviso puts it in words.
	Condition ir.Expr
	Proviso   string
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

func line(a *Access) int { _, n := a.Pos.Line(); return n }

func describe(w, other *Access, verb string) string {
	if w == other {
		return fmt.Sprintf("different iterations %swrite '%s' (line %d)", verb, ir.Format(w.Place), line(w))
	}
	use := "reads"
	if other.Write {
		use = "writes"
	}
	return fmt.Sprintf("one iteration %swrite%s '%s' (line %d) where another %s '%s' (line %d)",
		verb, map[bool]string{true: "s"}[verb == ""], ir.Format(w.Place), line(w), use, ir.Format(other.Place), line(other))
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
			f, g := subscripts(s, w, other)
			if s.plainlyApart(f, g, w.loops[0].index.lone()) {
				continue
			}
			if *budget--; *budget < 0 || !visit(s.newPair(w, other, f, g)) {
				return false
			}
		}
	}
	return true
}

// Disprove looks for a dependence that surely exists among the chosen accesses of a loop that the
// user calls independent. Doubt is "" if it finds none.
func (s *Scan) Disprove(chosen func(*Access) bool) Verdict {
	var v Verdict
	budget := maxPairs
	for _, group := range s.groups(func(a *Access) bool { return chosen(a) && !a.Atomic }) {
		if s.Irregular || !s.eachPair(group, &budget, func(p *pair) bool {
			// An update of one fixed place is a reduction with no clause, whatever guards it.
			accumulates := p.a == p.b && p.a.update && p.a.known.vague && p.a.Base.Start != nil && !p.a.bytes.has(s.varies)
			if harmless := p.a.uniform && p.b.uniform; accumulates && !p.neverMeet(p.sure) || !harmless && p.surelyMeet() {
				v = Verdict{Doubt: describe(p.a, p.b, ""), Certain: true}
			}
			return !v.Certain
		}) {
			break
		}
	}
	return v
}

// Prove tries to show that the chosen accesses make no iteration of a loop depend on another.
func (s *Scan) Prove(chosen func(*Access) bool) Verdict {
	if s.Obstacle != "" {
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
	var conditions []poly
	groups, budget := s.groups(chosen), maxPairs
	for _, group := range groups {
		writer := slices.IndexFunc(group, func(a *Access) bool { return a.Write })
		if b := group[0].Base; writer >= 0 && (b.rows && !b.restrict || b.Root == nil || b.Start == nil && !b.Loaded) {
			return Verdict{Doubt: fmt.Sprintf("'%s' (line %d) is written through a pointer whose targets may overlap", ir.Format(group[writer].Place), line(group[writer]))}
		}
		if !s.eachPair(group, &budget, func(p *pair) bool {
			switch {
			case p.a.Atomic && p.b.Atomic || p.neverMeet(p.sure):
			case p.assumed != nil && p.neverMeet(slices.Concat(p.sure, p.assumed)):
				conditions = append(conditions, p.conditions...)
			case p.surelyMeet():
				v = Verdict{Doubt: describe(p.a, p.b, ""), Certain: true}
			default:
				v.Doubt = describe(p.a, p.b, "may ")
			}
			return v.Doubt == ""
		}) {
			if v.Doubt == "" {
				v.Doubt = "it is too large to analyse"
			}
			return v
		}
	}
	if conditions != nil {
		v.Condition = s.allNatural(conditions)
		v.Proviso = ir.Format(v.Condition)
	}
	return s.separate(groups, v)
}

// separate adds to a verdict the tests that different bases do not overlap.
func (s *Scan) separate(groups [][]*Access, v Verdict) Verdict {
	writes := func(group []*Access) bool { return slices.ContainsFunc(group, func(a *Access) bool { return a.Write }) }
	tests := 0
	for i, x := range groups {
		for _, y := range groups[:i] {
			if !writes(x) && !writes(y) || distinct(x[0].Base, y[0].Base) {
				continue
			}
			xFrom, xTo := s.addresses(x)
			yFrom, yTo := s.addresses(y)
			if xFrom == nil || yFrom == nil || tests == maxOverlapTests {
				if typesDiffer(x, y) {
					continue
				}
				return Verdict{Doubt: fmt.Sprintf("'%s' (line %d) and '%s' (line %d) may be the same memory; 'restrict' would rule that out",
					ir.Format(y[0].Place), line(y[0]), ir.Format(x[0].Place), line(x[0]))}
			}
			apart := ir.Logical(ir.Or, ir.Compare(ir.Le, xTo, yFrom), ir.Compare(ir.Le, yTo, xFrom))
			if tests++; v.Condition == nil {
				v.Condition = apart
			} else {
				v.Condition = both(v.Condition, apart)
			}
		}
	}
	if tests > 0 && v.Proviso != "" {
		v.Proviso += " and "
	}
	if tests > 0 {
		v.Proviso += "the arrays do not overlap"
	}
	return v
}

// distinct reports whether two bases cannot overlap. A plain pointer may be derived from a restrict one.
func distinct(a, b *Base) bool {
	return (a.Named || a.restrict) && (b.Named || b.restrict)
}

// typesDiffer reports whether the language's rule on types keeps two groups of accesses apart.
func typesDiffer(x, y []*Access) bool {
	classes := func(group []*Access) (set uint) {
		for _, a := range group {
			switch t := a.Place.Type(); {
			case a.loose || a.sealed || !ir.IsScalar(t) || ir.SizeOf(t) == 1:
				return 7
			case ir.IsPointer(t):
				set |= 1
			case ir.IsInteger(t):
				set |= 2
			default:
				set |= 4
			}
		}
		return set
	}
	return classes(x)&classes(y) == 0
}
