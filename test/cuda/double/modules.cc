// Modules, which are shared objects for the host, and launches.
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include "driver.h"

namespace {

bool is_ptx(const char *image) { return strncmp(image, ptx_heading, strlen(ptx_heading)) == 0; }

std::string object_in(const char *image)
{
    if (is_ptx(image)) {
        auto digit = [](char c) { return c <= '9' ? c - '0' : c - 'a' + 10; };
        std::string object;
        for (const char *next = image + strlen(ptx_heading); next[0] && next[1]; next += 2)
            object += char(16 * digit(next[0]) + digit(next[1]));
        return object;
    }
    if (strncmp(image, ELFMAG, SELFMAG) != 0)
        throw Refusal{CUDA_ERROR_INVALID_IMAGE};
    Elf64_Ehdr header;
    memcpy(&header, image, sizeof header);
    if (header.e_machine == EM_CUDA)
        throw Refusal{CUDA_ERROR_NO_BINARY_FOR_GPU};
    return std::string(image, header.e_shoff + header.e_shnum * header.e_shentsize);
}

void measure(CUmodule module, const std::string &object)
{
    link_map *map;
    dlinfo(module->library, RTLD_DI_LINKMAP, &map);
    module->image.start = map->l_addr;
    auto header = reinterpret_cast<const Elf64_Ehdr *>(object.data());
    auto segments = reinterpret_cast<const Elf64_Phdr *>(object.data() + header->e_phoff);
    for (const Elf64_Phdr *segment = segments; segment < segments + header->e_phnum; segment++) {
        if (segment->p_type == PT_LOAD)
            module->image.bytes = segment->p_vaddr + segment->p_memsz;
        if (segment->p_type == PT_TLS)
            module->shared_bytes = segment->p_memsz;
    }
}

CUresult compatibility(const cuda_double::ModuleFacts *facts, bool ptx)
{
    if (!facts)
        return CUDA_ERROR_INVALID_IMAGE;
    if (facts->architecture > architecture() || (!ptx && facts->architecture / 10 != architecture() / 10))
        return CUDA_ERROR_NO_BINARY_FOR_GPU;
    if (ptx && facts->nvrtc_version > driver_version())
        return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
    return facts->nvrtc_version / 1000 > driver_version() / 1000 ? CUDA_ERROR_INVALID_IMAGE : CUDA_SUCCESS;
}

// The file stays open, so that no other module gets its name, by which the loader knows it.
CUmodule load_module(CUcontext context, const char *image)
{
    std::string object = object_in(image);
    int file = memfd_create("cubin", MFD_CLOEXEC);
    if (file < 0 || write(file, object.data(), object.size()) != ssize_t(object.size()))
        refuse(CUDA_ERROR_OUT_OF_MEMORY, "cannot hold the image: %s", strerror(errno));
    void *library = dlopen(("/proc/self/fd/" + std::to_string(file)).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        close(file);
        refuse(CUDA_ERROR_INVALID_IMAGE, "%s", dlerror());
    }
    auto facts = static_cast<const cuda_double::ModuleFacts *>(dlsym(library, "cuda_double_module"));
    auto module = new CUmod_st{context, library, file, {}, 0, facts};
    measure(module, object);
    if (CUresult result = compatibility(facts, is_ptx(image))) {
        unload_module(module);
        throw Refusal{result};
    }
    context->modules.insert(module);
    return module;
}

CUmodule find_module(CUmodule module)
{
    if (!current_context()->modules.count(module))
        refuse(CUDA_ERROR_INVALID_HANDLE, "the module is not loaded in the current context");
    return module;
}

CUfunction find_function(CUmodule module, const std::string &name)
{
    auto kernel = static_cast<const cuda_double::Kernel *>(dlsym(module->library, ("cuda_double_kernel_" + name).c_str()));
    if (!kernel || !dlsym(module->library, name.c_str()))
        refuse(CUDA_ERROR_NOT_FOUND, "there is no extern \"C\" kernel %s", name.c_str());
    return new CUfunc_st{module, name, kernel};
}

void check_extents(const char *what, uint3 extents, uint3 limits)
{
    if (extents.x - 1 >= limits.x || extents.y - 1 >= limits.y || extents.z - 1 >= limits.z)
        refuse(CUDA_ERROR_INVALID_VALUE, "a %s of %ux%ux%u is outside the limits", what, extents.x, extents.y, extents.z);
}

void launch(CUstream stream, CUfunction function, uint3 grid, uint3 block, void **arguments)
{
    find_module(function->module);
    check_extents("grid", grid, grid_limits);
    check_extents("block", block, block_limits);
    if (int(block.x * block.y * block.z) > function->kernel->most_threads)
        refuse(CUDA_ERROR_INVALID_VALUE, "%s can have at most %d threads in a block", function->name.c_str(),
               function->kernel->most_threads);
    std::vector<std::vector<char>> values;
    for (const unsigned *size = function->kernel->sizes; *size; size++, arguments++)
        values.emplace_back(static_cast<char *>(*arguments), static_cast<char *>(*arguments) + *size);
    submit(stream, [=]() mutable {
        if (!function->module->library)
            refuse(CUDA_ERROR_ILLEGAL_ADDRESS, "%s was unloaded while it was queued", function->name.c_str());
        std::vector<void *> pointers;
        for (auto &value : values)
            pointers.push_back(value.data());
        run_grid(function, grid, block, pointers.data());
    });
    static const bool blocking = setting("CUDA_LAUNCH_BLOCKING", 0);
    if (blocking)
        finish(stream);
}

} // namespace

void unload_module(CUmodule module)
{
    module->context->modules.erase(module);
    dlclose(module->library);
    close(module->file);
    module->library = nullptr;
}

EXPORT CUresult cuModuleLoadData(CUmodule *module, const void *image)
{
    SERVE(*module = load_module(current_context(), static_cast<const char *>(image)));
}

EXPORT CUresult cuModuleUnload(CUmodule module) { SERVE(unload_module(find_module(module))); }

EXPORT CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    SERVE(*function = find_function(find_module(module), name));
}

EXPORT CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function)
{
    SERVE({
        find_module(function->module);
        if (attribute != CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)
            refuse(CUDA_ERROR_NOT_SUPPORTED, "attribute %d is not modelled", int(attribute));
        *value = function->kernel->most_threads;
    });
}

EXPORT CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                               unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                               CUstream stream, void **arguments, void **extra)
{
    SERVE({
        if (shared_bytes || extra)
            refuse(CUDA_ERROR_NOT_SUPPORTED, "dynamic shared memory and packed arguments are not modelled");
        launch(find_stream(stream), function, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, arguments);
    });
}
