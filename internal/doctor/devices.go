package doctor

import (
	"encoding/json"
	"strings"

	"gangway/internal/driver"
)

// platforms has the subject and the cure for each device type that needs software of its own.
var platforms = map[string]struct{ subject, cure string }{
	"nvidia": {"CUDA", "for an NVIDIA GPU, install NVIDIA's driver for CUDA 11 or later, and check that nvidia-smi works"},
	"opencl": {"OpenCL", "install your GPU's OpenCL driver, or PoCL for the processor (Debian: pocl-opencl-icd; Fedora: pocl)"},
	"radeon": {"OpenCL on AMD", "for an AMD GPU, install ROCm's OpenCL runtime, and join the group that owns /dev/kfd"},
	"pezy":   {"PZCL", "for a PEZY-SC processor, install PEZY's SDK, and set PZSDK_PATH to its folder"},
}

func (e *examination) examineDevices() {
	var types []struct {
		Name, Reason string
		Devices      []string
	}
	listing, err := e.gangway(nil, "devices", "--json")
	if err == nil {
		err = json.Unmarshal([]byte(listing), &types)
	}
	if err != nil {
		e.report(broken, "devices", err.Error(), "a GPU's driver has probably failed; mend or remove it, and meanwhile set ACC_DEVICE_TYPE to host")
	}
	for _, t := range types {
		platform, isPlatform := platforms[t.Name]
		switch {
		case !isPlatform:
		case len(t.Devices) == 0:
			e.report(absent, platform.subject, t.Reason, platform.cure)
		default:
			e.examineRegion(platform.subject, c, t.Name, "a region ran on "+t.Devices[0]+others(t.Devices[1:]))
		}
		if t.Name == "nvidia" && len(t.Devices) == 0 { // or else the region has tried it
			e.examineNVRTC()
		}
	}
}

func others(devices []string) string {
	if len(devices) == 0 {
		return ""
	}
	return "\nnot tried: " + strings.Join(devices, ", ")
}

// examineNVRTC matters on a login node, which has the software of a cluster's GPUs but none of them.
func (e *examination) examineNVRTC() {
	const cure = "for an NVIDIA GPU, install the CUDA toolkit or its cuda-nvrtc package, and set CUDA_HOME to it"
	switch found, err := driver.HasNVRTC(e.ctx); {
	case err != nil:
		e.report(broken, "NVRTC", err.Error(), cure)
	case found:
		e.report(sound, "NVRTC", "found, so -gpu=ccNN compiles kernels with the program", "")
	default:
		e.report(absent, "NVRTC", "libnvrtc.so was not found", cure)
	}
}
