package driver

import (
	"fmt"
	"os"
	"regexp"
)

var (
	definedSymbol  = regexp.MustCompile(`(?m)^(?:([A-Za-z_.][\w.]*):|\s*\.(?:set|local|lcomm)\s+([\w.]+))`)
	exportedSymbol = regexp.MustCompile(`(?m)^\s*\.(?:globl|weak)\s+([\w.]+)`)
	// Strings, registers, relocation kinds and mnemonics are matched whole, so that they are left alone.
	assemblyToken = regexp.MustCompile(`(?m)"(?:\\.|[^"\\\n])*"|(?:^\t|[%@])?[\w.]+`)
)

// joinAssemblyFiles appends the kernels' assembly to the host's, which comes first.
func joinAssemblyFiles(paths []string) ([]byte, error) {
	var joined []byte
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = renameLocals(text, fmt.Sprintf(".k%d", i))
		}
		joined = append(joined, text...)
	}
	return joined, nil
}

// renameLocals adds a suffix to each symbol that only this text knows. The compiler numbers its labels
// and tables afresh in every unit, so they would clash.
func renameLocals(text []byte, suffix string) []byte {
	local := map[string]bool{}
	for _, match := range definedSymbol.FindAllSubmatch(text, -1) {
		local[string(match[1])+string(match[2])] = true
	}
	for _, match := range exportedSymbol.FindAllSubmatch(text, -1) {
		delete(local, string(match[1]))
	}
	return assemblyToken.ReplaceAllFunc(text, func(token []byte) []byte {
		if local[string(token)] {
			return []byte(string(token) + suffix)
		}
		return token
	})
}
