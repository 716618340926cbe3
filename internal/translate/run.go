package translate

import (
	"fmt"
	"slices"
	"time"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/link"
	"gangway/internal/lower/cpu"
)

// job is one unit on its way through the passes. The first three fields are all that a start needs.
type job struct {
	unit    *ir.Unit
	options Options
	log     *diag.Log

	packed   *link.Object
	offloads *ir.Offloads
	cpu      *cpu.Lowering
}

// run takes the job through a table, from the pass named first to the end. It reports whether all went well; if
// not, the log says why.
func (j *job) run(table []pass, first string) bool {
	start := rowOf(table, first)
	var current form
	var times []passTime
	for i, p := range table {
		if p.leaves != nil {
			current = p.leaves
		}
		if i < start {
			continue
		}
		isOn := j.isOn(p.optimisation) && !slices.ContainsFunc(p.needs, j.isOff)
		if isOn {
			began := time.Now()
			p.run(j)
			times = append(times, passTime{p.name, time.Since(began)})
		}
		if j.log.Errors() > 0 {
			return false
		}
		j.options.Trace.dump(p.name, current, j)
		endsForm := i == len(table)-1 || table[i+1].leaves != nil
		if (endsForm || isOn && !j.options.Trace.VerifiesLess) && !j.verify(p.name, current) {
			return false
		}
	}
	j.options.Trace.showTimes(times)
	return true
}

func rowOf(table []pass, name string) int {
	return slices.IndexFunc(table, func(p pass) bool { return p.name == name })
}

// isOn reports whether the rows of an optimisation are to run. None does in a checked build, since they would move
// accesses away from their checks.
func (j *job) isOn(optimisation string) bool {
	return optimisation == "" || !j.options.Checked && !names(j.options.Disabled, optimisation)
}

func (j *job) isOff(optimisation string) bool { return !j.isOn(optimisation) }

// verify logs the first fault in the IR, under the name of the pass that has just run.
func (j *job) verify(name string, current form) bool {
	for _, c := range current(j) {
		if err := ir.VerifyFunc(c.function, c.body, c.isGiven); err != nil {
			// The front end leaves some of the language's rules to the host compiler.
			message := fmt.Sprintf("internal error in Gangway, after the pass '%s': %v", name, err)
			j.log.Add(diag.Diagnostic{Severity: diag.Error, InLanguage: true, Message: message})
			return false
		}
	}
	return true
}

// checkOrder finds a row that has another's name, is out of order, or needs what the table lacks.
func checkOrder(table []pass) error {
	for i, p := range table {
		if rowOf(table, p.name) != i {
			return fmt.Errorf("two passes are named '%s'", p.name)
		}
		for _, needed := range p.after {
			if rowOf(table[:i], needed) < 0 {
				return fmt.Errorf("the pass '%s' must come after '%s'", p.name, needed)
			}
		}
		for _, needed := range p.needs {
			if !slices.ContainsFunc(table, func(other pass) bool { return other.optimisation == needed }) {
				return fmt.Errorf("the pass '%s' needs '%s', which is no optimisation", p.name, needed)
			}
		}
	}
	return nil
}

func init() {
	if err := checkOrder(passes); err != nil {
		panic(err)
	}
}
