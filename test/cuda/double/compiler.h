// Has the host's C++ compiler make kernels into a shared object that checks each access.
#pragma once

#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <functional>
#include <spawn.h>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using std::string;
using Words = std::vector<string>;

inline string read_file(const string &path)
{
    string text;
    if (FILE *file = fopen(path.c_str(), "re")) {
        char buffer[65536];
        while (size_t count = fread(buffer, 1, sizeof buffer, file))
            text.append(buffer, count);
        fclose(file);
    }
    return text;
}

inline bool write_file(const string &path, const string &text)
{
    FILE *file = fopen(path.c_str(), "we");
    bool written = file && fwrite(text.data(), 1, text.size(), file) == text.size();
    return file && fclose(file) == 0 && written;
}

inline bool run(Words words, const Words &more, const string &log)
{
    words.insert(words.end(), more.begin(), more.end());
    std::vector<char *> arguments;
    for (string &word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    int status = -1;
    if (int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ))
        write_file(log, words[0] + ": " + strerror(error));
    else
        while (waitpid(child, &status, 0) < 0 && errno == EINTR) {}
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
}

struct Compiled {
    bool built;
    string object, log;
};

// The object is linked with the double's `library`. `records` writes those of kernel_abi.h for the
// preprocessed text.
inline Compiled compile_kernels(const string &text, const Words &flags, const string &library,
                                const std::function<string(const string &)> &records)
{
    const char *parent = getenv("TMPDIR");
    string folder = string(parent && *parent ? parent : "/tmp") + "/cuda-double-XXXXXX";
    if (!mkdtemp(folder.data()))
        return {false, "", folder + ": " + strerror(errno)};
    string source = folder + "/source", expanded = folder + "/source.ii", object = folder + "/object", log = folder + "/log";
    Words compiler = {KERNEL_COMPILER, "-std=c++17", "-w"};
    compiler.insert(compiler.end(), flags.begin(), flags.end());
    // -Og neither copies nor merges calls, so a barrier's chain of return addresses names its place.
    Words compile = {"-Og", "-fno-omit-frame-pointer", "-fPIC", "-fvisibility=hidden", "-fno-exceptions", "-fno-rtti",
                     "-fno-threadsafe-statics", "-fno-gnu-unique", "-fno-stack-protector", "-fno-math-errno", "-fno-plt",
                     "-fsanitize=kernel-address", "--param=asan-instrumentation-with-call-threshold=0",
                     "--param=asan-stack=0", "--param=asan-globals=0", "-pipe", "-shared", "-nostdlib",
                     "-Wl,-Bsymbolic", expanded, library, "-lgcc", "-o", object};
    if (POISONS_VARIABLES)
        compile.push_back("-ftrivial-auto-var-init=pattern");
    bool built = write_file(source, text) &&
                 run(compiler, {"-E", "-xc++", "-nostdinc", "-U__GNUC__", "-U__x86_64__", source, "-o", expanded}, log);
    if (built) {
        string preprocessed = read_file(expanded);
        built = write_file(expanded, preprocessed + records(preprocessed)) && run(compiler, compile, log);
    }
    Compiled result = {built, read_file(object), read_file(log)};
    for (const string &file : {source, expanded, object, log})
        unlink(file.c_str());
    rmdir(folder.c_str());
    return result;
}
