package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A summary adds up the processes of a run.
type summary struct {
	rows    []*row // the longest first
	devices []string
	elapsed time.Duration
	// outside is the time for which no directive or API routine kept the host.
	outside time.Duration
}

type row struct {
	place
	counts
	work []*tally // its kernels, and its copies of each variable each way
}

func summarize(processes []*Process) *summary {
	s, rows := &summary{}, map[place]*row{}
	for _, p := range processes {
		outside := p.elapsed
		for _, t := range p.tallies {
			at := cmp.Or(t.parent, t).place
			if at.kind == "starting" { // whichever call came first
				at = place{kind: at.kind, device: at.device}
			}
			if rows[at] == nil {
				rows[at] = &row{place: at}
				s.rows = append(s.rows, rows[at])
			}
			rows[at].include(t)
			outside -= t.held
			if !slices.Contains(s.devices, t.device) {
				s.devices = append(s.devices, t.device)
			}
		}
		s.elapsed, s.outside = s.elapsed+p.elapsed, s.outside+max(outside, 0)
	}
	for _, r := range s.rows {
		if r.calls == 0 { // the runtime sends no event for the call itself
			r.calls = r.total(upload).calls + r.total(download).calls
		}
	}
	slices.SortStableFunc(s.rows, func(a, b *row) int { return cmp.Compare(b.time, a.time) })
	return s
}

func (r *row) include(t *tally) {
	if t.parent == nil {
		r.add(t.counts)
		return
	}
	i := slices.IndexFunc(r.work, func(w *tally) bool { return w.place == t.place })
	if i < 0 {
		i, r.work = len(r.work), append(r.work, &tally{place: t.place, cause: t.cause})
	}
	r.work[i].add(t.counts)
}

func (r *row) total(kind string) (sum counts) {
	for _, w := range r.work {
		if w.kind == kind {
			sum.add(w.counts)
		}
	}
	return sum
}

func (s *summary) share(part time.Duration) float64 { return 100 * float64(part) / float64(s.elapsed) }

// activities words the kinds of place that are not directives.
var activities = map[string]string{"waiting": "wait", "compiling": "loading kernels", "starting": "starting the device"}

func (p place) activity() string {
	if p.name != "" && p.kind != "starting" {
		return p.name
	}
	return cmp.Or(activities[p.kind], p.kind)
}

func (p place) position() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

func (p place) String() string {
	switch {
	case p.file == "" || p.kind == "starting":
		return p.activity()
	case p.function == "":
		return p.position() + " " + p.activity()
	}
	return p.position() + " " + p.activity() + " in " + p.function
}

// scaled gives three digits or so, in the largest of the units that leaves a whole part.
func scaled(value float64, units ...string) string {
	for value >= 999.5 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	decimals := 0
	if value < 9.995 {
		decimals = 2
	} else if value < 99.95 {
		decimals = 1
	}
	return fmt.Sprintf("%.*f %s", decimals, value, units[0])
}

func sayTime(d time.Duration) string { return scaled(float64(d)/1000, "µs", "ms", "s") }

func sayBytes(n int64) string {
	if n < 1000 {
		return fmt.Sprintf("%d B", n)
	}
	return scaled(float64(n), "B", "kB", "MB", "GB", "TB")
}

func sayCount(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// sayList joins words as a sentence does, and only counts those after the first few.
func sayList(words []string) string {
	const most = 6
	if len(words) > most {
		words = append(slices.Clone(words[:most-1]), fmt.Sprintf("%d more", len(words)-most+1))
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}
