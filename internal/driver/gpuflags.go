package driver

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/device"
)

// A setting is a switch that the command line need not mention.
type setting int

const (
	unmentioned setting = iota
	switchedOn
	switchedOff
)

// A gpuRequest is what the command line says about GPUs.
type gpuRequest struct {
	wanted    setting // by the last -acc or -ta that names targets
	mentioned bool    // by -gpu
	platforms []device.Platform
	// Kernels are compiled now for both lists of architectures. The optional ones need not be possible.
	named, optional []device.Architecture
	lanes           int
	readOnlyCache   setting
	noContraction   bool
	managed         bool // the program expects all its memory to be shared
}

var cpuTargets = []string{"multicore", "host"}

func (inv *invocation) applyAcc(words []string) error {
	if slices.Contains(words, "gpu") {
		inv.gpu.wanted = switchedOn
	}
	for _, word := range words {
		switch {
		case slices.Contains(cpuTargets, word):
			if !slices.Contains(words, "gpu") {
				inv.gpu.wanted = switchedOff
			}
		case word != "gpu" && !inv.applySubOption("-acc", word, accOptions):
			return notAValue(word, "-acc[=gpu|multicore|host,...]", slices.Concat([]string{"gpu"}, cpuTargets, spellings(accOptions)))
		}
	}
	return nil
}

// applyTa reads targets, where a GPU's options follow it after a colon or a comma.
func (inv *invocation) applyTa(words []string) error {
	inv.gpu.wanted = switchedOff
	for _, word := range words {
		var err error
		switch target, option, hasOption := strings.Cut(word, ":"); {
		case target == "tesla" || target == "nvidia":
			if inv.gpu.wanted = switchedOn; hasOption {
				err = inv.applyGPUOption("-ta", option)
			}
		case slices.Contains(cpuTargets, word):
		case inv.gpu.wanted == switchedOn:
			err = inv.applyGPUOption("-ta", word)
		default:
			err = fmt.Errorf("'%s' is not a target of -ta; the targets are tesla, nvidia, multicore and host", word)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (inv *invocation) applyGPU(words []string) error {
	inv.gpu.mentioned = true
	for _, word := range words {
		if err := inv.applyGPUOption("-gpu", word); err != nil {
			return err
		}
	}
	return nil
}

func (inv *invocation) applyGPUOption(flag, word string) error {
	if inv.applySubOption(flag, word, gpuOptions) {
		return nil
	}
	if _, known := device.ArchitectureNamed(word); known || matches(word, "cc*", "sm_*") {
		return inv.applyDevice([]string{word})
	}
	return notAValue(word, flag, spellings(gpuOptions))
}

func (inv *invocation) applyDevice(names []string) error {
	for _, name := range names {
		architecture, known := device.ArchitectureNamed(name)
		if !known {
			return fmt.Errorf("unknown device '%s'; the known ones are %s", name, knownDevices())
		}
		inv.gpu.named = append(inv.gpu.named, architecture)
	}
	return nil
}

func knownDevices() string {
	var names []string
	for _, architecture := range device.Architectures() {
		names = append(names, architecture.String())
	}
	for _, generation := range device.Generations {
		names = append(names, generation.Name)
	}
	return strings.Join(names, ", ")
}

func (inv *invocation) applyPlatform(names []string) error {
	var known []string
	for _, platform := range device.Platforms() {
		known = append(known, platform.String())
	}
	chosen := make([]bool, len(known))
	for _, name := range names {
		at := slices.IndexFunc(known, func(platform string) bool { return strings.EqualFold(platform, name) })
		if at < 0 {
			return fmt.Errorf("unknown platform '%s'; the known ones are %s", name, strings.Join(known, ", "))
		}
		chosen[at] = true
	}
	inv.gpu.platforms = nil
	for at, platform := range device.Platforms() {
		if chosen[at] {
			inv.gpu.platforms = append(inv.gpu.platforms, platform)
		}
	}
	return nil
}

func (inv *invocation) applyVeclen(values []string) (err error) {
	value := strings.Join(values, ",")
	if inv.gpu.lanes, err = strconv.Atoi(value); err != nil || inv.gpu.lanes < 1 {
		return veclenError(value, device.Newest().Limits())
	}
	return nil
}

func veclenError(value string, limits device.Limits) error {
	return fmt.Errorf("--default-veclen=%s is out of range: a vector length is a number from 1 to %d", value, limits.Lanes)
}

// settleTargets weighs the GPU flags together, so that their order matters only among rivals. One
// source serves every architecture, so the oldest sets the limits.
func (inv *invocation) settleTargets() error {
	request, targets := inv.gpu, device.DefaultTargets()
	oldest := slices.Min(append([]device.Architecture{device.Newest()}, request.named...))
	limits := oldest.Limits()
	if request.lanes > limits.Lanes {
		return veclenError(strconv.Itoa(request.lanes), limits)
	}
	if request.wanted == switchedOff {
		if request.platforms != nil {
			return errors.New("--platform asks for a GPU, but -acc or -ta names only the host")
		}
		return nil
	}
	if request.platforms != nil {
		targets.Platforms = request.platforms
	}
	if request.lanes > 0 {
		targets.Lanes = request.lanes
	}
	if request.readOnlyCache == switchedOn && !limits.ReadOnlyCache {
		inv.warn("--ldg has no effect: %v has no read-only cache", oldest)
	}
	targets.Required = request.wanted == switchedOn || request.mentioned || request.platforms != nil || request.named != nil
	targets.ReadOnlyCache = limits.ReadOnlyCache && request.readOnlyCache != switchedOff
	targets.NoContraction = request.noContraction || inv.ieee || inv.last("-ffp-contract=*") == "-ffp-contract=off"
	inv.targets = targets
	return nil
}

// architectures lists those to compile for now, each once.
func (r gpuRequest) architectures() []device.Architecture {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.named, r.optional))))
}
