package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A compiler is a peer of Gangway.
type compiler struct {
	path, version string
	major         int
}

var versionSuffix = regexp.MustCompile(`(-new)?(-\d+)?$`)

func (cc compiler) String() string {
	return fmt.Sprint(versionSuffix.ReplaceAllString(filepath.Base(cc.path), ""), " ", cc.major)
}

func identify(command string) (compiler, error) {
	path, err := exec.LookPath(command)
	if err != nil {
		return compiler{}, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return compiler{}, err
	}
	output, err := exec.Command(path, "-dumpversion").Output()
	if err != nil {
		return compiler{}, fmt.Errorf("%s -dumpversion: %w", command, err)
	}
	version := strings.TrimSpace(string(output))
	first, _, _ := strings.Cut(version, ".")
	major, err := strconv.Atoi(first)
	if err != nil {
		return compiler{}, fmt.Errorf("%s -dumpversion printed %q, which is no version", command, version)
	}
	return compiler{path, version, major}, nil
}

// findPeers returns, for each language, GNU's compiler, then LLVM's if there is one, then the others.
func findPeers(others [languageCount][]string) (peers [languageCount][]compiler, err error) {
	for l, facts := range languages {
		for i, command := range append([]string{facts.gnu}, others[l]...) {
			peer, err := identify(command)
			if err != nil {
				return peers, err
			}
			peers[l] = append(peers[l], peer)
			if i > 0 {
				continue
			}
			if llvm, found := newestOnPath(facts.llvm); found {
				peers[l] = append(peers[l], llvm)
			}
		}
	}
	return peers, nil
}

func newestOnPath(name *regexp.Regexp) (newest compiler, found bool) {
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		files, _ := os.ReadDir(folder) // a PATH may name folders that do not exist
		for _, file := range files {
			if !name.MatchString(file.Name()) {
				continue
			}
			if candidate, err := identify(file.Name()); err == nil && candidate.major > newest.major {
				newest, found = candidate, true
			}
		}
	}
	return newest, found
}
