package driver

import "gangway/internal/device"

// meaning reads the flags that GPU kernels must obey. Of rivals, the last wins, as with GCC.
func (inv *invocation) meaning() device.Meaning {
	const lax, strict = "-fno-strict-overflow", "-fstrict-overflow"
	integers := inv.last("-fwrapv", "-fno-wrapv", "-ftrapv", lax, strict)
	pointers := inv.last("-fwrapv-pointer", "-fno-wrapv-pointer", lax, strict)
	fastMath := inv.enabled("fast-math") || inv.last("-O*") == "-Ofast"
	return device.Meaning{
		WrapsIntegers: integers == "-fwrapv" || integers == lax,
		WrapsPointers: pointers == "-fwrapv-pointer" || pointers == lax,
		TrapsOverflow: inv.last("-ftrapv", "-fno-trapv", "-fwrapv", lax) == "-ftrapv",
		AnyTypesAlias: inv.disabled("strict-aliasing"),
		QuickComplex:  fastMath || inv.enabled("cx-limited-range") || inv.enabled("cx-fortran-rules"),
	}
}
