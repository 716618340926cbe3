// devices: host
/* Vectors that pick one field out of whole loads must get each lane right, and must not read past the last element. */
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { N = 64 };

/* The array ends with the last element that is read, just below the end of the memory. */
#define CHECK(type, gap)                                                                                               \
    {                                                                                                                  \
        type *x = (type *)end - ((N - 1) * gap + 1), got[N];                                                           \
        for (int i = 0; i <= (N - 1) * gap; i++)                                                                       \
            x[i] = (type)(i + 1);                                                                                      \
        _Pragma("acc parallel loop deviceptr(x) copyout(got)") for (int i = 0; i < N; i++) {                           \
            type field = x[gap * i], square = field * field;                                                           \
            got[i] = square / (1 + square / (2 + square / field));                                                     \
            if (got[i] > 0)                                                                                            \
                got[i] += field;                                                                                       \
        }                                                                                                              \
        for (int i = 0; i < N; i++) {                                                                                  \
            double field = gap * i + 1, expected = field + field * field / (1 + field * field / (2 + field));          \
            wrong += !(fabs(got[i] - expected) < 1e-5 * expected);                                                     \
        }                                                                                                              \
    }

int main(void)
{
    long page = sysconf(_SC_PAGESIZE);
    char *memory = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), *end = memory + page;
    if (memory == MAP_FAILED || mprotect(end, page, PROT_NONE) != 0)
        return 2;
    int wrong = 0;
    CHECK(double, 2) CHECK(double, 3) CHECK(double, 4) CHECK(float, 2) CHECK(float, 3) CHECK(float, 4)
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
