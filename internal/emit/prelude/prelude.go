// Package prelude holds the text that GPU kernels start with.
//
// An object carries none of it. It refers to each prelude by a symbol, which the runtime defines once for each
// program or shared library. The symbol spells a hash of the text, so an object that was made for another text does
// not link.
package prelude

import (
	"crypto/sha256"
	_ "embed" // for the texts
	"fmt"
	"strings"
)

var (
	//go:embed cuda.h
	cudaText string
	//go:embed opencl.h
	openCLText string
	//go:embed pzcl.h
	pzclText string
	//go:embed slots.h
	slotsText string
	//go:embed common.h
	commonText string
	//go:embed heap.h
	heapText string
	//go:embed complex.h
	complexText string
)

// Prelude is a text that the runtime keeps.
type Prelude struct {
	name  string
	parts []string
}

// Each platform has a prelude. Complex follows that in the programs that compute with complex numbers.
var (
	CUDA    = &Prelude{"cuda", []string{cudaText, commonText, heapText}}
	OpenCL  = &Prelude{"opencl", []string{openCLText, slotsText, commonText, heapText}}
	PZCL    = &Prelude{"pzcl", []string{pzclText, slotsText, commonText, heapText}}
	Complex = &Prelude{"complex", []string{complexText}}

	all = []*Prelude{CUDA, OpenCL, PZCL, Complex}
)

// Text gives the prelude itself.
func (p *Prelude) Text() string { return strings.Join(p.parts, "") }

// Symbol is the name of the runtime's array that holds the text.
func (p *Prelude) Symbol() string {
	return fmt.Sprintf("__gangway_prelude_%s_%.8x", p.name, sha256.Sum256([]byte(p.Text())))
}

// Symbols lists the Symbol of every prelude.
func Symbols() (symbols []string) {
	for _, p := range all {
		symbols = append(symbols, p.Symbol())
	}
	return symbols
}

// Definitions gives the C that defines every Symbol, to be compiled into the runtime. They are hidden, so that a
// shared library keeps to its own.
func Definitions() []byte {
	var out []byte
	for _, p := range all {
		out = fmt.Appendf(out, `__attribute__((visibility("hidden"))) const char %s[] =`, p.Symbol())
		for line := range strings.Lines(p.Text()) {
			out = fmt.Appendf(out, "\n\"%s\"", escapes.Replace(line))
		}
		out = append(out, ";\n"...)
	}
	return out
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
