package flags

import (
	"strings"

	"gangway/internal/device"
)

// meaning reads the flags that GPU kernels must obey. Of rivals, the last wins, as with GCC.
func (c *Command) meaning() device.Meaning {
	const lax, strict = "-fno-strict-overflow", "-fstrict-overflow"
	integers := c.last("-fwrapv", "-fno-wrapv", "-ftrapv", lax, strict)
	pointers := c.last("-fwrapv-pointer", "-fno-wrapv-pointer", lax, strict)
	fastMath := c.enabled("fast-math") || c.last("-O*") == "-Ofast"
	return device.Meaning{
		WrapsIntegers: integers == "-fwrapv" || integers == lax,
		WrapsPointers: pointers == "-fwrapv-pointer" || pointers == lax,
		TrapsOverflow: c.last("-ftrapv", "-fno-trapv", "-fwrapv", lax) == "-ftrapv",
		QuickComplex:  fastMath || c.enabled("cx-limited-range") || c.enabled("cx-fortran-rules"),
	}
}

// RefusedForC gives an option in force that changes C's types or text in a way that regions do not follow, or "".
func (c *Command) RefusedForC(pointers64 bool) string {
	if !pointers64 {
		return narrowPointers
	}
	// In each row the last option counts. Those of the second list undo those of the first.
	for _, row := range [][2]string{
		{"-fpack-struct -fpack-struct=*", "-fno-pack-struct"},
		{"-fshort-wchar", "-fno-short-wchar"},
		{"-funsigned-bitfields -fno-signed-bitfields", "-fsigned-bitfields -fno-unsigned-bitfields"},
		{"-mms-bitfields", "-mno-ms-bitfields"},
		{"-mlong-double-64 -mlong-double-128", "-mlong-double-80"},
		{"-mabi=ms", "-mabi=sysv"},
		{"-fsso-struct=*", "-fsso-struct=native -fsso-struct=little-endian"},
		{"-fexec-charset=*", "-fexec-charset=UTF-8 -fexec-charset=utf-8"},
		{"-fwide-exec-charset=*", "-fwide-exec-charset=UTF-32LE"},
		{"-emit-llvm", ""},
	} {
		last := c.last(strings.Fields(row[0] + " " + row[1])...)
		if last != "" && !matches(last, strings.Fields(row[1])...) {
			return last
		}
	}
	return ""
}

const narrowPointers = "a target without 64-bit pointers (-m32, -mx32)"
