package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A role is what a build stands for in the results.
type role string

const (
	gangway  role = "gangway"
	openMP   role = "openmp"
	fastMath role = "fast-math"
	openACC  role = "openacc"
	plain    role = "plain" // the directives are ignored
)

var flagsOf = map[role][]string{
	gangway:  {"-O3"},
	openMP:   {"-O3", "-march=native", "-fopenmp"},
	fastMath: {"-O3", "-march=native", "-fopenmp", "-ffast-math"},
	openACC:  {"-O3", "-march=native", "-fopenacc"},
	plain:    {"-O3", "-march=native"},
}

// A build is one way to compile a kernel.
type build struct {
	role     role
	compiler compiler
}

func (b build) String() string {
	if b.role == gangway {
		return "Gangway"
	}
	return fmt.Sprintf("%s (%s)", b.compiler, b.role)
}

// A workshop is a folder in which kernels are built and run.
type workshop struct {
	dir string
	env []string
}

// newWorkshop copies the sources to dir, which may hold an earlier workshop.
func newWorkshop(dir string, env []string) (workshop, error) {
	w := workshop{dir, slices.Concat(env, []string{"GANGWAY_CC=gcc", "GANGWAY_FC=gfortran", "ACC_DEVICE_TYPE=host"})}
	return w, fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(dir, name), 0o777)
		}
		text, err := sources.ReadFile(name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), text, 0o666)
	})
}

func (w workshop) run(dir string, words ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env, command.Stderr = dir, w.env, &stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, &stderr)
	}
	return string(output), nil
}

// compile returns the path of what a build makes of a kernel, and how long that took: no time at all
// if a peer's earlier output is still good. Each build has a folder, since Fortran writes modules there.
func (w workshop) compile(k kernel, b build, flags ...string) (output string, took time.Duration, err error) {
	command := slices.Concat([]string{b.compiler.path}, flagsOf[b.role], []string{filepath.Join(w.dir, k.path())}, flags)
	name := string(gangway)
	if b.role != gangway {
		digest, err := w.fingerprint(k, append(command, b.compiler.version))
		if err != nil {
			return "", 0, err
		}
		name = fmt.Sprintf("%s-%s-%.6x", b.role, strings.ReplaceAll(b.compiler.String(), " ", "-"), digest)
	}
	dir := filepath.Join(w.dir, "builds", k.name, name)
	output = filepath.Join(dir, path.Base(k.name))
	if _, err := os.Stat(output); err == nil && b.role != gangway {
		return output, 0, nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", 0, err
	}
	start := time.Now()
	// An interrupted build must not leave anything that would be reused.
	if _, err := w.run(dir, append(command, "-o", output+".new")...); err != nil {
		return "", 0, err
	}
	return output, time.Since(start), os.Rename(output+".new", output)
}

// fingerprint changes with the words, the kernel's source and what it includes.
func (w workshop) fingerprint(k kernel, words []string) ([]byte, error) {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", words)
	files := []string{k.path()}
	for _, name := range languages[k.language].included {
		files = append(files, path.Join("kernels", name))
	}
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(w.dir, file))
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(hash, "%q", text)
	}
	return hash.Sum(nil), nil
}
