package acc

import (
	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// Construct is the structured block of a compute, data or host_data construct. Nil stands for the code outside all.
type Construct struct {
	kind  directive.Kind
	outer *Construct
	// defaultClause is the one that a compute construct here sees.
	defaultClause ir.DefaultClause
}

// Enter opens the directive's construct inside another.
func (b *Builder) Enter(outer *Construct) *Construct {
	inner := &Construct{kind: b.D.Kind, outer: outer}
	switch clause := b.D.Clauses.Find(directive.Default); {
	case clause != nil && clause.Arguments[0].Text == "none":
		inner.defaultClause = ir.DefaultNone
	case clause != nil:
		inner.defaultClause = ir.DefaultPresent
	case outer != nil:
		inner.defaultClause = outer.defaultClause
	}
	return inner
}

// NewRegion gives the site of a compute construct its region, which is empty so far.
func (c *Construct) NewRegion(site *ir.Site) *ir.Region {
	site.Region = &ir.Region{
		Site:           site,
		Body:           ir.NewBlock(),
		Default:        c.defaultClause,
		Visible:        map[*ir.Var]*ir.Item{},
		DevicePointers: map[*ir.Var]bool{},
		Sections:       map[*ir.Var][2]*ir.Var{},
	}
	return site.Region
}

// CheckJump refuses a jump into any construct, or out of a compute construct. Leaving a data
// construct early is against the specification too, but the region is still closed properly.
func (f *File) CheckJump(pos diag.Pos, from, to *Construct) {
	var left *Construct
	for ; from != to; from = from.outer {
		switch {
		case from == nil:
			f.Log.Errorf(pos, "a program may not branch into a '%s' construct", to.kind)
			return
		case from.kind != directive.Data && from.kind != directive.HostData:
			f.Log.Errorf(pos, "a program may not branch out of a '%s' construct", from.kind)
			return
		}
		left = from
	}
	if left != nil {
		f.Log.Warnf(pos, "OpenACC does not allow a branch out of a '%s' construct; Gangway ends the region here",
			left.kind)
	}
}

// SuitsDeviceCode reports whether the directive may stand in a region or a routine. All the others call the runtime.
func (b *Builder) SuitsDeviceCode() bool {
	switch b.D.Kind {
	case directive.Loop, directive.Atomic, directive.Cache, directive.Routine:
		return true
	}
	return b.D.Kind.Paces()
}

// IsInterlude reports whether the directive, in host code, is an [ir.Interlude] as far as its own clauses go.
func (b *Builder) IsInterlude() bool {
	switch b.D.Kind {
	case directive.Data, directive.EnterData, directive.ExitData, directive.Update, directive.Wait:
		return !b.D.Consults
	}
	return b.D.Kind.Construct() != "" && !b.D.Consults
}

// RefuseInRegion reports a directive in a compute construct that does not suit device code.
func (b *Builder) RefuseInRegion() {
	b.Log.Errorf(b.D.Pos, "the '%s' directive is not allowed inside a compute construct", b.D.Kind)
}

// Cache gives the windows of a cache directive that GPUs can keep.
// The directive is astray if it is in device code, but in no loop.
func (b *Builder) Cache(astray bool) (windows []ir.Window) {
	if astray {
		b.Log.Warnf(b.D.Pos, "the 'cache' directive belongs at the top of a loop's body")
	}
	for _, a := range b.D.Own.Arguments {
		switch window := b.Window(a); {
		case window == nil:
		case window.Lengths == nil:
			b.Log.Remarkf(a.Pos, "'%s' is left to a GPU's own cache, since its size is not a constant", window.Text)
		default:
			windows = append(windows, *window)
		}
	}
	b.Log.Remarkf(b.D.Pos, "'cache' needs no code on the CPU, whose caches are automatic")
	return windows
}

// CheckUseDevice warns of an item of host_data that is more than a name. NVIDIA's compiler accepts those too.
func (b *Builder) CheckUseDevice(item *ir.Item) {
	const onlyNames = "OpenACC allows only a name in 'use_device'; "
	switch subject := b.Subject(item); {
	case subject.IsPart():
		b.Log.Warnf(item.Pos, onlyNames+"Gangway applies it wherever the body spells '%s' the same way", subject.Text)
	case subject.IsSection:
		b.Log.Warnf(item.Pos, onlyNames+"Gangway applies it to '%s'", subject.Text)
	}
}
