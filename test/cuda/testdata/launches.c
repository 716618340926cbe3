/* Compiling and launching on the nvidia device, and what goes wrong there. */
#include <stdio.h>

#include "driver.h"
#include "gpu/programs.h"

static void add_one(void)
{
    int value = 1;
    run(gpu_region(ADD, GW_COPY, &value, sizeof value, 1, 1));
    EQUAL(value, 2);
}

TEST(one_region, "") { add_one(); }

TEST(default_device, "")
{
    puts(acc_device_type_name(acc_get_device_type()));
    const char *absence = acc_device_type_absence(acc_device_nvidia);
    puts(absence ? absence : "present");
}

CASE(no_contraction, "CUDA_DOUBLE_TRACE=1 GANGWAY_CACHE=/dev/null", 0, "(?s:.*)nvrtcCompileProgram .*=sm_90 .*--fmad=false.*\\n(?s:.*)")
{
    programs()->user.flags = GW_NO_CONTRACTION;
    add_one();
}

/* kernels.cu lacks the program's kernels, so an error shows that its image was used. */
static void offer_image(int architecture)
{
    static gw_image images[3] = {{80, 4, "junk"}};
    size_t size;
    const void *bytes = kernels_image(&size);
    images[1] = (gw_image){architecture, (gw_word)size, bytes};
    programs()->user.images = images;
    add_one();
}

#define USES_IMAGE "cuda double: .*\\ngangway: " AT "cannot load the kernel \\w+ on nvidia 0: .*\\n"
CASE(an_image_for_this_gpu, "", 1, USES_IMAGE) { offer_image(90); }
CASE(an_image_for_an_earlier_minor, "CUDA_DOUBLE_ARCHITECTURE=93", 1, USES_IMAGE) { offer_image(90); }
TEST(an_image_for_a_later_minor, "") { offer_image(91); }
TEST(an_image_for_an_earlier_major, "") { offer_image(89); }
TEST(an_image_that_the_driver_refuses, "CUDA_DOUBLE_ARCHITECTURE=80") { offer_image(80); }

static size_t stack_after(int flags)
{
    size_t bytes;
    programs()->kernels[ADD].needs.flags = flags;
    add_one();
    open_driver();
    OK(cuCtxGetLimit(&bytes, CU_LIMIT_STACK_SIZE));
    return bytes;
}

/* The double holds 8,192 threads. */
TEST(the_usual_stack, "") { EQUAL(stack_after(0), 1024); }
TEST(a_deep_stack, "CUDA_DOUBLE_MEGABYTES=65536") { EQUAL(stack_after(GW_RECURSES), 65536); }
TEST(a_deep_stack_on_a_small_gpu, "CUDA_DOUBLE_MEGABYTES=1024") { EQUAL(stack_after(GW_RECURSES), 8192); }
TEST(a_chosen_stack, "GANGWAY_CUDA_STACK=200000") { EQUAL(stack_after(GW_RECURSES), 200000); }

TEST(a_deep_stack_on_a_full_gpu, "CUDA_DOUBLE_MEGABYTES=256")
{
    CUdeviceptr address;
    use_gpu(0);
    OK(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 256));
    OK(cuMemAlloc(&address, 246 << 20));
    EQUAL(stack_after(GW_RECURSES), 1024);
}

FAILS(too_deep_a_stack, "GANGWAY_CUDA_STACK=200000 CUDA_DOUBLE_MEGABYTES=256",
      AT "cannot give each thread a stack of 200000 bytes on nvidia 0: .*OUT_OF_MEMORY.*")
{
    stack_after(GW_RECURSES);
}

TEST(no_room, "CUDA_DOUBLE_MEGABYTES=16")
{
    CUdeviceptr address;
    use_gpu(0);
    OK(cuMemAlloc(&address, 12 << 20));
    CHECK(acc_malloc(8 << 20) == NULL);
    CHECK(acc_malloc(2 << 20) != NULL);
}

static void overrun(int async)
{
    static int data[16];
    add_one();
    acc_create(data, sizeof data);
    struct directive *region = on_queue(gpu_region(ADD, GW_PRESENT, data, sizeof data, 17, 1), async);
    region->site.line = 20;
    run(region);
    if (async != acc_async_sync)
        acc_wait_all();
}

#define FAULT(culprit) "cuda double: .*\\ngangway: " culprit " failed on nvidia 0: .*ILLEGAL_ADDRESS.*\\n  look for an index .*\\n"
CASE(a_fault, "", 1, FAULT("user.c:20: error: this region")) { overrun(acc_async_sync); }
CASE(a_queued_fault, "", 1, FAULT("user.c:20: error: this region, or another that was queued,") "  CUDA_LAUNCH_BLOCKING=1 .*\\n")
{
    overrun(1);
}

CASE(a_queued_fault_with_blocking_launches, "CUDA_LAUNCH_BLOCKING=1", 1, FAULT("user.c:20: error: this region"))
{
    static int value;
    run(on_queue(gpu_region(ADD, GW_COPYIN, &value, sizeof value, 1, 1), 0));
    overrun(1);
}

CASE(a_librarys_fault, "", 1, FAULT("error: a kernel from outside OpenACC"))
{
    int value = 0;
    add_one();
    open_driver();
    launch(find_kernel("increment"), NULL, 1, 1, 0, 0);
    acc_copyin(&value, sizeof value);
}

FAILS(source_that_does_not_compile, "", AT "internal error: NVRTC 13.0 .* for user.c: NVRTC_ERROR_COMPILATION\\n  GANGWAY_DEBUG=1 .*")
{
    programs()->user.kernels = "nonsense";
    add_one();
}

CASE(the_compilers_log, "GANGWAY_DEBUG=1", 1, "(?s:.*nonsense.*)gangway: " AT "internal error: .*\\n")
{
    test_source_that_does_not_compile();
}
