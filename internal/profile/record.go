// Package profile turns the records that profiled programs leave into a table, advice and timelines.
//
// A record is one process's file, which libgangway/core/profile_record.c writes. Times are nanoseconds,
// and strings are quoted as in Go.
//
//	record  = "gangway-profile" VERSION, process, { tally | add | span | time }
//	process = "process" PID RANK START PROGRAM
//	tally   = "tally" ID PARENT LINE KIND NAME CAUSE FILE FUNCTION DEVICE
//	add     = "add" ID CALLS REPEATS BYTES TIME HELD THREADS GRID GRID GRID LANES WORKERS
//	span    = "span" ID QUEUED LANE START TIME BYTES
//	time    = "time" ELAPSED LAST
package profile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const recordVersion = 1

// Settings gives the environment under which programs leave their records in a folder.
func Settings(folder string, timeline bool) map[string]string {
	settings := map[string]string{"GANGWAY_PROFILE": folder, "GANGWAY_PROFILE_TIMELINE": "0"}
	if timeline {
		settings["GANGWAY_PROFILE_TIMELINE"] = "1"
	}
	return settings
}

// A Process is all of a record but its spans, which may be too many to hold.
type Process struct {
	path      string
	program   string
	pid, rank int   // the rank is -1 without MPI
	start     int64 // since 1970
	elapsed   time.Duration
	exited    bool
	tallies   []*tally // by their ids, from 1
}

// A place is a directive or an API routine on one device, or what else the runtime spends time on there.
type place struct {
	file, function, device string
	line                   int
	kind, name             string
}

// The kinds of tally that have a parent.
const (
	upload   = "upload"
	download = "download"
	launch   = "launch"
)

type tally struct {
	place
	counts
	parent *tally
	cause  string // of a copy
}

type counts struct {
	// repeats counts the copies of memory that had been copied the same way before.
	calls, repeats, bytes int64
	// held is the time for which a host thread was kept. It differs from time where work is queued.
	time, held time.Duration
	threads    int64
	shape      shape
}

// A shape is a launch on a GPU.
type shape struct {
	grid           [3]int64
	lanes, workers int64
}

func (s shape) threads() int64 { return s.grid[0] * s.grid[1] * s.grid[2] * s.lanes * s.workers }

func (c *counts) add(more counts) {
	c.calls, c.repeats, c.bytes = c.calls+more.calls, c.repeats+more.repeats, c.bytes+more.bytes
	c.time, c.held, c.threads = c.time+more.time, c.held+more.held, max(c.threads, more.threads)
	if more.shape.threads() > c.shape.threads() {
		c.shape = more.shape
	}
}

// A span is one bar of a timeline. Its lane is a host thread, or else a queue of the tally's device.
type span struct {
	*tally
	queued                   bool
	lane, start, time, bytes int64
}

// Read reads the records in a folder, in the order of their ranks and then of their starts.
func Read(folder string) ([]*Process, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var processes []*Process
	for _, entry := range entries {
		p, err := readRecord(filepath.Join(folder, entry.Name()), nil)
		if err != nil {
			return nil, err
		}
		if p.elapsed > 0 {
			processes = append(processes, p)
		}
	}
	slices.SortFunc(processes, func(a, b *Process) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.start, b.start)) })
	return processes, nil
}

// readRecord hands each span to visit, unless that is nil. A killed process may leave half a last line,
// which does not count.
func readRecord(path string, visit func(span)) (*Process, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	p, lines := &Process{path: path}, bufio.NewReader(file)
	for number := 1; ; number++ {
		line, err := lines.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return p, nil
		} else if err != nil {
			return nil, err
		}
		var version int
		if number > 1 {
			err = p.readLine(line, visit)
		} else if _, err = fmt.Sscanf(line, "gangway-profile %d", &version); err == nil && version != recordVersion {
			return nil, fmt.Errorf("the program writes profiles of version %d, and this Gangway reads version %d; use the Gangway that built it", version, recordVersion)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d of the program's profile is damaged: %w", number, err)
		}
	}
}

func (p *Process) readLine(line string, visit func(span)) error {
	keyword, rest, _ := strings.Cut(line, " ")
	switch keyword {
	case "process":
		_, err := fmt.Sscanf(rest, "%d %d %d %q", &p.pid, &p.rank, &p.start, &p.program)
		return err
	case "tally":
		return p.readTally(rest)
	case "add":
		t, n, err := p.readNumbers(rest, 11)
		if err == nil {
			t.add(counts{n[0], n[1], n[2], time.Duration(n[3]), time.Duration(n[4]), n[5], shape{[3]int64(n[6:9]), n[9], n[10]}})
		}
		return err
	case "span":
		if visit == nil {
			return nil
		}
		t, n, err := p.readNumbers(rest, 5)
		if err == nil {
			visit(span{t, n[0] != 0, n[1], n[2], n[3], n[4]})
		}
		return err
	case "time":
		_, err := fmt.Sscanf(rest, "%d %t", &p.elapsed, &p.exited)
		return err
	}
	return fmt.Errorf("%q is no keyword", keyword)
}

func (p *Process) readTally(text string) error {
	var id, parent int
	t := &tally{}
	_, err := fmt.Sscanf(text, "%d %d %d %q %q %q %q %q %q", &id, &parent, &t.line, &t.kind, &t.name, &t.cause, &t.file, &t.function, &t.device)
	if err != nil {
		return err
	}
	if id != len(p.tallies)+1 || parent < 0 || parent >= id || parent > 0 && p.tallies[parent-1].parent != nil {
		return errors.New("a tally is out of order")
	}
	if parent > 0 {
		t.parent = p.tallies[parent-1]
	}
	p.tallies = append(p.tallies, t)
	return nil
}

// readNumbers reads a tally's id, and count numbers after it.
func (p *Process) readNumbers(text string, count int) (*tally, []int64, error) {
	numbers := make([]int64, 0, 1+count)
	for field := range strings.FieldsSeq(text) {
		number, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return nil, nil, err
		}
		numbers = append(numbers, number)
	}
	if len(numbers) != 1+count || numbers[0] < 1 || numbers[0] > int64(len(p.tallies)) {
		return nil, nil, fmt.Errorf("expected a tally and %d numbers", count)
	}
	return p.tallies[numbers[0]-1], numbers[1:], nil
}
