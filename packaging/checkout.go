package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"gangway/internal/version"
)

// A checkout is all that the packages take from git.
type checkout struct {
	commit    string
	time      time.Time // of the commit, which every packed file gets
	documents []string  // only tracked files, so that nothing built among the examples is packed
}

func readCheckout() (checkout, error) {
	var hash string
	var seconds int64
	last, err := output(nil, "git", "log", "-1", "--no-show-signature", "--format=%H %ct")
	if err == nil {
		_, err = fmt.Sscan(last, &hash, &seconds)
	}
	if err != nil {
		return checkout{}, fmt.Errorf("a package names its commit, so it needs a git checkout: %w", err)
	}
	changes, err := output(nil, "git", "status", "--porcelain")
	if err != nil {
		return checkout{}, err
	}
	documents, err := output(nil, "git", "ls-files", "-z", "README.md", "LICENSE", "docs", "examples")
	return checkout{
		commit:    version.Commit(hash, changes != ""),
		time:      time.Unix(seconds, 0).UTC(),
		documents: strings.Split(strings.TrimSuffix(documents, "\x00"), "\x00"),
	}, err
}

func output(settings []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), settings...), os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return string(text), nil
}
