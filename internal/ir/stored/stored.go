// Package stored turns IR into bytes and back, so that an object file can carry it.
//
// It follows the Go types by reflection, so a new field needs no code here. Pointers keep their identity: two
// references to one variable still lead to one variable afterwards. A field with the tag `stored:"-"` is left out.
// Positions keep their file and line.
package stored

import (
	"fmt"
	"hash/fnv"
	"io"
	"reflect"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

// nodes lists what the IR's interfaces may hold. A node is stored with its index here.
var nodes = []any{
	&ir.Basic{}, &ir.Pointer{}, &ir.Array{}, &ir.Struct{}, &ir.Signature{}, &ir.Opaque{},

	&ir.IntConst{}, &ir.RealConst{}, &ir.String{}, &ir.Ref{}, &ir.Index{}, &ir.Member{}, &ir.Part{}, &ir.AddressOf{},
	&ir.Unary{}, &ir.Binary{}, &ir.Convert{}, &ir.Select{}, &ir.Intrinsic{}, &ir.FuncAddress{},

	&ir.Block{}, &ir.Decl{}, &ir.Assign{}, &ir.Call{}, &ir.If{}, &ir.While{}, &ir.For{}, &ir.Switch{}, &ir.Label{},
	&ir.Goto{}, &ir.Return{}, &ir.Atomic{}, &ir.Pace{},

	"", &ir.Var{}, &opaque{},
}

// An opaque value stands for something of a front end's that the IR only compares, such as StorageID.Whole.
type opaque struct{ Number int }

// basics are compared by pointer, so every decoded unit must share them. They have the first object numbers.
var basics = []*ir.Basic{
	ir.Void, ir.Bool, ir.SignedChar, ir.PlainUChar, ir.SChar, ir.UChar, ir.Short, ir.UShort, ir.Int, ir.UInt,
	ir.Long, ir.ULong, ir.LongLong, ir.ULongLong, ir.Int128, ir.UInt128,
	ir.Half, ir.Float, ir.Double, ir.LongDouble, ir.Quad, ir.ComplexFloat, ir.ComplexDouble, ir.ComplexLongDouble,
}

// A pointer starts with one of these, or with firstKnown plus the number of an object that came earlier.
const (
	nilPointer = iota
	newObject
	firstKnown
)

var positionType = reflect.TypeFor[diag.Pos]()

// fieldsOf lists the indices of the fields that are stored.
func fieldsOf(t reflect.Type) []int {
	var indices []int
	for i := range t.NumField() {
		if t.Field(i).Tag.Get("stored") != "-" {
			indices = append(indices, i)
		}
	}
	return indices
}

// fieldLists remembers fieldsOf, which is slow.
type fieldLists map[reflect.Type][]int

func (lists fieldLists) of(t reflect.Type) []int {
	if lists[t] == nil {
		lists[t] = fieldsOf(t)
	}
	return lists[t]
}

// Schema is a digest of the way in which values of type T are stored. Bytes can be decoded only under the schema
// that encoded them.
func Schema[T any]() uint64 {
	digest := fnv.New64a()
	seen := map[reflect.Type]bool{positionType: true}
	describe(digest, reflect.TypeFor[T](), seen)
	for _, node := range nodes {
		describe(digest, reflect.TypeOf(node), seen)
	}
	return digest.Sum64()
}

func describe(out io.Writer, t reflect.Type, seen map[reflect.Type]bool) {
	_, _ = fmt.Fprintln(out, t, t.Kind()) // a hash takes all that it is given
	if seen[t] {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Struct:
		for _, i := range fieldsOf(t) {
			_, _ = io.WriteString(out, t.Field(i).Name)
			describe(out, t.Field(i).Type, seen)
		}
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		describe(out, t.Elem(), seen)
	}
}
