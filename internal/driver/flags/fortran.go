package flags

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/translate"
)

const standardLineLength = 72

// FortranFolders lists where gfortran looks for a source's modules and included files, given the folder of
// Gangway's own modules and that of gfortran's.
func (c *Command) FortranFolders(in *Input, own, standard string) []string {
	folders := slices.Concat([]string{filepath.Dir(in.Path)}, c.values("-I"), c.values("-J"),
		[]string{own}, c.values("-fintrinsic-modules-path"))
	if !c.has("-nostdinc") {
		folders = append(folders, standard)
	}
	return folders
}

// LacksBlocks reports whether the chosen standard of Fortran is older than the block construct.
func (c *Command) LacksBlocks() bool { return matches(c.last("-std=*"), "-std=f95", "-std=f2003") }

// SetModuleFolder has gfortran write module files in a folder, unless the user has named one.
func (c *Command) SetModuleFolder(folder string) {
	if !c.HasRole(ModuleOutput) {
		c.addOption("-J", folder)
	}
}

// FortranOptions reads the flags that change the meaning of a source.
func (c *Command) FortranOptions(in *Input) translate.FortranOptions {
	options := c.KindOptions()
	options.Fixed = c.IsFixedForm(in)
	options.LineLength = standardLineLength
	if flag := c.last("-ffixed-line-length-*"); flag != "" {
		options.LineLength, _ = strconv.Atoi(strings.TrimPrefix(flag, "-ffixed-line-length-")) // 0 for "none"
	}
	options.OpenMP = c.enabled("openmp") || c.enabled("openmp-simd")
	options.DLines = c.last("-fd-lines-as-*") == "-fd-lines-as-code"
	options.Backslash = c.enabled("backslash")
	options.ImplicitNone = c.enabled("implicit-none")
	options.PackDerived = c.enabled("pack-derived")
	options.NoReallocation = c.disabled("realloc-lhs")
	options.Static = c.disabled("automatic")
	if limit := c.values("-fmax-stack-var-size"); limit != nil && !c.enabled("recursive") {
		options.StackLimit = *leadingInteger(limit[len(limit)-1])
		options.Static = options.Static || options.StackLimit == 0
	}
	options.NoUnderscore = c.disabled("underscoring")
	options.SecondUnderscore = c.enabled("second-underscore") || c.enabled("f2c") && !c.disabled("second-underscore")
	options.StandardIntrinsicsOnly = matches(c.last("-std=*"), "-std=f*") && !c.enabled("all-intrinsics")
	options.DECIntrinsics = c.enabledWithDEC("dec-intrinsic-ints")
	options.DECFormats = c.enabledWithDEC("dec-format-defaults")
	options.ModulePrivate = c.enabled("module-private")
	optimizes := !matches(c.last("-O*"), "", "-O0", "-Og")
	options.ShortCircuits = c.enabled("frontend-optimize") || optimizes && !c.disabled("frontend-optimize")
	options.F2C = c.enabled("f2c")
	options.Reassociates = c.reassociates() && !c.protectsParentheses()
	options.Presets = c.presets()
	if c.stdpar != nil {
		options.Concurrent = sema.ConcurrentOnCores
	}
	if slices.Contains(c.stdpar, "gpu") {
		options.Concurrent = sema.ConcurrentOnDevice
	}
	return options
}

func (c *Command) applyStdpar(targets []string) error {
	c.forNvidia = true
	c.stdpar = targets
	if len(targets) == 0 {
		c.stdpar = []string{"gpu"}
	}
	return nil
}

// reassociates reports whether the flags let a compiler regroup floating-point operations.
func (c *Command) reassociates() bool {
	last := c.last("-ffast-math", "-fno-fast-math", "-funsafe-math-optimizations", "-fno-unsafe-math-optimizations",
		"-fassociative-math", "-fno-associative-math")
	return last == "" && c.last("-O*") == "-Ofast" || last != "" && !strings.HasPrefix(last, "-fno-")
}

// protectsParentheses reports whether gfortran keeps the grouping that parentheses give, whatever else it regroups.
func (c *Command) protectsParentheses() bool {
	return c.enabled("protect-parens") || !c.disabled("protect-parens") && c.last("-O*") != "-Ofast"
}

// presets reads the -finit flags, of which later ones override earlier ones.
func (c *Command) presets() sema.Presets {
	var s sema.Presets
	for _, flag := range c.Flags(0) {
		switch name, value, _ := strings.Cut(strings.ToLower(flag), "="); name {
		case "-finit-local-zero":
			s = sema.Presets{Integer: new(int64), Real: new(float64), Logical: new(bool), Character: new(int64)}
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
	s.Derived = c.enabled("init-derived")
	return s
}

// leadingInteger reads a number as C's strtol does.
func leadingInteger(text string) *int64 {
	var n int64
	_, _ = fmt.Sscanf(text, "%d", &n) // with no digits, 0
	return &n
}

// enabledWithDEC is enabled for a feature that -fdec switches too.
func (c *Command) enabledWithDEC(feature string) bool {
	last := c.last("-fdec", "-fno-dec", "-f"+feature, "-fno-"+feature)
	return last == "-fdec" || last == "-f"+feature
}

var realPromotion = regexp.MustCompile(`^-freal-(\d+)-real-(\d+)$`)

// KindOptions reads the flags that change the kinds of numbers, which are the same for every source.
func (c *Command) KindOptions() translate.FortranOptions {
	options := translate.FortranOptions{IntegerKind: 4, RealKind: 4, DoubleKind: 8}
	if c.enabled("default-integer-8") {
		options.IntegerKind = 8
	}
	options.PromotedInteger = c.has("-finteger-4-integer-8")
	for _, kind := range []int{16, 10, 8} { // of several, gfortran takes the smallest
		if c.enabled(fmt.Sprint("default-real-", kind)) {
			options.RealKind = kind
			options.DoubleKind = 16
		}
	}
	if c.enabled("default-double-8") {
		options.DoubleKind = 8
	}
	for _, flag := range c.Flags(0) {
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

// IsFixedForm reports whether gfortran reads a source in fixed form.
func (c *Command) IsFixedForm(in *Input) bool {
	if flag := c.last("-ffixed-form", "-ffree-form"); flag != "" {
		return flag == "-ffixed-form"
	}
	return strings.HasPrefix(in.explicit, "f77") ||
		slices.Contains([]string{".f", ".for", ".ftn", ".fpp"}, strings.ToLower(filepath.Ext(in.Path)))
}

// ModuleFolder is where gfortran writes module files.
func (c *Command) ModuleFolder() string { return cmp.Or(append(c.values("-J"), ".")...) }

// RefusedForFortran names a flag in force that would make host code and kernels disagree, or gives "".
func (c *Command) RefusedForFortran(options translate.FortranOptions, pointers64 bool) string {
	for _, feature := range []string{"pack-struct", "short-enums"} {
		if c.enabled(feature) {
			return "-f" + feature
		}
	}
	for _, feature := range []string{"align-commons", "pad-source", "sign-zero"} {
		if c.disabled(feature) {
			return "-fno-" + feature
		}
	}
	switch {
	case !pointers64:
		return narrowPointers
	case c.last("-fcoarray=*") == "-fcoarray=lib":
		return "-fcoarray=lib"
	case options.Fixed && options.LineLength > 0 && options.LineLength < standardLineLength:
		return "fixed-form lines of fewer than 72 columns"
	}
	return ""
}
