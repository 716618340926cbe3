// Package libgangway holds the C sources of the runtime, which the driver builds with the user's
// own compiler.
package libgangway

import "embed"

// Files holds include/, core/, device/, fortran/ and probe/. The runtime is the one translation unit
// core/runtime.c, and probe/devices.c is a program that lists the devices it finds.
//
//go:embed include core device fortran probe
var Files embed.FS
