/* Regions that cannot run. The trace shows that they stop before any data moves. */
#include "programs.h"

#define REFUSED(name, pattern)                                                                     \
    FAILS(name, "GANGWAY_TRACE=1",                                                                 \
          AT "this region cannot run on " GPU ": " pattern "run the program with ACC_DEVICE_TYPE=host")

static int a;

static struct directive *region(int kernel)
{
    return gpu_region(kernel, GW_COPY, &a, sizeof a, 1, 1);
}

REFUSED(a_refusal, "user.c:11 uses long double\\n  ")
{
    programs()->offloads[ADD][0].refusal = "user.c:11 uses long double";
    run(region(ADD));
}

REFUSED(no_offloads, "its file was not compiled for (?:CUDA|OpenCL)\\n  compile the file again, with no .*")
{
    struct directive *d = region(ADD);
    d->site.offloads = NULL;
    run(d);
}

REFUSED(an_offload_for_another_type, "its file was not compiled for .*\\n.*")
{
    programs()->offloads[ADD][0].device_type = acc_device_pezy;
    run(region(ADD));
}

REFUSED(an_unresolved_import, "it calls 'peek', and no file has a device version of that\\n  give its definition .*")
{
    programs()->import.routine = NULL;
    run(region(CALL));
}

REFUSED(an_import_s_unresolved_import, "it calls 'again', and no file .*\\n.*")
{
    programs()->routine.needs.import_count = 1;
    run(region(CALL));
}

REFUSED(an_import_s_refusal, "it calls 'peek': library.c:3 calls malloc\\n  ")
{
    programs()->routine.refusal = "library.c:3 calls malloc";
    run(region(CALL));
}

FAILS(a_library_of_another_format, "", AT "library.c was compiled to object format \\d+, .*\\n  rebuild .*")
{
    programs()->library.format++;
    run(region(CALL));
}

FAILS(a_library_with_another_prelude, "",
      AT "the kernels of library.c and user.c were made by different builds .*\\n  rebuild .*")
{
    programs()->library.prelude = "#define KERNEL(name, type) something else\n";
    run(region(CALL));
}

FAILS(a_library_with_another_complex_prelude, "",
      AT "the kernels of library.c and user.c were made by different builds .*\\n  rebuild .*")
{
    programs()->user.complex_prelude = "/* one */";
    programs()->library.complex_prelude = "/* another */";
    run(region(CALL));
}

TEST(a_refused_routine_is_left_out_for_the_other_kernels, "")
{
    programs()->routine.refusal = "library.c:3 calls malloc";
    programs()->library.routines = "this does not compile";
    run(region(ADD));
    EQUAL(a, 1);
}
