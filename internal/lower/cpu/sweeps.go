package cpu

import (
	"slices"

	"gangway/internal/analysis/cost"
	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/lower/simd"
	"gangway/internal/lower/sweep"
	"gangway/internal/target/prim"
)

// Sweep fuses the nests that follow each other, in one region or in a chain of them, and contracts their workspaces.
func (l *Lowering) Sweep() {
	// Whether a workspace can be contracted depends on all its users, which may be grouped otherwise if it cannot.
	const mostRounds = 8
	s := &sweeper{Lowering: l, barred: &ir.VarSet{}}
	for round := 1; ; round++ {
		s.hasWorkspaces = round < mostRounds
		s.findAll()
		if !s.barWorkspaces() {
			break
		}
	}
	for _, r := range s.refusals {
		if r.Why != "" && r.Earlier.Var.Storage != ir.Temporary && r.Later.Var.Storage != ir.Temporary && shareArray(r) {
			l.remarkOn(r.Later, "not fused with %s, since %s", sweep.Describe(r.Earlier), r.Why)
		}
	}
	for _, chain := range s.chains {
		l.addChain(chain)
	}
	for _, block := range s.blocks {
		l.rewrite(block)
	}
}

type sweeper struct {
	*Lowering
	// barred holds the workspaces that have turned out to need all their elements.
	barred        *ir.VarSet
	hasWorkspaces bool

	chains   []*chain
	blocks   []*sweptBlock
	refusals []sweep.Refusal
	// users lists the code that uses each workspace.
	users map[*ir.Var][]*workspaceUser
}

// sweptBlock is a block of a kernel, whose statements are to be replaced by some among which there are groups.
type sweptBlock struct {
	block  *ir.Block
	stmts  []ir.Stmt
	groups []*sweep.Group
}

// workspaceUser is a group, or else a whole kernel.
type workspaceUser struct {
	group   *sweep.Group
	code    *ir.Block
	context depend.Context
	// variable is the workspace as that code knows it, and isFresh is set if the code never finds old values there.
	variable *ir.Var
	isFresh  bool
}

func (s *sweeper) findAll() {
	s.chains, s.blocks, s.refusals, s.users = nil, nil, nil, map[*ir.Var][]*workspaceUser{}
	chained := map[*ir.Region]bool{}
	for _, run := range s.Program.Unit.Flow.Runs {
		for len(run) > 0 {
			taken := 1
			if c := s.findChain(run); c != nil {
				s.chains, taken = append(s.chains, c), len(c.run)
				for _, member := range c.run {
					chained[member.Region] = true
				}
			}
			run = run[taken:]
		}
	}
	for _, f := range s.Program.Funcs {
		// The kernels of a chain's members are seldom needed, and must leave whole workspaces to each other.
		if region := s.regionOf(f); region != nil && !chained[region] {
			s.findInKernel(f.Body, region)
		}
	}
}

// finder looks for groups in the code of a region, which may be a chain's.
func (s *sweeper) finder(body *ir.Block, region *ir.Region) *sweep.Finder {
	hosts := hostsOf(region)
	return &sweep.Finder{
		Machine: sweepMachine{s.Lowering}, Body: body, Context: s.dependenceContext(body, region.InMemory()), Storage: s.storage,
		IsWorkspace: func(v *ir.Var) bool {
			return s.hasWorkspaces && s.Program.Unit.Flow.Workspaces[hosts[v]] != nil && !s.barred.Has(hosts[v])
		},
	}
}

// hostsOf gives the host's variable for each parameter of a region.
func hostsOf(region *ir.Region) map[*ir.Var]*ir.Var {
	hosts := map[*ir.Var]*ir.Var{}
	for _, param := range region.Params {
		hosts[param.Var] = param.Host
	}
	return hosts
}

func (s *sweeper) findInKernel(body *ir.Block, region *ir.Region) {
	finder := s.finder(body, region)
	grouped := map[ir.Stmt]bool{}
	var visit func(block *ir.Block, repeats int)
	visit = func(block *ir.Block, repeats int) {
		swept := &sweptBlock{block: block, stmts: sweep.Flatten(block)}
		for rest := swept.stmts; len(rest) > 0; {
			var group *sweep.Group
			if sweep.FirstNest(rest[0]) != nil {
				var refusal sweep.Refusal
				group, refusal = finder.Longest(rest, nil)
				s.refusals = append(s.refusals, refusal)
			}
			if group != nil {
				swept.groups, rest = append(swept.groups, group), rest[len(group.Source):]
				for _, stmt := range group.Source {
					grouped[stmt] = true
				}
				s.noteUsers(group, ir.NewBlock(group.Source...), finder, region, func(w *ir.Workspace) bool {
					count, isKnown := w.Repeats[region]
					return isKnown && count+repeats == 0 && !ir.Has[*ir.Goto](body)
				})
				continue
			}
			if !ir.IsSpread(rest[0]) && sweep.FirstNest(rest[0]) != nil {
				for _, inner := range ir.Blocks(rest[0]) {
					visit(inner, repeats+countIf(ir.IsLoop(rest[0])))
				}
			}
			rest = rest[1:]
		}
		if swept.groups != nil {
			s.blocks = append(s.blocks, swept)
		}
	}
	visit(body, 0)

	var outside ir.VarSet
	ir.Walk(body, func(stmt ir.Stmt) bool {
		if !grouped[stmt] {
			ir.Slots(stmt, func(slot *ir.Expr) { ir.Inspect(*slot, func(e ir.Expr) { outside.Add(ir.VarOf(e)) }) })
		}
		return !grouped[stmt]
	})
	for _, param := range region.Params {
		if s.Program.Unit.Flow.Workspaces[param.Host] == nil || !outside.Has(param.Var) {
			continue
		}
		if slices.ContainsFunc(s.users[param.Host], func(u *workspaceUser) bool { return grouped[u.code.Stmts[0]] }) {
			s.users[param.Host] = append(s.users[param.Host], &workspaceUser{code: body}) // it may read what a group stores
		} else {
			s.users[param.Host] = append(s.users[param.Host], &workspaceUser{code: body, context: finder.Context, variable: param.Var})
		}
	}
}

func countIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (s *sweeper) noteUsers(group *sweep.Group, code *ir.Block, finder *sweep.Finder, region *ir.Region, isFresh func(*ir.Workspace) bool) {
	used := ir.Free(code)
	for _, param := range region.Params {
		if workspace := s.Program.Unit.Flow.Workspaces[param.Host]; workspace != nil && used.Has(param.Var) {
			user := &workspaceUser{group, code, finder.Context, param.Var, isFresh(workspace)}
			s.users[param.Host] = append(s.users[param.Host], user)
		}
	}
}

// barWorkspaces bars those that groups have hoped in vain to contract, and reports whether there were any. No value may
// pass through a contracted workspace from one user to another, or from one run of a user to the next.
func (s *sweeper) barWorkspaces() (hasBarred bool) {
	for host, users := range s.users {
		isHoped, isLost := false, false
		for _, u := range users {
			hopes := u.group != nil && slices.Contains(u.group.Hoped, u.variable)
			isHoped = isHoped || hopes
			isLost = isLost || hopes && !slices.Contains(u.group.Workspaces, u.variable)
		}
		mayReadOthers := func(u *workspaceUser) bool {
			return u.variable == nil || !depend.NewReuse(u.code, u.context).ReadsOnlyItsOwn(u.variable)
		}
		isAlone := len(users) == 1 && users[0].isFresh
		if isHoped && (isLost || !isAlone && slices.ContainsFunc(users, mayReadOthers)) {
			s.barred.Add(host)
			hasBarred = true
		}
	}
	return hasBarred
}

func shareArray(r sweep.Refusal) bool {
	used := ir.Free(r.Later)
	return slices.ContainsFunc(ir.Free(r.Earlier).List, func(v *ir.Var) bool { return !ir.IsNumber(v.Type) && used.Has(v) })
}

// rewrite puts the code of a block's groups in place of their statements, which stay for when a test fails.
func (l *Lowering) rewrite(swept *sweptBlock) {
	var stmts []ir.Stmt
	rest := swept.stmts
	for _, group := range swept.groups {
		at := slices.Index(rest, group.Source[0])
		stmts, rest = append(stmts, rest[:at]...), rest[at+len(group.Source):]
		code := l.write(group)
		if stmts = append(stmts, code.Ahead...); code.Test == nil {
			stmts = append(stmts, code.Swept)
			continue
		}
		apart := ir.NewBlock(code.Rest...)
		markSpare(apart)
		stmts = append(stmts, &ir.If{Cond: code.Test, Then: code.Swept, Else: apart})
	}
	swept.block.Stmts = slices.Concat(stmts, rest)
}

func (l *Lowering) write(group *sweep.Group) sweep.Code {
	group.Describe(func(loop *ir.For, text string) { l.remarkOn(loop, "%s", text) })
	return group.Write()
}

// markSpare notes that the nests of some code run only when a sweep cannot.
func markSpare(code ir.Stmt) {
	ir.Each(code, func(loop *ir.For) {
		if ir.IsSpread(loop) {
			loop.Plan.IsSpare = true
		}
	})
}

type sweepMachine struct{ *Lowering }

func (m sweepMachine) Work(code *ir.Block) (work ir.Expr, isUneven bool) {
	return estimateCode(code, m.processor)
}

func (m sweepMachine) Operations(code *ir.Block) int64 { return cost.Of(code, m.processor) }

func (m sweepMachine) Parts(trips, work ir.Expr) ir.Expr {
	if work == nil {
		work = unknownWork
	}
	return lower.Pure(prim.Parts, ir.Use(m.context), trips, work, ir.LongConst(0), ir.LongConst(1))
}

func (m sweepMachine) CanHaveLanes(loop *ir.For) bool { return simd.CanHaveLanes(loop, m.processor) }
