package flags

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
)

// takeSanitizer removes acc from an option that lists sanitizers, and gives what is left for the host compiler.
func (c *Command) takeSanitizer(option string) (rest string) {
	name, value, _ := strings.Cut(option, "=")
	if name != "-fsanitize" && name != "-fno-sanitize" {
		return option
	}
	list := strings.Split(value, ",")
	if slices.Contains(list, "acc") || name == "-fno-sanitize" && slices.Contains(list, "all") {
		c.Checked = name == "-fsanitize"
	}
	list = slices.DeleteFunc(list, func(each string) bool { return each == "acc" })
	if len(list) == 0 {
		return ""
	}
	return name + "=" + strings.Join(list, ",")
}

// settleChecking refuses what would take the checker's place, or leave it no C library to call.
func (c *Command) settleChecking() error {
	if !c.Checked {
		return nil
	}
	c.Targets = device.Targets{}
	for _, list := range c.values("-fsanitize=") {
		for name := range strings.SplitSeq(list, ",") {
			if matches(name, "address", "hwaddress", "memory", "thread", "leak") {
				return fmt.Errorf("-fsanitize=acc cannot be combined with -fsanitize=%s", name)
			}
		}
	}
	if c.has("-static", "-static-pie") {
		return errors.New("-fsanitize=acc cannot be combined with -static")
	}
	return nil
}
