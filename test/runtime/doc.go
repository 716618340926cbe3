// Package runtime tests libgangway from C, with hand-written descriptors in place of the
// translator's.
package runtime
