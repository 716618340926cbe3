package ir

// Flow is what is known of the host code around a unit's regions. It lets neighbouring regions run as one.
//
// A front end fills the first two fields, beside the Unit's Hosts. Package flow works out the others.
type Flow struct {
	// Interludes describes the statements of Hosts that stand for harmless code, where their own form does not show it.
	Interludes map[Stmt]*Interlude
	// Loops describes the loops of Hosts that count by a constant step.
	Loops map[Stmt]*HostLoop
	// OwnStatics holds the static variables that only one function can name.
	OwnStatics VarSet

	Runs       []Run
	Workspaces map[*Var]*Workspace
}

// NoteInterlude says what a statement of host code does.
func (f *Flow) NoteInterlude(s Stmt, does *Interlude) {
	if f.Interludes == nil {
		f.Interludes = map[Stmt]*Interlude{}
	}
	f.Interludes[s] = does
}

// NoteLoop says that a loop of host code counts.
func (f *Flow) NoteLoop(s Stmt, loop *HostLoop) {
	if f.Loops == nil {
		f.Loops = map[Stmt]*HostLoop{}
	}
	f.Loops[s] = loop
}

// Interlude is host code that always goes on to the next statement, and touches nothing but some numbers by their
// names. A directive that has nothing to do on the host device is one.
type Interlude struct{ Reads, Writes []*Var }

// HostLoop is a loop of host code.
type HostLoop struct {
	Index *Var
	Step  int64
	// EndsChain asks the front end to call __gangway_end_chain after the loop.
	EndsChain bool
}

// Run is regions that host code launches one after another, with only interludes between them.
type Run []*Launching

// Launching is one region of a Run.
type Launching struct {
	Region *Region
	// Before is all that the host does since the previous region.
	Before Interlude
	// Loop, if not nil, is around the region. Its body has only regions of the run.
	Loop *HostLoop
}

// Workspace is an array, or the target of a pointer, whose elements only the regions of one function use.
type Workspace struct {
	// Repeats gives, for some of those regions, how many host loops can bring control back to it while the workspace
	// lives. With none, the region finds only what the regions ahead of it have stored.
	Repeats map[*Region]int
}

// Chain is neighbouring regions that have one kernel on the host device. The runtime puts each off until it has the
// words of all.
type Chain struct {
	Members []*ChainMember
	// Kernel takes Arguments words. The last is the address of an int, which it sets if it has done the work.
	Kernel    *Kernel
	Arguments int
}

// ChainMember is one region of a Chain.
type ChainMember struct {
	Site *Site
	// Slots has an element for each of the region's Params.
	Slots []ChainSlot
	// Loop is the host's loop around the region, or nil. Trips is then the argument that counts its iterations.
	Loop  *HostLoop
	Trips int
}

// ChainSlot says where a chain's kernel finds a parameter of a member. Those that share an argument must be equal.
type ChainSlot struct {
	Argument int
	// IsIndex is set for the index of the member's loop, of which the kernel gets the first value.
	IsIndex bool
	// IsExposed is set for a scalar at which no pointer of an earlier member may point.
	IsExposed bool
}
