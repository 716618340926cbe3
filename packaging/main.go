// Command packaging builds what a release offers: for each architecture an archive and a Debian package, and
// the checksums of them all. It runs in the root of a git checkout.
//
//	go run ./packaging FOLDER [ARCHITECTURE...]
//
// One commit and one version of Go always give the same bytes.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"gangway/internal/version"
)

// architectures are named alike by Go and Debian.
var architectures = []string{"amd64", "arm64"}

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./packaging FOLDER [ARCHITECTURE...]")
		os.Exit(2)
	}
	wanted := architectures
	if len(os.Args) > 2 {
		wanted = os.Args[2:]
	}
	if err := release(os.Args[1], wanted); err != nil {
		fmt.Fprintln(os.Stderr, "packaging:", err)
		os.Exit(1)
	}
}

func release(folder string, wanted []string) error {
	source, err := readCheckout()
	if err != nil {
		return err
	}
	shared, err := sharedFiles(source)
	if err != nil {
		return err
	}
	packages := map[string][]byte{}
	for _, architecture := range wanted {
		if !slices.Contains(architectures, architecture) {
			return fmt.Errorf("'%s' is not one of %v", architecture, architectures)
		}
		files, err := buildCommands(source, architecture)
		if err != nil {
			return err
		}
		maps.Copy(files, shared)
		top := fmt.Sprintf("gangway-%s-linux-%s", version.Release, architecture)
		archive, archiveErr := files.under(top).archive(source.time)
		deb, debErr := debianPackage(files, architecture, source.time)
		if err := errors.Join(archiveErr, debErr); err != nil {
			return err
		}
		packages[top+".tar.gz"] = archive
		packages[fmt.Sprintf("gangway_%s_%s.deb", version.Release, architecture)] = deb
	}
	return deliver(folder, packages)
}

// deliver writes the checksums last, so they vouch for whole files.
func deliver(folder string, packages map[string][]byte) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, packages[name], 0o666); err != nil {
			_ = os.Remove(path)
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(packages[name]), name)
		fmt.Println(path)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o666)
}
