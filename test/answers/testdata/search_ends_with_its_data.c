// devices: host
/* A search may have a bound far beyond its data, if it is sure to end sooner. Its vectors must not read the next page. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#pragma acc routine seq
static int first_negative(const float *x, int most)
{
    for (int i = 0; i < most; i++)
        if (x[i] < 0)
            return i;
    return -1;
}

int main(void)
{
    long page = sysconf(_SC_PAGESIZE);
    char *memory = mmap(0, 4 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory + 3 * page, page, PROT_NONE) != 0)
        return 2;
    int n = (int)(3 * page / sizeof(float)), most = 1 << 30, wrong = 0;
    float *x = (float *)memory;
    for (int i = 0; i < n; i++)
        x[i] = i < n - 1 ? 1 : -1;

#pragma acc parallel loop deviceptr(x) reduction(+ : wrong)
    for (int start = 0; start < n; start++) {
        int i, k = start;
        for (i = start; i < most; i++)
            if (x[i] < 0)
                break;
        while (k < most && x[k] > 0)
            k++;
        wrong += (i != n - 1) + (k != n - 1) + (first_negative(x + start, most) != n - 1 - start);
    }
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
