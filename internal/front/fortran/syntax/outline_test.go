package syntax

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// outline spells a tree on one line, with no positions.
func outline(f *File) string {
	return join(f.Units, " ", outlineUnit) + group(" strays", join(f.Strays, "; ", func(d *Directive) string { return outlineStmt(d) }))
}

func join[T any](items []T, separator string, spell func(T) string) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, spell(item))
	}
	return strings.Join(parts, separator)
}

func joinMap[T any](items map[string]T, spell func(string, T) string) string {
	return join(slices.Sorted(maps.Keys(items)), "; ", func(key string) string { return spell(key, items[key]) })
}

func group(name, content string) string { return when(content != "", name+"{"+content+"}") }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func tokenTexts(tokens []Token) string {
	return join(tokens, " ", func(t Token) string { return t.Text })
}

func entityNames(entities []*Entity) string {
	return join(entities, ",", func(e *Entity) string {
		if e == nil {
			return "*"
		}
		return e.Name
	})
}

func outlineUnit(u *Unit) string {
	text := unitKeywords[u.Kind] + when(u.Name != "", " "+u.Name) + group(" of", u.Ancestor+when(u.Parent != "", ":"+u.Parent)) +
		group("", entityNames(u.Dummies)) + when(u.Elemental, " elemental") + when(u.Pure, " pure") +
		when(u.Recursive, " recursive") + when(u.ModulePrefix, " separate") + when(u.BindC, " bind"+Format(u.BindName)) +
		when(u.HasEntry, " entry")
	if u.Result != nil {
		text += " result " + u.Result.Name
	}
	return text + outlineScope(u) + group(" body", outlineList(u.Body)) + group(" contains", join(u.Contains, " ", outlineUnit))
}

func outlineScope(u *Unit) string {
	var rules []string
	for i, t := range u.Implicit {
		if t != nil {
			rules = append(rules, string(rune('a'+i))+" "+outlineType(t))
		}
	}
	members := func(name string, entities []*Entity) string { return name + "=" + entityNames(entities) }
	return group(" use", join(u.Uses, "; ", func(use *Use) string {
		return use.Module + when(use.Intrinsic, " intrinsic") + when(use.Only, " only") +
			group("", joinMap(use.Names, func(local, remote string) string { return local + "=" + remote }))
	})) + when(u.ImplicitNone, " none") + group(" implicit", strings.Join(rules, "; ")) +
		when(u.PrivateByDefault, " private") + when(u.SavesAll, " save") +
		group(" public", joinMap(u.Public, func(name string, public bool) string { return when(!public, "!") + name })) +
		group(" types", joinMap(u.Types, func(_ string, t *DerivedType) string {
			return t.Name + group(" extends", outlineType(t.Extends)) + group("", join(t.Components, "; ", outlineEntity)) +
				group(" bindings", strings.Join(t.Bindings, ",")) + when(t.HasFinal, " final") + when(t.Unreadable, " unreadable")
		})) +
		group(" has", joinMap(u.Entities, func(_ string, e *Entity) string { return outlineEntity(e) })) +
		group(" generics", joinMap(u.Generics, members)) + group(" commons", joinMap(u.Commons, members)) +
		group(" spec", join(u.Specification, "; ", func(d *Directive) string { return outlineStmt(d) }))
}

func outlineType(t *TypeSpec) string {
	if t == nil {
		return ""
	}
	var f formatter
	f.typeSpec(t)
	return when(t.Class, "class ") + when(t.Base == Unlimited, "*") + f.String()
}

var attributeNames = strings.Fields(`allocatable pointer target contiguous optional value in out parameter save volatile dummy
	external intrinsic ranked equivalenced data common bind unreadable`)

func outlineEntity(e *Entity) string {
	text := e.Name + group("", join(e.Dims, ",", func(b Bounds) string { return Format(b.Lower) + ":" + Format(b.Upper) })) +
		when(e.Type != nil, " "+outlineType(e.Type))
	for bit, name := range attributeNames {
		text += when(e.Attributes&(1<<bit) != 0, " "+name)
	}
	text += when(e.Init != nil, " ="+Format(e.Init)) + group(" like", e.Interface)
	if e.Formula != nil {
		text += fmt.Sprint(" ", e.Formula.Dummies, "=", Format(e.Formula.Value))
	}
	if e.Procedure != nil && e.Procedure.IsInterface {
		text += group(" ", outlineUnit(e.Procedure))
	}
	return text
}

func outlineList(list []Stmt) string { return join(list, "; ", outlineStmt) }

func outlineStmt(s Stmt) string {
	h := s.Head()
	kind, details := strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", s), "*syntax.")), ""
	switch s := s.(type) {
	case *Directive:
		return "acc " + tokenTexts(s.Tokens)
	case *Assign:
		details = when(s.Pointer, " pointer")
	case *If:
		details = when(s.Inline, " inline")
	case *Do:
		details = when(s.SharesEnd, " shared") + when(s.While != nil, " while") + when(s.Concurrent != nil, " concurrent")
	case *SelectType:
		details = when(s.Rank, " rank") + group(" ", s.Selector.Name) +
			group(" ", strings.Trim(join(s.Arms, ",", func(a Arm) string { return outlineType(a.Type) }), ","))
	case *Associate:
		details = group(" ", join(s.Associations, ",", func(a Association) string { return a.Name }))
	case *Block:
		details = outlineScope(s.Unit)
	case *Leave:
		details = when(s.Cycle, " cycle") + group(" ", s.Construct)
	case *Goto:
		details = fmt.Sprint(" ", s.Labels) + when(s.Arithmetic, " arithmetic")
	case *Stop:
		details = when(s.Error, " error")
	case *Allocate:
		details = when(s.Frees, " frees")
	case *Other:
		details = group(" ", s.Keyword)
	}
	return when(h.Label != 0, fmt.Sprint(h.Label, " ")) + when(h.Name != "", h.Name+": ") + kind + details +
		join(Exprs(s), "", func(e Expr) string { return " " + Format(e) }) +
		join(Bodies(s), "", func(body []Stmt) string { return " {" + outlineList(body) + "}" }) +
		when(h.EndLabel != 0, fmt.Sprint(" end ", h.EndLabel))
}
