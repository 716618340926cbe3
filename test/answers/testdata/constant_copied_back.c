/* Nothing is copied back into a string literal, a const table or other read-only memory. */
#include "expect.h"
#include <sys/mman.h>

static const char table[4] = {1, 2, 3, 4};
static const char *const names[2] = {"a", "b"};

static int sum(char *bytes, int n) {
    int total = 0;
#pragma acc parallel loop copy(bytes[0:n]) reduction(+:total)
    for (int i = 0; i < n; i++) total += bytes[i];
#pragma acc parallel loop reduction(+:total)
    for (int i = 0; i < n; i++) {
        if (bytes[i] < 0) bytes[i] = 0;
        total += bytes[i];
    }
#pragma acc enter data copyin(bytes[0:n])
#pragma acc update self(bytes[0:n])
#pragma acc exit data copyout(bytes[0:n]) async
#pragma acc wait
    return total;
}

int main(void) {
    char *page = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    const char *const *list = names;
    EXPECT(sum("ab", 2) == 2 * ('a' + 'b'));
    EXPECT(sum((char *)table, 4) == 20);
    EXPECT(sum(page, 4096) == 0);
#pragma acc data copy(list[0:2][0:2])
    EXPECT(list[1][0] == 'b');
}
