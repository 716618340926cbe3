package translate

import "slices"

// All stands for every name, in a list of passes or of optimisations.
const All = "all"

// names reports whether a user's list takes in a name.
func names(list []string, name string) bool {
	return slices.Contains(list, name) || slices.Contains(list, All)
}

// PassNames lists the passes in the order in which they run.
func PassNames() []string {
	var all []string
	for _, p := range passes {
		all = append(all, p.name)
	}
	return all
}

// OptimisationNames lists what can be switched off, in alphabetical order.
func OptimisationNames() []string {
	var all []string
	for _, p := range passes {
		if p.optimisation != "" && !slices.Contains(all, p.optimisation) {
			all = append(all, p.optimisation)
		}
	}
	slices.Sort(all)
	return all
}
