package flags

import (
	"cmp"
	"fmt"
	"os"
)

// OutputFor gives the file that the command makes from an input: "-" for standard output, and "" for none.
func (c *Command) OutputFor(in *Input) string {
	switch c.Stage {
	case ToProgram:
		return cmp.Or(c.Output, "a.out")
	case ToObject:
		return cmp.Or(c.Output, in.Stem()+".o")
	case ToAssembly:
		return cmp.Or(c.Output, in.Stem()+".s")
	case ToDiagnostics:
		return ""
	default:
		return cmp.Or(c.Output, "-")
	}
}

// CheckOutputs refuses to overwrite an input. The host compiler cannot, as it sees our temporary files.
func (c *Command) CheckOutputs() error {
	outputs := map[string]bool{c.Dependencies.File: true}
	for _, in := range c.Inputs() {
		unused := c.Stage != ToProgram && in.Language == ObjectCode ||
			c.Stage == ToAssembly && in.Language == OtherPreprocessed
		if !unused {
			outputs[c.OutputFor(in)] = true
		}
	}
	for output := range outputs {
		written, err := os.Stat(output)
		if err != nil || !written.Mode().IsRegular() {
			continue
		}
		for _, in := range c.Inputs() {
			if read, err := os.Stat(in.Path); err == nil && os.SameFile(read, written) {
				return fmt.Errorf("input file '%s' is the same as the output file", in.Path)
			}
		}
	}
	return nil
}
