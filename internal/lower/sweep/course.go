package sweep

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// A course is a choice of axes for the nests of the first stages of a window.
type course struct {
	stages int
	// axes has one for each of those nests. Those of a stage that repeats have one shift.
	axes []depend.Axis
	// lags gives, for each nest, how many iterations of the sweep it may be behind what it waits for, all the way back.
	lags []int64
}

// mostLag bounds the lag of a nest, and mostTries the choices that a search tries.
const (
	mostLag   = 16
	mostTries = 1000
)

func (c *course) lag() int64 { return slices.Max(c.lags) }

// search extends a course nest by nest, and keeps the longest.
type search struct {
	*window
	// taken, if not nil, is a course whose axes may not be used again.
	taken *course
	now   course
	best  *course
	tries int
}

// courses gives the longest course that starts with each loop of the first nest.
func (w *window) courses(taken *course) (all []*course) {
	for _, first := range w.nests[0].path {
		s := &search{window: w, taken: taken}
		s.try(0, first)
		if s.best != nil {
			all = append(all, s.best)
		}
	}
	return all
}

// reach gives the most stages that some courses have.
func reach(courses []*course) (most int) {
	for _, c := range courses {
		most = max(most, c.stages)
	}
	return most
}

func (w *window) usage(n *nest, axis *ir.For) *depend.Usage {
	if n.usages[axis] == nil {
		n.usages[axis] = w.Along(n.whole, axis)
	}
	return n.usages[axis]
}

// try gives a nest an axis and goes on from there. It reports whether the search is over.
func (s *search) try(number int, axis *ir.For) (isOver bool) {
	if s.tries++; s.tries > mostTries {
		return true
	} else if s.taken != nil && s.taken.axes[number].Loop == axis {
		return false
	}
	before := s.now
	defer func() { s.now = before }()
	s.now.axes = append(slices.Clone(before.axes), depend.Axis{Loop: axis})
	s.now.lags = append(slices.Clone(before.lags), 0)
	n := s.nests[number]
	own := s.stages[n.stage]
	endsStage, together := n == own.nests[len(own.nests)-1], 1
	if own.repeats {
		together = len(own.nests)
	}
	if endsStage || !own.repeats {
		if why := s.place(n.stage, together); why != "" {
			s.stuck[n.stage] = why
			return false
		}
	}
	if endsStage {
		if s.now.stages++; s.best == nil || s.now.stages > s.best.stages {
			found := s.now
			s.best = &found
		}
	}
	if number+1 == len(s.nests) {
		return true
	}
	next := s.nests[number+1]
	if next.path == nil {
		s.stuck[next.stage] = "it has no loop that could be shared with the other"
	}
	return slices.ContainsFunc(s.likeliestFirst(next), func(loop *ir.For) bool { return s.try(number+1, loop) })
}

// likeliestFirst orders the loops of a nest, for when its data leaves a choice: the one with the first nest's range
// comes first.
func (s *search) likeliestFirst(n *nest) []*ir.For {
	first := s.now.axes[0].Loop
	rank := func(loop *ir.For) (unlikeness int) {
		if !s.HaveSameRange(depend.Axis{Loop: first}, depend.Axis{Loop: loop}) {
			unlikeness += 2
		}
		if loop.Var.Name != first.Var.Name {
			unlikeness++
		}
		return unlikeness
	}
	return slices.SortedStableFunc(slices.Values(n.path), func(a, b *ir.For) int { return rank(a) - rank(b) })
}

// place gives the latest few nests, which are in one stage, the least shift that puts them behind all that they wait
// for. If there is none, it says why.
func (s *search) place(number, count int) (whyNot string) {
	type wait struct {
		depend.Distance
		shift, lag int64
	}
	var waits []wait
	own, c := s.stages[number], &s.now
	first := len(c.axes) - count
	for i := first; i < len(c.axes); i++ {
		usage := s.usage(s.nests[i], c.axes[i].Loop)
		for _, earlier := range s.stages[:number+1] {
			if _, blamed, ok := usage.To(earlier.around); !ok {
				return outOfStep(blamed)
			}
		}
		for j, earlier := range s.nests[:i+1] {
			other := s.usage(earlier, c.axes[j].Loop)
			if _, blamed, ok := other.To(own.around); !ok {
				return outOfStep(blamed)
			} else if j == i && !own.repeats || earlier.excludes(s.nests[i]) {
				continue
			}
			d, blamed, ok := other.To(usage)
			if !ok || j >= first && (d.Least != 0 || d.Most != 0) {
				return outOfStep(blamed)
			} else if j < first && d.Meet {
				waits = append(waits, wait{d, c.axes[j].Shift, c.lags[j]})
			}
		}
	}
	var shift, lag int64
	for i, each := range waits {
		if i == 0 || each.shift-each.Least > shift {
			shift = each.shift - each.Least
		}
	}
	for _, each := range waits {
		lag = max(lag, each.lag+each.Most+shift-each.shift)
	}
	if lag > mostLag || max(shift, -shift) > 4*mostLag {
		return "it would follow too far behind"
	}
	for i := first; i < len(c.axes); i++ {
		c.axes[i].Shift, c.lags[i] = shift, lag
	}
	return ""
}

func outOfStep(blamed *ir.Var) string {
	if blamed == nil {
		return "they do not go through their data in step"
	}
	return "they do not go through '" + blamed.Name + "' in step"
}
