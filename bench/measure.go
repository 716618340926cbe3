package main

import (
	"bytes"
	"embed"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed kernels
var kernels embed.FS

// The builds of each kernel.
const (
	gangway = iota
	gccOpenACC
	gccOpenMP
	buildCount
)

// tolerance is the relative difference allowed between answers. Sums in another order, and vector
// maths, stay far below it.
const tolerance = 1e-10

// A row holds a kernel's median time in seconds for each build.
type row struct {
	kernel  string
	seconds [buildCount]float64
}

// selectKernels checks the names, and returns every kernel's if there are none.
func selectKernels(names []string) ([]string, error) {
	files, err := kernels.ReadDir("kernels")
	if err != nil {
		return nil, err
	}
	var all []string
	for _, file := range files {
		if name, isKernel := strings.CutSuffix(file.Name(), ".c"); isKernel {
			all = append(all, name)
		}
	}
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		if !slices.Contains(all, name) {
			return nil, fmt.Errorf("no kernel is named %q; choose from %s", name, strings.Join(all, ", "))
		}
	}
	return names, nil
}

// A workshop is a folder in which kernels are built and run.
type workshop struct {
	dir       string
	env       []string
	compilers [buildCount][]string
}

func newWorkshop(dir, gangcc string, env []string) (workshop, error) {
	return workshop{
		dir: dir,
		env: append(env, "GANGWAY_CC=gcc", "ACC_DEVICE_TYPE=host"),
		compilers: [buildCount][]string{
			gangway:    {gangcc, "-O3"},
			gccOpenACC: {"gcc", "-O3", "-march=native", "-fopenacc"},
			gccOpenMP:  {"gcc", "-O3", "-march=native", "-fopenmp"},
		},
	}, os.CopyFS(dir, kernels)
}

func (w workshop) run(words ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env, command.Stderr = w.dir, w.env, &stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, &stderr)
	}
	return string(output), nil
}

// compile returns the path of what one build makes of a kernel.
func (w workshop) compile(kernel string, build int, flags ...string) (string, error) {
	output := filepath.Join(w.dir, fmt.Sprint(kernel, "-", build))
	_, err := w.run(slices.Concat(w.compilers[build], []string{"kernels/" + kernel + ".c", "-o", output}, flags)...)
	return output, err
}

// measure runs the builds in turn, so that a slow spell of the machine falls on all of them. It fails
// if any run's answer differs from the first. The size is "full" or "tiny".
func (w workshop) measure(kernel, size string, rounds int) (row, error) {
	var executables [buildCount]string
	for build := range executables {
		var err error
		if executables[build], err = w.compile(kernel, build, "-lm"); err != nil {
			return row{}, err
		}
	}
	var times [buildCount][]float64
	var answers []float64
	for range rounds {
		for build, executable := range executables {
			output, err := w.run(executable, size)
			if err != nil {
				return row{}, err
			}
			var seconds, answer float64
			if _, err := fmt.Sscan(output, &seconds, &answer); err != nil {
				return row{}, fmt.Errorf("%s printed %q: %w", kernel, output, err)
			}
			times[build], answers = append(times[build], seconds), append(answers, answer)
		}
		if !agree(answers) {
			return row{}, fmt.Errorf("%s: the answers of Gangway, GCC's OpenACC and OpenMP differ: %v", kernel, answers)
		}
	}
	result := row{kernel: kernel}
	for build := range times {
		slices.Sort(times[build])
		result.seconds[build] = times[build][rounds/2]
	}
	return result, nil
}

// agree is false if any answer is not finite, since such answers prove nothing.
func agree(answers []float64) bool {
	return !slices.ContainsFunc(answers, func(answer float64) bool {
		return !(math.Abs(answer/answers[0]-1) <= tolerance)
	})
}
