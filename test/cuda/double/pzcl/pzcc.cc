// pzcc --arch CHIP [-O3] [-ffp-contract=off] FILE.pzc -o FILE.pz
#include <map>

#include "../compiler.h"
#include "pzcl.h"

int main(int count, char **words)
{
    std::map<string, string> given;
    for (int i = 1; i < count; i++) {
        string word = words[i];
        if ((word == "--arch" || word == "-o") && i + 1 < count) {
            given[word] = words[++i];
        } else if (word.size() > 4 && word.substr(word.size() - 4) == ".pzc") {
            given["source"] = word;
        } else if (word != "-O3" && word != "-ffp-contract=off") {
            fprintf(stderr, "pzcc: the double does not know %s\n", words[i]);
            return 2;
        }
    }
    string self = realpath("/proc/self/exe", nullptr);
    Binary binary = compile_pzc(read_file(given.at("source")), self.substr(0, self.rfind("/bin/")), given.at("--arch"));
    fputs(binary.log.c_str(), stderr);
    return binary.built && write_file(given.at("-o"), binary.bytes) ? 0 : 1;
}
