package process

import (
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestSplitWords(t *testing.T) {
	got := SplitWords("a\t'b c'\n\"d 'e'\" f\\ g '' -D\\\"h\\\"")
	if diff := cmp.Diff([]string{"a", "b c", "d 'e'", "f g", "", `-D"h"`}, got); diff != "" {
		t.Error(diff)
	}
}

func TestQuotingRoundTrips(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	word := rapid.StringOf(rapid.RuneFrom([]rune("a-=é \t\n'\"\\")))
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 1, 5).Draw(t, "words")
		if diff := cmp.Diff(words, SplitWords(QuoteWords(words))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestPanicBecomesOneLine(t *testing.T) {
	t.Setenv("GANGWAY_DEBUG", "")
	_, err := Interruptibly(t.Context(), func() (int, error) { panic("two\nlines") })
	if err == nil || !strings.HasPrefix(err.Error(), "internal error of Gangway") ||
		strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}
