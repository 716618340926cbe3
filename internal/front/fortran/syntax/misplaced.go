package syntax

import (
	"slices"

	"gangway/internal/directive"
)

// A routine directive belongs among the declarations of a procedure. Programs also put it ahead of the procedure, as C
// does: after contains, in an interface block, or outside any unit.

func isRoutine(d *Directive) bool {
	kind, isEnd := DirectiveKind(d)
	return kind == directive.Routine && !isEnd
}

func namesProcedure(d *Directive) bool { return len(d.Tokens) > 1 && d.Tokens[1].Text == "(" }

// takeMisplacedRoutine reports whether a directive is a routine that stands between procedures, and finds it a place.
// At the top of a contains part, one with a name is in order, and so is one that a procedure has for itself.
func (p *parser) takeMisplacedRoutine(d *Directive) bool {
	f := p.top()
	if !isRoutine(d) || !f.contains && f.keyword != "interface" {
		return false
	}
	isInProcedure := Subroutine <= f.unit.Kind && f.unit.Kind <= SeparateBody
	if f.contains && len(f.unit.Contains) == 0 && (namesProcedure(d) || isInProcedure) {
		return false
	}
	if namesProcedure(d) {
		p.log.Warnf(d.Pos, "OpenACC allows 'routine' only among declarations; other compilers may refuse it")
		f.unit.Specification = append(f.unit.Specification, d)
	} else {
		p.early = append(p.early, d)
	}
	return true
}

// adoptEarlyRoutines gives a procedure the routine directives that stand just ahead of it.
func (p *parser) adoptEarlyRoutines(u *Unit) {
	for _, d := range p.leading {
		if isRoutine(d) {
			p.early = append(p.early, d)
		}
	}
	p.leading = slices.DeleteFunc(p.leading, isRoutine)
	for _, d := range p.early {
		p.log.Warnf(d.Pos, "OpenACC allows 'routine' only among declarations; Gangway moves it into '%s'", u.Name)
	}
	u.Specification = append(u.Specification, p.early...)
	p.early = nil
}

// dropEarly gives up on the routine directives that no procedure has followed.
func (p *parser) dropEarly() {
	p.file.Strays = append(p.file.Strays, p.early...)
	p.early = nil
}
