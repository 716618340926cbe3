package relink

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"slices"
	"sync"

	"gangway/internal/driver/flags"
	"gangway/internal/ir"
	"gangway/internal/ir/stored"
	"gangway/internal/translate"
	"gangway/internal/version"
)

// section is where an object has its record. No loader reads it, and linkers put those of all objects end to end.
const section = ".gangway.ir"

// A record is all that a link needs in order to compile one source's regions again.
type record struct {
	Code     translate.Stored
	Settings flags.KernelSettings
	// Remarks is set if it was compiled with -Minfo, so that the link is to explain itself too.
	Remarks bool
}

// An entry is a record as a program has it.
type entry struct {
	source string
	// record is nil if another build of Gangway wrote it.
	*record
	digest [sha256.Size]byte
}

// header comes before a record, which is compressed, and the name of its source. It is the same in every release.
type header struct {
	Magic                    [4]byte
	Writer                   uint64
	SourceBytes, RecordBytes uint32
}

var magic = [4]byte{'G', 'W', 'I', 'R'}

// thisWriter stands for this build of Gangway. Another may give the same IR another meaning.
var thisWriter = sync.OnceValue(func() uint64 {
	digest := fnv.New64a()
	_, _ = fmt.Fprint(digest, version.String(), stored.Schema[record](), stored.Schema[ir.Unit]()) // which cannot fail
	return digest.Sum64()
})

// Carry gives the C text by which a kernel unit carries a source's stored code.
func Carry(source string, code *translate.Stored, settings flags.KernelSettings, remarks bool) ([]byte, error) {
	plain, err := stored.Encode(&record{*code, settings, remarks})
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, err = packer.Write(plain)
	if err := errors.Join(err, packer.Close()); err != nil {
		return nil, err
	}
	head := header{magic, thisWriter(), uint32(len(source)), uint32(packed.Len())}
	whole, err := binary.Append(nil, binary.LittleEndian, head)
	return inAssembly(slices.Concat(whole, []byte(source), packed.Bytes())), err
}

// inAssembly puts bytes in the section. C has no way to ask for one that is not loaded.
func inAssembly(content []byte) []byte {
	text := fmt.Appendf(nil, "\n#ifndef GW_WIDE\n__asm__(\".pushsection %s, \\\"\\\", %%progbits\\n\"\n", section)
	for line := range slices.Chunk(content, 256) {
		text = append(text, `".byte `...)
		for _, b := range line {
			text = fmt.Appendf(text, "%d,", b)
		}
		text = append(text[:len(text)-1], "\\n\"\n"...)
	}
	return append(text, "\".popsection\");\n#endif\n"...)
}

// entriesOf reads the records of a linked program or library. A file that is no ELF file has none.
func entriesOf(path string) ([]*entry, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	file, err := elf.Open(path)
	if err != nil {
		return nil, nil
	}
	defer func() { _ = file.Close() }()
	if file.Section(section) == nil {
		return nil, nil
	}
	content, err := file.Section(section).Data()
	if err != nil {
		return nil, err
	}
	var entries []*entry
	for len(content) > 0 {
		var e *entry
		e, content, err = nextEntry(content)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func nextEntry(content []byte) (e *entry, rest []byte, err error) {
	var head header
	start, err := binary.Decode(content, binary.LittleEndian, &head)
	middle := start + int(head.SourceBytes)
	end := middle + int(head.RecordBytes)
	if err != nil || head.Magic != magic || end > len(content) {
		return nil, nil, stored.ErrDamaged
	}
	e = &entry{source: string(content[start:middle]), digest: sha256.Sum256(content[:end])}
	if head.Writer == thisWriter() {
		e.record, err = unpack(content[middle:end])
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the object of '%s' is damaged; compile it again", e.source)
	}
	return e, content[end:], nil
}

func unpack(packed []byte) (*record, error) {
	unpacker, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	plain, err := io.ReadAll(unpacker)
	if err != nil {
		return nil, err
	}
	r, _, err := stored.Decode[record](plain, nil)
	return r, err
}
