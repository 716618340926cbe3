package ir

import (
	"slices"
	"testing"

	"gangway/internal/device"
)

// shapedCode declares an extent and arrays of that length, and mentions them in every place that can hold a variable.
type shapedCode struct {
	body               *Block
	given, n, row, sum *Var
}

func newShapedCode() shapedCode {
	c := shapedCode{body: NewBlock(), given: NewTemp("given", Long)}
	c.n = c.body.Let("n", Use(c.given))
	shape := &Array{Elem: Double, Len: -1, Extent: c.n}
	c.row = &Var{Name: "row", Type: shape, Identity: &StorageID{Whole: "row"}, LowerBounds: []Expr{Use(c.n)}}
	c.body.Add(&Decl{Var: c.row})
	first := At(Use(c.row), LongConst(0))
	view := c.body.Let("view", Cast(Address(first), PointerTo(shape)))
	view.Identity = c.row.Identity
	c.body.Set(Use(view), Number(0, view.Type))
	c.sum = c.body.Let("sum", Number(0, Double))

	loop := c.body.Count("i", LongConst(0), Use(c.n))
	loop.Body.Set(Use(c.sum), At(Use(c.row), Use(loop.Var)))
	reduction := Reduction{Datum: Datum{Place: Use(c.sum)}}
	loop.Directive = &LoopDirective{Reductions: []Reduction{reduction}, Private: []Datum{{Place: Use(c.row)}}}
	loop.Directive.Schedules.Named = map[device.Type]Schedule{device.Host: {Chunk: Use(c.n), Tile: []Expr{Use(c.n)}}}
	loop.Plan = &Plan{Private: []*Var{c.row}, Reductions: []Reduction{reduction}, Last: []LastValue{{Var: c.sum}}}
	loop.Cached = []Window{{First: first}}
	return c
}

// mentioned collects the variables that a copy of shapedCode names in any way.
func mentioned(body *Block) *VarSet {
	all := &VarSet{}
	note := func(e Expr) {
		Inspect(e, func(e Expr) {
			all.Add(VarOf(e))
			all.Add(ShapeVars(e.Type())...)
		})
	}
	EachExpr(body, note)
	for _, v := range Declared(body).List {
		note(Use(v))
		for _, lower := range v.LowerBounds {
			note(lower)
		}
	}
	Each(body, func(loop *For) {
		named := loop.Directive.Schedules.Named[device.Host]
		for _, e := range []Expr{
			loop.Directive.Private[0].Place, loop.Directive.Reductions[0].Place, named.Chunk, named.Tile[0],
			loop.Plan.Reductions[0].Place, Use(loop.Plan.Private[0]), Use(loop.Plan.Last[0].Var), loop.Cached[0].First,
		} {
			note(e)
		}
	})
	return all
}

func TestCloneSharesOnlyFreeVariables(t *testing.T) {
	c := newShapedCode()
	before := mentioned(c.body).List
	twin := Clone(c.body)
	for _, v := range mentioned(twin).List {
		if v != c.given && !Declared(twin).Has(v) || Declared(c.body).Has(v) {
			t.Errorf("the copy mentions the original's '%s'", v.Name)
		}
	}
	if !slices.Equal(before, mentioned(c.body).List) {
		t.Error("the original has changed")
	}
}

func TestCloneHasStorageOfItsOwn(t *testing.T) {
	c := newShapedCode()
	declared := Declared(Clone(c.body)).List
	row, view := declared[1], declared[2]
	if row.Identity.Whole == c.row.Identity.Whole {
		t.Error("the copy of an array claims to be the original")
	}
	if view.Identity.Whole != row.Identity.Whole {
		t.Error("a pointer looks apart from the array that it points at")
	}
}

func TestCloneWithReplacesExtentsInTypes(t *testing.T) {
	c := newShapedCode()
	rest, other := NewBlock(c.body.Stmts[1:]...), NewTemp("other", Long)
	shapeWith := func(n Expr) Array {
		twin := CloneWith(rest, map[*Var]Expr{c.n: n})
		if mentioned(twin).Has(c.n) {
			t.Errorf("the old extent is left in\n%s", Dump(twin))
		}
		return *Declared(twin).List[0].Type.(*Array)
	}
	if got := shapeWith(Use(other)); got != (Array{Elem: Double, Len: -1, Extent: other}) {
		t.Errorf("with a variable: got %+v", got)
	}
	if got := shapeWith(LongConst(3)); got != (Array{Elem: Double, Len: 3}) {
		t.Errorf("with a constant: got %+v", got)
	}
}

func TestCloneKeepsTheExtentsOfParameters(t *testing.T) {
	body := NewBlock()
	columns := body.Let("columns", LongConst(8))
	rows := NewTemp("rows", PointerTo(&Array{Elem: Double, Len: -1, Extent: columns}))
	body.Let("corner", At(At(Use(rows), LongConst(1)), LongConst(1)))
	if twin := Clone(body); !Declared(twin).Has(columns) {
		t.Errorf("the parameter has lost its extent in\n%s", Dump(twin))
	}
}
