/* The runtime of a program built with -fsanitize=acc, as one translation unit: the core with its CHECKED
 * hooks on, and the checker. Each file uses only those above it.
 *
 * Kernels and copies run at once, on the calling thread, and clocks say what could have overlapped. So a
 * report never depends on timing. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#define GW_CHECKED

#include <link.h>
#include <malloc.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <gangway_check.h>

/* The linker sends the program's calls of these to library.c. The runtime's own must not go there. */
#define REAL(name) extern __typeof__(name) __real_##name
REAL(memcpy);
REAL(memmove);
REAL(memset);
REAL(memcmp);
REAL(strlen);
REAL(strcmp);
REAL(free);
REAL(munmap);
#define memcpy(...) __real_memcpy(__VA_ARGS__)
#define memmove(...) __real_memmove(__VA_ARGS__)
#define memset(...) __real_memset(__VA_ARGS__)
#define memcmp(...) __real_memcmp(__VA_ARGS__)
#define strlen(...) __real_strlen(__VA_ARGS__)
#define strcmp(...) __real_strcmp(__VA_ARGS__)
#define free(...) __real_free(__VA_ARGS__)
#define munmap(...) __real_munmap(__VA_ARGS__)

#include "../core/runtime.c"

#include "state.h"

#include "places.c"
#include "clocks.c"
#include "shadow.c"
#include "views.c"
#include "shapes.c"
#include "report.c"
#include "loops.c"
#include "device_reports.c"
#include "private_accesses.c"
#include "device_accesses.c"
#include "host_reports.c"
#include "host_accesses.c"
#include "copies.c"
#include "device.c"

#include "instrumentation.c"
#include "library.c"
#include "fortran_io.c"
#include "mpi.c"
