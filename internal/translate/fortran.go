package translate

import (
	"gangway/internal/diag"
	"gangway/internal/front/fortran"
)

// FortranOptions are the facts about a build that change the meaning of Fortran.
type FortranOptions = fortran.Options

// Fortran translates a Fortran source, after any preprocessing. It returns nil if it logged an error.
// It ignores the options that describe the dialect of C.
func Fortran(path string, source []byte, language FortranOptions, options Options, log *diag.Log) *Result {
	file := fortran.Parse(path, source, language, log)
	if log.Errors() > 0 {
		return nil
	}
	result := &Result{}
	if file.Unit != nil {
		if result = finish(file.Unit, file.Splice, options, log); result == nil {
			return nil
		}
	}
	result.SideFiles, result.Waits = file.SideFiles, file.Waits
	return result
}
