package fault

import (
	"testing"

	"gangway/internal/diag"
)

func trackedCursor(place *string) *Cursor {
	cursor := NewCursor(&diag.Log{})
	Track(cursor, place)
	return cursor
}

func TestOnlyAFailedAttemptGoesBack(t *testing.T) {
	place := "start"
	cursor := trackedCursor(&place)
	if failed := cursor.Attempt(func() { place = "kept" }); failed != nil || place != "kept" {
		t.Errorf("after success: got %v at %q", failed, place)
	}
	failed := cursor.Attempt(func() {
		place = "undone"
		cursor.Refuse("this")
	})
	if failed == nil || !failed.Unsupported || place != "kept" {
		t.Errorf("after a refusal: got %v at %q", failed, place)
	}
}

// A failure skips the ends of the rules that it leaves, whose saved places must not be taken for those around them.
func TestFailureLeavesSeveralRules(t *testing.T) {
	place := "start"
	cursor := trackedCursor(&place)
	cursor.Restoring(func() {
		place = "outer"
		cursor.Attempt(func() {
			place = "middle"
			cursor.Afresh(func() {
				if place != "" {
					t.Errorf("a fresh start is at %q", place)
				}
				cursor.Fail("this")
			})
		})
		if place != "outer" {
			t.Errorf("the attempt went back to %q", place)
		}
	})
	if place != "start" {
		t.Errorf("the rule went back to %q", place)
	}
}
