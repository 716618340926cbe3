// Package analysis runs packages data and plan in turn.
package analysis

import (
	"gangway/internal/analysis/data"
	"gangway/internal/analysis/plan"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Analyze plans every region and routine of a unit for the given device types.
func Analyze(unit *ir.Unit, types []device.Type, log *diag.Log) {
	data.Decide(unit, types, log)
	plan.Unit(unit, log)
}
