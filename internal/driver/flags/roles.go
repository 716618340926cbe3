package flags

import (
	"slices"
	"strings"
)

// A Role says which steps of a build need one of the host compiler's options, or must not see it.
// An option with none goes to every step that handles the user's own text.
type Role uint

// The roles, of which an option may have several.
const (
	Query        Role = 1 << iota // asks a question, and builds nothing
	Preprocessor                  // has done its work once the text is preprocessed
	TextForm                      // changes what -E prints into something we do not translate
	Target                        // selects the machine or its libraries, so every step needs it
	Dialect                       // changes the meaning of C in a way that predefined macros show
	codegen                       // reaches the kernels
	Auxiliary                     // reads or writes a file named after the output
	LinkerInput                   // is reason enough to link
	ModuleOutput                  // says where Fortran's module files go
	FortranOnly                   // stands for one of NVIDIA's, and would upset a C compiler
)

// hostFlags gives an option the roles of the first row that matches it. A final * matches anything.
var hostFlags = []struct {
	roles    Role
	patterns []string
}{
	{Query, strings.Fields(`--version --help --help=* -help --target-help -### -print-* --print-*
		-dumpversion -dumpfullversion -dumpmachine -dumpspecs`)},
	{TextForm | Preprocessor, strings.Fields(`-P -C -CC -dM -dD -dN -dI -dU -fdirectives-only -fdebug-cpp
		-frewrite-includes -fuse-line-directives -fpch-preprocess -fkeep-system-includes -fminimize-whitespace`)},
	{Preprocessor, strings.Fields(`-D* -U* -H -include* -imacros* -Wp,* -Xpreprocessor -finput-charset=*
		-fpreprocessed -traditional-cpp -cpp -nocpp`)},
	{ModuleOutput, []string{"-J"}},
	{Target, strings.Fields(`-m16 -m32 -m64 -mx32 -mabi=* -mfloat-abi=* -mbig-endian -mlittle-endian -B*
		-target --target=* --sysroot* -isysroot* --gcc-toolchain=* --gcc-install-dir=* -specs* --specs*
		--config --config=*`)},
	{Dialect | codegen, strings.Fields(`-fsigned-char -funsigned-char -fno-signed-char -fno-unsigned-char`)},
	{Dialect, strings.Fields(`-std=* -ansi -fopenmp -fopenmp=* -fno-openmp`)},
	{Auxiliary, strings.Fields(`--coverage -coverage -ftest-coverage -fprofile-* -fcs-profile-* -fauto-profile*
		-fbranch-probabilities -fcoverage-* -fcondition-coverage -fpath-coverage -gsplit-dwarf* -fstack-usage
		-fcallgraph-info* -fdump-* -ftime-trace* -fsave-optimization-record* -save-temps* --save-temps*`)},
	{LinkerInput, strings.Fields(`-l* -Wl,* -Xlinker`)},
	// The kernel unit has its own dialect, linkage and audience, so these stay away from it.
	{0, strings.Fields(`-fopenmp* -fopenacc* -foffload* -flto* -ffat-lto-objects -fwhole-program* -fuse-ld=*
		-fpic -fPIC -fpie -fPIE -fno-pic -fno-PIC -fno-pie -fno-PIE -fgnu89-inline -fno-asm -fno-gnu-keywords
		-fdiagnostics-* -fanalyzer* -fplugin* -fmodule* -fintrinsic-modules-path*
		-fsingle-precision-constant -fexec-charset=* -fwide-exec-charset=*`)},
	// With -g, GCC's preprocessor adds the working folder, and with -g3 every definition.
	{codegen | TextForm, []string{"-g*"}},
	{codegen, strings.Fields(`-m* -f* -p -pg`)},
}

// takesValue lists the options of GCC and Clang whose value may be the next argument.
var takesValue = strings.Fields(`-o -x -MF -MT -MQ -MJ -D -U -I -J -L -l -A -B -F -T -Tbss -Tdata -Ttext -e -u -z
	-include -include-pch -imacros -isystem -isystem-after -iquote -idirafter -iprefix -iwithprefix
	-iwithprefixbefore -isysroot -iwithsysroot -imultilib -imultiarch -ivfsoverlay -cxx-isystem
	-Xpreprocessor -Xassembler -Xlinker -Xclang -Xanalyzer -Xopenmp-target -mllvm -mthread-model
	-target -arch -rpath -resource-dir -specs -wrapper -aux-info -dumpbase -dumpbase-ext -dumpdir
	-serialize-diagnostics --serialize-diagnostics --param --sysroot --specs --config --entry
	--for-assembler --for-linker --force-link --assert --prefix --dumpbase --dumpdir
	--include-directory-after --include-prefix --include-with-prefix --print-file-name --print-prog-name
	-fintrinsic-modules-path`)

// longSwitches and longOptions give the usual spellings of the long forms that change our steps.
var (
	longSwitches = map[string]string{
		"--compile": "-c", "--assemble": "-S", "--preprocess": "-E", "--dependencies": "-M",
		"--user-dependencies": "-MM", "--write-dependencies": "-MD", "--write-user-dependencies": "-MMD",
		"--static": "-static", "--static-pie": "-static-pie", "--shared": "-shared", "--ansi": "-ansi",
		"--no-warnings": "-w", "--no-standard-libraries": "-nostdlib", "--no-line-commands": "-P",
		"--comments": "-C", "--comments-in-macros": "-CC", "--optimize": "-O",
	}
	longOptions = map[string]string{
		"--output": "-o", "--language": "-x", "--std": "-std=", "--define-macro": "-D", "--undefine-macro": "-U",
		"--include-directory": "-I", "--library-directory": "-L", "--include": "-include",
		"--imacros": "-imacros", "--optimize": "-O",
	}
)

func rolesOf(option string) Role {
	for _, row := range hostFlags {
		if matches(option, row.patterns...) {
			return row.roles
		}
	}
	return 0
}

func matches(option string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, open := strings.CutSuffix(pattern, "*")
		return option == pattern || open && strings.HasPrefix(option, prefix)
	})
}
