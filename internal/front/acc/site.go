package acc

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/directive"
	"gangway/internal/ir"
)

var siteDirectives = map[directive.Kind]ir.Directive{
	directive.Parallel: ir.Parallel, directive.Serial: ir.Serial, directive.Kernels: ir.Kernels,
	directive.ParallelLoop: ir.Parallel, directive.SerialLoop: ir.Serial, directive.KernelsLoop: ir.Kernels,
	directive.Data: ir.Data, directive.EnterData: ir.EnterData, directive.ExitData: ir.ExitData,
	directive.Update: ir.Update, directive.HostData: ir.HostData, directive.Declare: ir.Declare,
	directive.Wait: ir.Wait, directive.Init: ir.Init, directive.Shutdown: ir.Shutdown, directive.Set: ir.Set,
}

var actions = map[directive.Name]ir.Action{
	directive.Copy: ir.Copy, directive.CopyIn: ir.CopyIn, directive.CopyOut: ir.CopyOut, directive.Create: ir.Create,
	directive.NoCreate: ir.NoCreate, directive.Present: ir.Present, directive.Delete: ir.Delete,
	directive.Attach: ir.Attach, directive.Detach: ir.Detach, directive.Host: ir.UpdateSelf,
	directive.Device: ir.UpdateDevice, directive.UseDevice: ir.UseDevice,
	directive.DeviceResident: ir.DeviceResident, directive.Link: ir.Link,
}

// Site builds a directive that calls the runtime, apart from what is particular to compute constructs.
func (b *Builder) Site() *ir.Site {
	cs := b.D.Clauses
	s := &ir.Site{
		Directive: siteDirectives[b.D.Kind], Pos: b.D.Pos, End: b.D.Pos, Queues: perDevice(b.D, b.queue),
		Finalize: cs.Has(directive.Finalize), IfPresent: cs.Has(directive.IfPresent),
	}
	for _, c := range cs {
		switch c.Name {
		case directive.If:
			s.If = b.HostCondition(c.Arguments[0])
		case directive.Self:
			s.Self = "1"
			if c.Arguments != nil {
				s.Self = b.HostCondition(c.Arguments[0])
			}
		case directive.DeviceNum:
			s.DeviceNum = b.hostInteger(c.Arguments[0])
		case directive.DefaultAsync:
			s.DefaultAsync = b.hostInteger(c.Arguments[0])
		default:
			s.Items = append(s.Items, b.items(c)...)
		}
	}
	if s.Directive >= ir.Init {
		s.Queues.Named = nil
		b.eachArgument(directive.DeviceType, func(_ *directive.Clause, a directive.Argument) {
			if s.Directive == ir.Set && s.DeviceTypes != nil {
				b.Log.Errorf(a.Pos, "'set' takes only one device type")
			}
			if a.Text != "*" {
				s.DeviceTypes = append(s.DeviceTypes, device.Named(a.Text))
			}
		})
	}
	return s
}

func (b *Builder) items(c *directive.Clause) []*ir.Item {
	action, ok := actions[c.Name]
	if !ok {
		return nil
	}
	if c.Modified("capture") {
		b.Log.Errorf(c.Pos, "the 'capture' modifier is not supported: the host device keeps no separate copy")
	}
	var items []*ir.Item
	for _, a := range c.Arguments {
		if item := b.Item(a, action); item != nil {
			always := c.Modified("always")
			item.Zero = c.Modified("zero")
			item.AlwaysIn = c.Modified("alwaysin") || always && action != ir.CopyOut
			item.AlwaysOut = c.Modified("alwaysout") || always && action != ir.CopyIn
			if item.Pointee && (item.AlwaysIn || item.AlwaysOut) {
				b.Log.Errorf(item.Pos, "the size of '%s' is not known, so it cannot always be copied", item.Text)
			}
			items = append(items, item)
		}
	}
	return items
}

func (b *Builder) queue(cs directive.Clauses) ir.Queue {
	var q ir.Queue
	if b.D.Kind == directive.Wait {
		cs = append(slices.Clone(cs), &b.D.Own)
	}
	all := false
	for _, c := range cs {
		switch c.Name {
		case directive.Async:
			q.Async = true
			if c.Arguments != nil {
				q.AsyncQueue = b.hostInteger(c.Arguments[0])
			}
		case directive.WaitClause:
			q.Wait = true
			all = all || c.Arguments == nil
			for _, a := range c.Arguments {
				if a.Keyword == "devnum" {
					q.WaitDevice = b.hostInteger(a)
				} else {
					q.WaitQueues = append(q.WaitQueues, b.hostInteger(a))
				}
			}
		}
	}
	if all {
		q.WaitQueues = nil
	}
	return q
}
