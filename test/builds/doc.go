// Package builds puts Gangway under the tools that real projects use: build systems, other linkers,
// makefiles written for NVIDIA's compilers, and MPI.
package builds
