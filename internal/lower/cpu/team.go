package cpu

import (
	"cmp"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// KeepTeams makes the threads stay together, as one team, through each kernel that fans out more than once. They
// then wait for the next loop instead of going to sleep.
//
//	kernel(context, args) { loops }        kernel(context, args) { loops }
//	                                       entry(context, args) { gw_phases(context, args, kernel); }
func (l *Lowering) KeepTeams() {
	var funcs []*ir.Func
	entries := map[*ir.Func]*ir.Func{}
	for _, f := range l.Program.Funcs {
		funcs = append(funcs, f)
		if l.regionOf(f) != nil && countForks(f.Body) > 1 {
			l.remark(f.Pos, "the threads stay together from one loop to the next")
			entries[f] = l.teamEntry(f)
			funcs = append(funcs, entries[f])
		}
	}
	l.Program.Funcs = funcs
	for i, f := range l.Program.Entries {
		l.Program.Entries[i] = cmp.Or(entries[f], f)
	}
	for kernel, f := range l.Program.Kernels {
		l.Program.Kernels[kernel] = cmp.Or(entries[f], f)
	}
}

// teamEntry makes the function that runs a kernel with a team, and hands it the kernel's symbol.
func (l *Lowering) teamEntry(kernel *ir.Func) *ir.Func {
	entry := lower.NewFunc(kernel.Name+"_phases", ir.Void, kernel.Params...)
	entry.Body.Add(lower.Call(prim.Phases, ir.Use(l.context), ir.Use(wordsOf(kernel)), &ir.FuncAddress{Func: kernel}))
	entry.Pos = kernel.Pos
	entry.Symbol = kernel.Symbol
	kernel.Symbol = ""
	kernel.Outlined = true
	return entry
}

// countForks says how often one run of a statement may fan out: 0, 1, or 2 for any more.
func countForks(s ir.Stmt) int {
	if ir.IsSpread(s) {
		return 1
	}
	most := 0
	for _, block := range ir.Blocks(s) {
		sum := 0
		for _, inner := range block.Stmts {
			sum += countForks(inner)
		}
		most = max(most, sum)
	}
	if ir.IsLoop(s) {
		most *= 2
	}
	return min(most, 2)
}
