// Command bundle packs all that a machine with only CUDA and a C compiler needs to test and time
// Gangway on its GPU, so it leaves out the Fortran programs. It runs in the root of the checkout, and builds for GOARCH.
//
//	go run ./test/bundle ARCHIVE.tar.gz
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gangway/test/programs"
	"gangway/test/random"
)

const (
	folderName     = "gpu-bundle"
	randomFiles    = 16
	randomsPerFile = 10
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./test/bundle ARCHIVE.tar.gz")
		os.Exit(2)
	}
	if err := pack(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "bundle:", err)
		os.Exit(1)
	}
	fmt.Printf("On the machine with the GPU: tar xzf %s && %s/run.sh\n", filepath.Base(os.Args[1]), folderName)
}

func pack(archive string) (err error) {
	parent, err := os.MkdirTemp("", "gangway-bundle-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(parent)) }()
	folder := filepath.Join(parent, folderName)
	for from, to := range map[string]string{"test/bundle/scripts": ".", "test/programs/testdata": "programs", "bench/gpu": "bench"} {
		if err := os.CopyFS(filepath.Join(folder, to), os.DirFS(from)); err != nil {
			return err
		}
	}
	if err := errors.Join(writePrograms(folder), writeRandomPrograms(folder)); err != nil {
		return err
	}
	if err := run("go", "build", "-trimpath", "-o", folder+"/bin/", "./cmd/..."); err != nil {
		return err
	}
	archive, err = filepath.Abs(archive)
	if err != nil {
		return err
	}
	return run("tar", "--force-local", "--owner=0", "--group=0", "-czf", archive, "-C", parent, folderName)
}

func run(program string, args ...string) error {
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0") // so that the commands suit any C library
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// writeCase makes a folder with a file for each property that has any lines. case.sh says what they mean.
func writeCase(folder, name string, properties map[string][]string) error {
	folder = filepath.Join(folder, "cases", name)
	err := os.MkdirAll(folder, 0o777)
	for property, lines := range properties {
		if len(lines) > 0 {
			err = errors.Join(err, os.WriteFile(filepath.Join(folder, property), []byte(strings.Join(lines, "\n")+"\n"), 0o666))
		}
	}
	return err
}

func writePrograms(folder string) error {
	all, err := programs.All(filepath.Join(folder, "programs"))
	for _, p := range all {
		if !p.RunsOn("nvidia") || p.IsFortran() {
			continue
		}
		arguments := slices.Clone(p.Flags)
		for _, source := range p.Sources {
			arguments = append(arguments, strings.TrimPrefix(source, folder+"/"))
		}
		properties := map[string][]string{"arguments": arguments, "small": {p.SmallFlag()}, "environment": p.Env}
		if p.PassesOn("nvidia") {
			properties["verdict"] = []string{programs.Verdict}
		} else {
			properties["stop"] = []string{p.Stops["nvidia"]}
		}
		err = errors.Join(err, writeCase(folder, p.Name, properties))
	}
	return err
}

func writeRandomPrograms(folder string) (err error) {
	for first := 1; first < randomFiles*randomsPerFile; first += randomsPerFile {
		var batch []*random.Program
		for seed := first; seed < first+randomsPerFile; seed++ {
			batch = append(batch, random.Generate(uint64(seed)))
		}
		name := fmt.Sprint("random_", first)
		err = errors.Join(err, writeCase(folder, name, map[string][]string{
			"arguments": {"cases/" + name + "/program.c"}, "program.c": {random.C(batch...)},
		}))
	}
	return err
}
