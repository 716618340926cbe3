// Package modfile reads gfortran's module files.
package modfile

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// Module is what a module file offers, by the names under which it does.
//
// The bounds of its variables and components are literals. Those of its procedures' dummies and results
// may be expressions of the other dummies, by their names; one that cannot be spelt so is a Name of "".
// Each procedure with an explicit interface has that as its Procedure, whose Entities are its dummies and
// result.
//
// A structure constructor names each component by a keyword, the inherited ones first, and has null() for
// a pointer or an allocatable. A string of kind 4 is in UTF-8. A constant that was renamed on its way from
// iso_c_binding or iso_fortran_env has the new name as its Name.
type Module struct {
	Name     string
	Entities map[string]*syntax.Entity
	Types    map[string]*syntax.DerivedType
	Generics map[string][]*syntax.Entity
	// Commons lists the members of each common block in order, private ones too; "" is the blank one.
	Commons map[string][]*syntax.Entity
}

func newModule(name string) *Module {
	return &Module{
		Name:     name,
		Entities: map[string]*syntax.Entity{},
		Types:    map[string]*syntax.DerivedType{},
		Generics: map[string][]*syntax.Entity{},
		Commons:  map[string][]*syntax.Entity{},
	}
}

// maxSize bounds the text of a module file, in bytes.
const maxSize = 256 << 20

// Read reads a .mod or .smod file. The module is named after the file, so a submodule is "ancestor@name";
// the Module of an entity that a submodule defines is "ancestor.name", as in its symbol.
func Read(path string) (*Module, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := decompress(file)
	if err != nil {
		return nil, fmt.Errorf("module file %s %w", path, err)
	}
	module, err := parse(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), text)
	if err != nil {
		return nil, fmt.Errorf("module file %s %w", path, err)
	}
	return module, nil
}

var errForeign = errors.New("was not written by gfortran")

func decompress(file io.Reader) (string, error) {
	stream, err := gzip.NewReader(file)
	if errors.Is(err, gzip.ErrHeader) {
		return "", errForeign
	}
	var text strings.Builder
	if err == nil {
		_, err = io.Copy(&text, io.LimitReader(stream, maxSize+1))
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "", errors.New("is cut short")
	case err != nil:
		return "", fmt.Errorf("cannot be read: %w", err)
	case text.Len() > maxSize:
		return "", fmt.Errorf("holds more than %d MiB", maxSize>>20)
	}
	return text.String(), nil
}

// parse reads the text of a module file. Its errors complete a sentence about the file.
func parse(name, text string) (module *Module, err error) {
	header, _, _ := strings.Cut(text, "\n")
	format, found := strings.CutPrefix(header, "GFORTRAN module version '")
	if !found {
		return nil, errForeign
	}
	if format, _, _ = strings.Cut(format, "'"); format != "15" && format != "16" {
		return nil, fmt.Errorf("has format %.8q, and Gangway reads only formats 15 and 16, those of gfortran 12 to 16", format)
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case damage:
			module, err = nil, fmt.Errorf("is damaged: line %d: %s", 1+strings.Count(text[:fault.offset], "\n"), fault.message)
		default:
			panic(fault)
		}
	}()
	return readModule(name, cursor{text, len(header)}), nil
}
