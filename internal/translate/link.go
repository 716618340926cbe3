package translate

import (
	"fmt"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/link"
)

// Stored is what a translation leaves for the link, as plain data.
type Stored struct {
	link.Object
	Options Options
	// Warnings lists those that the translation gave, so that the link need not repeat them.
	Warnings []string
}

// HasGiven reports whether the translation gave some warning.
func (s *Stored) HasGiven(d diag.Diagnostic) bool { return slices.Contains(s.Warnings, spell(d)) }

func spell(d diag.Diagnostic) string { return fmt.Sprint(place(d.Pos), d.Severity, ": ", d.Message) }

// store is the pass that keeps the unit's code for the link.
func store(j *job) {
	object, err := link.Pack(j.unit, func(site *ir.Site, static *ir.Var) {
		j.log.Remarkf(site.Pos, "the routines of other files cannot be inlined into this region, "+
			"since it uses the static variable '%s'", static.Name)
	})
	if err != nil {
		j.log.Errorf(diag.Pos{}, "internal error in Gangway, in the pass 'link': %v", err)
		return
	}
	j.packed = object
	for _, site := range j.unit.Sites {
		if site.LinkSymbol != "" {
			j.log.Remarkf(site.Pos, "a link by Gangway compiles this region again, with the routines of other files")
		}
	}
}

// stored gives what the job leaves for the link, or nil.
func (j *job) stored() *Stored {
	if j.packed == nil {
		return nil
	}
	s := &Stored{Object: *j.packed, Options: j.options}
	for _, d := range j.log.Sorted() {
		if d.Severity == diag.Warning {
			s.Warnings = append(s.Warnings, spell(d))
		}
	}
	return s
}

// Linked translates again the regions of a source that call into other files, with the routines that a library has.
// It gives nil if there are none, or if it logged an error.
func Linked(caller *Stored, library link.Library, trace Trace, log *diag.Log) (*Result, error) {
	unit, err := link.Join(&caller.Object, library, log)
	if unit == nil {
		return nil, err
	}
	j := &job{unit: unit, options: caller.Options, log: log}
	j.options.Trace = trace
	if !j.run(passes, passes[rowOf(passes, "link")+1].name) {
		return nil, nil
	}
	return j.emit(), nil
}
