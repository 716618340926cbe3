package random

import "slices"

// copies tracks one of the program's data through the host's steps. Each step reads and writes only a copy that is
// current, and only after the last step that used either copy. So it makes no difference whether the two share
// their memory, nor how fast the queues are.
type copies struct {
	structured, dynamic int  // the reference counts
	permanent           bool // it is present throughout
	onHost, onDevice    bool // which copies are current
	queue               int  // that may still be using it, or 0
}

func (c *copies) isPresent() bool { return c.permanent || c.structured+c.dynamic > 0 }

func (g *author) emit(step Stmt) { g.steps = append(g.steps, step) }

// block returns the steps that a function emits.
func (g *author) block(generate func()) []Stmt {
	outer := g.steps
	g.steps = nil
	generate()
	inner := g.steps
	g.steps = outer
	return inner
}

// enqueue returns the clauses of a directive that uses some data on a queue. It may emit a wait in their place.
func (g *author) enqueue(queue int, data ...*Variable) Queuing {
	if g.chance(50) {
		g.await(queue, data...)
	}
	return g.order(queue, data)
}

// await makes a queue, or with 0 the host, wait for those that are using some data.
func (g *author) await(queue int, data ...*Variable) {
	queuing := g.order(queue, data)
	if len(queuing.Waits) == 0 {
		return
	}
	if queue != 0 && g.chance(25) {
		// The host may as well wait itself.
		queuing.Queue = 0
	}
	g.emit(DataDirective{Name: "wait", Queuing: queuing})
}

// order moves some data to a queue, which must then wait for the queues that they were on.
func (g *author) order(queue int, data []*Variable) Queuing {
	queuing := Queuing{Queue: queue}
	for _, v := range data {
		c := g.copies[v]
		if c.queue != 0 && c.queue != queue && !slices.Contains(queuing.Waits, c.queue) {
			queuing.Waits = append(queuing.Waits, c.queue)
		}
		c.queue = queue
	}
	for _, c := range g.copies {
		if slices.Contains(queuing.Waits, c.queue) {
			c.queue = queue
		}
	}
	return queuing
}

// needOnHost makes the host's copy current, though perhaps only once a queue has finished.
func (g *author) needOnHost(v *Variable) {
	if !g.copies[v].onHost {
		g.update("self", v)
	}
}

// needOnDevice does the same for the device's copy, if there is one.
func (g *author) needOnDevice(v *Variable) {
	if c := g.copies[v]; c.isPresent() && !c.onDevice {
		g.update("device", v)
	}
}

// update makes both copies current, at once or in parts.
func (g *author) update(direction string, v *Variable) {
	g.copies[v].onHost = true
	g.copies[v].onDevice = true
	update := DataDirective{Name: "update", Queuing: g.enqueue(choice(g, g.queues...), v)}
	parts := []Section{whole(v)}
	switch {
	case v.Kind == Tiles:
		g.eachTile(v, update, direction)
		return
	case len(v.Members) > 0 && g.chance(30):
		parts = []Section{whole(v.Members[0]), whole(v.Members[1]), whole(v.Members[2])}
	case len(v.Extents) == 1 && g.chance(30):
		cut := g.between(1, v.Length()-1)
		parts = []Section{
			{Element{v, []Expr{Constant(0)}}, cut, 1},
			{Element{v, []Expr{Constant(cut)}}, v.Length() - cut, 1},
		}
	}
	for _, part := range parts {
		update.Clauses = append(update.Clauses, DataClause{direction, part})
	}
	g.emit(update)
}

// eachTile emits a loop that applies a directive to each row.
func (g *author) eachTile(v *Variable, directive DataDirective, clause string) {
	loop, _ := g.newLoop(scope{}, Constant(shortLength), shortLength)
	row := Element{v, []Expr{Element{Variable: loop.Index}, Constant(0)}}
	directive.Clauses = []DataClause{{clause, Section{row, shortLength, 1}}}
	loop.Body = []Stmt{directive}
	g.emit(loop)
}

// arrive notes that a clause is about to count a reference.
func (c *copies) arrive(clause string) {
	if !c.isPresent() {
		c.onDevice = clause == "copy" || clause == "copyin"
	}
}

// leave notes that a clause has dropped a reference. If that was the last, it first brings up to date the copy
// whose values the clause keeps. It takes the decrement as a function, since an update needs the data present.
func (g *author) leave(v *Variable, clause string, drop func(*copies)) {
	c := g.copies[v]
	after := *c
	drop(&after)
	if !after.isPresent() {
		if clause == "copy" || clause == "copyout" {
			g.needOnDevice(v)
		} else {
			g.needOnHost(v)
		}
		c.onHost = true
		c.onDevice = false
	}
	drop(c)
}

func (g *author) enterData(v *Variable) {
	clause := choice(g, "copyin", "copyin", "create")
	g.copies[v].arrive(clause)
	g.copies[v].dynamic++
	g.emit(DataDirective{
		Name: "enter data", Clauses: []DataClause{{clause, whole(v)}}, Queuing: g.enqueue(choice(g, g.queues...), v),
	})
}

func (g *author) exitData(v *Variable) {
	clause := choice(g, "copyout", "copyout", "delete")
	finalize := g.chance(30)
	g.leave(v, clause, func(c *copies) {
		c.dynamic--
		if finalize {
			c.dynamic = 0
		}
	})
	g.emit(DataDirective{
		Name: "exit data", Clauses: []DataClause{{clause, whole(v)}}, Finalize: finalize,
		Queuing: g.enqueue(choice(g, g.queues...), v),
	})
}

// dataConstruct emits one around the steps that a function emits.
func (g *author) dataConstruct(data []*Variable, generate func()) {
	construct := DataDirective{Name: "data"}
	for _, v := range data {
		clause := choice(g, "copy", "copy", "copy", "copyin", "copyout", "create")
		g.copies[v].arrive(clause)
		g.copies[v].structured++
		construct.Clauses = append(construct.Clauses, DataClause{clause, whole(v)})
	}
	construct.Queuing = g.enqueue(choice(g, 0, choice(g, g.queues...)), data...)
	construct.Body = g.block(func() {
		generate()
		for at, v := range data {
			g.leave(v, construct.Clauses[at].Name, func(c *copies) { c.structured-- })
		}
		g.await(construct.Queue, data...)
	})
	g.emit(construct)
}
