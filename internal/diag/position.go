package diag

// A Source turns offsets in the text that a front end read back into places in the user's files.
type Source interface {
	// Line gives the file and line, cheaply.
	Line(offset int) (file string, line int)
	// Locate also finds the column, which may mean reading the user's file.
	Locate(offset int) Location
}

// Pos is a place in a Source. The zero value is no place.
type Pos struct {
	Source Source
	Offset int
}

// Line gives the user's file and line, or "" and 0 for no place.
func (p Pos) Line() (file string, line int) {
	if p.Source == nil {
		return "", 0
	}
	return p.Source.Line(p.Offset)
}

// Location is a place as the user sees it.
type Location struct {
	File   string
	Line   int
	Column int    // in bytes, from 1
	Text   string // the source line, or "" if the file cannot be read
}
