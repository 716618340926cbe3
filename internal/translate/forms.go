package translate

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
)

// A form says where a job's code is, at one stage of its way. The verifier and the dumps both go by it.
type form func(*job) []code

// code is the body of one region or function.
type code struct {
	// Just one of site and function is set.
	site     *ir.Site
	function *ir.Func
	// devices is set where the same source has several bodies.
	devices string
	body    *ir.Block
	// isGiven reports whether the body may use a variable that it does not declare.
	isGiven func(*ir.Var) bool
}

// sourceCode is what a front end makes: one body for each routine and region.
func sourceCode(j *job) []code {
	var all []code
	for _, f := range j.unit.Funcs {
		all = append(all, code{function: f, body: f.Body, isGiven: paramsAndGlobals(f)})
	}
	for _, site := range j.unit.Sites {
		if site.Region != nil {
			all = append(all, code{site: site, body: site.Region.Body, isGiven: notDeclaredIn(site.Region.Body)})
		}
	}
	return all
}

// deviceCode has a body for each class of device types that treat a routine or region alike.
func deviceCode(j *job) []code {
	var all []code
	for _, f := range j.unit.Funcs {
		for _, class := range j.unit.Classes {
			c := code{function: f, body: f.Bodies[class[0]], isGiven: paramsAndGlobals(f)}
			if len(j.unit.Classes) > 1 {
				c.devices = device.List(class)
			}
			all = append(all, c)
		}
	}
	for _, site := range j.unit.Sites {
		if site.Region == nil {
			continue
		}
		kernels := site.Region.DistinctKernels()
		for _, kernel := range kernels {
			c := code{site: site, body: kernel.Body, isGiven: paramsOfRegion(site.Region).Has}
			if kernel.Setup != nil { // it is not yet planned
				c.body = site.Region.Wrap(kernel.Whole())
			}
			if len(kernels) > 1 {
				c.devices = device.List(kernel.Class)
			}
			all = append(all, c)
		}
	}
	return all
}

// gpuCode is the launchers, and each platform's kernels and routines.
func gpuCode(j *job) []code {
	if j.offloads == nil {
		return nil
	}
	var all []code
	for _, site := range j.unit.Sites {
		if site.Region == nil {
			continue
		}
		var launchers []*ir.Func
		for _, t := range j.options.GPU.Types() {
			launcher := j.offloads.Launchers[site.Region.Kernels[t]]
			if launcher != nil && !slices.Contains(launchers, launcher.Func) {
				launchers = append(launchers, launcher.Func)
				all = append(all, loweredCode(launcher.Func, ""))
			}
		}
	}
	for _, program := range j.offloads.Programs {
		for _, f := range slices.Concat(program.Routines, program.Funcs) {
			all = append(all, loweredCode(f, program.Platform.String()))
		}
	}
	return all
}

// cpuCode is the functions of the kernel unit.
func cpuCode(j *job) []code {
	var all []code
	program := j.cpu.Program
	for _, f := range program.Funcs {
		given := j.cpu.Unbound(f)
		given.Add(f.Params...)
		all = append(all, code{function: f, body: f.Body, isGiven: given.Has})
	}
	for _, site := range j.unit.Sites {
		for _, item := range site.Items {
			for _, f := range []*ir.Func{program.Footprints[item], program.Reaches[item]} {
				if f != nil {
					all = append(all, loweredCode(f, ""))
				}
			}
		}
	}
	return all
}

func loweredCode(f *ir.Func, devices string) code {
	return code{function: f, devices: devices, body: f.Body, isGiven: paramsOf(f).Has}
}

// notDeclaredIn takes any variable from outside a body for one of the host's.
func notDeclaredIn(body *ir.Block) func(*ir.Var) bool {
	declared := ir.Declared(body)
	return func(v *ir.Var) bool { return !declared.Has(v) }
}

func paramsOf(f *ir.Func) *ir.VarSet {
	params := &ir.VarSet{}
	params.Add(f.Params...)
	return params
}

func paramsAndGlobals(f *ir.Func) func(*ir.Var) bool {
	params := paramsOf(f)
	return func(v *ir.Var) bool { return params.Has(v) || v.Storage == ir.Global || v.Value != "" }
}

func paramsOfRegion(region *ir.Region) *ir.VarSet {
	params := &ir.VarSet{}
	for _, param := range region.Params {
		params.Add(param.Var)
	}
	return params
}
