// NVRTC, played by the host's C++ compiler. Its "cubin" is a shared object that the double's driver loads.
#include <cfenv>
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <set>

#include "api.h"
#include "compiler.h"

struct _nvrtcProgram {
    string source, name, log, object;
    bool has_cubin;
};

namespace {

string own_path()
{
    Dl_info place;
    dladdr(reinterpret_cast<void *>(own_path), &place);
    return place.dli_fname;
}

// A copy of this library named libnvrtc.so.12 plays that version.
int major_version() { return own_path().rfind(".so.12") == own_path().size() - 6 ? 12 : 13; }

std::vector<int> architectures()
{
    if (major_version() == 12)
        return {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90};
    return {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};
}

// Where the headers and the driver are.
string home()
{
    Dl_info place;
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    void *symbol = driver ? dlsym(driver, "cuda_double_lane") : nullptr;
    string path = symbol && dladdr(symbol, &place) ? place.dli_fname : own_path();
    return path.substr(0, path.rfind('/'));
}

// Gives the position just past the parenthesis that closes the one at `open`.
size_t past_parentheses(const string &text, size_t open)
{
    int depth = 0;
    do
        depth += (text[open] == '(') - (text[open] == ')');
    while (++open < text.size() && depth > 0);
    return open;
}

// Gives the word before the first parenthesis from `from` on that is not an attribute's.
string declared_name(const string &text, size_t &from)
{
    for (size_t open; (open = text.find('(', from)) != string::npos; from = past_parentheses(text, open)) {
        size_t end = text.find_last_not_of(" \t\n", open - 1) + 1, start = end;
        while (isalnum(text[start - 1]) || text[start - 1] == '_' || text[start - 1] == '$' || text[start - 1] < 0)
            start--;
        if (string word = text.substr(start, end - start); word != "__attribute__")
            return from = open, word;
    }
    return "";
}

// Writes the records of kernel_abi.h for a preprocessed source.
string records_for(const string &text, int architecture)
{
    const string export_const = "extern \"C\" __attribute__((visibility(\"default\"))) const cuda_double::";
    const string marker = "__attribute__((cuda_double_global", bounds_marker = "cuda_double_bounds";
    string records = export_const + "ModuleFacts cuda_double_module = {" + std::to_string(architecture) + ", " +
                     std::to_string(1000 * major_version()) + ", cuda_double::touch_shared_memory};\n";
    std::set<string> seen;
    for (size_t at = 0; (at = text.find(marker, at)) != string::npos;) {
        size_t start = text.find_last_of(";}", at);
        string name = declared_name(text, at), heading = text.substr(start, at - start), bounds = "()";
        if (heading.find("template") != string::npos || !seen.insert(name).second)
            continue;
        if (size_t found = heading.find(bounds_marker); found != string::npos) {
            size_t open = heading.find('(', found);
            bounds = heading.substr(open, past_parentheses(heading, open) - open);
        }
        string entry = "cuda_double::Entry<decltype(" + name + "), " + name + ">::";
        records += export_const + "Kernel cuda_double_kernel_" + name + " = {" + entry + "enter, " + entry +
                   "sizes, cuda_double::most_threads" + bounds + "};\n";
    }
    return records;
}

struct Options {
    int architecture = 75;
    Words flags;
};

bool accept(const string &option, Options &options, nvrtcProgram program)
{
    static const char *const harmless[] = {"--std=c++17", "-std=c++17", "--disable-warnings", "-w", "-lineinfo",
                                           "--generate-line-info", "--device-int128", "--fmad=true", "-default-device"};
    string name = option.substr(0, option.find('='));
    if (name == "--gpu-architecture" || name == "-arch") {
        program->has_cubin = sscanf(option.c_str() + name.size(), "=sm_%d", &options.architecture) == 1;
        if (!program->has_cubin && sscanf(option.c_str() + name.size(), "=compute_%d", &options.architecture) != 1)
            return false;
        auto known = architectures();
        return std::count(known.begin(), known.end(), options.architecture);
    }
    if (option == "--fmad=false" || option.compare(0, 2, "-D") == 0) {
        options.flags.push_back(option[1] == 'D' ? option : "-ffp-contract=off");
        return true;
    }
    return std::count(std::begin(harmless), std::end(harmless), option) || (option == "--no-cache" && major_version() > 12);
}

Compiled compile(nvrtcProgram program, Options options)
{
    options.flags.insert(options.flags.end(),
                         {"-D__CUDACC__", "-D__CUDACC_RTC__", "-D__CUDACC_VER_MAJOR__=" + std::to_string(major_version()),
                          "-D__CUDA_ARCH__=" + std::to_string(10 * options.architecture), "-include", home() + "/kernel.h"});
    return compile_kernels("#line 1 \"" + program->name + "\"\n" + program->source, options.flags, home() + "/libcuda.so.1",
                           [&](const string &text) { return records_for(text, options.architecture); });
}

string ptx_of(nvrtcProgram program)
{
    string text = ptx_heading;
    for (unsigned char byte : program->object)
        text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    return text + '\0';
}

string cubin_of(nvrtcProgram program) { return program->has_cubin ? program->object : ""; }
nvrtcResult give_size(const string &bytes, size_t *size) { return *size = bytes.size(), NVRTC_SUCCESS; }
nvrtcResult give(const string &bytes, char *to) { return bytes.copy(to, bytes.size()), NVRTC_SUCCESS; }

} // namespace

EXPORT const char *nvrtcGetErrorString(nvrtcResult result)
{
    switch (result) {
    case NVRTC_SUCCESS: return "NVRTC_SUCCESS";
    case NVRTC_ERROR_INVALID_INPUT: return "NVRTC_ERROR_INVALID_INPUT";
    case NVRTC_ERROR_INVALID_OPTION: return "NVRTC_ERROR_INVALID_OPTION";
    default: return "NVRTC_ERROR_COMPILATION";
    }
}

EXPORT nvrtcResult nvrtcVersion(int *major, int *minor) { return *major = major_version(), *minor = 0, NVRTC_SUCCESS; }
EXPORT nvrtcResult nvrtcGetNumSupportedArchs(int *count) { return *count = architectures().size(), NVRTC_SUCCESS; }

EXPORT nvrtcResult nvrtcGetSupportedArchs(int *list)
{
    for (int architecture : architectures())
        *list++ = architecture;
    return NVRTC_SUCCESS;
}

EXPORT nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name, int header_count,
                                      const char *const *, const char *const *)
{
    if (!source || header_count != 0)
        return NVRTC_ERROR_INVALID_INPUT;
    *program = new _nvrtcProgram{source, name ? name : "default_program", "", "", false};
    return NVRTC_SUCCESS;
}

EXPORT nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program)
{
    delete *program;
    *program = nullptr;
    return NVRTC_SUCCESS;
}

EXPORT nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char *const *given)
{
    feraiseexcept(FE_OVERFLOW); // as NVRTC does from 12.9 on
    Options options;
    for (int i = 0; i < count; i++) {
        if (!accept(given[i], options, program)) {
            program->log = string("the double does not know ") + given[i];
            return NVRTC_ERROR_INVALID_OPTION;
        }
    }
    if (const char *trace = getenv("CUDA_DOUBLE_TRACE"); trace && atoi(trace)) {
        string line = __func__;
        for (int i = 0; i < count; i++)
            line += string(" ") + given[i];
        fprintf(stderr, "%s\n", line.c_str());
    }
    auto [built, object, log] = compile(program, options);
    program->object = object;
    program->log = log;
    return built ? NVRTC_SUCCESS : NVRTC_ERROR_COMPILATION;
}

EXPORT nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size) { return give_size(program->log + '\0', size); }
EXPORT nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *to) { return give(program->log + '\0', to); }
EXPORT nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size) { return give_size(cubin_of(program), size); }
EXPORT nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *to) { return give(cubin_of(program), to); }
EXPORT nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size) { return give_size(ptx_of(program), size); }
EXPORT nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *to) { return give(ptx_of(program), to); }
