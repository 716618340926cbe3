package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const documentFolder = "share/doc/gangway/"

// buildCommands gives static programs, which suit any C library and any processor of the architecture.
func buildCommands(source checkout, architecture string) (files tree, err error) {
	folder, err := os.MkdirTemp("", "gangway-packaging-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	_, err = output([]string{"CGO_ENABLED=0", "GOOS=linux", "GOARCH=" + architecture, "GOAMD64=v1", "GOARM64=v8.0"},
		"go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X gangway/internal/version.stamp="+source.commit,
		"-o", folder+"/", "./cmd/...")
	if err != nil {
		return nil, err
	}
	files = tree{}
	for _, name := range []string{"gangcc", "gangfc", "gangway"} {
		err = errors.Join(err, files.copy("bin/"+name, filepath.Join(folder, name)))
	}
	return files, err
}

// sharedFiles gives what is the same for every architecture.
func sharedFiles(source checkout) (tree, error) {
	files, err := completions()
	if err != nil {
		return nil, err
	}
	for name, page := range manPages(source.time) {
		files["share/man/man1/"+name+".1.gz"] = file{content: compress([]byte(page))}
	}
	for _, path := range source.documents {
		err = errors.Join(err, files.copy(documentFolder+path, path))
	}
	notice, noticeErr := copyrightNotice()
	files[documentFolder+"copyright"] = file{content: notice}
	return files, errors.Join(err, noticeErr)
}

// copyrightNotice quotes the licence of everything that is linked into the commands, as those ask.
func copyrightNotice() ([]byte, error) {
	listing, err := output([]string{"GOOS=linux"}, "go", "list", "-deps", "-f",
		`{{if .Standard}}Go={{.Root}}{{else if not .Module.Main}}{{.Module.Path}}={{.Module.Dir}}{{end}}`, "./cmd/...")
	if err != nil {
		return nil, err
	}
	folders := map[string]string{}
	for line := range strings.SplitSeq(strings.TrimSpace(listing), "\n") {
		name, folder, _ := strings.Cut(line, "=")
		folders[name] = folder
	}
	notice := []byte("Gangway is under the Apache License 2.0, which is in the file LICENSE, and on Debian in\n" +
		"/usr/share/common-licenses/Apache-2.0. Its commands also contain the following.\n")
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		paths, _ := filepath.Glob(filepath.Join(folders[name], "LICENSE*"))
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no LICENSE in %s", name, folders[name])
		}
		text, err := os.ReadFile(paths[0])
		if err != nil {
			return nil, err
		}
		notice = fmt.Appendf(notice, "\n======== %s ========\n\n%s", name, text)
	}
	return notice, nil
}
