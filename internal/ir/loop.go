package ir

import (
	"cmp"
	"strings"

	"gangway/internal/device"
	"gangway/internal/diag"
)

// PerDevice holds a value that device_type clauses can change.
type PerDevice[T any] struct {
	Default T
	Named   map[device.Type]T
}

// On gives the value for one device type.
func (p PerDevice[T]) On(t device.Type) T {
	if value, ok := p.Named[t]; ok {
		return value
	}
	return p.Default
}

// Names reports whether t has a value of its own.
func (p PerDevice[T]) Names(t device.Type) bool { _, ok := p.Named[t]; return ok }

// Levels is a set of levels of parallelism.
type Levels uint8

// The levels, innermost first, so that a set compares as its outermost level.
const (
	Vector Levels = 1 << iota
	Worker
	Gang
)

func (levels Levels) String() string {
	var names []string
	for i, name := range []string{"gang", "worker", "vector"} {
		if levels&(Gang>>i) != 0 {
			names = append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, " "), "seq")
}

// Mode is what the user says about a loop's iterations.
type Mode int

// The modes. The front end resolves a loop that names none.
const (
	Auto Mode = iota
	Independent
	Seq
)

// Schedule is what a loop directive asks of one device type.
type Schedule struct {
	Mode     Mode
	Levels   Levels
	GangDim  int    // from 0
	Chunk    Expr   // of gang(static:), as a Long; nil for *
	Collapse int    // at least 1
	Tile     []Expr // outermost loop first, as Longs; nil for *
	// Gangs, Workers and Lanes are the constant sizes given with those levels, or 0.
	Gangs, Workers, Lanes int64
}

// Depth is the number of loops that the directive covers.
func (s Schedule) Depth() int { return max(s.Collapse, len(s.Tile)) }

// Datum is a variable, element or section in a private, firstprivate or reduction clause.
type Datum struct {
	Pos   diag.Pos
	Text  string // as the user spelt it
	Place Expr   // for a section, its first element
	Count Expr   // the length of a section, as a Long; otherwise nil
	// IsIndex is set for the index of a loop that counts in another variable. No clause names it.
	IsIndex bool
}

// Reduction is one variable of a reduction clause, written or implied.
type Reduction struct {
	Datum
	Op Op
	// SkipsNaN is set when the updates call fmax or fmin, for which a NaN is missing data.
	SkipsNaN bool
	// DropsNaN is set when no update stores a NaN, so that no partial result is one.
	DropsNaN bool
	// Inferred is set when no clause asks for the reduction.
	Inferred bool
	// Logical is set for a BitXor of truth values, which messages spell as .neqv.
	Logical bool
}

// Window is the part of an array that a cache directive names.
type Window struct {
	Pos  diag.Pos
	Text string
	// First is its first element. Lengths, outermost first, go with the last subscripts of that.
	First   Expr
	Lengths []int64
}

// LoopDirective is a loop construct.
type LoopDirective struct {
	Pos        diag.Pos
	Schedules  PerDevice[Schedule]
	Private    []Datum
	Reductions []Reduction
	// Concurrent is set when the language lets iterations reuse storage with no clause, as do concurrent does.
	Concurrent bool
	// IsFallback is set on a loop that is a whole Else block, where Then is the same nest in another order.
	IsFallback bool
	// Clash is set by analysis if the loop must run in order all the same.
	Clash *Clash
}

// Plan says how a loop may run. A loop that has one is counted: its bounds and step can be
// evaluated once, its body leaves the index alone, and nothing jumps out of it.
type Plan struct {
	// Independent is set when no iteration touches memory that another writes, apart from the
	// variables listed here, provided that Condition holds.
	Independent bool
	Condition   Expr // tested before the loop; nil means always
	// OverlapOnly is set when Condition asks only that arrays do not overlap.
	OverlapOnly bool
	// Apart is set when independence was proved, so that Condition implies those of inner loops that are OverlapOnly.
	Apart bool
	// Shared is set when the gangs that reach the loop divide its iterations along GangDim.
	Shared  bool
	GangDim int
	Chunk   Expr // iterations dealt to each gang in turn; nil for one block each
	// Spread is set when the loop is where execution fans out across the device, to at most
	// MaxGangs gangs if that is not nil. The code around it runs once.
	Spread   bool
	MaxGangs Expr
	// Redundant, on a Spread loop, makes each iteration one whole gang of a grid of this shape.
	// A count below 1 stands for the device's default.
	Redundant []Expr
	// IsCut, on a Spread loop of a CPU kernel, is set if each iteration is already the share of one thread.
	IsCut bool
	// IsSpare, on a Spread loop of a CPU kernel, is set if it runs only when a sweep that includes it cannot.
	IsSpare bool
	// Lanes is set on an innermost loop whose iterations may run as vector lanes.
	Lanes bool
	// Traffic, on such a loop of a CPU kernel, may say how far away its nest's data is, as gw_traffic does.
	Traffic Expr
	// Upcoming, on an inner loop of a sweep, lists addresses for each iteration to prefetch, as Longs.
	Upcoming []Expr
	// Work, on a Spread loop of a CPU kernel, is roughly how many operations the whole nest takes, as a Double.
	// It is nil if that is not known. Uneven is set when some iterations take much longer than others.
	Work   Expr
	Uneven bool
	// Promotes, on a loop of a CPU kernel, is set if its inner loops may keep in registers the elements that they
	// update. Forms lists the ways in which it has been offered to run on vectors.
	Promotes bool
	Forms    []Form
	// Widest is its form on processors that have the widest vectors, if it gains by those; or nil.
	Widest *Form
	// Collapse counts the tightly nested, rectangular loops that run as one. Tile is nil, or as long.
	Collapse int
	Tile     []Expr

	// Each thread has its own copy of these variables.
	Private      []*Var
	FirstPrivate []*Var // starting with the value from before the loop
	Reductions   []Reduction
	// Last lists the scalars among the copies whose final value is needed after the loop.
	Last []LastValue
}

// LastValue is a scalar that keeps the value from the last iteration that assigned it.
type LastValue struct {
	Var    *Var
	Always bool // every iteration assigns it
}
