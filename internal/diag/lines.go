package diag

import (
	"os"
	"sort"
)

// LineMap follows the line markers of preprocessed text back to the user's files.
type LineMap struct {
	// Starts holds the offset of each line of the text.
	Starts  []int
	Markers []Marker
	// Split cuts one of the user's files into lines, as the host compiler counts them.
	Split     func(file []byte) []string
	originals map[string][]string
}

// Marker says that the text's line at Index, counted from 0, is line Line of File.
type Marker struct {
	Index, Line int
	File        string
	// Quoted is File as a C preprocessor spelled it, and System is set if it is a system header.
	Quoted string
	System bool
}

// Index gives the number, from 0, of the text's line that holds offset.
func (l *LineMap) Index(offset int) int { return max(sort.SearchInts(l.Starts, offset+1)-1, 0) }

// MarkerAt gives a marker that describes the line of offset.
func (l *LineMap) MarkerAt(offset int) Marker {
	index := l.Index(offset)
	m := l.Markers[max(sort.Search(len(l.Markers), func(i int) bool { return l.Markers[i].Index > index })-1, 0)]
	m.Line += max(index-m.Index, 0)
	m.Index = index
	return m
}

// Line implements a part of Source.
func (l *LineMap) Line(offset int) (file string, line int) {
	m := l.MarkerAt(offset)
	return m.File, m.Line
}

// Original gives the lines of one of the user's files, or none if it cannot be read.
func (l *LineMap) Original(file string) []string {
	lines, ok := l.originals[file]
	if ok {
		return lines
	}
	// A line marker may name anything, and reading a pipe or a terminal would block.
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
		text, _ := os.ReadFile(file)
		lines = l.Split(text)
	}
	if l.originals == nil {
		l.originals = map[string][]string{}
	}
	l.originals[file] = lines
	return lines
}
