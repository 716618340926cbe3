package main

import (
	"crypto/md5"
	"errors"
	"fmt"
	"strings"
	"time"

	"gangway/internal/version"
)

const debianZshFolder = "share/zsh/vendor-completions/"

// Clang can take GCC's place only through GANGWAY_CC, so it is no alternative here.
const control = `Package: gangway
Version: %s
Architecture: %s
Maintainer: The Gangway project
Installed-Size: %d
Depends: gcc (>= 4:12), libc6-dev
Recommends: gfortran (>= 4:12)
Suggests: ocl-icd-libopencl1, opencl-icd
Section: devel
Priority: optional
Description: OpenACC compiler for C and Fortran
 gangcc and gangfc stand in for cc and gfortran, with OpenACC on. One program
 runs on all cores of the host, or on a GPU through CUDA or OpenCL.
`

// debianPackage follows deb(5), so it needs no tool of Debian's.
func debianPackage(prefix tree, architecture string, modified time.Time) ([]byte, error) {
	files := tree{}
	for path, f := range prefix {
		files["usr/"+strings.Replace(path, zshFolder, debianZshFolder, 1)] = f
	}
	var sums []byte
	kibibytes := 0
	for _, path := range files.paths() {
		sums = fmt.Appendf(sums, "%x  %s\n", md5.Sum(files[path].content), path)
		kibibytes += (len(files[path].content) + 1023) / 1024
	}
	description, descriptionErr := tree{
		"control": {content: fmt.Appendf(nil, control, version.Release, architecture, kibibytes)},
		"md5sums": {content: sums},
	}.under(".").archive(modified)
	data, dataErr := files.under(".").archive(modified)

	deb := []byte("!<arch>\n")
	add := func(name string, content []byte) {
		deb = fmt.Appendf(deb, "%-16s%-12d%-6d%-6d%-8o%-10d`\n%s", name, modified.Unix(), 0, 0, 0o100644, len(content), content)
		if len(content)%2 == 1 {
			deb = append(deb, '\n')
		}
	}
	add("debian-binary", []byte("2.0\n"))
	add("control.tar.gz", description)
	add("data.tar.gz", data)
	return deb, errors.Join(descriptionErr, dataErr)
}
