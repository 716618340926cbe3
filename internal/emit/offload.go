package emit

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/internal/emit/prelude"
	"gangway/internal/ir"
)

// This file prints the descriptors of gangway_offload.h.

func integers(values []int) string {
	if values == nil {
		return "0, 0"
	}
	list := strings.Trim(strings.ReplaceAll(fmt.Sprint(values), " ", ", "), "[]")
	return fmt.Sprintf("%d, (const int[]){%s}", len(values), list)
}

func needs(n ir.Needs) string {
	flags := flagSet(map[string]bool{
		"GW_USES_TABLE": n.Table, "GW_USES_LOG": n.Log, "GW_USES_LOCK": n.Lock, "GW_OPEN_STACK": n.OpenStack,
		"GW_RECURSES": n.Recurses, "GW_ONE_BLOCK": n.OneBlock, "GW_MAY_FAIL": n.MayFail, "GW_USES_HEAP": n.Heap,
		"GW_ARGUMENT_IN_MEMORY": n.ArgumentInMemory,
	})
	return fmt.Sprintf("{%s, %d, %s}", flags, n.Stack, integers(n.Imports))
}

func refusal(r *ir.Refusal) string {
	if r == nil {
		return "0"
	}
	file, line := r.Pos.Line()
	return quote(fmt.Sprintf("%s (%s:%d)", r.Reason, file, line))
}

func programName(platform device.Platform) string {
	return "gw_" + dialects[platform].name + "_program"
}

// programs prints the device code, and tells the runtime of any platform left out.
func (p *printer) programs(out *bytes.Buffer, sources []*GPUSource) {
	var platforms uint
	if len(p.program.Entries) == 0 {
		return
	}
	for _, source := range sources {
		platforms |= 1 << (source.program.Platform - 1)
		p.gpuProgram(out, source)
	}
	if len(sources) < len(device.Platforms()) {
		fmt.Fprintf(out, "\n__attribute__((constructor(101))) static void gw_narrow(void) { __gangway_narrow(%d); }\n",
			platforms)
	}
}

func (p *printer) gpuProgram(out *bytes.Buffer, s *GPUSource) {
	unit := p.program.Unit
	program := s.program
	platform := dialects[program.Platform].name
	name := programName(program.Platform)
	linkName := func(symbol string) string { return quote("__gangway_" + platform + "_" + symbol) }
	var kernels, imports, globals []string
	file := ""
	for _, k := range program.Kernels {
		name := "0"
		line := 0
		if k.Func != nil {
			name = quote(s.names[k.Func])
			file, line = k.Func.Pos.Line()
		}
		kernels = append(kernels, fmt.Sprintf("%s, %s, %d, %s, %d, %d, %s",
			name, quote(k.Schedule), line, k.Layout, bit(k.Reduces), k.Needs.SlotBytes, needs(k.Needs)))
	}
	for i, f := range program.Imports {
		if f.IsFamily {
			imports = append(imports, fmt.Sprintf("%s, %s, 0, &%s",
				quote(f.Name), quote(hasMacro(f.Symbol)), familyName(f.Source)))
			continue
		}
		fmt.Fprintf(out, "extern const gw_routine gw_%s_import_%d __asm__(%s) __attribute__((weak));\n",
			platform, i, linkName(f.Symbol))
		imports = append(imports, fmt.Sprintf("%s, %s, &gw_%s_import_%d",
			quote(f.Name), quote(hasMacro(f.Symbol)), platform, i))
	}
	locate := "0"
	images := "0"
	initializer := "0"
	statics := int64(0)
	for _, v := range unit.Exported {
		globals = append(globals, globalUse(v))
		locate = "gw_locate"
	}
	if locate != "0" {
		fmt.Fprintf(out, "extern void *gw_locate(int) __asm__(%s);\n", quote(unit.GlobalsSymbol()))
	}
	if program.Statics != nil {
		initializer = quote(s.names[program.Initializer])
		statics = ir.SizeOf(program.Statics)
	}
	if macro := "GW_" + strings.ToUpper(platform) + "_IMAGES"; program.Imports == nil {
		images = "gw_" + platform + "_images"
		fmt.Fprintf(out, "\n#ifdef %[1]s\nstatic const gw_image %[2]s[] = %[1]s;\n#else\n#define %[2]s 0\n#endif\n",
			macro, images)
	}
	if file == "" && len(unit.Funcs) > 0 {
		file, _ = unit.Funcs[0].Pos.Line()
	}
	if p.lineMarkers {
		fmt.Fprintf(out, "extern const char %s[], %s[];\n",
			dialects[program.Platform].prelude.Symbol(), prelude.Complex.Symbol())
	}
	fmt.Fprintf(out, `static const gw_program %s = {
    .format = GW_FORMAT, .platform = GW_%s, .flags = %s, .file = %s, .default_lanes = %d,
    .kernel_count = %d, .import_count = %d, .global_count = %d,
    .kernel_table = %s,
    .imports = %s,
    .globals = %s,
    .table_macro = %s, .locate = %s, .statics_size = %d, .initializer = %s, .images = %s, .state = &(void *){0}`,
		name, strings.ToUpper(platform),
		flagSet(map[string]bool{"GW_NO_CONTRACTION": p.offloads.Targets.NoContraction}),
		quote(file), cmp.Or(program.Platform.Can().Lanes, p.offloads.Targets.Lanes),
		len(kernels), len(imports), len(globals),
		table("gw_kernel", kernels), table("gw_import", imports), table("gw_global_use", globals),
		quote(tableStart(unit)), locate, statics, initializer, images)
	p.preludeMember(out, "prelude", dialects[program.Platform].prelude)
	if s.usesComplex {
		p.preludeMember(out, "complex_prelude", prelude.Complex)
	}
	p.deviceText(out, "routines", s.routines)
	p.deviceText(out, "kernels", s.kernels)
	out.WriteString("};\n")
	for i, e := range program.Exports {
		fmt.Fprintf(out, "GW_PUBLIC const gw_routine gw_%s_export_%d __asm__(%s) = {&%s, %s, %s, %s};\n",
			platform, i, linkName(e.Symbol), name, refusal(e.Refusal), needs(e.Needs), integers(e.Globals))
	}
}

// globalUse gives the members of a gw_global_use.
func globalUse(v *ir.Var) string {
	size := ir.SizeOf(v.Type)
	if ir.IsFunction(v.Type) {
		size = 0
	}
	constant := fmt.Sprint(bit(v.MayBeAbsent()))
	if v.Value != "" {
		constant = "GW_IS_VALUE"
	}
	return fmt.Sprintf("%s, %d, %s", quote(v.Name), size, constant)
}

// preludeMember refers to a text in the runtime. A unit that is for people to read is spared its symbol.
func (p *printer) preludeMember(out *bytes.Buffer, member string, text *prelude.Prelude) {
	value := `"..."`
	if p.lineMarkers {
		value = text.Symbol()
	}
	fmt.Fprintf(out, ",\n    .%s = %s", member, value)
}

// deviceText leaves device code out of a unit that is for people to read, who can ask for it by itself.
func (p *printer) deviceText(out *bytes.Buffer, member, text string) {
	if !p.lineMarkers {
		fmt.Fprintf(out, ",\n    .%s = \"...\"", member)
		return
	}
	fmt.Fprintf(out, ",\n    .%s = \"\"", member)
	for line := range strings.Lines(text) {
		out.Write(appendQuoted(append(out.AvailableBuffer(), '\n'), line))
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// launchers lists the launchers of a site that some platform can use.
func (p *printer) launchers(s *ir.Site) []*ir.Func {
	var funcs []*ir.Func
	p.eachOffload(s, func(_ device.Type, program *ir.GPUProgram, kernel *ir.Kernel) {
		if f := p.offloads.Launchers[kernel].Func; program.Refusals[kernel] == nil && !slices.Contains(funcs, f) {
			funcs = append(funcs, f)
		}
	})
	return funcs
}

func (p *printer) eachOffload(s *ir.Site, visit func(device.Type, *ir.GPUProgram, *ir.Kernel)) {
	if s.Region == nil || p.offloads == nil {
		return
	}
	for _, program := range p.offloads.Programs {
		for _, t := range program.Platform.Types() {
			visit(t, program, s.Region.Kernels[t])
		}
	}
}

func (p *printer) offloadTable(s *ir.Site) string {
	var rows []string
	p.eachOffload(s, func(t device.Type, program *ir.GPUProgram, kernel *ir.Kernel) {
		launcher := p.offloads.Launchers[kernel]
		name := "&" + programName(program.Platform)
		if why := program.Refusals[kernel]; why != nil {
			rows = append(rows, fmt.Sprintf("%d, %s, %s", t, refusal(why), name))
		} else {
			rows = append(rows, fmt.Sprintf("%d, 0, %s, %d, %d, %s",
				t, name, launcher.FirstKernel, launcher.KernelCount, p.functionName(launcher.Func)))
		}
	})
	if rows != nil {
		rows = append(rows, "0")
	}
	return table("gw_offload", rows)
}
