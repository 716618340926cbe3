version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - unconvert
    - usetesting
    - wastedassign
  settings:
    staticcheck:
      # The default checks, and that every package has a comment.
      checks: [all, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
    misspell:
      ignore-rules:
        - inot # an intrinsic of GNU Fortran
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
