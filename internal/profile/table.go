package profile

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"gangway/internal/diag"
)

// ShortTable is the most rows that a report has, unless it is asked for all.
const ShortTable = 15

// Report writes the table of one or more processes, added together, and the advice that follows from it.
func Report(w io.Writer, processes []*Process, all bool) error {
	s := summarize(processes)
	var out strings.Builder
	fmt.Fprintf(&out, "\n%s\n\n", s.heading(processes))
	s.writeTable(&out, all)
	for _, advice := range s.advice() {
		fmt.Fprintf(&out, "\n%s\n", advice)
	}
	if slices.Equal(s.devices, []string{"host 0"}) {
		out.WriteString("\nNothing is copied on host. ACC_DEVICE_TYPE=discrete shows what a GPU would copy.\n")
	}
	if slices.ContainsFunc(processes, func(p *Process) bool { return !p.exited }) {
		out.WriteString("\nA process ended without calling exit, so its last moments are missing.\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (s *summary) heading(processes []*Process) string {
	var programs []string
	for _, p := range processes {
		if name := diag.Printable(p.program); !slices.Contains(programs, name) {
			programs = append(programs, name)
		}
	}
	who := sayList(programs)
	if len(processes) > 1 {
		who += fmt.Sprintf(", %d processes added together", len(processes))
	} else if processes[0].rank >= 0 {
		who += fmt.Sprintf(", rank %d", processes[0].rank)
	}
	return fmt.Sprintf("Profile of %s: %s on %s", who, sayTime(s.elapsed), sayList(s.devices))
}

func (s *summary) writeTable(out io.Writer, all bool) {
	copies := slices.ContainsFunc(s.rows, func(r *row) bool { return r.total(upload).bytes+r.total(download).bytes > 0 })
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	line := func(time, share, calls string, copying [3]string, shape, what string) {
		cells := []string{time, share, calls}
		if copies {
			cells = append(cells, copying[:]...)
		}
		// The last cell is in no column, so the width of its letters does not matter.
		fmt.Fprintf(table, "%s\t%s\t  %s\n", strings.Join(cells, "\t"), shape, strings.ReplaceAll(diag.Printable(what), "\t", " "))
	}
	timed := func(d time.Duration, calls string, copying [3]string, shape, what string) {
		line(sayTime(d), fmt.Sprintf("%.1f", s.share(d)), calls, copying, shape, what)
	}
	line("TIME", "%", "CALLS", [3]string{"COPYING", "TO DEVICE", "TO HOST"}, "LAUNCH", "DIRECTIVE")
	shown := s.rows
	if !all && len(shown) > ShortTable {
		shown = shown[:ShortTable-1]
	}
	for _, r := range shown {
		what := r.String()
		if len(s.devices) > 1 {
			what += ", on " + r.device
		}
		timed(r.time, strconv.FormatInt(r.calls, 10), r.copying(), r.launchShape(), what)
	}
	if others := s.rows[len(shown):]; len(others) > 0 {
		var rest row
		for _, r := range others {
			rest.add(r.counts)
			rest.work = append(rest.work, r.work...)
		}
		timed(rest.time, strconv.FormatInt(rest.calls, 10), rest.copying(), "", fmt.Sprintf("%d more, which --all shows", len(others)))
	}
	timed(s.outside, "", [3]string{}, "", "host code outside directives")
	_ = table.Flush() // into memory
}

func (r *row) copying() (cells [3]string) {
	up, down := r.total(upload), r.total(download)
	if up.bytes+down.bytes > 0 {
		cells[0] = sayTime(up.time + down.time)
	}
	if up.bytes > 0 {
		cells[1] = sayBytes(up.bytes)
	}
	if down.bytes > 0 {
		cells[2] = sayBytes(down.bytes)
	}
	return cells
}

// launchShape gives the most threads that a region used on the CPU, or its largest launch on a GPU.
func (r *row) launchShape() string {
	launches := r.total(launch)
	switch s := launches.shape; {
	case launches.calls == 0:
		return ""
	case s.threads() == 0:
		return sayCount(max(r.threads, 1), "thread")
	case launches.calls > r.calls:
		return fmt.Sprintf("%s, %s kernels", s, strings.TrimSuffix(fmt.Sprintf("%.1f", float64(launches.calls)/float64(r.calls)), ".0"))
	default:
		return s.String()
	}
}

func (s shape) String() string {
	dimensions := func(sizes ...int64) string {
		for len(sizes) > 1 && sizes[len(sizes)-1] == 1 {
			sizes = sizes[:len(sizes)-1]
		}
		var words []string
		for _, size := range sizes {
			words = append(words, strconv.FormatInt(size, 10))
		}
		return strings.Join(words, "x")
	}
	noun := " blocks of "
	if s.grid == [3]int64{1, 1, 1} {
		noun = " block of "
	}
	return dimensions(s.grid[:]...) + noun + dimensions(s.lanes, s.workers)
}
