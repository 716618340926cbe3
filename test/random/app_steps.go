package random

import "slices"

// hostProgram chooses the program's Steps, which end with all its data current on the host and on no queue.
func (g *author) hostProgram() {
	p := g.program
	g.copies = map[*Variable]*copies{}
	for _, v := range p.Data {
		g.copies[v] = &copies{permanent: v.Declared || v.Kind == Tiles, onHost: true, onDevice: v.Kind == Tiles}
		if v.Kind == Tiles {
			g.emit(DataDirective{Name: "enter data", Clauses: []DataClause{{"copyin", whole(v)}}})
			g.eachTile(v, DataDirective{Name: "enter data"}, "copyin")
		}
	}
	g.regions(choice(g, 1, 1, 1, 2, 2, 3))
	for _, v := range p.Data {
		for g.copies[v].dynamic > 0 {
			g.exitData(v)
		}
		g.needOnHost(v)
	}
	g.await(0, p.Data...)
	for _, v := range p.Data {
		if v.Kind == Tiles {
			g.eachTile(v, DataDirective{Name: "exit data"}, "delete")
			g.emit(DataDirective{Name: "exit data", Clauses: []DataClause{{"delete", whole(v)}}})
		}
	}
	p.Steps = g.steps
}

// regions emits a number of compute regions, with data directives and the host's own work among them.
func (g *author) regions(count int) {
	movable := filter(g.program.Data, func(v *Variable) bool { return !g.copies[v].permanent })
	for count > 0 {
		some := filter(movable, func(*Variable) bool { return g.chance(50) })
		inner := g.between(1, count)
		switch draw := g.IntN(100); {
		case draw < 14 && len(some) > 0:
			g.dataConstruct(some, func() { g.regions(inner) })
			count -= inner
		case draw < 24 && !g.repeated:
			g.repeat(func() { g.regions(inner) })
			count -= inner
		case draw < 40 && !g.repeated:
			for _, v := range some {
				if g.copies[v].dynamic > 0 && g.chance(70) {
					g.exitData(v)
				} else {
					g.enterData(v)
				}
			}
		case draw < 55:
			g.hostWork()
		default:
			g.launch()
			count--
		}
	}
}

// repeat emits a loop, whose body leaves each copy at least as current as it found it.
func (g *author) repeat(generate func()) {
	g.await(0, g.program.Data...)
	var before []copies
	for _, v := range g.program.Data {
		before = append(before, *g.copies[v])
	}
	loop, _ := g.newLoop(scope{}, Constant(3), 3)
	g.repeated = true
	loop.Body = g.block(func() {
		generate()
		g.hostWork()
		for at, v := range g.program.Data {
			if before[at].onHost {
				g.needOnHost(v)
			}
			if before[at].onDevice {
				g.needOnDevice(v)
			}
		}
		g.await(0, g.program.Data...)
	})
	g.repeated = false
	g.emit(loop)
}

func (g *author) mainScope() scope {
	p := g.program
	return scope{grants: grantsOf(slices.Concat(p.Data, p.Aliases, p.Aliases)...), budget: tripBudget}
}

// dataOf returns the program's data among what some statements use.
func (g *author) dataOf(e *effects) []*Variable {
	return filter(e.owners, func(v *Variable) bool { return g.copies[v] != nil })
}

func (g *author) hostWork() {
	s := g.mainScope()
	s.level = nestingLimit
	var work []Stmt
	if g.chance(40) {
		work = g.callStatement(s)
	}
	work = append(work, g.assignment(s)...)
	e := effectsOf(work...)
	for _, v := range g.dataOf(e) {
		g.needOnHost(v)
		if e.written[v] {
			g.copies[v].onDevice = false
		}
	}
	g.await(0, g.dataOf(e)...)
	g.steps = append(g.steps, work...)
}

// launch emits a compute region, after whatever it needs.
func (g *author) launch() {
	r := &Region{Construct: choice(g, Kernels, Kernels, Kernels, Serial, Parallel, Parallel)}
	if r.Construct == Parallel && g.chance(25) {
		r.Gangs = Constant(1)
	}
	g.regionBody(r, g.mainScope())

	e := effectsOf(r.Body...)
	var shared []*Variable
	for _, v := range g.dataOf(e) {
		if g.mayBeFirstprivate(r, e, v) && g.chance(60) {
			// The region takes the host's value, which the host may then change at once.
			g.needOnHost(v)
			g.await(0, v)
			continue
		}
		shared = append(shared, v)
		g.needOnDevice(v)
		g.addClause(r, e, v)
		if c := g.copies[v]; c.isPresent() && e.written[v] {
			c.onHost = false
		}
	}
	r.Queuing = g.enqueue(choice(g, g.queues...), shared...)
	g.emit(r)
	g.program.Regions = append(g.program.Regions, r)
}

// aliasesOf returns the host's aliases of v that some statements use.
func (g *author) aliasesOf(e *effects, v *Variable) []*Variable {
	return filter(g.program.Aliases, func(alias *Variable) bool {
		return alias.owner() == v && slices.Contains(e.names, alias)
	})
}

// isInVisibleClause reports whether a data construct or a declare directive names a variable.
func (g *author) isInVisibleClause(v *Variable) bool { return v.Declared || g.copies[v].structured > 0 }

// mayBeFirstprivate reports whether a scalar is firstprivate if it has no clause, and nothing could tell.
func (g *author) mayBeFirstprivate(r *Region, e *effects, v *Variable) bool {
	onlyReadByName := !e.written[v] && !e.byCallee[v] && len(g.aliasesOf(e, v)) == 0
	return r.Construct != Kernels && v.isScalar() && onlyReadByName && !g.isInVisibleClause(v)
}

// addClause makes sure that a region shares a variable, and leaves that to the implicit clauses where it may.
func (g *author) addClause(r *Region, e *effects, v *Variable) {
	c := g.copies[v]
	aliases := g.aliasesOf(e, v)
	// Outside kernels these would be firstprivate.
	scalarAliases := filter(aliases, func(alias *Variable) bool {
		return r.Construct != Kernels && g.fortran && alias.isScalar() && alias.Kind != Pointer
	})
	hasScalars := v.isScalar() || v.Kind == Common
	isUnchanging := !e.written[v] && !c.isPresent() && c.queue == 0
	needed := len(scalarAliases) > 0 || r.Construct != Kernels && hasScalars && !g.isInVisibleClause(v) && !isUnchanging

	if !c.isPresent() {
		// An implicit clause covers only the name that it is for, and C's pointers have none.
		usesWhole := slices.ContainsFunc(e.names, func(name *Variable) bool {
			return name == v || v.Kind == Record && name.Kind == Member && name.parent() == v
		})
		wholeIsShared := usesWhole && (r.Construct == Kernels || !v.isScalar())
		needed = needed || len(aliases) > 0 && !wholeIsShared || v.Kind == Heap && !g.fortran
	}
	if !needed && g.chance(65) {
		return
	}

	names := append([]*Variable{v}, scalarAliases...)
	switch {
	case v.Kind == Tiles || c.isPresent() && g.chance(60):
		r.Present = append(r.Present, names...)
	case e.written[v] || g.chance(20):
		r.Copy = append(r.Copy, names...)
	default:
		r.CopyIn = append(r.CopyIn, names...)
	}
}
