// Package device is the one table of facts about device types.
package device

import "strings"

// Type is a value of acc_device_t.
type Type int

// The numbers are those of openacc.h.
const (
	None     Type = 0
	Default  Type = 1
	Host     Type = 2
	NotHost  Type = 3
	NVIDIA   Type = 4
	Radeon   Type = 5
	OpenCL   Type = 9
	Discrete Type = 16
	PEZY     Type = 17
)

// Facts describes one device type.
type Facts struct {
	Type Type
	// Names are the spellings that device_type clauses accept; the first is the usual one.
	Names []string
	// RunsCPUKernels is set when the device executes the kernels lowered for the host's processor.
	RunsCPUKernels bool
	// Platform is how any other device is programmed.
	Platform Platform
}

// Table lists every device type that has a name.
var Table = []Facts{
	{Type: Default, Names: []string{"default"}},
	{Type: Host, Names: []string{"host", "multicore"}, RunsCPUKernels: true},
	{Type: NotHost, Names: []string{"not_host"}},
	{Type: NVIDIA, Names: []string{"nvidia"}, Platform: CUDA},
	{Type: Radeon, Names: []string{"radeon"}, Platform: OpenCLC},
	{Type: OpenCL, Names: []string{"opencl"}, Platform: OpenCLC},
	{Type: Discrete, Names: []string{"discrete"}, RunsCPUKernels: true},
	{Type: PEZY, Names: []string{"pezy"}, Platform: PZCL},
}

// Named finds a type by any of its names, in any letter case and with or without the prefix
// "acc_device_". An unknown name, such as another vendor's, gives None.
func Named(name string) Type {
	name = strings.TrimPrefix(strings.ToLower(name), "acc_device_")
	for _, facts := range Table {
		for _, known := range facts.Names {
			if known == name {
				return facts.Type
			}
		}
	}
	return None
}

func (t Type) String() string {
	for _, facts := range Table {
		if facts.Type == t {
			return facts.Names[0]
		}
	}
	return "none"
}

// List spells some types for a message.
func List(types []Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return strings.Join(names, ", ")
}

// CPUTypes lists the types that run CPU kernels, the host first.
func CPUTypes() []Type {
	var types []Type
	for _, facts := range Table {
		if facts.RunsCPUKernels {
			types = append(types, facts.Type)
		}
	}
	return types
}
