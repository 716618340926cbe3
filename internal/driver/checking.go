package driver

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/libgangway"
)

// takeSanitizer removes acc from an option that lists sanitizers, and gives what is left for the host compiler.
func (inv *invocation) takeSanitizer(option string) (rest string) {
	name, value, _ := strings.Cut(option, "=")
	if name != "-fsanitize" && name != "-fno-sanitize" {
		return option
	}
	list := strings.Split(value, ",")
	if slices.Contains(list, "acc") || name == "-fno-sanitize" && slices.Contains(list, "all") {
		inv.checked = name == "-fsanitize"
	}
	if list = slices.DeleteFunc(list, func(each string) bool { return each == "acc" }); len(list) == 0 {
		return ""
	}
	return name + "=" + strings.Join(list, ",")
}

// settleChecking refuses what would take the checker's place, or leave it no C library to call.
func (inv *invocation) settleChecking() error {
	if !inv.checked {
		return nil
	}
	inv.targets = device.Targets{}
	for _, list := range inv.values("-fsanitize=") {
		for name := range strings.SplitSeq(list, ",") {
			if matches(name, "address", "hwaddress", "memory", "thread", "leak") {
				return fmt.Errorf("-fsanitize=acc cannot be combined with -fsanitize=%s", name)
			}
		}
	}
	if inv.has("-static", "-static-pie") {
		return errors.New("-fsanitize=acc cannot be combined with -static")
	}
	return nil
}

// checkingFlags makes host code call the checker at each access, and keeps what its reports need: lines,
// frames, and calls of the functions that it wraps.
func (b *build) checkingFlags(in *input) []string {
	if !b.checked {
		return nil
	}
	flags := []string{"-fsanitize=thread", "-fno-lto", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls"}
	if matches(b.last("-g", "-g0", "-g1", "-g2", "-g3", "-ggdb*", "-gdwarf*"), "", "-g0") {
		flags = append(flags, "-g1")
	}
	if !b.toolchain.clang {
		flags = append(flags, "-Wno-tsan", "-fstack-reuse=none", "-fno-ipa-icf", "-fno-crossjumping", "-fno-tree-tail-merge")
		if b.toolchain.amd64 {
			flags = append(flags, "-mstringop-strategy=libcall")
		}
	}
	if !in.language.isFortran() {
		for _, name := range []string{"memcpy", "memmove", "memset", "memcmp", "strcpy"} {
			flags = append(flags, "-fno-builtin-"+name)
		}
	}
	return flags
}

// checkingPreprocessorFlags keeps glibc's headers from renaming the wrapped functions.
func (inv *invocation) checkingPreprocessorFlags(in *input) []string {
	if !inv.checked || !in.language.needsPreprocessing() {
		return nil
	}
	return []string{"-U_FORTIFY_SOURCE"}
}

// checkingLinkFlags sends the program's calls of libraries through the checker, which the libraries that it
// opens later must find too.
func (inv *invocation) checkingLinkFlags() ([]string, error) {
	if !inv.checked {
		return nil, nil
	}
	names, err := libgangway.Files.ReadFile("check/wrapped.txt")
	flags := []string{"-Wl,--wrap=" + strings.Join(strings.Fields(string(names)), ",--wrap=")}
	for _, pattern := range []string{"__tsan_*", "__wrap_*", "__gangway_check_*"} {
		flags = append(flags, "-Wl,--export-dynamic-symbol="+pattern)
	}
	return flags, err
}
