// Package inline puts the bodies of routines in place of their calls. It works ahead of planning, so a routine's
// loops are planned where they are called, and a caller's loop sees the subscripts of its routines.
//
//	#pragma acc parallel loop                    #pragma acc parallel loop
//	for (i = 0; i < n; i++)                      for (i = 0; i < n; i++) {
//	    a[i] = half(b[i]);                           double t; { double x = b[i]; t = x / 2; }
//	                                                 a[i] = t;
//	                                             }
//
// A loop that comes from a routine keeps to the levels of that routine. Package simplify tidies the new code.
package inline

import (
	"gangway/internal/analysis/loops"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// These bounds, in statements, keep the code and the time to compile it in proportion to the source.
const (
	// A small routine is inlined wherever it is called, until a region or routine has grown by smallGrowth.
	smallRoutine = 150
	smallGrowth  = 1500
	// Other routines may add largeGrowth to each. A unit gets only largeCopies of any one.
	largeGrowth = 3000
	largeCopies = 4
	// Gang routines may add gangGrowth, which only routines that multiply each other's calls reach.
	gangGrowth = 20000
)

// GangRoutines inlines the gang routines that regions call. Only then can a GPU launch their loops on all its gangs,
// so this is no optimisation to be switched off.
func GangRoutines(unit *ir.Unit, log *diag.Log) {
	for _, in := range newInliners(unit, log) {
		in.eachKernel(func(_ *ir.Region, kernel *ir.Kernel) {
			room := gangGrowth
			Calls(kernel.Body, func(call *ir.Call) *ir.Block {
				if !in.isForGangs(call.Func) || in.sourceOf(call.Func).size > room {
					return nil
				}
				room -= in.sourceOf(call.Func).size
				return in.accept(call)
			})
		})
	}
}

// LoopCalls inlines the calls in loops that may be parallel, so that those can have vectors.
func LoopCalls(unit *ir.Unit, log *diag.Log) {
	for _, in := range newInliners(unit, log) {
		in.eachKernel(func(r *ir.Region, kernel *ir.Kernel) {
			in.intoLoops(kernel.Body, r.Site.Directive == ir.Kernels)
		})
		in.intoRoutines()
	}
}

// An inliner works on the code of one class of devices.
type inliner struct {
	unit    *ir.Unit
	log     *diag.Log
	device  device.Type
	levels  func(*ir.Func) ir.Levels
	sources map[*ir.Func]*source
}

// source is a routine's body as it was written, from which all copies are made.
type source struct {
	body *ir.Block
	size int
	// largeCopies counts the copies that were not small.
	largeCopies int
}

func newInliners(unit *ir.Unit, log *diag.Log) (all []*inliner) {
	if len(unit.Funcs) == 0 {
		return nil
	}
	for _, class := range unit.Classes {
		in := &inliner{unit: unit, log: log, device: class[0], sources: map[*ir.Func]*source{}}
		in.levels = loops.RoutineLevels(unit, in.device)
		all = append(all, in)
	}
	return all
}

// eachKernel visits the kernels that call this class's routines. It leaves out serial regions, which have no plans.
func (in *inliner) eachKernel(visit func(*ir.Region, *ir.Kernel)) {
	for _, site := range in.unit.Sites {
		if site.Region == nil || site.Directive == ir.Serial {
			continue
		}
		for _, kernel := range site.Region.DistinctKernels() {
			if in.serves(kernel.Class[0]) {
				visit(site.Region, kernel)
			}
		}
	}
}

func (in *inliner) serves(t device.Type) bool {
	bodies := in.unit.Funcs[0].Bodies
	return bodies[t] == bodies[in.device]
}

func (in *inliner) isForGangs(f *ir.Func) bool { return in.levels(f)&ir.Gang != 0 }

func (in *inliner) sourceOf(f *ir.Func) *source {
	if in.sources[f] != nil {
		return in.sources[f]
	}
	s := &source{body: ir.CloneSharing(f.Bodies[in.device])}
	barred := (ir.Gang | ir.Worker | ir.Vector) &^ in.levels(f)
	ir.Each(s.body, func(stmt ir.Stmt) {
		s.size++
		if loop, ok := stmt.(*ir.For); ok {
			loop.Inlined = true
			loop.Barred |= barred
		}
	})
	in.sources[f] = s
	return s
}

// accept gives the body for a call that is to be inlined.
func (in *inliner) accept(call *ir.Call) *ir.Block {
	in.remark(call, "'%s' is inlined")
	return in.sourceOf(call.Func).body
}

func (in *inliner) remark(call *ir.Call, format string) {
	// A call that stands at its own routine is the compiler's: it leads on from the entry for other files.
	if call.Pos.Source != nil && call.Pos != call.Func.Pos {
		in.log.Remarkf(call.Pos, format, call.Func.Name)
	}
}

// intoRoutines works on the routines that will be compiled: those that other files may call, and those of which a
// call is left.
func (in *inliner) intoRoutines() {
	var waiting []*ir.Func
	isNeeded := map[*ir.Func]bool{}
	need := func(f *ir.Func) {
		if f != nil && f.Body != nil && !isNeeded[f] {
			isNeeded[f] = true
			waiting = append(waiting, f)
		}
	}
	needCallees := func(code *ir.Block) { ir.Each(code, func(call *ir.Call) { need(call.Func) }) }
	for _, f := range in.unit.Funcs {
		if f.Public {
			need(f)
		}
	}
	for _, site := range in.unit.Sites {
		if site.Region != nil {
			needCallees(site.Region.Kernels[in.device].Body)
		}
	}
	for i := 0; i < len(waiting); i++ {
		body := waiting[i].Bodies[in.device]
		if ir.Has[*ir.Call](body) {
			in.sourceOf(waiting[i]) // before it changes
			in.intoLoops(body, !in.isForGangs(waiting[i]))
			needCallees(body)
		}
	}
}

// intoLoops inlines the calls in the loops of one body that may be parallel. Unless examinesAll is set, a loop with no
// directive, and no parallel loop around it, may be so only if it is innermost.
func (in *inliner) intoLoops(body *ir.Block, examinesAll bool) {
	smallRoom, largeRoom := smallGrowth, largeGrowth
	choose := func(call *ir.Call) *ir.Block {
		if in.isForGangs(call.Func) {
			return nil
		}
		switch s := in.sourceOf(call.Func); {
		case s.size <= min(smallRoutine, smallRoom):
			smallRoom -= s.size
		case s.size <= largeRoom && s.largeCopies < largeCopies:
			largeRoom -= s.size
			s.largeCopies++
		default:
			in.remark(call, "'%s' is not inlined, since the code would grow too large")
			return nil
		}
		return in.accept(call)
	}
	ir.Walk(body, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		if !ok || loop.Asked().Mode == ir.Seq {
			return true
		}
		if examinesAll || loop.Directive != nil || !ir.Has[*ir.For](loop.Body) {
			Calls(loop, choose)
			return false
		}
		return true
	})
}
