package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// A report is all that one run of the command measured.
type report struct {
	peers       [languageCount][]compiler
	rows        []row // at least one
	limits      limits
	regionCosts []regionCost
}

func (r report) markdown() string {
	sections := []string{
		speedTable(r.rows),
		rateTable(r.rows, "Memory-bound kernel", "GB/s", r.limits.bytes, func(f facts) float64 { return f.bytes }),
		rateTable(r.rows, "Dense kernel", "GFLOP/s", r.limits.flops, func(f facts) float64 { return f.flops }),
		regionTable(r.regionCosts),
		buildTable(r.rows),
		peerList(r.peers),
	}
	return strings.Join(slices.DeleteFunc(sections, func(section string) bool { return section == "" }), "\n")
}

func tableLine(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func geometricMean(rows []row, other role) float64 {
	sum := 0.0
	for _, r := range rows {
		sum += math.Log(r.speedOver(other))
	}
	return math.Exp(sum / float64(len(rows)))
}

// speedTable gives times, and Gangway's speed as a multiple of the fastest build in each role.
func speedTable(rows []row) string {
	roles := []role{openMP}
	heading := []string{"Shape", "Kernel", "Language", "Fastest peer", "Peer (ms)", "Gangway (ms)", "Speed over peer"}
	if rows[0].fastest(fastMath).role != "" {
		roles = append(roles, fastMath, openACC)
		heading = append(heading, "Over `-ffast-math`", "Over GCC OpenACC")
	}
	text := tableLine(heading...) + "|---|---|---|---|" + strings.Repeat("--:|", len(heading)-4) + "\n"
	for _, r := range rows {
		peer := r.fastest(openMP)
		cells := []string{
			r.shape, "`" + r.name + "`", languages[r.language].name, peer.compiler.String(),
			fmt.Sprintf("%.2f", 1000*peer.median), fmt.Sprintf("%.2f", 1000*r.fastest(gangway).median),
		}
		for _, other := range roles {
			cells = append(cells, fmt.Sprintf("%.2f×", r.speedOver(other)))
		}
		text += tableLine(cells...)
	}
	means := []string{"**Geometric mean**", fmt.Sprint("of ", len(rows)), "", "", "", ""}
	least := []string{"**Least**", "", "", "", "", ""}
	for _, other := range roles {
		worst := slices.MinFunc(rows, func(a, b row) int { return cmp.Compare(a.speedOver(other), b.speedOver(other)) })
		means = append(means, fmt.Sprintf("**%.2f×**", geometricMean(rows, other)))
		least = append(least, fmt.Sprintf("**%.2f×**", worst.speedOver(other)))
	}
	return text + tableLine(means...) + tableLine(least...)
}

// rateTable sets the kernels that declare some kind of work against the machine's limit, if that is known.
func rateTable(rows []row, title, unit string, limit float64, work func(facts) float64) string {
	text := ""
	for _, r := range rows {
		if amount := work(r.facts); amount > 0 {
			ours, peer := amount/r.fastest(gangway).median, amount/r.fastest(openMP).median
			text += fmt.Sprintf("| `%s` | %.1f | %.1f | %.0f%% |\n", r.name, peer/1e9, ours/1e9, 100*ours/limit)
		}
	}
	if text == "" || limit == 0 {
		return ""
	}
	share := fmt.Sprintf("Share of the measured %.1f %s", limit/1e9, unit)
	return tableLine(title, "Peer ("+unit+")", "Gangway ("+unit+")", share) + "|---|--:|--:|--:|\n" + text
}

func regionTable(costs []regionCost) string {
	text := "| Tiny region | Plain loop (ns) | Region (ns) | Extra (ns) |\n|---|--:|--:|--:|\n"
	for _, cost := range costs {
		text += fmt.Sprintf("| %s | %.0f | %.0f | %.0f |\n", languages[cost.language].name, 1e9*cost.plain, 1e9*cost.region, 1e9*(cost.region-cost.plain))
	}
	return text
}

// buildTable leaves out the kernels whose OpenMP build was reused, and so not timed.
func buildTable(rows []row) string {
	text := ""
	for l := range languageCount {
		var count int
		var ours, theirs time.Duration
		for _, r := range rows {
			gnu := r.timings[slices.IndexFunc(r.timings, func(t timing) bool { return t.role == openMP })]
			if r.language == l && gnu.compiling > 0 {
				count, ours, theirs = count+1, ours+r.fastest(gangway).compiling, theirs+gnu.compiling
			}
		}
		if count > 0 {
			text += fmt.Sprintf("| %d in %s | %.1f | %.1f | %.2f× |\n", count, languages[l].name, theirs.Seconds(), ours.Seconds(), ours.Seconds()/theirs.Seconds())
		}
	}
	if text == "" {
		return ""
	}
	return "| Kernels built | GCC OpenMP (s) | Gangway (s) | Time over GCC's |\n|---|--:|--:|--:|\n" + text
}

func peerList(peers [languageCount][]compiler) string {
	var names []string
	for _, peer := range slices.Concat(peers[:]...) {
		names = append(names, peer.String())
	}
	return "The peers were " + strings.Join(names, ", ") + ".\n"
}
