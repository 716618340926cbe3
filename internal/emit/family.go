package emit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/ir"
)

// This file prints the families of gangway_abi.h: the functions that try their members, and the members of this unit.

func familyName(symbol string) string { return "gw_" + symbol }

func declareFamily(symbol string) string {
	return fmt.Sprintf("extern gw_calls %s __asm__(%s);\n", familyName(symbol), quote(callsPrefix+symbol))
}

// dispatcher defines a family's function for the host's processor.
func (p *printer) dispatcher(f *ir.Func) string {
	var params, args []string
	for i, t := range f.Type.Params {
		args = append(args, fmt.Sprint("a", i))
		params = append(params, p.declaration(t, 0, args[i]))
	}
	return declareFamily(f.Symbol) + fmt.Sprintf(`static int %[1]s(%[2]s) {
    for (const gw_member *member = %[4]s.members; member; member = member->next)
        if (((int (*)(%[2]s))member->cpu)(%[3]s))
            return 1;
    return 0;
}
`, p.functionName(f), strings.Join(params, ", "), strings.Join(args, ", "), familyName(f.Symbol))
}

// gpuDispatcher defines it for a GPU. The runtime defines a macro that applies its argument to each member's name.
func (p *printer) gpuDispatcher(f *ir.Func, prototype string) string {
	var args []string
	for _, param := range f.Params {
		args = append(args, p.variable(param))
	}
	return fmt.Sprintf(`#ifndef GW_DEFINED_%[1]s
#define GW_DEFINED_%[1]s
#ifndef %[2]s
#define %[2]s(EACH)
#endif
#define GW_MEMBER(gw_member) GW_FUNCTION int gw_member(%[4]s);
%[2]s(GW_MEMBER)
#undef GW_MEMBER
#define GW_MEMBER(gw_member) if (gw_member(%[5]s)) return 1;
%[3]s { %[2]s(GW_MEMBER) return 0; }
#undef GW_MEMBER
#endif
`, f.Symbol, hasMacro(f.Symbol), prototype, p.parameters(f), strings.Join(args, ", "))
}

// defineFamilies defines each family that the unit calls or adds to. The linker keeps one of all files' definitions.
func (p *printer) defineFamilies(out *bytes.Buffer) {
	var symbols []string
	for _, f := range p.externals {
		if f.IsFamily {
			symbols = append(symbols, f.Symbol)
		}
	}
	for _, f := range p.program.Unit.Funcs {
		if f.Public && f.MemberOf != "" {
			symbols = append(symbols, f.MemberOf)
		}
	}
	for _, calls := range p.allCalls() {
		for _, f := range calls.Outside {
			if f.IsFamily {
				symbols = append(symbols, f.Symbol)
			}
		}
	}
	slices.Sort(symbols)
	for _, symbol := range slices.Compact(symbols) {
		fmt.Fprintf(out, "%sGW_PUBLIC gw_calls %s;\n", declareFamily(symbol), familyName(symbol))
	}
}

// enrolMembers prints the unit's members, and what adds them to their families as it is loaded.
func (p *printer) enrolMembers(out *bytes.Buffer, sources []*GPUSource) {
	for i, f := range p.program.Unit.Funcs {
		if !f.Public || f.MemberOf == "" {
			continue
		}
		at := slices.IndexFunc(p.program.Entries, func(entry *ir.Func) bool { return entry.Source == f.Symbol })
		versions := memberVersions(f, sources)
		fmt.Fprintf(out, `static gw_member gw_member_%[1]d = {0, (void (*)(void))GW_ENTRY_OF(%[2]s), &gw_own_calls_%[1]d, %[3]d,
    %[4]s};
__attribute__((constructor(101))) static void gw_enrol_%[1]d(void) { gw_enrol(&%[5]s, &gw_member_%[1]d); }
__attribute__((destructor(101))) static void gw_withdraw_%[1]d(void) { gw_withdraw(&%[5]s, &gw_member_%[1]d); }
`, i, p.functionName(p.program.Entries[at]), len(versions), table("struct gw_member_version", versions),
			familyName(f.MemberOf))
	}
}

// memberVersions lists a member's versions for each platform and level that can have it.
func memberVersions(member *ir.Func, sources []*GPUSource) (rows []string) {
	for _, source := range sources {
		program := source.program
		for _, f := range program.Routines {
			if !f.Public || f.Source != member.Symbol {
				continue
			}
			at := slices.IndexFunc(program.Exports, func(e ir.Export) bool { return e.Symbol == f.Symbol })
			rows = append(rows, fmt.Sprintf("%s, %s, &gw_%s_export_%d",
				quote(hasMacro(f.MemberOf)), quote(f.Symbol), dialects[program.Platform].name, at))
		}
	}
	return rows
}
