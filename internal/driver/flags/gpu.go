package flags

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
	pezy            bool     // by --device
	lanes           []string // each --default-veclen
	readOnlyCache   setting
	noContraction   bool
	managed         bool // the program expects all its memory to be shared
	synchronous     bool // by -acc=sync
}

var cpuTargets = []string{"multicore", "host"}

func (c *Command) applyAcc(words []string) error {
	if slices.Contains(words, "gpu") {
		c.gpu.wanted = switchedOn
	}
	for _, word := range words {
		switch option := findSubOption(word, accOptions); {
		case option != nil:
			if err := c.applySubOption("-acc", word, option); err != nil {
				return err
			}
		case slices.Contains(cpuTargets, word):
			if !slices.Contains(words, "gpu") {
				c.gpu.wanted = switchedOff
			}
		case word != "gpu":
			return notAValue(word, "-acc[=gpu|multicore|host,...]",
				slices.Concat([]string{"gpu"}, cpuTargets, spellings(accOptions)))
		}
	}
	return nil
}

// applyTa reads targets, where a GPU's options follow it after a colon or a comma.
func (c *Command) applyTa(words []string) error {
	c.gpu.wanted = switchedOff
	for _, word := range words {
		var err error
		switch target, option, hasOption := strings.Cut(word, ":"); {
		case target == "tesla" || target == "nvidia":
			c.gpu.wanted = switchedOn
			if hasOption {
				err = c.applyGPUOption("-ta", option)
			}
		case slices.Contains(cpuTargets, word):
		case c.gpu.wanted == switchedOn:
			err = c.applyGPUOption("-ta", word)
		default:
			err = fmt.Errorf("'%s' is not a target of -ta; the targets are tesla, nvidia, multicore and host", word)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Command) applyGPU(words []string) error {
	c.gpu.mentioned = true
	for _, word := range words {
		if err := c.applyGPUOption("-gpu", word); err != nil {
			return err
		}
	}
	return nil
}

func (c *Command) applyGPUOption(flag, word string) error {
	if option := findSubOption(word, gpuOptions); option != nil {
		return c.applySubOption(flag, word, option)
	}
	if _, known := device.ArchitectureNamed(word); known || matches(word, "cc*", "sm_*") {
		return c.applyDevice([]string{word})
	}
	return notAValue(word, flag, spellings(gpuOptions))
}

func (c *Command) applyDevice(names []string) error {
	for _, name := range names {
		if device.NamesPEZY(name) {
			c.gpu.pezy = true
			continue
		}
		architecture, known := device.ArchitectureNamed(name)
		if !known {
			return fmt.Errorf("unknown device '%s'; the known ones are %s", name, knownDevices())
		}
		c.gpu.named = append(c.gpu.named, architecture)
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
	return strings.Join(append(names, device.PEZYSC.Name), ", ")
}

func (c *Command) applyPlatform(names []string) error {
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
	c.gpu.platforms = nil
	for at, platform := range device.Platforms() {
		if chosen[at] {
			c.gpu.platforms = append(c.gpu.platforms, platform)
		}
	}
	return nil
}

func (c *Command) applyVeclen(values []string) error {
	c.gpu.lanes = append(c.gpu.lanes, strings.Join(values, ","))
	return nil
}

// defaultLanes gives the last --default-veclen, or else the usual length as far as the limits allow.
func (r gpuRequest) defaultLanes(usual int, limits device.Limits) (lanes int, err error) {
	lanes = min(usual, limits.Lanes)
	for _, value := range r.lanes {
		if lanes, err = strconv.Atoi(value); err != nil || lanes < 1 || lanes > limits.Lanes {
			return 0, fmt.Errorf("--default-veclen=%s is out of range: a vector length is a number from 1 to %d", value,
				limits.Lanes)
		}
	}
	return lanes, nil
}

// settlePEZY makes --device=PEZYSC and --platform=PZCL imply each other.
func (r *gpuRequest) settlePEZY() error {
	switch {
	case slices.Contains(r.platforms, device.PZCL):
		r.pezy = true
	case !r.pezy:
	case r.platforms != nil:
		return errors.New("--device=PEZYSC needs PZCL, which --platform leaves out")
	case r.named != nil:
		r.platforms = []device.Platform{device.CUDA, device.PZCL}
	default:
		r.platforms = []device.Platform{device.PZCL}
	}
	return nil
}

// models lists the devices whose limits matter: the oldest NVIDIA GPU that is named, and PEZY-SC if it is.
func (r gpuRequest) models() (models []device.Model) {
	if r.named != nil {
		models = append(models, slices.Min(r.named).Model())
	}
	if r.pezy {
		models = append(models, device.PEZYSC)
	}
	return models
}

// settleTargets weighs the GPU flags together, so that their order matters only among rivals. One
// source serves every architecture, so the oldest sets the limits.
func (c *Command) settleTargets() error {
	if err := c.gpu.settlePEZY(); err != nil {
		return err
	}
	request := c.gpu
	targets := device.DefaultTargets()
	oldest := slices.Min(append([]device.Architecture{device.Newest()}, request.named...)).Model()
	// beside other platforms, it keeps its own length
	if slices.Equal(request.platforms, []device.Platform{device.PZCL}) {
		oldest = device.PEZYSC
	}
	lanes, err := request.defaultLanes(targets.Lanes, oldest.Limits)
	if err != nil {
		return err
	}
	if request.wanted == switchedOff {
		if request.platforms != nil {
			return errors.New("--platform or --device asks for a GPU, but -acc or -ta names only the host")
		}
		return nil
	}
	if request.platforms != nil {
		targets.Platforms = request.platforms
	}
	targets.Lanes = lanes
	targets.Named = request.models()
	if request.readOnlyCache == switchedOn && !oldest.ReadOnlyCache {
		c.warn("--ldg has no effect: %v has no read-only cache", oldest.Name)
	}
	targets.Required = request.wanted == switchedOn || request.mentioned || request.platforms != nil ||
		request.named != nil
	targets.ReadOnlyCache = oldest.ReadOnlyCache && request.readOnlyCache != switchedOff
	targets.NoContraction = request.noContraction || c.ieee || c.last("-ffp-contract=*") == "-ffp-contract=off"
	targets.Meaning = c.meaning()
	c.Targets = targets
	return nil
}

// architectures lists those to compile for now, each once.
func (r gpuRequest) architectures() []device.Architecture {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.named, r.optional))))
}
