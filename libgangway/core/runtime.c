/* libgangway, as one translation unit. Everything but the entry points is static, so no name here
 * can collide with one of the user's. Each file uses only those above it, and runtime.h. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <linux/futex.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include <acc_callback.h>
#include <gangway_abi.h>
#include <openacc.h>

#include "../device/driver.h"
#include "../device/gpu.h"
#include "../fortran/descriptors.h"
#include "runtime.h"
#include "gpu_state.h"

#include "listeners.c"
#include "events.c"
#include "phrases.c"
#include "report.c"
#include "heap.c"
#include "settings.c"
#include "table.c"
#include "floating.c"

/* Tests name a replacement, because ThreadSanitizer cannot see into an OpenMP runtime. */
#ifndef GW_TEAM
#define GW_TEAM "team_openmp.c"
#endif
#include "team_pthreads.c"
#include GW_TEAM
#include "cgroup.c"
#include "ranks.c"
#include "processor.c"
#include "host_memory.c"
#include "linked.c"
#include "chain.c"
#include "kernel.c"
#include "atomics.c"
#include "fork.c"

#include "../device/host.c"
#include "../device/discrete.c"
#include "../device/nvidia.c"
#include "../device/opencl.c"
#include "../device/pezy.c"

#include "types.c"
#include "choice.c"
#include "pool.c"
#include "scratch.c"
#include "device_heap.c"
#include "output.c"
#include "log_format.c"
#include "log.c"
#include "queues.c"
#include "profile_record.c"
#include "profile_queues.c"
#include "profile.c"
#include "profile_host.c"
#include "range.c"
#include "host_access.c"
#include "section.c"
#include "present.c"
#include "strided.c"
#include "transfer.c"
#include "parts.c"
#include "region.c"
#include "inferred.c"
#include "surroundings.c"
#include "reach.c"
#include "implicit.c"
#include "enter.c"
#include "leave.c"
#include "update.c"
#include "bare.c"
#include "moves.c"
#include "callees.c"
#include "doubtful.c"
#include "cells.c"
#include "declare.c"
#include "globals.c"
#include "allocatables.c"
#include "stand_ins.c"
#include "join.c"
#include "cache.c"
#include "shape.c"
#include "module_needs.c"
#include "module_table.c"
#include "modules.c"
#include "forecast.c"
#include "offload.c"
#include "devices.c"
#include "tools.c"
#include "process.c"

#include "directives.c"
#include "compute.c"
#include "reallocation.c"
#include "api_devices.c"
#include "api_queues.c"
#include "api_data.c"
#include "api_memory.c"
#include "api_cuda.c"
#include "entry.c"

#include "../fortran/host.c"
#include "../fortran/atomic.c"
#include "../fortran/api.c"
