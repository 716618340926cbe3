package flags

// Dependencies are the options of the -M family. The driver names the file and the target itself, because the
// host compiler would derive them from our temporary files.
type Dependencies struct {
	Only      string   // -M or -MM
	Alongside string   // -MD or -MMD
	Direct    bool     // given through -Wp, which GCC's driver does not see
	File      string   // -MF
	Flags     []string // -MT, -MQ, -MP and -MG
	HasTarget bool
}

// accept records an option, if it is one of the family.
func (d *Dependencies) accept(words []string) bool {
	switch words[0] {
	case "-M", "-MM":
		d.Only = words[0]
	case "-MD", "-MMD":
		d.Alongside = words[0]
	case "-MF":
		d.File = words[1]
	case "-MT", "-MQ":
		d.Flags = append(d.Flags, words...)
		d.HasTarget = true
	case "-MP", "-MG":
		d.Flags = append(d.Flags, words...)
	default:
		return false
	}
	return true
}
