package main

// A regionCost is the seconds that a tiny loop takes as a region, and with its directives ignored.
type regionCost struct {
	language      language
	region, plain float64
}

var regionProbes = [languageCount]string{c: "probes/c_region", fortran: "probes/fortran_region"}

func (s suite) regionCost(l language) (regionCost, error) {
	r, err := s.measure(kernel{name: regionProbes[l], language: l}, s.gangway(l), s.gnu(l, plain))
	return regionCost{l, r.fastest(gangway).median / r.regions, r.fastest(plain).median / r.regions}, err
}

// The limits are the most that all cores were seen to do in a second.
type limits struct{ bytes, flops float64 }

func (s suite) limits() (limits, error) {
	var most limits
	for _, name := range []string{"probes/read", "probes/update", "probes/peak"} {
		r, err := s.measure(kernel{name: name, language: c}, s.gnu(c, openMP))
		if err != nil {
			return limits{}, err
		}
		seconds := r.fastest(openMP).best
		most = limits{max(most.bytes, r.bytes/seconds), max(most.flops, r.flops/seconds)}
	}
	return most, nil
}
