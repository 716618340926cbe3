// Package check tests -fsanitize=acc from outside.
//
// Each program in testdata/faults has one fault, which the macro FIXED corrects. Its comments say what the report
// must be: "KIND: TEXT" on the line that is reported, "other" on each line that the report must cite too, and
// "fix: TEXT" at the top.
package check
