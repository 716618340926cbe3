package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"maps"
	"os"
	"slices"
	"time"
)

// A tree is files by their paths. It has no owners, times or order, so none of this machine's can leak
// into a package.
type tree map[string]file

type file struct {
	content    []byte
	executable bool
}

func (t tree) copy(to, from string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	t[to] = file{content, info.Mode()&0o100 != 0}
	return err
}

func (t tree) under(folder string) tree {
	moved := tree{}
	for path, f := range t {
		moved[folder+"/"+path] = f
	}
	return moved
}

func (t tree) paths() []string { return slices.Sorted(maps.Keys(t)) }

// archive gives a compressed tar file, which names each folder before its contents.
func (t tree) archive(modified time.Time) ([]byte, error) {
	entries := maps.Clone(t)
	for path := range t {
		for i, letter := range path {
			if letter == '/' {
				entries[path[:i+1]] = file{executable: true}
			}
		}
	}
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for _, path := range entries.paths() {
		f := entries[path]
		// The writer takes a name that ends in a slash for a folder's.
		header := &tar.Header{
			Name: path, Size: int64(len(f.content)), Mode: 0o644, ModTime: modified,
			Uname: "root", Gname: "root", Format: tar.FormatGNU,
		}
		if f.executable {
			header.Mode = 0o755
		}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(f.content); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return compress(packed.Bytes()), err
}

func compress(content []byte) []byte {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, _ = w.Write(content) // a buffer takes everything
	_ = w.Close()
	return compressed.Bytes()
}
