// Command bench times Gangway's kernels beside hand-written OpenMP and GCC's OpenACC, checks that all
// give the same answers, and prints the results as Markdown.
//
//	go run ./bench [FLAG...] [KERNEL or SHAPE...]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

type options struct {
	rounds      int
	quick       bool
	keep, chart string
	morePeers   [languageCount][]string
}

func main() {
	var o options
	flag.IntVar(&o.rounds, "rounds", 0, "how many times to run each build of each kernel (default 5, or 3 with -quick)")
	flag.BoolVar(&o.quick, "quick", false, "leave out -ffast-math, GCC's OpenACC and the machine's limits")
	flag.StringVar(&o.keep, "keep", "", "build in this `folder`, and reuse the peers' executables that are up to date there")
	flag.StringVar(&o.chart, "chart", "", "write a bar chart to this SVG `file`")
	for language, name := range [languageCount]string{c: "cc", fortran: "fc"} {
		flag.Func(name, "add a "+languages[language].name+" `compiler` to the peers; may be repeated", func(command string) error {
			o.morePeers[language] = append(o.morePeers[language], command)
			return nil
		})
	}
	flag.Parse()
	if err := bench(flag.Args(), o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func bench(names []string, o options) (err error) {
	switch {
	case o.rounds < 0:
		return errors.New("-rounds must be at least 1")
	case o.rounds == 0 && o.quick:
		o.rounds = 3
	case o.rounds == 0:
		o.rounds = 5
	}
	selected, err := selectKernels(names)
	if err != nil {
		return err
	}
	peers, err := findPeers(o.morePeers)
	if err != nil {
		return err
	}
	dir := o.keep
	if dir == "" {
		if dir, err = os.MkdirTemp("", "gangway-bench-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	w, err := newWorkshop(dir, append(os.Environ(), "GANGWAY_CACHE="+filepath.Join(dir, "cache")))
	if err != nil {
		return err
	}
	tools := filepath.Join(dir, "bin")
	build := exec.Command("go", "build", "-o", tools+"/", "gangway/cmd/gangcc", "gangway/cmd/gangfc")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building Gangway: %w\n%s", err, output)
	}
	s := suite{workshop: w, tools: tools, peers: peers, quick: o.quick, size: "full", rounds: o.rounds}
	r, err := s.measureAll(selected, os.Stderr)
	if len(r.rows) == 0 {
		return err
	}
	fmt.Print(r.markdown())
	if o.chart != "" && err == nil {
		return os.WriteFile(o.chart, []byte(chart(r.rows)), 0o666)
	}
	return err
}
