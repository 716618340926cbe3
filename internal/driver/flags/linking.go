package flags

// Linking is what a command line says about its link.
type Linking struct {
	Static        bool // by -static or -static-pie
	StaticFortran bool // by -static-libgfortran
	Shared        bool
	Partial       bool // by -r
	NoLibraries   bool // by -nostdlib or -nodefaultlibs
	// Arithmetic holds the macros for the runtime's startup/arithmetic.c, or nil if the usual arithmetic will do.
	Arithmetic []string
}

// Linking reads the options of the link.
func (c *Command) Linking() Linking {
	return Linking{
		Static:        c.has("-static", "-static-pie"),
		StaticFortran: c.has("-static-libgfortran"),
		Shared:        c.has("-shared"),
		Partial:       c.has("-r"),
		NoLibraries:   c.has("-nostdlib", "-nodefaultlibs"),
		Arithmetic:    c.arithmeticMacros(),
	}
}

// LinkArguments gives the user's part of the linker's command, with the objects of each input in its place.
func (c *Command) LinkArguments(objects map[*Input][]string) []string {
	var args []string
	for _, arg := range c.arguments {
		if arg.roles&FortranOnly == 0 {
			args = append(args, arg.words...)
			args = append(args, objects[arg.input]...)
		}
	}
	args = append(args, c.linkLast...)
	if c.Output != "" {
		args = append(args, "-o", c.Output)
	}
	return args
}
