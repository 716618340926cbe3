package stored

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// sample has a struct that leads to itself, a jump, a variable used twice, and a body that two devices share.
func sample() *ir.Unit {
	node := &ir.Struct{Tag: "node"}
	node.Fields = []*ir.Field{{Name: "value", Type: ir.Double}, {Name: "next", Type: ir.PointerTo(node)}}
	node.Layout()
	whole := new(int)
	p := &ir.Var{Name: "p", Type: ir.PointerTo(node), Identity: &ir.StorageID{Whole: whole}}
	q := &ir.Var{Name: "q", Type: p.Type, Identity: &ir.StorageID{Whole: whole}}
	end := &ir.Label{Name: "end"}
	body := ir.NewBlock()
	body.When(ir.Use(p)).Add(&ir.Goto{Target: end})
	body.Set(&ir.Member{X: ir.Deref(ir.Use(p)), Field: node.Fields[0]}, ir.Number(-3, ir.Double))
	body.Add(end)
	f := &ir.Func{Name: "f", Params: []*ir.Var{p, q}, Body: body, Pos: diag.Pos{Source: &file{"a b.c"}, Offset: 7}}
	f.Bodies = map[device.Type]*ir.Block{device.Host: body, device.Discrete: body}
	return &ir.Unit{Funcs: []*ir.Func{f}, Exported: []*ir.Var{}, Hosts: []*ir.Block{body}}
}

func encoded(t *testing.T, unit *ir.Unit) []byte {
	data, err := Encode(unit)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRoundTrip(t *testing.T) {
	original := sample()
	data := encoded(t, original)
	unit, _, err := Decode[ir.Unit](data, nil)
	if err != nil {
		t.Fatal(err)
	}
	f := unit.Funcs[0]
	p, q := f.Params[0], f.Params[1]
	node := ir.ElemOf(p.Type).(*ir.Struct)
	name, line := f.Pos.Line()
	for claim, holds := range map[string]bool{
		"the code is the same":       ir.Dump(f.Body) == ir.Dump(original.Funcs[0].Body),
		"the code is sound":          ir.Verify(f.Body, func(v *ir.Var) bool { return v == p }) == nil,
		"the bytes are the same":     bytes.Equal(encoded(t, unit), data),
		"basic types are shared":     node.Fields[0].Type == ir.Double,
		"a cycle stays one":          ir.ElemOf(node.Fields[1].Type) == node && ir.SizeOf(node) == 16,
		"devices share their body":   f.Bodies[device.Host] == f.Body && f.Bodies[device.Discrete] == f.Body,
		"identities still compare":   p.Identity.Whole != nil && p.Identity.Whole == q.Identity.Whole,
		"positions stay":             name == "a b.c" && line == 7,
		"empty differs from nothing": unit.Exported != nil && unit.Statics == nil,
		"host code is left out":      unit.Hosts == nil,
	} {
		if !holds {
			t.Errorf("it is false that %s", claim)
		}
	}
}

func TestStandIns(t *testing.T) {
	data := encoded(t, sample())
	_, objects, _ := Decode[ir.Unit](data, nil)
	number := slices.IndexFunc(objects, func(object any) bool { _, ok := object.(*ir.Struct); return ok })
	standIn := &ir.Struct{Tag: "other"}
	unit, _, err := Decode[ir.Unit](data, map[int]any{number: standIn})
	if err != nil || ir.ElemOf(unit.Funcs[0].Params[0].Type) != standIn || standIn.Fields != nil {
		t.Errorf("the stand-in is not used as it is: %v", err)
	}
}

func TestDamageIsAnError(t *testing.T) {
	data := encoded(t, sample())
	for length := range len(data) {
		if _, _, err := Decode[ir.Unit](data[:length], nil); err == nil {
			t.Fatalf("the first %d bytes pass for all", length)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		damaged := slices.Clone(data)
		damaged[random.IntN(len(data))] = byte(random.Uint32())
		if unit, _, err := Decode[ir.Unit](damaged, nil); (unit == nil) == (err == nil) {
			t.Fatalf("%v with the error %v", unit, err)
		}
	}
}

func TestWhatCannotBeStoredIsAnError(t *testing.T) {
	if _, err := Encode(&ir.Block{Stmts: []ir.Stmt{&ir.Unknown{}}}); err == nil {
		t.Error("host code is stored")
	}
	if _, err := Encode(&ir.VarSet{}); err == nil {
		t.Error("a private field is stored")
	}
}

func TestSchemaFollowsTheFields(t *testing.T) {
	if Schema[struct{ A []int }]() == Schema[struct{ A []string }]() {
		t.Error("two types have one schema")
	}
}

// A new kind of expression or statement must be added to nodes.
func TestEveryNodeIsListed(t *testing.T) {
	listed := []string{"*ir.Unknown", "*ir.Compute"} // which are host code
	for _, node := range nodes {
		listed = append(listed, fmt.Sprintf("%T", node))
	}
	sources, _ := filepath.Glob("../*.go")
	found := 0
	for _, source := range slices.DeleteFunc(sources, func(s string) bool { return strings.HasSuffix(s, "_test.go") }) {
		tree, err := parser.ParseFile(token.NewFileSet(), source, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(tree, func(n ast.Node) bool {
			if name := nodeDeclaredBy(n); name != "" {
				found++
				if !slices.Contains(listed, "*ir."+name) {
					t.Errorf("%s is not listed", name)
				}
			}
			return true
		})
	}
	if found < 20 {
		t.Errorf("only %d nodes were found", found)
	}
}

// nodeDeclaredBy names the type that a declaration makes an expression or a statement, or gives "".
func nodeDeclaredBy(n ast.Node) string {
	switch n := n.(type) {
	case *ast.FuncDecl:
		if n.Recv != nil && n.Name.Name == "Type" {
			return fmt.Sprint(n.Recv.List[0].Type.(*ast.StarExpr).X)
		}
	case *ast.TypeSpec:
		record, ok := n.Type.(*ast.StructType)
		if ok && record.Fields.NumFields() > 0 && fmt.Sprint(record.Fields.List[0].Type) == "Origin" {
			return n.Name.Name
		}
	}
	return ""
}
