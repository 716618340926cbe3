// Package programs describes the self-checking C and Fortran programs in testdata. Its tests build each with every
// host compiler and run it on every device, and test/ptx and test/bundle use the same programs.
//
// A program's first line may ask for more, as in
//
//	// flags: -fopenmp; files: support/other.c; devices: discrete nvidia; env: NAME=VALUE; warnings: 2
//	// stops on opencl nvidia: long double; small: 100003
//
// In Fortran the line starts with "!", and asks for nothing if a capital letter follows.
//
// "module" names a Fortran source that is compiled first, since the program uses it.
//
// "warnings" is the least number that the compiler must print. Without it there must be none.
//
// "stops on" names devices where the program must not reach its verdict, but exit with a failure and
// print the text to standard error. It may be given several times, for different devices.
//
// "small" is the value of the macro BIG under Oclgrind and compute-sanitizer, which are slow, for a
// program that needs more than SmallSize.
//
// "also run with" lists arguments. test/answers runs the program once more with each.
package programs

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gangway/test/harness"
)

// Verdict matches the last line of a program that reached the end of main with no failed check.
const Verdict = `^passed [1-9][0-9]* checks$`

// SmallSize is a prime, and more than two of the largest blocks.
const SmallSize = 2053

var deviceTypes = []string{"host", "discrete", "opencl", "nvidia", "pezy"}

var prose = regexp.MustCompile(`^\s*[A-Z]`)

// A Program is a file in testdata, with what its first line asks for.
type Program struct {
	// Name is that of the file, which keeps its suffix unless that is .c.
	Name, Path string
	// Sources has Path and the other files, in the order in which to compile them.
	Sources, Flags, Env []string
	Warnings            int
	// Arguments holds the one argument of each further run.
	Arguments []string
	// Stops holds, by device type, the text with which the program must fail there.
	Stops   map[string]string
	devices []string
	small   int
}

// IsFortran reports whether the main source is.
func (p Program) IsFortran() bool { return harness.IsFortran(p.Path) }

// RunsOn reports whether the program is to be started on a device type, if only to stop.
func (p Program) RunsOn(device string) bool {
	return p.devices == nil || slices.Contains(p.devices, device) || p.Stops[device] != ""
}

// PassesOn reports whether the program must reach its verdict on a device type.
func (p Program) PassesOn(device string) bool { return p.RunsOn(device) && p.Stops[device] == "" }

// SmallFlag shrinks the program for a slow tool.
func (p Program) SmallFlag() string { return "-DBIG=" + strconv.Itoa(p.small) }

// All reads the programs in a folder, and fails if there is none.
func All(folder string) ([]Program, error) {
	sources, err := filepath.Glob(filepath.Join(folder, "*"))
	if err != nil {
		return nil, err
	}
	sources = slices.DeleteFunc(sources, func(source string) bool { return filepath.Ext(source) != ".c" && !harness.IsFortran(source) })
	if len(sources) == 0 {
		return nil, fmt.Errorf("no programs in %s", folder)
	}
	all := make([]Program, len(sources))
	for i, source := range sources {
		if all[i], err = read(source); err != nil {
			return nil, fmt.Errorf("%s:1: %w", source, err)
		}
	}
	return all, nil
}

func read(source string) (Program, error) {
	p := Program{
		Name: strings.TrimSuffix(filepath.Base(source), ".c"), Path: source, Sources: []string{source}, Stops: map[string]string{}, small: SmallSize,
	}
	text, err := os.ReadFile(source)
	firstLine, _, _ := strings.Cut(string(text), "\n")
	comment := "//"
	if p.IsFortran() {
		comment = "!"
	}
	requests, found := strings.CutPrefix(firstLine, comment)
	if err != nil || !found || p.IsFortran() && prose.MatchString(requests) {
		return p, err
	}
	for request := range strings.SplitSeq(requests, ";") {
		key, value, _ := strings.Cut(request, ":")
		if err := p.grant(strings.TrimSpace(key), strings.TrimSpace(value)); err != nil {
			return p, err
		}
	}
	return p, nil
}

func (p *Program) grant(key, value string) (err error) {
	if value == "" {
		return fmt.Errorf("%q has no value", key)
	}
	if names, found := strings.CutPrefix(key, "stops on "); found {
		devices, err := deviceList(names)
		for _, device := range devices {
			p.Stops[device] = value
		}
		return err
	}
	switch key {
	case "flags":
		p.Flags = strings.Fields(value)
	case "files":
		for file := range strings.FieldsSeq(value) {
			p.Sources = append(p.Sources, filepath.Join(filepath.Dir(p.Path), file))
		}
	case "module":
		p.Sources = slices.Insert(p.Sources, 0, filepath.Join(filepath.Dir(p.Path), value))
	case "devices":
		p.devices, err = deviceList(value)
	case "env":
		p.Env = strings.Fields(value)
	case "also run with":
		p.Arguments = strings.Fields(value)
	case "warnings":
		p.Warnings, err = strconv.Atoi(value)
	case "small":
		p.small, err = strconv.Atoi(value)
	default:
		err = fmt.Errorf("unknown request %q", key)
	}
	return err
}

// deviceList refuses a misspelt name, which would leave the program untested.
func deviceList(names string) ([]string, error) {
	devices := strings.Fields(names)
	for _, device := range devices {
		if !slices.Contains(deviceTypes, device) {
			return nil, fmt.Errorf("unknown device %q", device)
		}
	}
	return devices, nil
}
