package c

import (
	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

var language = acc.Language{
	Notation:     &ir.DefaultNotation,
	Loop:         "for",
	CountedLoop:  "'for (i = start; i < limit; i += step)' with an integer or pointer index",
	Member:       "a member of a struct",
	Procedure:    "function",
	OuterDeclare: "a 'declare' at file scope",
	Linkable:     "an extern variable",
	AtomicForms: map[directive.Name]string{
		directive.Read:       "'v = x'",
		directive.Write:      "'x = expr'",
		directive.UpdateForm: "'x++', 'x op= expr', 'x = x op expr' or 'x = expr op x'",
		directive.Capture:    "'v = update', '{v = x; update}', '{update; v = x}' or '{v = x; x = expr}'",
	},
	SharesTypes: true,
}
