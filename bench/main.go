// Command bench times Gangway's kernels beside GCC's OpenACC and hand-written OpenMP, checks that all
// three give the same answers, and prints a Markdown table.
//
//	go run ./bench [-rounds N] [KERNEL...]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	rounds := flag.Int("rounds", 5, "how many times to run each build of each kernel")
	flag.Parse()
	if err := bench(flag.Args(), *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func bench(names []string, rounds int) (err error) {
	if rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	if names, err = selectKernels(names); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "gangway-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	gangcc := filepath.Join(dir, "gangcc")
	if output, err := exec.Command("go", "build", "-o", gangcc, "gangway/cmd/gangcc").CombinedOutput(); err != nil {
		return fmt.Errorf("building gangcc: %w\n%s", err, output)
	}
	w, err := newWorkshop(dir, gangcc, append(os.Environ(), "ACC_DEVICE_TYPE=host", "GANGWAY_CACHE="+filepath.Join(dir, "cache")))
	if err != nil {
		return err
	}
	var rows []row
	for _, name := range names {
		fmt.Fprintln(os.Stderr, "measuring", name)
		measured, err := w.measure(name, "full", rounds)
		if err != nil {
			return err
		}
		rows = append(rows, measured)
	}
	_, err = fmt.Print(table(rows))
	return err
}
