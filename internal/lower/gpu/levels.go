package gpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// level is the size of a team: the threads that stand together for one flow of control.
type level int

// The numbers are those that the launcher's prelude takes.
const (
	threadLevel level = iota
	workerLevel
	gangLevel
	gridLevel
)

func (at level) String() string { return [...]string{"thread", "worker", "gang", "grid"}[at] }

// member gives this thread's team of one level, as a number within the larger team around it, and how
// many such teams that has.
func member(part, whole level) (number, count ir.Expr) {
	switch {
	case part == whole:
		return zero, one
	case whole == gridLevel:
		number, count = member(part, gangLevel)
		before := ir.Arith(ir.Mul, lower.Pure(prim.Block), count)
		return ir.Arith(ir.Add, before, number), ir.Arith(ir.Mul, lower.Pure(prim.Blocks), count)
	case whole == workerLevel:
		return lower.Pure(prim.Lane), lower.Pure(prim.Lanes)
	case part == workerLevel:
		return lower.Pure(prim.Worker), lower.Pure(prim.Workers)
	}
	return lower.Pure(prim.Thread), lower.Pure(prim.Threads)
}

// leads tests whether this thread is the one that acts for its team.
func leads(at level) ir.Expr {
	number, _ := member(threadLevel, at)
	return ir.Compare(ir.Eq, number, zero)
}

// levelNames spells the parallelism between a team and its parts.
func levelNames(part, whole level) ir.Levels {
	var levels ir.Levels
	if whole == gridLevel {
		levels = ir.Gang
	}
	return levels | [...]ir.Levels{threadLevel: ir.Vector, workerLevel: ir.Worker, gangLevel: 0}[part]
}

// collectives holds the operations that all of a team's threads must reach together, for each size of team.
var collectives = [...]struct{ barrier, reduce, broadcast prim.ID }{
	workerLevel: {prim.WorkerBarrier, prim.WorkerReduce, prim.WorkerBroadcast},
	gangLevel:   {prim.GangBarrier, prim.GangReduce, prim.GangBroadcast},
}

func typeOf(v *ir.Var) ir.Expr {
	return ir.Invoke(prim.TypeOf, v.Type, ir.Use(v))
}

// reduce combines the team's values of v, and leaves every thread with the same result.
func (l *lowering) reduce(b *ir.Block, at level, v *ir.Var, combine func(total, partial ir.Expr) ir.Expr) {
	other := ir.NewTemp("other", v.Type)
	b.Add(&ir.Decl{Var: other, Init: ir.Use(v)})
	combined := combine(ir.Use(v), ir.Use(other))
	b.Add(lower.Call(collectives[at].reduce, ir.Use(l.context), typeOf(v), ir.Use(v), ir.Use(other), combined))
}
