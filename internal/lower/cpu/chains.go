package cpu

import (
	"cmp"
	"slices"

	"gangway/internal/analysis/cost"
	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/lower/sweep"
)

// chain is regions of a run, with their code joined as if they were one.
type chain struct {
	run ir.Run
	// region has the parameters of all, and members says which is whose.
	region  *ir.Region
	members []*ir.ChainMember
	// stmts is the joined code. After ends[n] of those, the first n + 1 regions have run all their nests.
	stmts []ir.Stmt
	ends  []int
	group *sweep.Group
}

// mostMembers bounds a chain, and largestValue the bytes of a scalar that the runtime can keep for one.
const (
	mostMembers  = 32
	largestValue = 16
)

// findChain gives the longest chain that starts a run and is worth a kernel, or nil.
func (s *sweeper) findChain(run ir.Run) *chain {
	c := s.join(run[:min(len(run), mostMembers)])
	for range 2 { // the second time with just the members' own parameters
		if len(c.run) == 0 {
			return nil
		}
		finder := s.finder(ir.NewBlock(c.stmts...), c.region)
		group, refusal := finder.Longest(c.stmts, func(count int) bool { return c.membersUpTo(count) > 0 })
		s.refusals = append(s.refusals, refusal)
		if group == nil {
			return nil
		}
		if count := c.membersUpTo(len(group.Source)); count < len(c.run) {
			c = s.join(run[:count])
			continue
		}
		c.group = group
		s.noteUsers(group, finder.Body, finder, c.region, c.findsFresh)
		return c
	}
	return nil
}

// membersUpTo counts the regions whose nests are just those of some first statements. It gives 0 if those would not
// make a chain.
func (c *chain) membersUpTo(stmts int) int {
	for n, end := range slices.Backward(c.ends) {
		if end == stmts && (n > 0 || c.run[0].Loop != nil) {
			return n + 1
		}
	}
	return 0
}

// findsFresh reports whether no run of the chain can find in a workspace what an earlier run has left.
func (c *chain) findsFresh(workspace *ir.Workspace) bool {
	return slices.ContainsFunc(c.run, func(member *ir.Launching) bool {
		repeats, isKnown := workspace.Repeats[member.Region]
		return isKnown && repeats == countIf(member.Loop != nil)
	})
}

// joiner builds a chain, a region at a time.
type joiner struct {
	*sweeper
	*chain
	// arguments holds the latest argument for each of the host's variables, until the host assigns that.
	arguments map[argumentKey]int
	// effects are those of the members so far.
	effects []*storage.Effects
}

type argumentKey struct {
	// of is a variable, or the spelling of a pointer member.
	of      any
	passing ir.Passing
	pointee bool
}

func keyOf(param *ir.Param) argumentKey {
	if param.Host.IsMember {
		return argumentKey{param.Host.Name + " " + param.Host.Type.String(), param.Passing, param.Pointee}
	}
	return argumentKey{param.Host, param.Passing, param.Pointee}
}

// join takes as many regions as can be put off until the last of them, with whole loops.
func (s *sweeper) join(run ir.Run) *chain {
	j := &joiner{sweeper: s, chain: &chain{region: &ir.Region{}}, arguments: map[argumentKey]int{}}
	for len(run) > 0 {
		count := 1
		for run[0].Loop != nil && count < len(run) && run[count].Loop == run[0].Loop {
			count++
		}
		if why := j.obstacle(run[:count]); why != "" {
			j.refuse(run[0], why)
			break
		}
		j.add(run[:count])
		if why := j.whyLast(run[count-1].Region); why != "" {
			if count < len(run) {
				j.refuse(run[count], why)
			}
			break
		}
		run = run[count:]
	}
	return j.chain
}

func (j *joiner) refuse(next *ir.Launching, why string) {
	if len(j.run) == 0 {
		return
	}
	earlier, later := sweep.FirstNest(j.codeOf(j.run[len(j.run)-1].Region)), sweep.FirstNest(j.codeOf(next.Region))
	if earlier != nil && later != nil {
		j.refusals = append(j.refusals, sweep.Refusal{Earlier: earlier, Later: later, Why: why})
	}
}

func (j *joiner) codeOf(region *ir.Region) *ir.Block {
	return j.Program.Kernels[region.Kernels[device.Host]].Body
}

// obstacle says why the next region, or the regions of the next loop, cannot join; or gives "".
func (j *joiner) obstacle(next ir.Run) string {
	effects := j.effects
	for _, member := range next {
		region, code := member.Region, j.codeOf(member.Region)
		isAwkward := func(p *ir.Param) bool {
			return p.Passing == ir.PointerCell || p.Passing == ir.ByValue && ir.SizeOf(p.Var.Type) > largestValue
		}
		switch {
		case region.Site.LinkSymbol != "" || ir.Has[*ir.Call](code):
			return "one of them makes a call"
		case sweep.FirstNest(code) == nil || slices.ContainsFunc(region.Params, isAwkward):
			return "one of the regions must run by itself"
		case member.Loop != nil && (!isWholeLoop(next, j.Program.Unit.Flow.Runs) || j.whyLast(region) != ""):
			return "the loop around one of them must run on the host"
		}
		if member.Loop != nil { // its next iteration follows it
			effects = append(slices.Clip(effects), j.storage.Of(code))
		}
	}
	earlier := j.run
	if next[0].Loop != nil {
		earlier = slices.Concat(earlier, next)
	}
	for _, member := range next {
		if v := cmp.Or(usedByHost(member, effects), assignedUnder(member, earlier)); v != nil {
			return "the host's use of '" + v.Name + "' comes between them"
		}
	}
	return ""
}

// isWholeLoop reports whether some regions are all those of their loop, whose index the runtime can count in.
func isWholeLoop(members ir.Run, runs []ir.Run) bool {
	loop, count := members[0].Loop, 0
	for _, run := range runs {
		for _, other := range run {
			count += countIf(other.Loop == loop)
		}
	}
	return count == len(members) && (loop.Index.Type == ir.Int || loop.Index.Type == ir.Long)
}

// usedByHost finds a scalar that the host reads or writes on its way to a region, and that code with some effects, if it
// were put off, might touch in the wrong order.
func usedByHost(member *ir.Launching, effects []*storage.Effects) *ir.Var {
	for _, e := range effects {
		isChanged := func(v *ir.Var) bool {
			return slices.ContainsFunc(e.Indirect(v), func(a storage.Access) bool { return a.Write })
		}
		for _, v := range member.Before.Reads {
			if isChanged(v) || e.UnlikelyPointers(v, true) != nil {
				return v
			}
		}
		for _, v := range member.Before.Writes {
			if len(e.Indirect(v)) > 0 || e.UnlikelyPointers(v, false) != nil {
				return v
			}
		}
		for _, param := range member.Region.Params {
			if ir.IsScalar(param.Host.Type) && param.Host.Value == "" && isChanged(param.Host) {
				return param.Host
			}
		}
	}
	return nil
}

// assignedUnder finds a scalar that the host assigns on its way to a region, and that an earlier one reads in place.
func assignedUnder(member *ir.Launching, earlier ir.Run) *ir.Var {
	for _, other := range earlier {
		for _, param := range other.Region.Params {
			if param.InMemory() && slices.Contains(member.Before.Writes, param.Host) {
				return param.Host
			}
		}
	}
	return nil
}

// whyLast says why the host cannot go on before a region has run, or gives "".
func (j *joiner) whyLast(region *ir.Region) (why string) {
	code := j.codeOf(region)
	written := ir.Writable(code)
	for _, param := range region.Params {
		if param.InMemory() && ir.IsScalar(param.Var.Type) && written.Has(param.Var) {
			return "the host needs '" + param.Var.Name + "' from the first"
		}
	}
	// The host follows pointers, and reads members, to find the words of a region.
	ir.Each(code, func(s *ir.Assign) {
		t, root := s.Target.Type(), ir.RootOf(s.Target)
		_, isMember := s.Target.(*ir.Member)
		isOwn := ir.VarOf(ir.Outermost(s.Target)) != nil && !region.InMemory().Has(root)
		if !isOwn && (!ir.IsNumber(t) || isMember && ir.IsInteger(t)) {
			why = "the first may change where the second finds its data"
		}
	})
	return why
}

// add joins a region, or the regions of a loop.
func (j *joiner) add(next ir.Run) {
	code := ir.NewBlock()
	body, loop, trips := code, next[0].Loop, ir.Absent
	var index ir.Expr
	for _, v := range next[0].Before.Writes {
		delete(j.arguments, argumentKey{of: v})
	}
	if loop != nil {
		trips = j.newArgument(&ir.Param{Var: ir.NewTemp("trips", ir.Long)})
		first := loop.Index.Twin()
		j.arguments[argumentKey{of: loop.Index}] = j.newArgument(&ir.Param{Var: first, Host: loop.Index})
		each := code.Count("trip", ir.Number(0, first.Type), ir.Cast(ir.Use(j.region.Params[trips].Var), first.Type))
		each.Origin = ir.Origin{Pos: next[0].Region.Site.Pos}
		body = each.Body
		distance := ir.Arith(ir.Mul, ir.Use(each.Var), ir.Number(loop.Step, first.Type))
		index = ir.Use(body.Let(first.Name, ir.Arith(ir.Add, ir.Use(first), distance)))
	}
	for _, launching := range next {
		member := &ir.ChainMember{Site: launching.Region.Site, Loop: loop, Trips: trips}
		body.Add(j.bind(member, index))
		j.members = append(j.members, member)
		j.effects = append(j.effects, j.storage.Of(j.codeOf(launching.Region)))
	}
	if loop != nil {
		delete(j.arguments, argumentKey{of: loop.Index})
	}
	j.run = append(j.run, next...)
	j.stmts = append(j.stmts, sweep.Flatten(code)...)
	end := len(j.stmts)
	for sweep.FirstNest(j.stmts[end-1]) == nil {
		end--
	}
	for range next {
		j.ends = append(j.ends, end)
	}
}

func (j *joiner) newArgument(param *ir.Param) int {
	j.region.Params = append(j.region.Params, param)
	return len(j.region.Params) - 1
}

// bind gives a member its slots, and returns its code in terms of the chain's parameters. The index is that of its loop.
func (j *joiner) bind(member *ir.ChainMember, index ir.Expr) *ir.Block {
	region := member.Site.Region
	code := j.codeOf(region)
	assigned, effects := ir.Assigned(code), j.effects
	if member.Loop != nil {
		effects = append(slices.Clip(effects), j.storage.Of(code))
	}
	renamed, copies := map[*ir.Var]ir.Expr{}, ir.NewBlock()
	for _, param := range region.Params {
		at, isKnown := j.arguments[keyOf(param)]
		if !isKnown {
			own := *param
			if slices.ContainsFunc(j.region.Params, func(p *ir.Param) bool { return p.Var == param.Var }) {
				own.Var = param.Var.Twin()
			}
			at = j.newArgument(&own)
			j.arguments[keyOf(param)] = at
		}
		slot := ir.ChainSlot{Argument: at}
		value := ir.Use(j.region.Params[at].Var)
		if member.Loop != nil && param.Host == member.Loop.Index {
			slot.IsIndex, value = true, index
		}
		if !param.InMemory() && assigned.Has(param.Var) { // the other members must not see that
			value = ir.Use(copies.Let(param.Var.Name, value))
		}
		slot.IsExposed = ir.IsNumber(param.Host.Type) && slices.ContainsFunc(effects, func(e *storage.Effects) bool {
			return e.UnlikelyPointers(param.Host, true) != nil
		})
		if ir.VarOf(value) != param.Var {
			renamed[param.Var] = value
		}
		member.Slots = append(member.Slots, slot)
	}
	copies.Add(ir.CloneWith(code, renamed))
	return copies
}

// addChain makes the kernel of a chain.
func (l *Lowering) addChain(c *chain) {
	hasRun := ir.NewTemp("has_run", ir.Int)
	c.region.Params = append(c.region.Params, &ir.Param{Var: hasRun, Passing: ir.ByAddress})
	first, last := c.members[0], c.members[len(c.members)-1]
	code := l.write(c.group)
	body := ir.NewBlock(code.Ahead...)
	swept := body
	if code.Test != nil {
		swept = body.When(code.Test)
	}
	swept.Add(code.Swept)
	swept.Add(c.stmts[len(c.group.Source):]...)
	swept.Set(ir.Use(hasRun), ir.Number(1, ir.Int))

	kernel := &ir.Kernel{Body: body}
	l.addKernel(kernel, lower.NameOf(first.Site)+"_chain", first.Site.Pos, c.region)
	l.Program.Builds[kernel] = ir.WideOnly
	l.Program.Chains = append(l.Program.Chains, &ir.Chain{Members: c.members, Kernel: kernel, Arguments: len(c.region.Params)})

	if last.Loop != nil {
		last.Loop.EndsChain = true
	}
	// Two good versions of much code take long to compile, and the 'host' device will hardly need the second.
	const manyOperations = 1000
	isLarge := cost.Of(body, l.processor) > manyOperations
	for _, member := range c.members {
		for i, param := range member.Site.Region.Params {
			param.IsExposed = member.Slots[i].IsExposed
		}
		own := member.Site.Region.Kernels[device.Host]
		markSpare(l.Program.Kernels[own].Body)
		if code.Test == nil && isLarge && l.mayMixBuilds() {
			l.Program.Builds[own] = ir.PlainOnly
		}
	}
	_, line := last.Site.Pos.Line()
	l.remark(first.Site.Pos, "the regions from here to line %d run as one on the 'host' device", line)
}
