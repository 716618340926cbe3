package flags

// KeptName is Omni's, which its users' makefiles already clean away.
const KeptName = "__omni_tmp__"

// A Stop ends a build early, to show its intermediate files. Of several, the earliest wins.
type Stop int

// The stops, from the latest to the earliest.
const (
	NoStop Stop = iota
	AfterCompiling
	AfterTranslation
	AfterFrontEnd
	AfterPreprocessing
)

// Inspection is what the command line asks to see of a build.
type Inspection struct {
	Stop          Stop
	KeepsAll      bool // in the folder KeptName
	KeepsBeside   bool // the translation, in files whose names start with KeptName
	Dry           bool // print the steps, and write no file
	ShowsSettings bool // by --show-env
}

// settleStop makes a command that would link stop at its objects.
func (c *Command) settleStop() {
	if c.Stop == AfterCompiling && c.Stage == ToProgram {
		c.Stage = ToObject
		c.Output = ""
	}
}
