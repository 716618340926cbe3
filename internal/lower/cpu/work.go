package cpu

import "gangway/internal/ir"

// Balance marks the loops whose iterations differ much in cost, such as those over the rows of a triangle. They are
// cut into many small parts, which threads take as they finish, and not into one part for each thread.
func (l *Lowering) Balance() {
	for _, f := range l.forks {
		if f.loop.Plan.Redundant != nil || f.loop.Plan.IsCut {
			continue
		}
		if f.estimate().uneven {
			f.loop.Plan.Uneven = true
			f.remarkOn(f.loop, "its iterations are uneven, so threads take small parts as they finish")
		}
	}
}

// Threshold gives each loop a formula for its work, if there is one. The runtime keeps a loop on the calling thread
// while that is less than the cost of waking the others.
//
//	for (i = 0; i < n; i++)        for (i = 0; i < n; i++)  // work(n * 3.0)
//	    a[i] = b[i];                   a[i] = b[i];
func (l *Lowering) Threshold() {
	for _, f := range l.forks {
		if f.loop.Plan.Redundant != nil || f.loop.Plan.IsCut {
			continue
		}
		if work := f.estimate().work; work != unknownWork {
			f.loop.Plan.Work = work
			f.remarkOn(f.loop, "it stays on the calling thread when it has little work")
		}
	}
}

// estimated is what [estimate] says of a nest.
type estimated struct {
	work   ir.Expr
	uneven bool
}

func (f *fork) estimate() estimated {
	if f.estimated.work == nil {
		f.estimated.work, f.estimated.uneven = estimate(f.iterations, f.processor)
	}
	return f.estimated
}
