/* Inferred sections stay within what the loops touch: each array lies between unreadable pages. */
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "check.h"

/* n elements fill whole pages. */
static int n;

static int *fenced(void) {
    char *pages = mmap(NULL, 3 * sizeof(int) * n, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int *a = (int *)pages + n;
    CHECK(pages != MAP_FAILED && mprotect(a, sizeof(int) * n, PROT_READ | PROT_WRITE) == 0);
    return a;
}

static void blocks_with_a_guard(int *a, int block) {
#pragma acc parallel loop
    for (int b = 0; b < n / block + 1; b++)
        for (int j = 0; j < block; j++) {
            int k = b * block + j;
            if (k < n)
                a[k] = k;
        }
    CHECK_EACH(i, n, a[i] == i);
}

static void a_window_with_guards(const int *a, int *sum) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++) {
        sum[i] = 0;
        for (int d = -2; d <= 2; d++)
            if (i + d >= 0 && i + d < n)
                sum[i] += a[i + d];
    }
    CHECK_EACH(i, n - 4, sum[i + 2] == 5 * (i + 2));
}

static void an_unsigned_guard(const int *a, int *b) {
    unsigned count = n;
#pragma acc parallel loop
    for (unsigned i = 0; i <= count + 1; i++) {
        unsigned before = i - 1;
        if (before < count)
            b[before] = -a[before];
    }
    CHECK_EACH(i, n, b[i] == -i);
}

static void steps(int *a, int step) {
#pragma acc parallel loop
    for (int i = 0; i < n; i += step)
        for (int j = 0; j < step; j++)
            a[i + j] = 1;
#pragma acc parallel loop
    for (int i = n - 1; i >= 0; i -= step)
        a[i - step + 1] = 2;
#pragma acc parallel loop
    for (int i = 0; i < 2 * n; i += 2)
        if (i < n)
            a[i + 1] += 10;
    CHECK_EACH(i, n, a[i] == (i % step ? 1 : 2) + i % 2 * 10);
}

static void a_flag(int *a, const int *unused, int flag, double weight) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++) {
        a[i] = 3;
        if (flag)
            a[i] += unused[i + n];
        if (weight > 0)
            a[i] += unused[i - n];
    }
    CHECK_EACH(i, n, a[i] == 3);
}

static void a_triangle(int *a) {
#pragma acc parallel loop
    for (int i = 0; i < 1; i++)
        for (int j = 0; j < 2 * n; j++)
            if (j < n - i)
                a[j] = 4;
    CHECK_EACH(i, n, a[i] == 4);
}

int main(void) {
    n = (int)sysconf(_SC_PAGESIZE);
    int *a = fenced(), *b = fenced();
    blocks_with_a_guard(a, opaque(100));
    a_window_with_guards(a, b);
    an_unsigned_guard(a, b);
    steps(a, opaque(8));
    a_flag(a, b, opaque(0), opaque(0));
    a_triangle(a);
    return finish();
}
