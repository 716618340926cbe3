package translate

import (
	"maps"
	"slices"

	"gangway/internal/ir"
)

func verifyFunc(f *ir.Func, body *ir.Block, globals bool) error {
	params := &ir.VarSet{}
	params.Add(f.Params...)
	return ir.Verify(body, func(v *ir.Var) bool { return params.Has(v) || globals && (v.Storage == ir.Global || v.Value != "") })
}

func verifySource(j *job) error {
	for _, f := range j.unit.Funcs {
		if err := verifyFunc(f, f.Body, true); err != nil {
			return err
		}
	}
	for _, site := range j.unit.Sites {
		if site.Region != nil {
			if err := ir.Verify(site.Region.Body, ir.Free(site.Region.Body).Has); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyKernels(j *job) error {
	for _, site := range j.unit.Sites {
		if site.Region == nil {
			continue
		}
		params := &ir.VarSet{}
		for _, param := range site.Region.Params {
			params.Add(param.Var)
		}
		verified := map[*ir.Kernel]bool{} // most device types share one
		for _, kernel := range site.Region.Kernels {
			if verified[kernel] {
				continue
			}
			verified[kernel] = true
			if err := ir.Verify(kernel.Body, params.Has); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyOffloads(j *job) error {
	if j.offloads == nil {
		return nil
	}
	var funcs []*ir.Func
	for _, launcher := range j.offloads.Launchers {
		funcs = append(funcs, launcher.Func)
	}
	for _, program := range j.offloads.Programs {
		funcs = slices.Concat(funcs, program.Routines, program.Funcs)
	}
	return verifyLowered(funcs)
}

func verifyProgram(j *job) error {
	funcs := slices.AppendSeq(slices.Clone(j.program.Funcs), maps.Values(j.program.Footprints))
	return verifyLowered(slices.AppendSeq(funcs, maps.Values(j.program.Reaches)))
}

func verifyLowered(funcs []*ir.Func) error {
	for _, f := range funcs {
		if err := verifyFunc(f, f.Body, false); err != nil {
			return err
		}
	}
	return nil
}
