// Package libgangway holds the C sources of the runtime, which the driver builds with the user's
// own compiler.
package libgangway

import "embed"

// Files holds include/, check/, core/, device/, fortran/ and probe/. The runtime is the one translation unit
// core/runtime.c, or check/runtime.c in a checked program. probe/devices.c lists the devices that it finds.
//
//go:embed include check core device fortran probe
var Files embed.FS
