package diag

import "strings"

// maxSuggested bounds the cost of comparing two words.
const maxSuggested = 100

// DidYouMean returns "; did you mean 'x'?" for the candidate nearest to a misspelt word, or "" if
// none is near.
func DidYouMean(word string, candidates []string) string {
	if len(word) > maxSuggested {
		return ""
	}
	best := ""
	bestDistance := min(len(word)/3+1, len(word)-1, 3) + 1
	for _, candidate := range candidates {
		if gap := len(word) - len(candidate); gap >= bestDistance || -gap >= bestDistance {
			continue
		}
		if d := editDistance(strings.ToLower(word), strings.ToLower(candidate)); d < bestDistance {
			best = candidate
			bestDistance = d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean '" + best + "'?"
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			replace := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			d[i][j] = min(replace, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
