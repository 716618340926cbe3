// devices: host discrete
// A global pointer that a region assigns is the one that host code and pointers to it see, and a pointer that is only
// compared leads into the data that its own region maps.
#include <stdarg.h>
#include <string.h>

#include "expect.h"

int numbers[2], *current, **to_current = &current;
char text[4];
void *untyped = text;

static void choose(int *p) { current = p; }

static int is_current_by_pointer(int *p) {
    *to_current = p;
    return current == p;
}

// Its variable arguments leave it to the host.
static int read_on_host(int unused, ...) { return *current + unused; }

int main(void) {
    int same = 0, seen = 0, equal = 0;
#pragma acc serial copy(same)
    same = is_current_by_pointer(numbers);
    EXPECT(same && current == numbers);
#pragma acc serial copy(seen)
    {
        int own = 7;
        choose(&own);
        seen = read_on_host(0);
        choose(0);
    }
    EXPECT(seen == 7 && !current);
#pragma acc serial copy(equal)
    {
        text[0] = 'a';
        equal = untyped == text && memcmp(untyped, "a", 2) == 0;
    }
    EXPECT(equal);
    return 0;
}
