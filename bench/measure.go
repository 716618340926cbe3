package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"time"
)

// A suite says which builds are measured, and how.
type suite struct {
	workshop
	tools  string                    // the folder of gangcc and gangfc
	peers  [languageCount][]compiler // GNU's comes first
	quick  bool
	size   string // "full" or "tiny"
	rounds int
}

// The facts are what a kernel declares about one run; kernels/bench.h explains them.
type facts struct{ tolerance, bytes, flops, regions float64 }

// A timing is one build's result for a kernel.
type timing struct {
	build
	median, best float64 // seconds
	compiling    time.Duration
}

// A row is a kernel's results.
type row struct {
	kernel
	facts
	timings []timing
}

// fastest returns the timing with the least median in a role, or the zero timing if there is none.
func (r row) fastest(wanted role) (fastest timing) {
	for _, t := range r.timings {
		if t.role == wanted && (fastest.role == "" || t.median < fastest.median) {
			fastest = t
		}
	}
	return fastest
}

// speedOver is above 1 if Gangway is faster than every build in the role.
func (r row) speedOver(other role) float64 {
	return r.fastest(other).median / r.fastest(gangway).median
}

func (s suite) gangway(l language) build {
	return build{gangway, compiler{path: filepath.Join(s.tools, languages[l].gangway)}}
}

func (s suite) gnu(l language, r role) build { return build{r, s.peers[l][0]} }

// builds starts with Gangway's, and GNU's OpenMP.
func (s suite) builds(l language) []build {
	builds := []build{s.gangway(l)}
	for _, peer := range s.peers[l] {
		builds = append(builds, build{openMP, peer})
	}
	if s.quick {
		return builds
	}
	for _, peer := range s.peers[l] {
		builds = append(builds, build{fastMath, peer})
	}
	return append(builds, s.gnu(l, openACC))
}

// measureAll goes on after a kernel fails, and returns the other kernels' results with the errors.
func (s suite) measureAll(kernels []kernel, progress io.Writer) (report, error) {
	r := report{peers: s.peers}
	var failures []error
	// These come first, so that building Gangway's runtime, which happens once, counts against no kernel.
	for l := range languageCount {
		if !slices.ContainsFunc(kernels, func(k kernel) bool { return k.language == l }) {
			continue
		}
		cost, err := s.regionCost(l)
		if err != nil {
			return r, err
		}
		r.regionCosts = append(r.regionCosts, cost)
	}
	for _, k := range kernels {
		measured, err := s.measure(k, s.builds(k.language)...)
		if err != nil {
			fmt.Fprintf(progress, "%-18s failed\n", k.name)
			failures = append(failures, err)
			continue
		}
		fmt.Fprintf(progress, "%-18s %5.2f×\n", k.name, measured.speedOver(openMP))
		r.rows = append(r.rows, measured)
	}
	if !s.quick {
		var err error
		r.limits, err = s.limits()
		failures = append(failures, err)
	}
	return r, errors.Join(failures...)
}

// measure runs the builds in turn, so that a slow spell of the machine falls on all of them. It fails
// if any run's answer differs from the first.
func (s suite) measure(k kernel, builds ...build) (row, error) {
	result := row{kernel: k, timings: make([]timing, len(builds))}
	executables := make([]string, len(builds))
	for i, b := range builds {
		var err error
		result.timings[i].build = b
		if executables[i], result.timings[i].compiling, err = s.compile(k, b, "-lm"); err != nil {
			return row{}, err
		}
	}
	times := make([][]float64, len(builds))
	var first float64
	for round := range s.rounds {
		for i, executable := range executables {
			output, err := s.run(s.dir, executable, s.size)
			if err != nil {
				return row{}, err
			}
			var seconds, answer float64
			if _, err := fmt.Sscan(output, &seconds, &answer, &result.tolerance, &result.bytes, &result.flops, &result.regions); err != nil {
				return row{}, fmt.Errorf("%s printed %q: %w", executable, output, err)
			}
			if round == 0 && i == 0 {
				first = answer
			}
			if !agree(first, answer, result.tolerance) {
				return row{}, fmt.Errorf("%s: the answer is %v from %s, but %v from %s", k.name, first, builds[0], answer, builds[i])
			}
			times[i] = append(times[i], seconds)
		}
	}
	for i, sorted := range times {
		slices.Sort(sorted)
		result.timings[i].best = sorted[0]
		result.timings[i].median = (sorted[(s.rounds-1)/2] + sorted[s.rounds/2]) / 2
	}
	return result, nil
}

// agree is false for zeros and for answers that are not finite, since those prove nothing.
func agree(a, b, tolerance float64) bool { return math.Abs(b/a-1) <= tolerance }
