package translate

import (
	"gangway/internal/diag"
	"gangway/internal/front/c"
)

// WarnOfNearMisses reports the pragmas in preprocessed C that seem meant for directives. It suits a source with
// none too.
func WarnOfNearMisses(preprocessed []byte, log *diag.Log) { c.WarnOfNearMisses(preprocessed, log) }
