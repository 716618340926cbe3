package pezy_test

import (
	"path/filepath"
	"strings"
	"testing"

	"gangway/test/cuda"
	"gangway/test/harness"
)

func TestTheDouble(t *testing.T) {
	t.Parallel()
	library := filepath.Join(strings.TrimPrefix(cuda.PZSDK(t)[0], "PZSDK_PATH="), "lib")
	program := filepath.Join(t.TempDir(), "launch")
	harness.Run(t, nil, harness.Require(t, "gcc"), "-Wall", "-Wextra", "-Werror", "-I../../libgangway", "testdata/launch.c",
		"-L"+library, "-lpzcl", "-Wl,-rpath,"+library, "-o", program)
	const (
		count    = "if (me == 0) *a = get_maxpid() * get_maxtid(); "
		workRule = `a multiple of 128 threads and at most 8192`
		// Thread 8 is in the first village, and thread 32 in the second.
		handOver = "if (me == 0) a[1] = 7; WAIT; if (me == READER) *a = a[1]; flush()"
	)
	passing := func(wait, reader string) string {
		return strings.NewReplacer("WAIT", wait, "READER", reader).Replace(handOver)
	}
	for _, c := range []struct{ name, work, body, result, fault string }{
		{"the most work", "8192", count + "flush()", "8192", ""},
		{"work of another size", "200", count + "flush()", "", workRule},
		{"too much work", "8320", count + "flush()", "", workRule},
		{"no flush", "128", count, "", `in pzc_k, thread 0 of element 0 ends without a flush`},
		{"a flush of a city only", "128", count + "flush_L2()", "", `ends without a flush`},
		{"a store after the flush", "128", "flush(); " + count, "", `ends without a flush`},
		{"an atomic left in its cache", "128", "pz_atomic_xchg((unsigned *)a, 1); flush()", "", `ends without pz_atomic_flush`},
		{"an atomic after a plain store", "128", count + "pz_atomic_load((unsigned *)a); flush()", "", `atomically, which element 0 has written`},
		{"a read after a mere sync", "128", passing("sync()", "8"), "", `element 1 reads .* element 0 has written and not flushed`},
		{"a read within the flushed village", "128", passing("flush_L1()", "8"), "7", ""},
		{"a read from another village", "128", passing("flush_L1()", "32"), "", `not flushed`},
		{"a sync that one thread skips", "128", "if (me) sync_L2(); flush()", "", `wait for ever`},
	} {
		t.Run(c.name, func(t *testing.T) {
			source := "#include <pzc_builtin.h>\nvoid pzc_k(int *a) { int me = get_pid() * get_maxtid() + get_tid(); " + c.body + "; }"
			if c.fault != "" {
				expectFailure(t, "^pzcl double: .*"+c.fault, nil, program, c.work, source)
			} else {
				expect(t, harness.Run(t, nil, program, c.work, source).Stdout, "^"+c.result+"\n$")
			}
		})
	}
}
