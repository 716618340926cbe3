package driver

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/front/fortran"
	"gangway/internal/translate"
)

const standardLineLength = 72

// wholeLines has gfortran read all of a free-form line, as the translator does. Before version 14 it would stop at
// column 132, and under -w in silence. The user's own limit comes later, and wins.
const wholeLines = "-ffree-line-length-none"

// fortranOptions reads the flags that change the meaning of a source.
func (b *build) fortranOptions(in *input) (translate.FortranOptions, error) {
	standard, err := b.modules.standardFolder()
	if err != nil {
		return translate.FortranOptions{}, err
	}
	folders := slices.Concat([]string{filepath.Dir(in.path)}, b.values("-I"), b.values("-J"),
		[]string{string(b.modules)}, b.values("-fintrinsic-modules-path"))
	if !b.has("-nostdinc") {
		folders = append(folders, standard)
	}
	options := b.kindOptions()
	options.ModuleFolders = append([]string{"."}, folders...)
	if b.dry {
		options.ModuleFolders = slices.Insert(options.ModuleFolders, 0, b.scratch)
	}
	options.Include = func(name, _ string) (string, []byte, error) { return readIncluded(name, folders) }
	options.Fixed = b.isFixedForm(in)
	options.LineLength = standardLineLength
	if flag := b.last("-ffixed-line-length-*"); flag != "" {
		options.LineLength, _ = strconv.Atoi(strings.TrimPrefix(flag, "-ffixed-line-length-")) // 0 for "none"
	}
	options.OpenMP = b.enabled("openmp") || b.enabled("openmp-simd")
	options.DLines = b.last("-fd-lines-as-*") == "-fd-lines-as-code"
	options.Backslash = b.enabled("backslash")
	options.ImplicitNone = b.enabled("implicit-none")
	options.PackDerived = b.enabled("pack-derived")
	options.NoReallocation = b.disabled("realloc-lhs")
	options.Static = b.disabled("automatic")
	if limit := b.values("-fmax-stack-var-size"); limit != nil && !b.enabled("recursive") {
		options.StackLimit = *leadingInteger(limit[len(limit)-1])
		options.Static = options.Static || options.StackLimit == 0
	}
	options.NoUnderscore = b.disabled("underscoring")
	options.SecondUnderscore = b.enabled("second-underscore") || b.enabled("f2c") && !b.disabled("second-underscore")
	options.StandardIntrinsicsOnly = matches(b.last("-std=*"), "-std=f*") && !b.enabled("all-intrinsics")
	options.DECIntrinsics = b.enabledWithDEC("dec-intrinsic-ints")
	options.ModulePrivate = b.enabled("module-private")
	optimizes := !matches(b.last("-O*"), "", "-O0", "-Og")
	options.ShortCircuits = b.enabled("frontend-optimize") || optimizes && !b.disabled("frontend-optimize")
	options.F2C = b.enabled("f2c")
	options.Reassociates = b.reassociates() && !b.protectsParentheses()
	options.Presets = b.presets()
	return options, nil
}

// reassociates reports whether the flags let a compiler regroup floating-point operations.
func (inv *invocation) reassociates() bool {
	last := inv.last("-ffast-math", "-fno-fast-math", "-funsafe-math-optimizations", "-fno-unsafe-math-optimizations",
		"-fassociative-math", "-fno-associative-math")
	return last == "" && inv.last("-O*") == "-Ofast" || last != "" && !strings.HasPrefix(last, "-fno-")
}

// protectsParentheses reports whether gfortran keeps the grouping that parentheses give, whatever else it regroups.
func (inv *invocation) protectsParentheses() bool {
	return inv.enabled("protect-parens") || !inv.disabled("protect-parens") && inv.last("-O*") != "-Ofast"
}

// fortranKernelFlags gives C's arithmetic the meaning of Fortran's. C has no parentheses that a compiler must
// respect, so to keep those nothing may be regrouped.
func (inv *invocation) fortranKernelFlags() []string {
	if inv.reassociates() && inv.protectsParentheses() {
		return []string{"-fcx-fortran-rules", "-fno-associative-math"}
	}
	return []string{"-fcx-fortran-rules"}
}

// presets reads the -finit flags, of which later ones override earlier ones.
func (inv *invocation) presets() fortran.Presets {
	var s fortran.Presets
	for _, flag := range inv.flags(0) {
		switch name, value, _ := strings.Cut(strings.ToLower(flag), "="); name {
		case "-finit-local-zero":
			s = fortran.Presets{Integer: new(int64), Real: new(float64), Logical: new(bool), Character: new(int64)}
		case "-finit-integer":
			s.Integer = leadingInteger(value)
		case "-finit-character":
			s.Character = leadingInteger(value)
		case "-finit-logical":
			isTrue := value == "true"
			s.Logical = &isTrue
		case "-finit-real":
			x, _ := strconv.ParseFloat(strings.TrimPrefix(value, "s"), 64) // 0 for "zero"; "snan" gives a quiet one
			s.Real = &x
		}
	}
	s.Derived = inv.enabled("init-derived")
	return s
}

// leadingInteger reads a number as C's strtol does.
func leadingInteger(text string) *int64 {
	var n int64
	_, _ = fmt.Sscanf(text, "%d", &n) // with no digits, 0
	return &n
}

// enabledWithDEC is enabled for a feature that -fdec switches too.
func (inv *invocation) enabledWithDEC(feature string) bool {
	last := inv.last("-fdec", "-fno-dec", "-f"+feature, "-fno-"+feature)
	return last == "-fdec" || last == "-f"+feature
}

var realPromotion = regexp.MustCompile(`^-freal-(\d+)-real-(\d+)$`)

func (inv *invocation) kindOptions() translate.FortranOptions {
	options := translate.FortranOptions{IntegerKind: 4, RealKind: 4, DoubleKind: 8}
	if inv.enabled("default-integer-8") {
		options.IntegerKind = 8
	}
	options.PromotedInteger = inv.has("-finteger-4-integer-8")
	for _, kind := range []int{16, 10, 8} { // of several, gfortran takes the smallest
		if inv.enabled(fmt.Sprint("default-real-", kind)) {
			options.RealKind, options.DoubleKind = kind, 16
		}
	}
	if inv.enabled("default-double-8") {
		options.DoubleKind = 8
	}
	for _, flag := range inv.flags(0) {
		if match := realPromotion.FindStringSubmatch(flag); match != nil {
			if options.Promoted == nil {
				options.Promoted = map[int]int{}
			}
			from, _ := strconv.Atoi(match[1])
			options.Promoted[from], _ = strconv.Atoi(match[2])
		}
	}
	return options
}

func (inv *invocation) isFixedForm(in *input) bool {
	if flag := inv.last("-ffixed-form", "-ffree-form"); flag != "" {
		return flag == "-ffixed-form"
	}
	return strings.HasPrefix(in.explicit, "f77") ||
		slices.Contains([]string{".f", ".for", ".ftn", ".fpp"}, strings.ToLower(filepath.Ext(in.path)))
}

// moduleFolder is where gfortran writes module files.
func (inv *invocation) moduleFolder() string { return cmp.Or(append(inv.values("-J"), ".")...) }

// readIncluded searches as gfortran does, which is the same from whichever file the line is in.
func readIncluded(name string, folders []string) (string, []byte, error) {
	if filepath.IsAbs(name) {
		text, err := os.ReadFile(name)
		return name, text, err
	}
	for _, folder := range folders {
		path := strings.TrimPrefix(folder+"/"+name, "./")
		if text, err := os.ReadFile(path); err == nil {
			return path, text, nil
		}
	}
	return "", nil, fmt.Errorf("cannot find the included file '%s'", name)
}

// refusedForFortran names a flag in force that would make host code and kernels disagree, or gives "".
func (b *build) refusedForFortran(options translate.FortranOptions) string {
	for _, feature := range []string{"pack-struct", "short-enums"} {
		if b.enabled(feature) {
			return "-f" + feature
		}
	}
	for _, feature := range []string{"align-commons", "pad-source", "sign-zero"} {
		if b.disabled(feature) {
			return "-fno-" + feature
		}
	}
	switch {
	case !b.toolchain.pointers64:
		return narrowPointers
	case b.last("-fcoarray=*") == "-fcoarray=lib":
		return "-fcoarray=lib"
	case options.Fixed && options.LineLength > 0 && options.LineLength < standardLineLength:
		return "fixed-form lines of fewer than 72 columns"
	}
	return ""
}
