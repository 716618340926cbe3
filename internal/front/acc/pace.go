package acc

import (
	"gangway/internal/device"
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// Pace builds a sync, flush or yield directive in device code.
func (b *Builder) Pace() *ir.Pace {
	s, least := &ir.Pace{Origin: ir.Origin{Pos: b.D.Pos}, Action: ir.Yield, Level: ir.WholeDevice}, int64(0)
	switch b.D.Kind {
	case directive.Sync:
		s.Action = ir.Sync
	case directive.Flush:
		s.Action, least = ir.Flush, 1
	}
	for _, a := range b.D.Own.Arguments {
		s.Level = b.constantFrom(least, a, "the level of '"+string(b.D.Kind)+"'", ir.WholeDevice-1)
	}
	var types []device.Type
	for _, facts := range device.Table {
		if facts.Platform.Can().Pacing {
			types = append(types, facts.Type)
		}
	}
	b.Log.Remarkf(b.D.Pos, "'%s' has an effect only on %s", b.D.Kind, device.List(types))
	return s
}

// PaceOnHost stands for Pace in host code, which may be that of a routine.
func (b *Builder) PaceOnHost() {
	b.Log.Remarkf(b.D.Pos, "'%s' has no effect in host code", b.D.Kind)
}
