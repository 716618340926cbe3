package sweep

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// This file decides whether a sweep pays, and what it is to look like.

func (w *window) isWorkspace(b *depend.Base) bool {
	return b.Root != nil && w.finder.IsWorkspace(b.Root) && w.Is(b, b.Root)
}

// hasPromise reports whether some course might gain by its first stages.
func (w *window) hasPromise(courses []*course, stages int) bool {
	return slices.ContainsFunc(courses, func(c *course) bool { return c.stages >= stages && w.gains(c, stages) })
}

// gains reports whether the first stages of a course would spare enough of their trips to memory.
func (w *window) gains(c *course, stages int) bool {
	const leastShare = 5 // one stream in so many
	users := map[*depend.Base][]int{}
	for i, n := range w.nests {
		if n.stage >= stages {
			break
		}
		for _, b := range w.usage(n, c.axes[i].Loop).Moving() {
			if !slices.Contains(users[b], n.stage) {
				users[b] = append(users[b], n.stage)
			}
		}
	}
	streams, spared := 0, 0
	firstShares, lastShares, hasWorkspace := false, false, false
	for b, numbers := range users {
		streams += len(numbers)
		spared += len(numbers) - 1
		hasWorkspace = hasWorkspace || w.isWorkspace(b)
		firstShares = firstShares || len(numbers) > 1 && numbers[0] == 0
		lastShares = lastShares || len(numbers) > 1 && numbers[len(numbers)-1] == stages-1
	}
	if slices.ContainsFunc(w.stages[:stages], w.onlyRepeats) {
		return false
	} else if stages == 1 {
		return hasWorkspace || w.stages[0].repeats && streams > 0
	}
	return firstShares && lastShares && (hasWorkspace || spared*leastShare >= streams)
}

// onlyRepeats reports whether a stage has a sequential loop that does not move through the data, as one over time steps
// does not. Its nests are better swept within each step, where they keep their vectors.
func (w *window) onlyRepeats(s *stage) (found bool) {
	ir.Walk(s.code, func(stmt ir.Stmt) bool {
		if loop, ok := stmt.(*ir.For); ok && !ir.IsSpread(loop) {
			found = found || !w.StoresAlong(loop)
		}
		return !ir.IsSpread(stmt)
	})
	return found
}

// eachVote calls visit with the depth at which a course goes through each array that keeps its layout. Only the
// deepest nests have a say, since they do nearly all the work.
func (w *window) eachVote(c *course, visit func(depth int)) {
	deepest := 0
	for _, n := range w.nests {
		deepest = max(deepest, w.longLoopsOf(n))
	}
	for i, n := range w.nests {
		usage := w.usage(n, c.axes[i].Loop)
		for _, b := range usage.Moving() {
			if w.longLoopsOf(n) == deepest && !w.isWorkspace(b) {
				visit(usage.Depth(b))
			}
		}
	}
}

// longLoopsOf counts the levels of loops in a nest that are not short, with a sequential one around it.
func (w *window) longLoopsOf(n *nest) int {
	var depthOf func(ir.Stmt) int
	depthOf = func(s ir.Stmt) (depth int) {
		for _, block := range ir.Blocks(s) {
			for _, inner := range block.Stmts {
				depth = max(depth, depthOf(inner))
			}
		}
		if loop, ok := s.(*ir.For); ok && !isShort(loop) {
			depth++
		}
		return depth
	}
	if w.stages[n.stage].repeats {
		return depthOf(n.root) + 1
	}
	return depthOf(n.root)
}

// depthOf is greater, the further out in the arrays the axes of a course are.
func (w *window) depthOf(c *course) (sum int) {
	w.eachVote(c, func(depth int) { sum += depth })
	return sum
}

// isAlongRows reports whether a course mostly takes the smallest steps through memory, and so is wanted for the lanes.
func (w *window) isAlongRows(c *course) bool {
	lead := 0
	w.eachVote(c, func(depth int) {
		if depth == 0 {
			lead++
		} else {
			lead--
		}
	})
	return lead >= 0
}

// chooseForm settles the axes and the contractions, given the first axis. It fails if no form would pay.
func (g *Group) chooseForm() bool {
	outer := g.axes[0]
	for i, n := range g.nests {
		for _, b := range g.usage(n, outer.axes[i].Loop).Moving() {
			if g.isWorkspace(b) && !slices.Contains(g.Hoped, b.Root) {
				g.Hoped = append(g.Hoped, b.Root)
			}
		}
	}
	isAlongRows := g.isAlongRows(outer)
	if outer.lag() == 0 && (!isAlongRows || g.canGiveLanes(outer)) {
		g.contract()
	}
	if len(g.stages) == 1 && !g.stages[0].repeats && g.Workspaces == nil {
		return false
	}
	if g.Workspaces != nil {
		if !isAlongRows {
			g.addInnerAxis()
		}
		return true
	}
	if _, isUneven := g.finder.Work(g.code); isUneven && (isAlongRows || outer.lag() > 0) {
		return false
	}
	g.isBanded = isAlongRows
	isTall := func(n *nest) bool { return g.longLoopsOf(n) > 1 && !g.stages[n.stage].repeats }
	return !isAlongRows || !slices.ContainsFunc(g.nests, isTall)
}

// canGiveLanes reports whether the fused loop of a course could take over the lanes of all the nests. Those
// whose ranges differ run under masks, which only whole vectors of neighbours bear well.
func (g *Group) canGiveLanes(c *course) bool {
	isAgainst := func(a depend.Axis) bool { return !g.finder.CanHaveLanes(a.Loop) }
	return (g.hasOneRange(c) || g.isAlongRows(c)) && !slices.ContainsFunc(c.axes, isAgainst)
}

func (g *Group) hasOneRange(c *course) bool {
	return !slices.ContainsFunc(c.axes, func(a depend.Axis) bool { return !g.HaveSameRange(a, c.axes[0]) })
}

// contract finds the workspaces that the group's axes allow it to contract.
func (g *Group) contract() {
	var axes [][]depend.Axis
	for _, c := range g.axes {
		axes = append(axes, c.axes)
	}
	g.Workspaces, g.contractions = nil, map[*ir.Var]*depend.Contraction{}
	for _, v := range g.Hoped {
		if c := g.Contract(v, axes); c != nil {
			g.Workspaces, g.contractions[v] = append(g.Workspaces, v), c
		}
	}
}

// addInnerAxis fuses a second loop of each nest, if that contracts the workspaces further.
func (g *Group) addInnerAxis() {
	outer, contracted := g.axes[0], len(g.Workspaces)
	courses := slices.DeleteFunc(g.courses(outer), func(c *course) bool { return c.stages < len(g.stages) || c.lag() > 0 })
	slices.SortStableFunc(courses, func(a, b *course) int { return g.depthOf(b) - g.depthOf(a) })
	for _, inner := range courses {
		takesLanes := g.isAlongRows(inner) || slices.ContainsFunc(g.nests, func(n *nest) bool { return g.longLoopsOf(n) <= 2 })
		if takesLanes && !g.canGiveLanes(inner) {
			continue
		}
		g.axes = []*course{outer, inner}
		if g.contract(); len(g.Workspaces) == contracted {
			return
		}
	}
	g.axes = []*course{outer}
	g.contract()
}

// findTests gathers what must hold for the group to be right. If that cannot be tested, it says why.
func (g *Group) findTests() (whyNot string) {
	var usages []*depend.Usage
	for i, n := range g.nests {
		usages = append(usages, g.usage(n, g.axes[0].axes[i].Loop))
		for _, loop := range g.movedLoops(i) {
			g.require(ownTest(loop, n.root))
		}
	}
	for _, s := range g.stages {
		usages = append(usages, s.around)
	}
	isRepeated := func(i int) bool { return i < len(g.nests) && g.stages[g.nests[i].stage].repeats }
	isAlone := func(b *depend.Base) bool { return g.contractions[b.Root] != nil && g.Is(b, b.Root) }
	test, whyNot := g.Test(usages, isRepeated, isAlone)
	g.require(test)
	if ir.IsConst(test, 0) {
		return "their arrays overlap"
	}
	return whyNot
}

func (g *Group) require(test ir.Expr) {
	if test != nil && !ir.IsConst(test, 1) && !slices.ContainsFunc(g.tests, func(e ir.Expr) bool { return ir.Equal(e, test) }) {
		g.tests = append(g.tests, test)
	}
}

// movedLoops lists the loops of a nest whose iterations change their order: those down to its innermost axis.
func (g *Group) movedLoops(number int) (loops []*ir.For) {
	left := len(g.axes)
	ir.Each(g.nests[number].root, func(loop *ir.For) {
		if left > 0 {
			loops = append(loops, loop)
		}
		if slices.ContainsFunc(g.axes, func(c *course) bool { return c.axes[number].Loop == loop }) {
			left--
		}
	})
	return loops
}

// release takes from a nest's plans all that the sweep sees to: the threads, and the tests.
func (g *Group) release(number int) {
	root := g.nests[number].root
	lower.CoverInnerLoops(root, nil)
	for _, loop := range g.movedLoops(number) {
		loop.Plan.Condition = nil
	}
	root.Plan.Spread, root.Plan.MaxGangs, root.Plan.Collapse = false, nil, 1
}
