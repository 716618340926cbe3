package check

import (
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// A pardon is a fault that analysis has worked around, with a warning. It is reported if the program gets there.
type pardon struct {
	pos           diag.Pos
	message, cure string
}

// pardons are in source order.
type pardons struct {
	all      []pardon
	attached map[pardon]bool // to a loop
	// lost holds the stores whose values never reach the host, which nothing works around.
	lost map[diag.Pos][]pardon
}

func pardonsIn(log *diag.Log) *pardons {
	p := &pardons{attached: map[pardon]bool{}, lost: map[diag.Pos][]pardon{}}
	for _, d := range log.Sorted() {
		switch {
		case d.Detail == nil:
		case d.Detail.Fault == diag.LostStore:
			p.lost[d.Pos] = append(p.lost[d.Pos], pardon{d.Pos, d.Message, d.Detail.Cure})
		case d.Detail.Fault == diag.Forgiven:
			p.all = append(p.all, pardon{d.Pos, d.Message, d.Detail.Cure})
		}
	}
	return p
}

func (p *pardons) between(from, to diag.Pos) []pardon {
	search := func(offset int) int {
		i, _ := slices.BinarySearchFunc(p.all, offset, func(p pardon, offset int) int { return p.pos.Offset - offset })
		return i
	}
	first := search(from.Offset)
	return slices.Clone(p.all[first:max(first, search(to.Offset+1))])
}

// ofLoop gives those about a loop or its directive.
func (p *pardons) ofLoop(loop *ir.For) []pardon {
	if loop.Directive == nil || loop.Directive.Pos.Source == nil || loop.Pos.Source == nil {
		return nil
	}
	isAnothers := func(each pardon) bool { return p.attached[each] && each.pos != loop.Pos }
	own := slices.DeleteFunc(p.between(loop.Directive.Pos, loop.Pos), isAnothers)
	for _, each := range own {
		p.attached[each] = true
	}
	return own
}

// within gives those in a region that are about none of its loops.
func (p *pardons) within(from, to diag.Pos) []pardon {
	return slices.DeleteFunc(p.between(from, to), func(each pardon) bool { return p.attached[each] })
}

func (w *watcher) announce(p pardon) ir.Stmt {
	return lower.Call(prim.CheckForgiven, w.place(p.pos, 0, p.message, p.cure)...)
}
