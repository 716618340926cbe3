package flags

import (
	"fmt"
	"slices"
	"strings"
)

// An nvidiaSwitch is a class of the options of NVIDIA's and PGI's compilers. With nothing but patterns, they
// change no result, and are ignored with a note. One that is in no class is left for the host compiler to refuse.
type nvidiaSwitch struct {
	patterns string // separated by spaces; a final * matches anything
	// The host compiler's options that stand in: for all sources, for Fortran alone, and at the end of a link.
	all, fortran, link string
	lacking            string // what happens instead, with a warning
	refused            string // why a program would go wrong
}

// nvidiaSwitches drives the parser, --help and the manual's table.
var nvidiaSwitches = []nvidiaSwitch{
	{patterns: "-fast -fastsse -O4", all: "-O3"},
	{patterns: "-gopt", all: "-g"},
	{patterns: "-nomp -Mnoopenmp", all: "-fno-openmp"},
	{patterns: "-Mfma", all: "-ffp-contract=fast"},
	{patterns: "-Mnofma", all: "-ffp-contract=off"},
	{patterns: "-Kpic -KPIC", all: "-fPIC"},
	{patterns: "-Mframe", all: "-fno-omit-frame-pointer"},
	{patterns: "-silent -Minform=severe -Minform=fatal -Minform,severe -Minform,fatal", all: "-w"},
	{patterns: "-c89", all: "-std=gnu89"},
	{patterns: "-c99 -c9x", all: "-std=gnu99"},
	{patterns: "-c11 -c1x", all: "-std=gnu11"},
	{patterns: "-c17 -c18", all: "-std=gnu17"},
	{patterns: "-Mschar", all: "-fsigned-char"},
	{patterns: "-Muchar", all: "-funsigned-char"},
	{patterns: "-target=gpu", all: "-acc=gpu"},
	{patterns: "-target=multicore", all: "-acc=multicore"},
	{patterns: "-Mcpp=m", all: "-M"},
	{patterns: "-Mcpp=mm", all: "-MM"},
	{patterns: "-Mcpp=md", all: "-MD"},
	{patterns: "-Mcpp=mmd", all: "-MMD"},
	{patterns: "-dryrun", all: "--dry"},

	{patterns: "-r8 -Mr8", fortran: "-fdefault-real-8 -fdefault-double-8"},
	{patterns: "-r4 -Mnor8", fortran: "-fno-default-real-8 -fno-default-double-8"},
	{patterns: "-i8", fortran: "-fdefault-integer-8"},
	{patterns: "-i4 -Mi4", fortran: "-fno-default-integer-8"},
	{patterns: "-Mpreprocess -Mcpp -Mcpp=c89 -Mcpp=comment -Mcpp=nocomment -Mcpp=line", fortran: "-cpp"},
	{patterns: "-Mfree -Mfreeform -Mnofixed", fortran: "-ffree-form -ffree-line-length-none"},
	{patterns: "-Mfixed -Mnofree -Mnofreeform", fortran: "-ffixed-form"},
	{patterns: "-Mextend", fortran: "-ffixed-line-length-132 -ffree-line-length-none"},
	{patterns: "-Mbackslash", fortran: "-fno-backslash"},
	{patterns: "-Mnobackslash", fortran: "-fbackslash"},
	{patterns: "-Mdclchk", fortran: "-fimplicit-none"},
	{patterns: "-Mnodclchk", fortran: "-fno-implicit-none"},
	{patterns: "-Mdlines", fortran: "-fd-lines-as-code"},
	{patterns: "-Mnodlines", fortran: "-fd-lines-as-comments"},
	{patterns: "-Msave", fortran: "-fno-automatic"},
	{patterns: "-Mnosave", fortran: "-fautomatic"},
	{patterns: "-Mrecursive", fortran: "-frecursive"},
	{patterns: "-Mnorecursive", fortran: "-fno-recursive"},
	{patterns: "-Mstack_arrays", fortran: "-fstack-arrays"},
	{patterns: "-Mnostack_arrays", fortran: "-fno-stack-arrays"},
	{patterns: "-Mallocatable=03", fortran: "-frealloc-lhs"},
	{patterns: "-Mallocatable=95", fortran: "-fno-realloc-lhs"},
	{patterns: "-byteswapio -Mbyteswapio", fortran: "-fconvert=swap"},
	{patterns: "-Msecond_underscore", fortran: "-fsecond-underscore"},
	{patterns: "-Mnosecond_underscore", fortran: "-fno-second-underscore"},
	{patterns: "-Mcray=pointer", fortran: "-fcray-pointer"},
	{patterns: "-Mbounds", fortran: "-fcheck=bounds"},
	{patterns: "-Mnobounds", fortran: "-fcheck=no-bounds"},
	{patterns: "-Mchkptr", fortran: "-fcheck=pointer"},

	{patterns: "-fortranlibs -pgf90libs", link: "-lgfortran"},
	{patterns: "-c++libs -pgc++libs", link: "-lstdc++"},

	{patterns: "-Mfprelaxed* -Mfpapprox*", lacking: fullAccuracy},
	{patterns: "-cuda -Mcuda -Mcuda=*", lacking: "CUDA's language is not compiled, and !@cuf and !$cuf lines are comments"},
	{patterns: "-cudalib* -Mcudalib*", lacking: "CUDA's libraries are linked only if -L and -l name them"},
	{patterns: "-Mpcast", lacking: "no results are compared"},

	{patterns: "-noacc",
		refused: "OpenACC is always on; set ACC_DEVICE_TYPE=host and ACC_NUM_CORES=1 to run on one core"},
	{
		patterns: "-i2 -Mnoi4 -Mr8intrinsics* -Mupcase -Monetrip -Mfcon -Msingle",
		refused:  "it changes the language in a way that Gangway cannot follow",
	},

	{patterns: "-Mipa* -Mnoipa -Minline* -Mautoinline* -Mnoautoinline -Mvect* -Mnovect -Munroll* " +
		"-Mnounroll -Mconcur* " +
		"-Mlre* -Mnolre -Mpre -Mnopre -Mprefetch* -Mnoprefetch -Mcache_align -Mnocache_align -Mscalarsse -Msmart " +
		"-Msmartalloc* -Mmovnt -Mnontemporal -Msafeptr* -Mnoframe -Mlarge_arrays -Mnolarge_arrays -nvmalloc"},
	{patterns: "-Mlist -Mnolist -Mneginfo* -Manno -Mkeepasm -Minform=inform -Minform=warn -Mstandard -Mdwarf* " +
		"-Mchkstk -Mchkfpstk -traceback -notraceback"},
	{patterns: "-Mnofprelaxed -Mnofpapprox -Munixlogical -Mnomain -acclibs -static-nvidia -Bstatic_pgi"},
	{patterns: "-Mbuiltin -Mnobuiltin -Mdalign -Mnodalign -Mdepchk -Mnodepchk -Mfpmisalign -Mnofpmisalign " +
		"-Msignextend -Mnosignextend -Muniform -Mnouniform -Mnoinline -alias=ansi -alias=traditional -Mnodwarf " +
		"-Mrpath -Mnorpath -Minform,inform -Minform,warn -Mlfs"},
}

const fullAccuracy = "arithmetic keeps its full accuracy"

func (s nvidiaSwitch) help() string {
	switch {
	case s.all != "":
		return s.all
	case s.fortran != "":
		return s.fortran + ", for Fortran"
	case s.link != "":
		return s.link + ", at the end of a link"
	case s.lacking != "":
		return "Not supported, and warns: " + s.lacking + "."
	case s.refused != "":
		return "An error: " + s.refused + "."
	}
	return "Ignored, with a note."
}

// applyNvidiaSwitch reports whether arg is in the table.
func (c *Command) applyNvidiaSwitch(arg string) (bool, error) {
	at := slices.IndexFunc(nvidiaSwitches, func(s nvidiaSwitch) bool {
		return matches(arg, strings.Fields(s.patterns)...)
	})
	if at < 0 {
		return false, nil
	}
	c.forNvidia = true
	switch s := nvidiaSwitches[at]; {
	case s.all != "":
		c.implied = strings.Fields(s.all)
	case s.fortran != "":
		for option := range strings.FieldsSeq(s.fortran) {
			c.addFortranOption(option)
		}
	case s.link != "":
		c.linkLast = append(c.linkLast, s.link)
	case s.lacking != "":
		c.warn("'%s' is not supported: %s", arg, s.lacking)
	case s.refused != "":
		return true, fmt.Errorf("'%s' is not supported: %s", arg, s.refused)
	default:
		c.ignore(arg)
	}
	return true, nil
}

// addFortranOption adds one that no C compiler sees, as makefiles give both languages the same flags.
func (c *Command) addFortranOption(words ...string) {
	c.arguments = append(c.arguments, argument{words: words, roles: rolesOf(words[0])&^codegen | FortranOnly})
}

// ignore adds an option to the one note about those with no effect.
func (c *Command) ignore(option string) {
	if !slices.Contains(c.Ignored, option) {
		c.Ignored = append(c.Ignored, option)
	}
}

// settleBoundsChecks reads -C as NVIDIA's -Mbounds wherever it cannot be the preprocessor's.
func (c *Command) settleBoundsChecks() {
	for i, arg := range c.arguments {
		if c.Stage < ToPreprocessed && slices.Equal(arg.words, []string{"-C"}) {
			c.arguments[i] = argument{words: []string{"-fcheck=bounds"}, roles: FortranOnly}
		}
	}
}
