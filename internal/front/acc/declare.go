package acc

import (
	"fmt"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

// declaration is some data in a declare directive of a procedure.
type declaration struct{ data, procedure any }

// CheckDeclare checks the site of a declare directive. The procedure is the front end's key for the one that holds the
// directive, or nil if its data is to last as long as the program.
func (b *Builder) CheckDeclare(site *ir.Site, procedure any) {
	here := map[any]bool{}
	for _, item := range site.Items {
		subject := b.Subject(item)
		b.file.checkDeclared(item, subject, procedure, here[subject.Own])
		here[subject.Own] = true
		b.file.declared[declaration{subject.Own, procedure}] = true
	}
}

func (f *File) checkDeclared(item *ir.Item, subject Subject, procedure any, repeated bool) {
	language, inProcedure := f.language, procedure != nil
	// breach reports what is against the specification. It is an error unless the front end can map the data anyway.
	breach := func(format string, args ...any) {
		d := diag.Diagnostic{Severity: diag.Error, Pos: item.Pos, Message: fmt.Sprintf(format, args...)}
		if language.SeparateMembers {
			d.Severity = diag.Warning
			d.Message += "; other compilers may refuse it"
		}
		f.Log.Add(d)
	}
	needsScope := item.Action == ir.Copy || item.Action == ir.CopyOut || item.Action == ir.Present
	switch {
	case !inProcedure && needsScope:
		f.Log.Errorf(item.Pos, "'%s' is not allowed in %s", item.Action, language.OuterDeclare)
	case inProcedure && item.Action == ir.Link && !subject.IsLinkable:
		breach("inside a %s, '%s' in 'link' must be %s", language.Procedure, item.Text, language.Linkable)
	case subject.IsPart():
		breach("'%s' in 'declare' must be a variable, not a part of one", item.Text)
	case repeated:
		breach("'%s' appears more than once in this 'declare'", subject.Text)
	case inProcedure && f.declared[declaration{subject.Own, procedure}]:
		f.Log.Warnf(item.Pos, "OpenACC allows '%s' in only one 'declare' of a %s; Gangway nests the regions",
			subject.Text, language.Procedure)
	case subject.IsExtern && needsScope:
		f.Log.Warnf(item.Pos, "OpenACC does not allow the extern variable '%s' in 'declare %s'; "+
			"other compilers may refuse it", subject.Text, item.Action)
	case subject.IsSection:
		f.Log.Remarkf(item.Pos, "OpenACC allows only names in 'declare'; Gangway maps the section")
	}
}
