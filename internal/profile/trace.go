package profile

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gangway/internal/diag"
)

// traceVersion is that of the names and arguments in a trace. The format itself is Chrome's.
const traceVersion = 1

// WriteTraces writes the timelines of processes, which Read has ordered, and gives the files' names. Each
// MPI rank has a file of its own, with the rank before the suffix. Times count from start.
func WriteTraces(path string, processes []*Process, start time.Time) ([]string, error) {
	var names []string
	for len(processes) > 0 {
		rank, count := processes[0].rank, 1
		for count < len(processes) && processes[count].rank == rank {
			count++
		}
		name := path
		if suffix := filepath.Ext(path); rank >= 0 {
			name = fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, suffix), rank, suffix)
		}
		if err := writeTrace(name, processes[:count], start); err != nil {
			return names, err
		}
		names, processes = append(names, name), processes[count:]
	}
	return names, nil
}

func writeTrace(path string, processes []*Process, start time.Time) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file) // which keeps its first error for Flush
	fmt.Fprintf(out, `{"displayTimeUnit":"ms","otherData":{"generator":"gangway profile","version":%d},"traceEvents":[`, traceVersion)
	for i, p := range processes {
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		t := timeline{out: out, pid: p.pid, origin: p.start - start.UnixNano(), lanes: map[lane]int{}, labels: map[*tally]string{}}
		err = errors.Join(err, t.write(p))
	}
	fmt.Fprint(out, "\n]}\n")
	return errors.Join(err, out.Flush(), file.Close())
}

// A timeline writes one process's events. Chrome's format calls a lane a thread.
type timeline struct {
	out    *bufio.Writer
	pid    int
	origin int64
	lanes  map[lane]int
	labels map[*tally]string
}

type lane struct {
	device string // "" for a host thread
	number int64
}

func (l lane) String() string {
	switch {
	case l.device == "":
		return fmt.Sprintf("host thread %d", l.number)
	case l.number < 0:
		return l.device + ", synchronous"
	}
	return fmt.Sprintf("%s, queue %d", l.device, l.number)
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // any string can be
	return quoted
}

func (t *timeline) write(p *Process) error {
	name := diag.Unicode(p.program)
	if p.rank >= 0 {
		name += fmt.Sprintf(", rank %d", p.rank)
	}
	fmt.Fprintf(t.out, "\n"+`{"ph":"M","pid":%d,"name":"process_name","args":{"name":%s}}`, t.pid, quote(name))
	_, err := readRecord(p.path, t.writeSpan)
	return err
}

func (t *timeline) writeSpan(s span) {
	l := lane{number: s.lane}
	if s.queued {
		l.device = s.device
	}
	if t.lanes[l] == 0 {
		t.lanes[l] = len(t.lanes) + 1
		fmt.Fprintf(t.out, ",\n"+`{"ph":"M","pid":%d,"tid":%d,"name":"thread_name","args":{"name":%s}}`, t.pid, t.lanes[l], quote(l.String()))
	}
	if t.labels[s.tally] == "" {
		t.labels[s.tally] = label(s.tally)
	}
	fmt.Fprintf(t.out, ",\n"+`{"ph":"X","pid":%d,"tid":%d,"ts":%.3f,"dur":%.3f,%s`, t.pid, t.lanes[l], float64(t.origin+s.start)/1000, float64(s.time)/1000, t.labels[s.tally])
	if s.bytes > 0 {
		fmt.Fprintf(t.out, `,"bytes":%d`, s.bytes)
	}
	fmt.Fprint(t.out, "}}")
}

// label gives the fields that all of a tally's events share, and leaves their arguments open.
func label(t *tally) string {
	at := t.place
	if t.parent != nil {
		at = t.parent.place
	}
	at.file, at.function = diag.Unicode(at.file), diag.Unicode(at.function)
	name, category := at.String(), "directive"
	switch {
	case t.kind == launch:
		name, category = "kernel of "+at.position(), "kernel"
	case t.parent != nil:
		name, category = strings.TrimSpace(t.kind+" "+diag.Unicode(t.name)), t.kind
	}
	text := fmt.Sprintf(`"name":%s,"cat":%s,"args":{"device":%s`, quote(name), quote(category), quote(at.device))
	if at.file != "" {
		text += fmt.Sprintf(`,"file":%s,"line":%d,"function":%s`, quote(at.file), at.line, quote(at.function))
	}
	if t.kind == launch {
		text += fmt.Sprintf(`,"kernel":%s`, quote(diag.Unicode(t.name)))
	}
	return text
}
