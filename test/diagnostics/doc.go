// Package diagnostics checks what Gangway says about faulty and doubtful programs.
//
// In testdata, a comment such as
//
//	// error: REGEXP // warning@12: REGEXP
//
// lists the diagnostics of its line, each with a column if that matters. Every error and warning must
// be listed; a remark may be. In Fortran the comment starts with `! //`.
package diagnostics
