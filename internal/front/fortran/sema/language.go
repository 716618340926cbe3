package sema

import (
	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// Notation tells messages how Fortran writes things.
var Notation = ir.Notation{
	Sentinel:     "!$acc ",
	Selector:     "%",
	Listed:       true,
	SectionOpen:  "(1:",
	SectionClose: ")",
	Operators: map[ir.Op]string{
		ir.BitAnd: "iand", ir.BitOr: "ior", ir.BitXor: "ieor", ir.And: ".and.", ir.Or: ".or.", ir.Eq: ".eqv.",
	},
	Unaliasing:      "independent",
	ArrayStatements: true,
}

var language = acc.Language{
	Notation:     &Notation,
	Loop:         "do",
	CountedLoop:  "'do i = start, end'",
	Member:       "a component",
	Procedure:    "procedure",
	OuterDeclare: "a module's 'declare'",
	Linkable:     "in a common block",
	AtomicForms: map[directive.Name]string{
		directive.Read:       "'v = x'",
		directive.Write:      "'x = expr'",
		directive.UpdateForm: "'x = x op expr', 'x = expr op x' or 'x = intrinsic(x, expr)'",
		directive.Capture:    "'v = x' before or after an update of x, or before 'x = expr'",
	},
	AtomicIntrinsics: true,
	DeviceVariables:  true,
	SeparateMembers:  true,
}
