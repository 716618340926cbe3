package emit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/internal/ir"
)

// flagSet spells the names whose conditions hold, joined by |.
func flagSet(flags map[string]bool) string {
	var names []string
	for name, on := range flags {
		if on {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	if names == nil {
		return "0"
	}
	return strings.Join(names, " | ")
}

// table spells a constant array as a compound literal, or a null pointer if it has no rows.
func table(kind string, rows []string) string {
	if rows == nil {
		return "0"
	}
	return "(const " + kind + "[]){\n        {" + strings.Join(rows, "},\n        {") + "}}"
}

// defineSite prints the gw_site of gangway_abi.h, which ends with the fields for its chain if it has one.
func (p *printer) defineSite(out *bytes.Buffer, n int, s *ir.Site, chained string) {
	linked := expectLinked(out, n, s)
	words := s.Words()
	items, index := p.items(s, words)
	var params []string
	for _, param := range words.Params {
		kind := [...]string{"GW_VALUE", "GW_ADDRESS", "GW_RAW", "GW_POINTER_CELL"}[param.Passing]
		size := int64(0)
		if param.Passing == ir.ByValue {
			size = ir.SizeOf(param.Var.Type)
		}
		if param.Current {
			kind = "GW_CURRENT_VALUE"
		}
		params = append(params, fmt.Sprintf("%s, %d, %d", kind, index[param.Item], size))
	}
	var types uint
	for _, t := range s.DeviceTypes {
		types |= 1 << t
	}
	file, line := s.Pos.Line()
	_, endLine := s.End.Line()
	fmt.Fprintf(out, `
GW_HIDDEN const gw_site %s = {
    .format = GW_FORMAT, .directive = GW_%s, .flags = %s,
    .file = %s, .function = %s, .line = %d, .end_line = %d,
    .word_count = %d, .item_count = %d, .param_count = %d,
    .items = %s,
    .params = %s,
    .variants = %s,
    .condition = %d, .self = %d, .device_num = %d, .default_async = %d, .device_types = %#x,
    .offloads = %s%s};
`,
		p.program.Unit.SiteSymbol(n), strings.ToUpper(s.Directive.String()),
		flagSet(map[string]bool{"GW_FINALIZE": s.Finalize, "GW_IF_PRESENT": s.IfPresent}),
		quote(file), quote(s.Function), line, endLine, words.Count(), len(items), len(params),
		table("gw_item", items), table("gw_param", params), table("gw_variant", p.variants(s, words)),
		words.If, words.Self, words.DeviceNum, words.DefaultAsync, types, p.offloadTable(s), p.siteCalls(s)+linked+chained)
}

// items gives the rows of a site's gw_items, and the index of each.
func (p *printer) items(s *ir.Site, words *ir.Words) (rows []string, index map[*ir.Item]int) {
	index = map[*ir.Item]int{nil: ir.Absent}
	for i, item := range s.Items {
		index[item] = i
		rows = append(rows, p.item(item, words.Items[item], index[item.Parent]))
	}
	return rows, index
}

func (p *printer) item(item *ir.Item, word, parent int) string {
	flags := flagSet(map[string]bool{
		"GW_ZERO": item.Zero, "GW_ALWAYS_IN": item.AlwaysIn, "GW_ALWAYS_OUT": item.AlwaysOut,
		"GW_IMPLICIT": item.Implicit, "GW_POINTEE": item.Pointee,
		"GW_CLAMPS": item.Clamps, "GW_AUTOMATIC": item.Automatic,
		"GW_MEMBERS": item.Members.Several, "GW_FLEXIBLE": item.Members.Flexible,
		"GW_SECTIONS": item.HasSiblings, "GW_SOLE_CLAUSE": item.SoleClause,
		"GW_BARE_POINTER": item.BarePointer, "GW_TAIL": item.IsTail,
		"GW_FLAT": item.Flat, "GW_GLOBAL": item.Var != nil && item.Var.Storage == ir.Global,
		"GW_COMPONENT": item.IsComponent && item.Reached != nil, "GW_WRITTEN": item.Written && item.Reached != nil,
		"GW_MUST_BE_PRESENT": item.MustBePresent,
		fmt.Sprint(item.CellWords, " << GW_DESCRIPTOR_SHIFT"): item.CellWords > 0,
	})
	indirect := (1<<item.RowLevels - 1) << 1
	infer := "0"
	for d, dim := range item.Dims {
		if dim.Indirect {
			indirect |= 1 << d
		}
	}
	if f := p.program.Footprints[item]; f != nil {
		infer = p.functionName(f)
	}
	row := fmt.Sprintf("%s, GW_%s, %s, %d, %d, %d, %d, %d, %s",
		quote(item.Text), strings.ToUpper(item.Action.String()), flags,
		word, len(item.Dims), indirect, parent, item.Offset, infer)
	if m := item.Members; m != (ir.Members{}) {
		row += fmt.Sprintf(", {%d, %d, %d}", m.From, m.To, m.Size)
	}
	if f := p.program.Reaches[item]; f != nil {
		row += ", .reached = " + p.functionName(f)
	}
	return row
}

// variants lists the device types that differ from the rest, and then the rest.
func (p *printer) variants(s *ir.Site, words *ir.Words) []string {
	row := func(t device.Type) string {
		queue := s.Queues.On(t)
		at := words.Queues.On(t)
		async := fmt.Sprint(at.Async)
		wait := "GW_ABSENT"
		if queue.Async && at.Async == ir.Absent {
			async = "GW_DEFAULT_QUEUE"
		}
		if queue.WaitQueues != nil {
			wait = fmt.Sprint(at.FirstWait)
		} else if queue.Wait {
			wait = "GW_ALL_QUEUES"
		}
		kernel := `"", 0`
		if s.Region != nil {
			own := s.Region.Kernels[t]
			if !slices.Contains(device.CPUTypes(), t) {
				own = s.Region.Kernels[device.Host]
			}
			kernel = quote(own.Summary) + ", GW_ENTRY_OF(" + p.functionName(p.program.Kernels[own]) + ")"
		}
		return fmt.Sprintf("%s, %s, %d, %d, %s", async, wait, len(queue.WaitQueues), at.WaitDevice, kernel)
	}
	types := append(device.CPUTypes(), device.DefaultTargets().Types()...)
	usual := row(types[0])
	var rows []string
	for _, t := range types[1:] {
		if own := row(t); own != usual {
			rows = append(rows, fmt.Sprintf("%d, %s", t, own))
		}
	}
	return append(rows, "0, "+usual)
}
