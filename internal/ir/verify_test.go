package ir

import (
	"strings"
	"testing"

	"gangway/internal/target/prim"
)

// The variables that the cases may use without declaring them.
var (
	givenInt     = NewTemp("n", Int)
	givenLong    = NewTemp("m", Long)
	givenReal    = NewTemp("x", Double)
	givenPointer = NewTemp("p", PointerTo(Double))
	givenPoint   = NewTemp("point", newStruct("x"))
)

func newStruct(field string) *Struct {
	record := &Struct{Fields: []*Field{{Name: field, Type: Double}}}
	record.Layout()
	return record
}

func isGiven(v *Var) bool {
	return v == givenInt || v == givenLong || v == givenReal || v == givenPointer || v == givenPoint
}

// A rule builds code that keeps to it, or with one small difference, code that breaks it.
type rule struct {
	name, fault string
	build       func(broken bool) Stmt
}

func pick[T any](broken bool, wrong, right T) T {
	if broken {
		return wrong
	}
	return right
}

// checkRules verifies each as the body of a function that returns a Double.
func checkRules(t *testing.T, rules []rule) {
	f := &Func{Name: "f", Type: &Signature{Result: Double}}
	for _, r := range rules {
		t.Run(r.name, func(t *testing.T) {
			if err := VerifyFunc(f, NewBlock(r.build(false)), isGiven); err != nil {
				t.Errorf("sound code is refused: %v", err)
			}
			err := VerifyFunc(f, NewBlock(r.build(true)), isGiven)
			if err == nil || !strings.Contains(err.Error(), r.fault) {
				t.Errorf("got %v, want %q", err, r.fault)
			}
		})
	}
}

// exprRule is a rule about an expression.
func exprRule(name, fault string, wrong, right Expr) rule {
	return rule{name, fault, func(broken bool) Stmt {
		return &Decl{Var: NewTemp("value", right.Type()), Init: pick(broken, wrong, right)}
	}}
}

func stmtRule(name, fault string, wrong, right Stmt) rule {
	return rule{name, fault, func(broken bool) Stmt { return pick(broken, wrong, right) }}
}

func TestVerifyExpressions(t *testing.T) {
	n, m, x, p, point := Use(givenInt), Use(givenLong), Use(givenReal), Use(givenPointer), Use(givenPoint)
	field := givenPoint.Type.(*Struct).Fields[0]
	z := Cast(x, ComplexDouble)
	checkRules(t, []rule{
		exprRule("missing operand", "expression is missing", &Binary{Add, n, nil, Int}, &Binary{Add, n, n, Int}),
		exprRule("constant", "integer constant", &IntConst{1, Double}, Number(1, Double)),
		exprRule("operands", "operands differ", &Binary{Add, n, m, Int}, &Binary{Shl, n, m, Int}),
		exprRule("complex operands", "operands differ", &Binary{Mul, n, z, ComplexDouble}, Arith(Mul, x, z)),
		exprRule("result", "result of an operator", &Binary{Add, n, n, Long}, &Binary{Add, m, m, Long}),
		exprRule("comparison", "result of an operator", &Binary{Lt, m, m, Long}, Compare(Lt, m, m)),
		exprRule("remainder", "'%' does not apply to double", Arith(Rem, x, x), Arith(Div, x, x)),
		exprRule("shift", "'<<' does not apply to double", Arith(Shl, n, x), Arith(Shl, n, n)),
		exprRule("pointer sum", "'+' does not apply", Arith(Add, p, p), Arith(Min, p, p)),
		exprRule("complex order", "'<' does not apply", Compare(Lt, z, z), Compare(Eq, z, z)),
		exprRule("binary operator", "not binary", &Binary{Neg, n, n, Int}, &Binary{Sub, n, n, Int}),
		exprRule("unary operator", "not unary", &Unary{Sub, n, Int}, Apply(Neg, n)),
		exprRule("complement", "'~' does not apply", Apply(BitNot, x), Apply(Neg, x)),
		exprRule("unary result", "result of an operator", &Unary{Not, m, Long}, Apply(Not, m)),
		exprRule("conversion", "between scalars", &Convert{point, Int}, &Convert{x, Int}),
		exprRule("arms", "arms of a selection", &Select{n, n, m}, &Select{n, n, n}),
		exprRule("subscript", "subscript is not an integer", &Index{p, x}, &Index{p, n}),
		exprRule("subscripted", "neither an array nor", &Index{x, n}, &Index{p, n}),
		exprRule("member of a scalar", "not of a struct", &Member{x, field}, &Member{point, field}),
		exprRule("stranger's member", "another struct", &Member{point, newStruct("x").Fields[0]}, &Member{point, field}),
		exprRule("part", "not of a complex", &Part{X: x}, &Part{X: z}),
		exprRule("address of a value", "address of a value", Address(Apply(Neg, x)), Address(x)),
		exprRule("address's type", "another type than its place", &AddressOf{n, PointerTo(Double)}, Address(x)),
	})
}

func TestVerifyConditions(t *testing.T) {
	n := Use(givenInt)
	condition := func(name string, build func(cond Expr) Stmt) rule {
		return stmtRule(name, "condition is not a scalar", build(Use(givenPoint)), build(Use(givenPointer)))
	}
	stores := func(value Expr) Stmt { return &Assign{Target: n, Value: value} }
	checkRules(t, []rule{
		condition("if", func(cond Expr) Stmt { return &If{Cond: cond, Then: NewBlock(), Else: NewBlock()} }),
		condition("while", func(cond Expr) Stmt { return &While{Cond: cond, Body: NewBlock()} }),
		condition("selection", func(cond Expr) Stmt { return stores(&Select{cond, n, n}) }),
		condition("and", func(cond Expr) Stmt { return stores(Logical(And, n, cond)) }),
		condition("not", func(cond Expr) Stmt { return stores(Apply(Not, cond)) }),
		condition("plan", func(cond Expr) Stmt { return planned(Plan{Condition: cond}) }),
	})
}

func TestVerifyPrimitives(t *testing.T) {
	n, m, x, p := Use(givenInt), Use(givenLong), Use(givenReal), Use(givenPointer)
	root := Invoke(prim.Sqrt, Double, x)
	call := func(id prim.ID, args ...Expr) Stmt { return &Call{Func: Prelude(id, Void), Args: args} }
	doubles := &Basic{Name: "doubles", Class: VectorClass, Bytes: 32, Part: Double}
	lanes := Invoke(prim.Splat, doubles, x)
	checkRules(t, []rule{
		exprRule("too many", "sqrt has 2 arguments, not 1", Invoke(prim.Sqrt, Double, x, x), root),
		exprRule("too few", "pow has 1 arguments, not 2", Invoke(prim.Pow, Double, x), Invoke(prim.Pow, Double, x, x)),
		exprRule("argument", "argument 1 of sqrt", Invoke(prim.Sqrt, Double, n), root),
		exprRule("one precision", "argument 2 of pow", Invoke(prim.Pow, Double, x, Cast(x, Float)), root),
		exprRule("result", "result of sqrt", Invoke(prim.Sqrt, Float, x), root),
		exprRule("none", "no pure primitive", Invoke(prim.None, Double), root),
		exprRule("effects", "no pure primitive", Invoke(prim.AtomicLoad, Double, p), Invoke(prim.ReadOnly, Double, p)),
		exprRule("lane", "argument 1 of gw_splat", Invoke(prim.Splat, doubles, n), lanes),
		exprRule("vector form", "of round", Invoke(prim.Round, doubles, lanes), Invoke(prim.Floor, doubles, lanes)),
		exprRule("vector and scalar", "vectors of pow", Invoke(prim.Pow, doubles, lanes, x), lanes),
		stmtRule("procedure", "gw_prefetch has 1 arguments", call(prim.Prefetch, p), call(prim.Prefetch, p, m)),
		stmtRule("target", "argument 2 of gw_atomic_store", call(prim.AtomicStore, p, n), call(prim.AtomicStore, p, x)),
		stmtRule("variadic", "argument 4 of gw_check_shape",
			call(prim.CheckShape, p, Text("p"), m, x), call(prim.CheckShape, p, Text("p"), m, m)),
	})
}

func TestVerifyCalls(t *testing.T) {
	n, x, p := Use(givenInt), Use(givenReal), Use(givenPointer)
	one := &Signature{Result: Double, Params: []Type{Double}}
	some := &Signature{Result: Double, Params: []Type{Double}, Variadic: true}
	call := func(signature *Signature, args ...Expr) *Call {
		return &Call{Func: &Func{Name: "g", Type: signature}, Args: args}
	}
	giving := func(t Type) Stmt { return &Call{Result: NewTemp("r", t), Func: &Func{Type: one}, Args: []Expr{x}} }
	taking := func(t Type) Stmt { return call(&Signature{Result: Void, Params: []Type{PointerTo(t)}}, p) }
	pointer := Cast(p, PointerTo(one))
	checkRules(t, []rule{
		stmtRule("too many", "2 arguments, not 1", call(one, x, n), call(some, x, n)),
		stmtRule("too few", "0 arguments, not 1", call(some), call(&Signature{Result: Int, Unprototyped: true})),
		stmtRule("argument", "argument 1 has the type int", call(one, n), call(one, x)),
		stmtRule("pointer argument", "argument 1 has the type", taking(Int), taking(Void)),
		stmtRule("result", "result has another type", giving(Int), giving(Double)),
		stmtRule("no callee", "callee is ambiguous", &Call{}, call(one, x)),
		stmtRule("through data", "not a pointer to a function", &Call{Pointer: p}, call(one, x)),
		stmtRule("through a pointer", "0 arguments", &Call{Pointer: pointer}, &Call{Pointer: pointer, Args: []Expr{x}}),
		stmtRule("returned value", "returned value", &Return{Value: n}, &Return{Value: x}),
	})
}

func TestVerifyStatements(t *testing.T) {
	n, m, x := Use(givenInt), Use(givenLong), Use(givenReal)
	local, label := NewTemp("local", Int), &Label{Name: "done"}
	declare, store := &Decl{Var: local}, &Assign{Target: Use(local), Value: n}
	choice := func(on Expr, body ...Stmt) Stmt {
		return &Switch{X: on, Cases: []Case{{1, 1, label}}, Body: NewBlock(body...)}
	}
	checkRules(t, []rule{
		stmtRule("scope", "local is out of scope", NewBlock(NewBlock(declare), store), NewBlock(declare, store)),
		stmtRule("redeclared", "its own scope", NewBlock(declare, NewBlock(declare)), NewBlock(NewBlock(declare), declare)),
		stmtRule("void variable", "no type", &Decl{Var: NewTemp("v", Void)}, declare),
		stmtRule("initial value", "initial value", &Decl{Var: local, Init: m}, &Decl{Var: local, Init: n}),
		stmtRule("stored value", "value has another type", &Assign{Target: n, Value: m}, &Assign{Target: n, Value: n}),
		stmtRule("target", "not a place", &Assign{Target: Apply(Neg, n), Value: n}, &Assign{Target: n, Value: n}),
		stmtRule("atomic's old value", "old value", &Atomic{Target: x, Old: local}, &Atomic{Target: n, Old: local}),
		stmtRule("atomic's new value", "value has another", &Atomic{Target: x, New: n}, &Atomic{Target: n, New: n}),
		stmtRule("idle atomic", "neither reads nor", &Atomic{Target: n}, &Atomic{Target: n, New: n}),
		stmtRule("atomic struct", "scalar's place",
			&Atomic{Target: Use(givenPoint), New: Use(givenPoint)}, &Atomic{Target: n, New: n}),
		stmtRule("no else", "block is missing", &If{Cond: n, Then: NewBlock()}, NewBlock()),
		stmtRule("host code", "host code", &Unknown{}, &Pace{Action: Sync}),
		stmtRule("jump", "jump leaves the body", &Goto{Target: label}, NewBlock(&Goto{Target: label}, label)),
		stmtRule("label", "appears twice", NewBlock(label, label), label),
		stmtRule("switch's value", "not on an integer", choice(x, label), choice(n, label)),
		stmtRule("case after", "outside its switch", NewBlock(choice(n), label), choice(n, label)),
		stmtRule("case before", "outside its switch", NewBlock(label, choice(n)), choice(n, NewBlock(label))),
	})
}

func TestVerifyRunTimeShapes(t *testing.T) {
	stranger := NewTemp("extent", Long)
	shape := func(name, fault string, wrong *Var, build func(*Var) Stmt) rule {
		return stmtRule(name, fault, build(wrong), build(givenLong))
	}
	declare := func(extent *Var) Stmt {
		return &Decl{Var: NewTemp("a", &Array{Elem: Double, Len: -1, Extent: extent})}
	}
	element := func(row *Array) Stmt {
		rows := Cast(Use(givenPointer), PointerTo(row))
		return &Assign{Target: At(At(rows, Use(givenInt)), Use(givenInt)), Value: Use(givenReal)}
	}
	checkRules(t, []rule{
		shape("declaration", "extent is out of scope", stranger, declare),
		shape("type", "is not a Long", givenInt, declare),
		shape("row", "extent is out of scope", stranger, func(v *Var) Stmt {
			return element(&Array{Elem: Double, Len: -1, Extent: v})
		}),
		shape("stride", "extent is out of scope", stranger, func(v *Var) Stmt {
			return element(&Array{Elem: Double, Len: 4, Stride: v})
		}),
	})
}

// counting makes a loop over a new index, up to givenLong.
func counting(body ...Stmt) *For {
	loop := NewBlock().Count("i", LongConst(0), Use(givenLong))
	loop.Body.Add(body...)
	return loop
}

func planned(plan Plan, body ...Stmt) *For {
	loop := counting(body...)
	plan.Collapse = max(plan.Collapse, 1)
	loop.Plan = &plan
	return loop
}

// loopRule is a rule that spoil breaks, in a loop with a plan and a directive.
func loopRule(name, fault string, spoil func(*For)) rule {
	return rule{name, fault, func(broken bool) Stmt {
		loop := planned(Plan{}, counting())
		loop.Directive = &LoopDirective{}
		if broken {
			spoil(loop)
		}
		return loop
	}}
}

func TestVerifyLoops(t *testing.T) {
	n, x := Use(givenInt), Use(givenReal)
	checkRules(t, []rule{
		loopRule("index", "index is neither", func(s *For) { s.Var.Type = Double }),
		loopRule("undeclared index", "i is out of scope", func(s *For) { s.Declares = false }),
		loopRule("start", "start has another type", func(s *For) { s.Start = n }),
		loopRule("limit", "limit is neither", func(s *For) { s.Limit = x }),
		loopRule("test", "no comparison", func(s *For) { s.Cmp = Add }),
		loopRule("step", "step is not a Long", func(s *For) { s.Step = n }),
		{"index after its loop", "i is out of scope", func(broken bool) Stmt {
			loop := counting()
			return NewBlock(loop, &Assign{Target: Use(givenLong), Value: Use(pick(broken, loop.Var, givenLong))})
		}},
	})
}

func TestVerifyNamesInPlansAndDirectives(t *testing.T) {
	var rules []rule
	add := func(name string, put func(*For, *Var)) {
		rules = append(rules, rule{name, "stranger is out of scope", func(broken bool) Stmt {
			loop := planned(Plan{Spread: true})
			loop.Directive = &LoopDirective{}
			stranger := NewTemp("stranger", Long)
			put(loop, pick(broken, stranger, givenLong))
			return NewBlock(loop, &Decl{Var: stranger})
		}})
	}
	sum := func(place, count Expr) []Reduction {
		return []Reduction{{Datum: Datum{Place: place, Count: count}, Op: Add}}
	}
	add("private", func(s *For, v *Var) { s.Plan.Private = []*Var{v} })
	add("firstprivate", func(s *For, v *Var) { s.Plan.FirstPrivate = []*Var{v} })
	add("last", func(s *For, v *Var) { s.Plan.Last = []LastValue{{Var: v}} })
	add("reduction", func(s *For, v *Var) { s.Plan.Reductions = sum(Use(v), nil) })
	add("section", func(s *For, v *Var) { s.Plan.Reductions = sum(Deref(Use(givenPointer)), Use(v)) })
	add("condition", func(s *For, v *Var) { s.Plan.Condition = Use(v) })
	add("chunk", func(s *For, v *Var) { s.Plan.Chunk = Use(v) })
	add("most gangs", func(s *For, v *Var) { s.Plan.MaxGangs = Use(v) })
	add("grid", func(s *For, v *Var) { s.Plan.Redundant = []Expr{Use(v)} })
	add("tile", func(s *For, v *Var) { s.Plan.Tile = []Expr{Use(v)} })
	add("traffic", func(s *For, v *Var) { s.Plan.Traffic = Use(v) })
	add("work", func(s *For, v *Var) { s.Plan.Work = Cast(Use(v), Double) })
	add("asked private", func(s *For, v *Var) { s.Directive.Private = []Datum{{Place: Use(v)}} })
	add("asked reduction", func(s *For, v *Var) { s.Directive.Reductions = sum(Use(v), nil) })
	add("asked chunk", func(s *For, v *Var) { s.Directive.Schedules.Default.Chunk = Use(v) })
	add("asked tile", func(s *For, v *Var) { s.Directive.Schedules.Default.Tile = []Expr{nil, Use(v)} })
	checkRules(t, rules)
}

func TestOnlyADirectiveMayNameAVariableThatIsNowhere(t *testing.T) {
	unused := []Reduction{{Datum: Datum{Place: Use(NewTemp("unused", Int))}, Op: Add}}
	asks := counting()
	asks.Directive = &LoopDirective{Reductions: unused}
	checkRules(t, []rule{stmtRule("reduction", "unused is out of scope", planned(Plan{Reductions: unused}), asks)})
}

func TestVerifyPromisesOfPlans(t *testing.T) {
	n, m := Use(givenInt), Use(givenLong)
	label := &Label{Name: "elsewhere"}
	jump := &Goto{Target: label}
	leave := &Return{Value: Use(givenReal)}
	resize := &Assign{Target: m, Value: m}
	const crosses = "enters or leaves a counted loop"
	checkRules(t, []rule{
		stmtRule("jump out", crosses, NewBlock(planned(Plan{}, jump), label), NewBlock(counting(jump), label)),
		stmtRule("jump in", crosses, NewBlock(jump, planned(Plan{}, label)), planned(Plan{}, jump, label)),
		stmtRule("return", "return leaves a counted", planned(Plan{}, counting(leave)), counting(leave)),
		stmtRule("limit", "m is assigned", planned(Plan{}, resize), NewBlock(planned(Plan{}), resize)),
		stmtRule("limit, after an inner loop", "m is assigned", planned(Plan{}, planned(Plan{}), resize), counting(resize)),
		loopRule("index", "i is assigned", func(s *For) { s.Body.Set(Use(s.Var), m) }),
		loopRule("index of an inner loop", "i is assigned", func(s *For) {
			s.Nested().Var = s.Var
			s.Nested().Declares = false
		}),
		stmtRule("depth", "collapses more", planned(Plan{Collapse: 3}, counting()), planned(Plan{Collapse: 2}, counting())),
		loopRule("triangle", "not rectangular", func(s *For) {
			s.Plan.Collapse = 2
			s.Nested().Limit = Use(s.Var)
		}),
		loopRule("tiles", "one tile for each", func(s *For) { s.Plan.Tile = []Expr{m, m} }),
		loopRule("chunk", "chunk is not a Long", func(s *For) { s.Plan.Chunk = n }),
		loopRule("work", "not a Double", func(s *For) { s.Plan.Work = m }),
		loopRule("grid", "is not spread", func(s *For) { s.Plan.Redundant = []Expr{m} }),
		loopRule("dimension", "no such dimension", func(s *For) { s.Plan.GangDim = 3 }),
		loopRule("operator", "no operator that reduces", func(s *For) {
			s.Plan.Reductions = []Reduction{{Datum: Datum{Place: n}, Op: Div}}
		}),
		loopRule("clause", "names no place", func(s *For) { s.Directive.Private = []Datum{{Place: LongConst(1)}} }),
	})
}

func TestOnlyFunctionsReturn(t *testing.T) {
	if err := Verify(NewBlock(&Return{}), isGiven); err == nil || !strings.Contains(err.Error(), "a region returns") {
		t.Errorf("got %v", err)
	}
}
