/* Opens two libraries privately, as Python does, and checks that they share one runtime. With
 * OWN_RUNTIME this program has a third copy. */
#include <assert.h>
#include <dlfcn.h>
#include <openacc.h>

static void *open_library(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    assert(library);
    return library;
}

static void *declared_data(void *library)
{
    return ((void *(*)(void))dlsym(library, "declared_data"))();
}

static int has_device_copy(void *library, void *data)
{
    return ((int (*)(void *))dlsym(library, "has_device_copy"))(data);
}

int main(int argc, char **argv)
{
    static int data, absent;
    assert(argc == 3);
    void *first = open_library(argv[1]);
    ((void (*)(void *))dlsym(first, "enter_on_discrete"))(&data);
    void *second = open_library(argv[2]);
    assert(has_device_copy(second, &data) && !has_device_copy(second, &absent));
    assert(has_device_copy(second, declared_data(first)));
    assert(has_device_copy(first, declared_data(second)));
#ifdef OWN_RUNTIME
    assert(acc_get_device_type() == acc_device_discrete && acc_is_present(&data, sizeof data));
#endif

    /* Closing unloads nothing that the runtime points at. */
    int *declared = declared_data(second);
    dlclose(first);
    dlclose(second);
    assert(*declared == 7 && has_device_copy(open_library(argv[2]), &data));
    return 0;
}
