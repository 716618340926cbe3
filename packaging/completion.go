package main

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"gangway/internal/cli"
	"gangway/internal/driver"
	"gangway/internal/driver/flags"
)

const (
	bashFolder = "share/bash-completion/completions/"
	zshFolder  = "share/zsh/site-functions/"
	fishFolder = "share/fish/vendor_completions.d/"
)

// The compilers' scripts offer Gangway's own options after a dash, and files otherwise.
const (
	bashForCompilers = `_gangcc() {
    [[ $2 != -* ]] || mapfile -t COMPREPLY < <(compgen -W '%s' -- "$2")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}
complete -o default -F _gangcc gangcc gangfc
`
	zshForCompilers = `#compdef gangcc gangfc
local -a flags=(%s)
if [[ $PREFIX == -* ]]; then
    compadd -- ${flags:#*=}
    compadd -S '' -- ${(M)flags:#*=}
else
    _files
fi
`
	fishForCompilers = "complete -c %s -n 'string match -q -- \"-*\" (commandline -ct)' -a '%s'\n"
)

func completions() (tree, error) {
	var bash, zsh, fish bytes.Buffer
	root := cli.Command()
	err := errors.Join(root.GenBashCompletionV2(&bash, true), root.GenZshCompletion(&zsh),
		root.GenFishCompletion(&fish, true))
	spellings := strings.Join(flags.Spellings(), " ")
	files := tree{
		bashFolder + "gangway":      {content: bash.Bytes()},
		zshFolder + "_gangway":      {content: zsh.Bytes()},
		fishFolder + "gangway.fish": {content: fish.Bytes()},
		zshFolder + "_gangcc":       {content: fmt.Appendf(nil, zshForCompilers, spellings)},
	}
	for _, compiler := range driver.Manuals() {
		files[bashFolder+compiler.Command] = file{content: fmt.Appendf(nil, bashForCompilers, spellings)}
		files[fishFolder+compiler.Command+".fish"] = file{content: fmt.Appendf(nil, fishForCompilers,
			compiler.Command, spellings)}
	}
	return files, err
}
