package driver

import (
	"strings"

	"gangway/internal/driver/flags"
	"gangway/libgangway"
)

// checkingFlags makes host code call the checker at each access, and keeps what its reports need: lines,
// frames, and calls of the functions that it wraps.
func (b *build) checkingFlags(in *flags.Input) []string {
	if !b.command.Checked {
		return nil
	}
	options := []string{"-fsanitize=thread", "-fno-lto", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls"}
	if !b.command.HasDebugInfo() {
		options = append(options, "-g1")
	}
	if !b.compiler.Clang {
		options = append(options,
			"-Wno-tsan", "-fstack-reuse=none", "-fno-ipa-icf", "-fno-crossjumping", "-fno-tree-tail-merge")
		if b.compiler.AMD64 {
			options = append(options, "-mstringop-strategy=libcall")
		}
	}
	if !in.Language.IsFortran() {
		for _, name := range []string{"memcpy", "memmove", "memset", "memcmp", "strcpy"} {
			options = append(options, "-fno-builtin-"+name)
		}
	}
	return options
}

// checkingPreprocessorFlags keeps glibc's headers from renaming the wrapped functions.
func (b *build) checkingPreprocessorFlags(in *flags.Input) []string {
	if !b.command.Checked || !in.Language.NeedsPreprocessing() {
		return nil
	}
	return []string{"-U_FORTIFY_SOURCE"}
}

// checkingLinkFlags sends the program's calls of libraries through the checker, which the libraries that it
// opens later must find too.
func (b *build) checkingLinkFlags() ([]string, error) {
	if !b.command.Checked {
		return nil, nil
	}
	names, err := libgangway.Files.ReadFile("check/wrapped.txt")
	options := []string{"-Wl,--wrap=" + strings.Join(strings.Fields(string(names)), ",--wrap=")}
	for _, pattern := range []string{"__tsan_*", "__wrap_*", "__gangway_check_*"} {
		options = append(options, "-Wl,--export-dynamic-symbol="+pattern)
	}
	return options, err
}
