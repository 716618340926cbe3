package main

import (
	"fmt"
	"math"
	"strings"
)

// table prints times, and Gangway's speed as a multiple of each peer's.
func table(rows []row) string {
	var text strings.Builder
	text.WriteString("| Kernel | Gangway (ms) | GCC OpenACC (ms) | OpenMP (ms) | Speed over GCC OpenACC | Speed over OpenMP |\n")
	text.WriteString("|---|--:|--:|--:|--:|--:|\n")
	meanOverOpenACC, meanOverOpenMP, root := 1.0, 1.0, 1/float64(len(rows))
	for _, r := range rows {
		ours, openACC, openMP := 1000*r.seconds[gangway], 1000*r.seconds[gccOpenACC], 1000*r.seconds[gccOpenMP]
		fmt.Fprintf(&text, "| `%s` | %.2f | %.2f | %.2f | %.2f× | %.2f× |\n", r.kernel, ours, openACC, openMP, openACC/ours, openMP/ours)
		meanOverOpenACC *= math.Pow(openACC/ours, root)
		meanOverOpenMP *= math.Pow(openMP/ours, root)
	}
	fmt.Fprintf(&text, "| **Geometric mean** | | | | **%.2f×** | **%.2f×** |\n", meanOverOpenACC, meanOverOpenMP)
	return text.String()
}
