package relink

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gangway/internal/link"
)

// A job is the regions of one source, to be compiled again with the routines that they reach.
type job struct {
	caller *entry
	// callees lists the entries that those routines may come from.
	callees []*entry
	// answers has, for each symbol that the regions may reach, its entry or the reason for having none.
	answers map[string]answer
	// key is all that the result depends on, apart from the compilers.
	key []string
}

type answer struct {
	definer *entry
	whyNot  string
}

// program is the entries of one link.
type program struct {
	entries  []*entry
	definers map[string][]*entry
}

func newProgram(entries []*entry) *program {
	p := &program{entries: entries, definers: map[string][]*entry{}}
	for _, e := range entries {
		if e.record == nil {
			continue
		}
		for _, symbol := range e.Code.Defines {
			p.definers[symbol] = append(p.definers[symbol], e)
		}
	}
	return p
}

// jobs gives one for each source with regions that call into other files.
func (p *program) jobs() []*job {
	var jobs []*job
	for _, e := range p.entries {
		isRepeat := func(j *job) bool { return j.caller.digest == e.digest }
		if e.record != nil && e.Code.RegionsCall != nil && !slices.ContainsFunc(jobs, isRepeat) {
			jobs = append(jobs, p.jobFor(e))
		}
	}
	return jobs
}

func (p *program) jobFor(caller *entry) *job {
	j := &job{caller: caller, answers: map[string]answer{}, key: []string{fmt.Sprintf("%x", caller.digest)}}
	for wanted := slices.Clone(caller.Code.RegionsCall); len(wanted) > 0; wanted = wanted[1:] {
		symbol := wanted[0]
		if _, isAnswered := j.answers[symbol]; isAnswered {
			continue
		}
		found := p.find(symbol, caller)
		j.answers[symbol] = found
		if found.definer == nil {
			j.key = append(j.key, symbol, found.whyNot)
			continue
		}
		j.key = append(j.key, symbol, fmt.Sprintf("%x", found.definer.digest))
		if !slices.Contains(j.callees, found.definer) {
			j.callees = append(j.callees, found.definer)
			wanted = append(wanted, found.definer.Code.RoutinesCall...)
		}
	}
	return j
}

const notStored = "no object of this link has its code: it may be in a shared library, have a static variable, " +
	"or be compiled with -O0"

func (p *program) find(symbol string, caller *entry) answer {
	definers := p.definers[symbol]
	switch {
	case len(definers) == 0:
		return answer{whyNot: notStored}
	case len(definers) > 1:
		return answer{whyNot: "several objects define it"}
	}
	callee := definers[0]
	if !reflect.DeepEqual(meaningOf(callee.record, callee.record), meaningOf(caller.record, callee.record)) {
		return answer{whyNot: "its file was compiled with other options"}
	}
	return answer{definer: callee}
}

// library gives the job's answers as package link asks for them.
func (j *job) library(symbol string) (*link.Object, string) {
	found, isAnswered := j.answers[symbol]
	switch {
	case !isAnswered:
		return nil, notStored
	case found.definer == nil:
		return nil, found.whyNot
	}
	return &found.definer.Code.Object, ""
}

// meaningOf lists those of a record's options that would matter to the routines of a callee. A routine is compiled
// with its caller's options only if they give the same list as its own.
func meaningOf(r, callee *record) []any {
	settings := r.Settings
	isIrrelevant := func(option string) bool {
		return strings.HasPrefix(option, "-g") || strings.HasPrefix(option, "-fcx-") && !callee.Code.UsesComplex
	}
	options := slices.DeleteFunc(slices.Concat(settings.Codegen, settings.Language), isIrrelevant)
	gpu := r.Code.Options.GPU
	return []any{
		strings.Join(options, "\n"), settings.Level == "-Ofast", settings.IEEE, settings.RoundingMath,
		r.Code.Options.Wraps, strings.Join(r.Code.Options.Disabled, ","), gpu.Platforms, gpu.NoContraction, gpu.Meaning,
	}
}
