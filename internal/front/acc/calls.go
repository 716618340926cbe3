package acc

import (
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// This file holds the rules on who may call whom. The order of gang, worker and vector is not among them: that depends
// on the levels that analysis infers.

// CompiledForDevices notes that device code may call a procedure, with or without a routine directive.
func (f *File) CompiledForDevices(procedure Procedure) { f.onDevice[procedure.Symbol] = true }

// CallOfRuntime reports a call, from device code, of a routine of OpenACC's library other than acc_on_device.
func (f *File) CallOfRuntime(pos diag.Pos, name string) {
	f.Log.Warnf(pos, "OpenACC allows '%s' only in host code; it cannot be called on a GPU", name)
}

type hostCall struct {
	pos            diag.Pos
	caller, callee Procedure
}

// WatchesHostCalls reports whether [File.CallOnHost] can find any fault, so that the calls are worth looking for.
func (f *File) WatchesHostCalls() bool { return f.hasNoHost }

// CallOnHost notes a call that is outside any compute construct.
func (f *File) CallOnHost(pos diag.Pos, caller, callee Procedure) {
	if f.isNoHost(callee.Symbol) {
		f.hostCalls = append(f.hostCalls, hostCall{pos, caller, callee})
	}
}

func (f *File) isNoHost(symbol string) bool {
	return f.routines[symbol] != nil && f.routines[symbol].NoHost
}

func (f *File) checkHostCalls() {
	for _, call := range f.hostCalls {
		caller := call.caller.Symbol
		isImplicitRoutine := f.onDevice[caller] && f.routines[caller] == nil // which is nohost if its callee is
		if !f.isNoHost(caller) && !isImplicitRoutine {
			f.Log.Warnf(call.pos, "'%s' is 'nohost', so OpenACC allows a call outside a compute construct "+
				"only in another 'nohost' routine", call.callee.Name)
		}
	}
}

// devicePlace is what surrounds a statement of device code.
type devicePlace struct {
	inRegion bool
	routine  *Routine // nil in a region, and in a routine that has no directive
	// gangDim is the dimension, from 1, of the innermost gang loop; 0 is none.
	gangDim int
}

func (f *File) checkDeviceCode(code *ir.Block, at devicePlace) {
	ir.Walk(code, func(s ir.Stmt) bool {
		switch s := s.(type) {
		case *ir.Call:
			f.checkDeviceCall(s, at)
		case *ir.For:
			if s.Directive != nil && s.Directive.Schedules.Default.Levels&ir.Gang != 0 {
				f.checkGangLoop(s, at)
				return false
			}
		}
		return true
	})
}

func (f *File) checkGangLoop(loop *ir.For, at devicePlace) {
	at.gangDim = loop.Directive.Schedules.Default.GangDim + 1
	if r := at.routine; r != nil && 0 < r.GangDim && r.GangDim < at.gangDim {
		f.Log.Errorf(loop.Directive.Pos,
			"a 'gang(dim:%d)' loop needs that dimension on the 'routine' directive of '%s'", at.gangDim, r.Name)
	}
	f.checkDeviceCode(loop.Body, at)
}

func (f *File) checkDeviceCall(call *ir.Call, at devicePlace) {
	if call.Func == nil {
		return
	}
	switch callee := f.routines[call.Func.Symbol]; {
	case callee == nil:
	case 1 < at.gangDim && at.gangDim <= callee.GangDim:
		f.Log.Errorf(call.Pos, "the 'gang(dim:%d)' routine '%s' cannot be called inside a 'gang(dim:%d)' loop",
			callee.GangDim, call.Func.Name, at.gangDim)
	case callee.NoHost && at.inRegion:
		f.Log.Remarkf(call.Pos,
			"'%s' is 'nohost', but Gangway compiles it for the host too, since every region can run there",
			call.Func.Name)
	}
}

// orphanLoop is a loop directive outside any compute construct.
type orphanLoop struct {
	pos diag.Pos
	in  Procedure
}

// LoopOnHost notes a loop directive in host code. It has an effect only if its procedure is device code too.
func (b *Builder) LoopOnHost(in Procedure) {
	b.file.orphans = append(b.file.orphans, orphanLoop{b.D.Pos, in})
}

func (f *File) warnOfIdleLoops() {
	for _, loop := range f.orphans {
		if !f.onDevice[loop.in.Symbol] {
			f.Log.Warnf(loop.pos, "this loop runs sequentially: it is outside any compute construct, "+
				"and '%s' has no 'routine' directive", loop.in.Name)
		}
	}
}
