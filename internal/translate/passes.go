package translate

import (
	"gangway/internal/analysis/data"
	"gangway/internal/analysis/flow"
	"gangway/internal/analysis/plan"
	"gangway/internal/check"
	"gangway/internal/device"
	"gangway/internal/lower"
	"gangway/internal/lower/cpu"
	"gangway/internal/lower/gpu"
	"gangway/internal/opt/fuse"
	"gangway/internal/opt/inline"
	"gangway/internal/opt/reorder"
	"gangway/internal/opt/simplify"
)

// A pass is one row of the table.
type pass struct {
	// name is what --dump-ir, --time-passes and internal errors call the pass.
	name string
	// optimisation is the name by which --no-pass switches it off, and "" if no program can do without it.
	// Several rows may have the same.
	optimisation string
	// needs names the other optimisations without which it is pointless, and so is skipped.
	needs []string
	// after names the passes whose work it builds on.
	after []string
	run   func(*job)
	// leaves is set where a pass changes the form of the IR. It holds for the rows below too.
	leaves form
}

// passes is the whole way from a front end's IR to what the emitter prints.
var passes = []pass{
	{name: "parse", run: func(*job) {}, leaves: sourceCode},
	{name: "data", run: decideData, leaves: deviceCode},
	{name: "flow", optimisation: "sweep", after: []string{"data"}, run: func(j *job) { flow.Study(j.unit, j.log) }},
	// A link by Gangway starts after this row, with the code that it stores.
	{name: "link", optimisation: "link", after: []string{"data"}, run: store},

	// The optimisations from here to "plan" serve every device.
	{name: "gang-routines", after: []string{"data"}, run: func(j *job) { inline.GangRoutines(j.unit, j.log) }},
	{
		name: "inline", optimisation: "inline", after: []string{"gang-routines"},
		run: func(j *job) { inline.LoopCalls(j.unit, j.log) },
	},
	{name: "simplify", optimisation: "simplify", after: []string{"inline"}, run: func(j *job) { simplify.Unit(j.unit) }},
	{name: "fuse", optimisation: "fuse", after: []string{"simplify"}, run: fuseLoops},
	{name: "interchange", optimisation: "interchange", after: []string{"fuse"}, run: orderLoops},

	{name: "plan", after: []string{"interchange"}, run: func(j *job) { plan.Unit(j.unit, j.log) }},
	{name: "byte-strides", after: []string{"plan"}, run: func(j *job) { lower.SpellByteStrides(j.unit) }},

	// The GPUs' lowering makes a copy of the planned code. The CPU's uses that code up, so it comes second.
	{name: "gpu", after: []string{"byte-strides"}, run: lowerForGPUs, leaves: gpuCode},

	{name: "drop-pacing", after: []string{"gpu"}, run: func(j *job) { cpu.DropPacing(j.unit) }, leaves: deviceCode},
	{name: "check", after: []string{"drop-pacing"}, run: addChecks},
	{name: "shapes", optimisation: "simplify", after: []string{"gpu"}, run: func(j *job) { simplify.HoistShapes(j.unit) }},
	{name: "calls", after: []string{"check", "shapes"}, run: routeCalls, leaves: cpuCode},
	{name: "sweep", optimisation: "sweep", after: []string{"calls", "flow"}, run: onCPU((*cpu.Lowering).Sweep)},
	{name: "slabs", optimisation: "sweep", after: []string{"sweep"}, run: onCPU((*cpu.Lowering).ShareSlabs)},
	{name: "indices", after: []string{"slabs"}, run: onCPU((*cpu.Lowering).OwnIndices)},
	{
		name: "block-order", optimisation: "jam", needs: []string{"vector", "promote"}, after: []string{"indices"},
		run: onCPU((*cpu.Lowering).OrderBlocks),
	},
	{name: "crew", optimisation: "crew", after: []string{"calls"}, run: onCPU((*cpu.Lowering).KeepTeams)},
	{name: "forks", after: []string{"indices", "crew"}, run: onCPU((*cpu.Lowering).FindForks)},
	{name: "bands", optimisation: "jam", after: []string{"forks"}, run: onCPU((*cpu.Lowering).CutBands)},
	{name: "tile", optimisation: "tile", after: []string{"bands"}, run: onCPU((*cpu.Lowering).Tile)},
	{name: "collapse", after: []string{"tile"}, run: onCPU((*cpu.Lowering).Collapse)},
	{name: "fallback", after: []string{"collapse"}, run: onCPU((*cpu.Lowering).KeepFallbacks)},
	{name: "stream", optimisation: "stream", after: []string{"fallback"}, run: onCPU((*cpu.Lowering).Stream)},
	{name: "gangs", after: []string{"forks"}, run: onCPU((*cpu.Lowering).ShareAmongGangs)},
	{name: "count", after: []string{"fallback", "gangs"}, run: onCPU((*cpu.Lowering).CountIterations)},
	{name: "balance", optimisation: "balance", after: []string{"count"}, run: onCPU((*cpu.Lowering).Balance)},
	{name: "threshold", optimisation: "threshold", after: []string{"count"}, run: onCPU((*cpu.Lowering).Threshold)},
	{name: "parts", after: []string{"stream", "balance", "threshold"}, run: onCPU((*cpu.Lowering).CutIntoParts)},
	{name: "tally", optimisation: "tally", after: []string{"parts"}, run: onCPU((*cpu.Lowering).PrivatizeHistograms)},
	{name: "outline", after: []string{"tally"}, run: onCPU((*cpu.Lowering).Outline)},
	{name: "bind", after: []string{"outline"}, run: onCPU((*cpu.Lowering).Bind)},
	{name: "complex", optimisation: "vector", after: []string{"bind"}, run: onCPU((*cpu.Lowering).SplitComplex)},

	// The next three record in plans what outer loops could do. "vector" takes the best offer for each nest.
	{
		name: "promote", optimisation: "promote", needs: withVectors, after: []string{"complex"},
		run: onCPU((*cpu.Lowering).Promote),
	},
	{
		name: "outer", optimisation: "outer", needs: withVectors, after: []string{"promote"},
		run: onCPU((*cpu.Lowering).OfferOuterLanes),
	},
	{
		name: "jam", optimisation: "jam", needs: withVectors, after: []string{"promote"},
		run: onCPU((*cpu.Lowering).OfferJams),
	},
	{
		name: "widen", optimisation: "widen", needs: withVectors, after: []string{"outer", "jam"},
		run: onCPU((*cpu.Lowering).Widen),
	},
	{name: "vector", optimisation: "vector", after: []string{"outer", "jam", "widen"}, run: vectorize},

	{name: "neighbours", optimisation: "tally", after: []string{"vector"}, run: onCPU((*cpu.Lowering).GroupTallies)},
	{name: "atomics", after: []string{"vector"}, run: onCPU((*cpu.Lowering).LowerAtomics)},
	{name: "lanes", after: []string{"vector"}, run: onCPU((*cpu.Lowering).MarkLanes)},
	{name: "storage", after: []string{"lanes"}, run: onCPU((*cpu.Lowering).PlaceStorage)},
	{
		name: "call-widest", optimisation: "widen", needs: withVectors, after: []string{"storage"},
		run: onCPU((*cpu.Lowering).CallWidest),
	},
}

var withVectors = []string{"vector"}

func vectorize(j *job) { j.cpu.Vectorize(j.isOn("stream")) }

func decideData(j *job) {
	data.Decide(j.unit, append(device.CPUTypes(), j.options.GPU.Types()...), j.log)
}

func fuseLoops(j *job) {
	fuse.Unit(j.unit, cpu.Appraiser{Processor: j.options.Processor.Processor()}, j.log)
}

func orderLoops(j *job) { reorder.Unit(j.unit, j.options.Processor.Processor(), j.log) }

func lowerForGPUs(j *job) {
	if len(j.options.GPU.Platforms) > 0 {
		j.offloads = gpu.Lower(j.unit, j.options.GPU, j.log)
	}
}

func addChecks(j *job) {
	if j.options.Checked {
		check.Instrument(j.unit, j.log)
	}
}

func routeCalls(j *job) {
	j.cpu = cpu.RouteCalls(j.unit, j.options.Processor.Processor(), j.log)
}

func onCPU(step func(*cpu.Lowering)) func(*job) { return func(j *job) { step(j.cpu) } }
