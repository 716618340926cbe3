package main

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

//go:embed kernels
var sources embed.FS

type language int

const (
	c language = iota
	fortran
	languageCount
)

var languages = [languageCount]struct {
	name, suffix string
	gangway, gnu string
	llvm         *regexp.Regexp // the names under which LLVM's compiler is installed
	included     []string       // the files that every kernel includes
}{
	c:       {"C", ".c", "gangcc", "gcc", regexp.MustCompile(`^clang(-\d+)?$`), []string{"bench.h"}},
	fortran: {"Fortran", ".f90", "gangfc", "gfortran", regexp.MustCompile(`^flang(-new)?(-\d+)?$`), []string{"bench.inc", "main.inc"}},
}

// shapes is in the order of the table.
var shapes = []string{
	"streams", "stencils", "dense", "sparse", "n-body", "maths", "columns", "histograms", "triangular", "branchy", "edges",
	"serial-looking", "chains", "tiny",
}

// A kernel is a program in the kernels folder, or a probe, which has no shape.
type kernel struct {
	name, shape string
	language    language
}

func (k kernel) path() string { return path.Join("kernels", k.name+languages[k.language].suffix) }

// A kernel's first comment starts with its shape.
var shapeComment = regexp.MustCompile(`^(?:/\*|!) ([\w-]+):`)

func allKernels() ([]kernel, error) {
	files, err := sources.ReadDir("kernels")
	if err != nil {
		return nil, err
	}
	var all []kernel
	for l := range languageCount {
		for _, file := range files {
			name, isKernel := strings.CutSuffix(file.Name(), languages[l].suffix)
			if !isKernel {
				continue
			}
			k := kernel{name: name, language: l}
			text, err := sources.ReadFile(k.path())
			if err != nil {
				return nil, err
			}
			if match := shapeComment.FindSubmatch(text); match != nil {
				k.shape = strings.ToLower(string(match[1]))
			}
			if !slices.Contains(shapes, k.shape) {
				return nil, fmt.Errorf("%s must start with a comment that names one of %s", k.path(), strings.Join(shapes, ", "))
			}
			all = append(all, k)
		}
	}
	slices.SortStableFunc(all, func(a, b kernel) int {
		return cmp.Compare(slices.Index(shapes, a.shape), slices.Index(shapes, b.shape))
	})
	return all, nil
}

// selectKernels returns the kernels with these names or shapes, or all of them if there are no names.
func selectKernels(names []string) ([]kernel, error) {
	all, err := allKernels()
	if err != nil || len(names) == 0 {
		return all, err
	}
	var known []string
	for _, k := range all {
		known = append(known, k.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) && !slices.Contains(shapes, name) {
			return nil, fmt.Errorf("%q is no kernel (%s) and no shape (%s)", name, strings.Join(known, ", "), strings.Join(shapes, ", "))
		}
	}
	return slices.DeleteFunc(all, func(k kernel) bool {
		return !slices.Contains(names, k.name) && !slices.Contains(names, k.shape)
	}), nil
}
