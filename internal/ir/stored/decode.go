package stored

import (
	"encoding/binary"
	"errors"
	"reflect"

	"gangway/internal/diag"
)

// ErrDamaged says that some bytes are not what Encode wrote.
var ErrDamaged = errors.New("the stored code is damaged")

// Objects lists what the pointers of a decoded value lead to. The same bytes always give the same order.
type Objects []any

type decoder struct {
	in       []byte
	fields   fieldLists
	objects  Objects
	strings  []string
	files    map[string]*file
	standIns map[int]any
	// isDamaged is set at the first fault. From then on every number is 0, which ends every list.
	isDamaged bool
}

// Decode undoes Encode. Wherever the value would lead to the object with a number in standIns, it leads to that
// stand-in instead, which must have the same type.
func Decode[T any](data []byte, standIns map[int]any) (*T, Objects, error) {
	d := &decoder{in: data, fields: fieldLists{}, files: map[string]*file{}, standIns: standIns}
	for _, basic := range basics {
		d.objects = append(d.objects, basic)
	}
	value := new(T)
	d.value(reflect.ValueOf(value).Elem())
	if d.isDamaged || len(d.in) > 0 {
		return nil, nil, ErrDamaged
	}
	return value, d.objects, nil
}

func (d *decoder) fail() {
	d.isDamaged = true
	d.in = nil
}

// skip passes over a number that took so many bytes, which is not positive if there was none.
func (d *decoder) skip(bytes int) {
	if bytes <= 0 {
		d.fail()
		return
	}
	d.in = d.in[bytes:]
}

func (d *decoder) unsigned() uint64 {
	n, bytes := binary.Uvarint(d.in)
	d.skip(bytes)
	return n
}

// upTo reads a number that cannot be above a limit.
func (d *decoder) upTo(limit int) int {
	n := d.unsigned()
	if n > uint64(limit) {
		d.fail()
		return 0
	}
	return int(n)
}

// length reads the number of some things, each of which takes at least a byte.
func (d *decoder) length() int {
	n := d.upTo(len(d.in))
	if n > len(d.in) {
		d.fail()
		return 0
	}
	return n
}

func (d *decoder) flag() bool { return d.upTo(1) == 1 }

func (d *decoder) value(v reflect.Value) {
	switch {
	case v.CanInt():
		n, bytes := binary.Varint(d.in)
		d.skip(bytes)
		v.SetInt(n)
		return
	case v.CanUint():
		v.SetUint(d.unsigned())
		return
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(d.flag())
	case reflect.String:
		v.SetString(d.text())
	case reflect.Struct:
		d.record(v)
	case reflect.Array:
		d.elements(v)
	case reflect.Slice:
		if d.flag() {
			n := d.length()
			v.Set(reflect.MakeSlice(v.Type(), n, n))
			d.elements(v)
		}
	case reflect.Map:
		d.table(v)
	case reflect.Pointer:
		d.pointer(v)
	case reflect.Interface:
		d.node(v)
	default:
		d.fail()
	}
}

func (d *decoder) text() string {
	number := d.upTo(len(d.strings))
	if number == len(d.strings) {
		n := d.length()
		d.strings = append(d.strings, string(d.in[:n]))
		d.in = d.in[n:]
	}
	return d.strings[number]
}

func (d *decoder) record(v reflect.Value) {
	if v.Type() == positionType {
		v.Set(reflect.ValueOf(d.position()))
		return
	}
	for _, i := range d.fields.of(v.Type()) {
		d.value(v.Field(i))
	}
}

func (d *decoder) position() diag.Pos {
	name := d.text()
	line := int(d.unsigned())
	if name == "" {
		return diag.Pos{}
	}
	if d.files[name] == nil {
		d.files[name] = &file{name}
	}
	return diag.Pos{Source: d.files[name], Offset: line}
}

// file is a source whose offsets are its lines.
type file struct{ name string }

// Line implements diag.Source.
func (f *file) Line(offset int) (file string, line int) { return f.name, offset }

// Locate implements diag.Source. It quotes no text, since the file may have changed since it was compiled.
func (f *file) Locate(offset int) diag.Location {
	return diag.Location{File: f.name, Line: offset, Column: 1}
}

func (d *decoder) elements(v reflect.Value) {
	for i := range v.Len() {
		d.value(v.Index(i))
	}
}

func (d *decoder) table(v reflect.Value) {
	if !d.flag() {
		return
	}
	v.Set(reflect.MakeMap(v.Type()))
	for range d.length() {
		key := reflect.New(v.Type().Key()).Elem()
		d.value(key)
		value := reflect.New(v.Type().Elem()).Elem()
		d.value(value)
		v.SetMapIndex(key, value)
	}
}

func (d *decoder) pointer(v reflect.Value) {
	switch code := d.upTo(firstKnown + len(d.objects) - 1); code {
	case nilPointer:
	case newObject:
		made := reflect.New(v.Type().Elem())
		object := d.standIns[len(d.objects)]
		if object == nil {
			object = made.Interface()
		}
		d.objects = append(d.objects, object)
		d.assign(v, reflect.ValueOf(object))
		d.value(made.Elem())
	default:
		d.assign(v, reflect.ValueOf(d.objects[code-firstKnown]))
	}
}

func (d *decoder) node(v reflect.Value) {
	if !d.flag() {
		return
	}
	held := reflect.New(reflect.TypeOf(nodes[d.upTo(len(nodes)-1)])).Elem()
	d.value(held)
	d.assign(v, held)
}

func (d *decoder) assign(to, from reflect.Value) {
	if !from.Type().AssignableTo(to.Type()) {
		d.fail()
		return
	}
	to.Set(from)
}
