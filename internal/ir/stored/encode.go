package stored

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"

	"gangway/internal/diag"
)

type encoder struct {
	out     []byte
	fields  fieldLists
	nodes   map[reflect.Type]int
	objects map[any]int
	strings map[string]int
	opaques map[any]*opaque
	err     error
}

// Encode stores a value with all that it leads to. Equal values give equal bytes.
func Encode[T any](value *T) ([]byte, error) {
	e := &encoder{
		fields:  fieldLists{},
		nodes:   map[reflect.Type]int{},
		objects: map[any]int{},
		strings: map[string]int{},
		opaques: map[any]*opaque{},
	}
	for i, node := range nodes {
		e.nodes[reflect.TypeOf(node)] = i
	}
	for i, basic := range basics {
		e.objects[basic] = i
	}
	e.value(reflect.ValueOf(value).Elem())
	return e.out, e.err
}

func (e *encoder) count(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) refuse(t reflect.Type) {
	e.err = cmp.Or(e.err, fmt.Errorf("a %v cannot be stored", t))
}

func (e *encoder) value(v reflect.Value) {
	switch {
	case v.CanInt():
		e.out = binary.AppendVarint(e.out, v.Int())
		return
	case v.CanUint():
		e.out = binary.AppendUvarint(e.out, v.Uint())
		return
	}
	switch v.Kind() {
	case reflect.Bool:
		e.flag(v.Bool())
	case reflect.String:
		e.text(v.String())
	case reflect.Struct:
		e.record(v)
	case reflect.Array:
		e.elements(v)
	case reflect.Slice:
		e.flag(!v.IsNil())
		if !v.IsNil() {
			e.count(v.Len())
			e.elements(v)
		}
	case reflect.Map:
		e.table(v)
	case reflect.Pointer:
		e.pointer(v)
	case reflect.Interface:
		e.node(v)
	default:
		e.refuse(v.Type())
	}
}

func (e *encoder) flag(on bool) {
	if on {
		e.count(1)
	} else {
		e.count(0)
	}
}

// text writes a string's number, and the string too if it is new.
func (e *encoder) text(s string) {
	number, isKnown := e.strings[s]
	if isKnown {
		e.count(number)
		return
	}
	e.count(len(e.strings))
	e.strings[s] = len(e.strings)
	e.count(len(s))
	e.out = append(e.out, s...)
}

func (e *encoder) record(v reflect.Value) {
	if v.Type() == positionType {
		file, line := v.Interface().(diag.Pos).Line()
		e.text(file)
		e.count(line)
		return
	}
	for _, i := range e.fields.of(v.Type()) {
		if !v.Field(i).CanInterface() {
			e.refuse(v.Type())
			return
		}
		e.value(v.Field(i))
	}
}

func (e *encoder) elements(v reflect.Value) {
	for i := range v.Len() {
		e.value(v.Index(i))
	}
}

// table writes a map in the order of its keys, which must be integers or strings.
func (e *encoder) table(v reflect.Value) {
	compare := func(a, b reflect.Value) int { return cmp.Compare(a.Int(), b.Int()) }
	if key := reflect.Zero(v.Type().Key()); key.Kind() == reflect.String {
		compare = func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }
	} else if !key.CanInt() {
		e.refuse(v.Type())
		return
	}
	e.flag(!v.IsNil())
	if v.IsNil() {
		return
	}
	keys := v.MapKeys()
	slices.SortFunc(keys, compare)
	e.count(len(keys))
	for _, key := range keys {
		e.value(key)
		e.value(v.MapIndex(key))
	}
}

func (e *encoder) pointer(v reflect.Value) {
	if v.IsNil() {
		e.count(nilPointer)
		return
	}
	object := v.Interface()
	if number, isKnown := e.objects[object]; isKnown {
		e.count(firstKnown + number)
		return
	}
	e.objects[object] = len(e.objects)
	e.count(newObject)
	e.value(v.Elem())
}

func (e *encoder) node(v reflect.Value) {
	e.flag(!v.IsNil())
	if v.IsNil() {
		return
	}
	held := v.Elem()
	if _, isNode := e.nodes[held.Type()]; !isNode {
		if v.NumMethod() > 0 {
			e.refuse(held.Type())
			return
		}
		held = reflect.ValueOf(e.opaqueFor(held.Interface()))
	}
	e.count(e.nodes[held.Type()])
	e.value(held)
}

func (e *encoder) opaqueFor(thing any) *opaque {
	if e.opaques[thing] == nil {
		e.opaques[thing] = &opaque{len(e.opaques)}
	}
	return e.opaques[thing]
}
