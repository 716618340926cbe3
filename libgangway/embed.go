// Package libgangway holds the C sources of the runtime, which the driver builds with the user's
// own compiler.
package libgangway

import "embed"

// Files holds include/, check/, core/, device/, fortran/, probe/ and startup/. The runtime is the one translation unit
// core/runtime.c, or check/runtime.c in a checked program. probe/devices.c lists the devices that it finds.
//
//go:embed include check core device fortran probe startup
var Files embed.FS
