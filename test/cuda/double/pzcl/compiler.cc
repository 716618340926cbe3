// The SDK's kernel compiler. Its binary is a module of the CUDA double, with the kernel pzc_NAME as entry_NAME.
#include "../compiler.h"
#include "pzcl.h"

namespace {

string records_for(const string &text)
{
    const string exported = "extern \"C\" __attribute__((visibility(\"default\"))) ", start = "void pzc_";
    string records = exported + "const cuda_double::ModuleFacts cuda_double_module = {90, 0, nullptr};\n";
    for (size_t at = 0; (at = text.find(start, at)) != string::npos;) {
        at += start.size();
        string name = text.substr(at, text.find_first_of(" (", at) - at);
        string entry = "cuda_double::Entry<decltype(pzc_" + name + "), pzc_" + name + ">::";
        records += exported + "void entry_" + name + "(void *const *arguments) { " + entry + "enter(arguments); }\n" + exported +
                   "const cuda_double::Kernel cuda_double_kernel_entry_" + name + " = {entry_" + name + ", " + entry + "sizes, 8};\n";
    }
    return records;
}

} // namespace

Binary compile_pzc(const string &source, const string &sdk, const string &chip)
{
    string macro = chip == "sc1-64" ? "sc" : chip == "sc3s" ? "sc3" : chip;
    Words flags = {"-I" + sdk + "/inc", "-include", "kernel_entry.h", "-D__pezy_" + macro + "__"};
    auto [built, object, log] = compile_kernels(source, flags, sdk + "/lib/libpzcl.so", records_for);
    return {built, object, log};
}
