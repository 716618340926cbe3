package kernels

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"gangway/internal/device"
	"gangway/test/harness"
)

func TestImageHeaderKeepsEveryPairOfBytes(t *testing.T) {
	var pairs []byte
	for i := range 1 << 16 {
		pairs = append(pairs, byte(i>>8), byte(i))
	}
	const printer = `#include <stdio.h>
static const struct { int architecture; long size; const void *bytes; } images[] = GW_CUDA_IMAGES;
int main(void) {
    for (int i = 0; images[i].architecture; i++) {
        printf("%d:", images[i].architecture);
        fwrite(images[i].bytes, 1, images[i].size, stdout);
    }
}
`
	program := filepath.Join(t.TempDir(), "printer")
	text := append(imageHeader(device.CUDA, []image{{80, pairs}, {90, []byte("??/")}}), printer...)
	if err := os.WriteFile(program+".c", text, 0o600); err != nil {
		t.Fatal(err)
	}
	if log, err := exec.CommandContext(t.Context(), harness.Require(t, "gcc"), "-std=c11", program+".c", "-o", program).
		CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	got, err := exec.CommandContext(t.Context(), program).Output()
	if err != nil || !bytes.Equal(got, []byte("80:"+string(pairs)+"90:??/")) {
		t.Errorf("the %d bytes that came back differ: %v", len(got), err)
	}
}
