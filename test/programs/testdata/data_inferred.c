/* A pointer with no clause and no present data gets the section that its subscripts reach. Each
 * array ends at an unreadable page, and those of a whole number of pages start at one too, so a
 * section that is too large faults. */
#include "check.h"
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static int *fenced(int count) {
    size_t page = sysconf(_SC_PAGESIZE), bytes = (count * sizeof(int) + page - 1) / page * page;
    char *block = mmap(NULL, bytes + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED || mprotect(block + page, bytes, PROT_READ | PROT_WRITE)) {
        perror("mapping an array");
        exit(1);
    }
    return (int *)(block + page + bytes) - count;
}

static void one_dimension(int n) {
    int *a = fenced(n), *b = fenced(n);
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        a[i] = i;
#pragma acc kernels
    for (int i = 1; i < n - 1; i++)
        b[i] = a[i - 1] + a[i + 1];
    CHECK_EACH(i, n, b[i] == (i == 0 || i == n - 1 ? 0 : 2 * i));

#pragma acc parallel loop
    for (int i = n; i > 0; i--)
        *(b + n - i) = a[i - 1];
    CHECK_EACH(i, n, b[i] == n - 1 - i);

    /* Elements between those written keep their values. */
#pragma acc parallel loop
    for (int i = 0; i < n / 2; i++)
        a[2 * i + 1] = -1;
    CHECK_EACH(i, n, a[i] == (i % 2 ? -1 : i));

    /* The last index is below the bound. */
    int *last = b + n - 1;
#pragma acc parallel loop
    for (int i = -6; i < 3; i += 3)
        last[i] = 77;
    CHECK(b[n - 1] == 77 && b[n - 7] == 77 && b[n - 2] == 1);
}

static void linearised(int rows, int columns) {
    int *m = fenced(rows * columns), *t = fenced(rows * columns);
#pragma acc parallel loop collapse(2)
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++)
            m[j * columns + i] = j;
#pragma acc kernels
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++) {
            int from = j * columns + i;
            t[i * rows + j] = m[from];
        }
    CHECK_EACH(c, rows * columns, t[c] == c % rows);

    int(*grid)[columns] = (int(*)[columns])m;
#pragma acc parallel loop
    for (int j = 0; j < rows; j++)
        for (int i = 0; i <= j && i < columns; i++)
            grid[j][0] += 1;
    CHECK_EACH(j, rows, grid[j][0] == j + (j < columns ? j + 1 : columns));
}

static void triangle(int n) {
    int *a = fenced(n), *sums = fenced(n);
    FILL(a, n, i, 1);
#pragma acc parallel loop
    for (int j = 0; j < n; j++)
        for (int i = j; i < n; i++)
            sums[j] += a[i];
    CHECK_EACH(j, n, sums[j] == n - j);
}

static void guarded(int n) {
    int *a = fenced(n), *b = fenced(n);
    FILL(a, n, i, i);
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        b[i] = (i > 0 ? a[i - 1] : 0) + (i < n - 1 ? a[i + 1] : 0);
    CHECK_EACH(i, n, b[i] == (i == 0 ? 1 : i == n - 1 ? n - 2 : 2 * i));
}

static void read_only_memory_is_not_written_back(int n) {
    static const int constants[4] = {1, 2, 3, 4};
    const int *p = constants;
    int total = 0;
#pragma acc parallel loop reduction(+ : total)
    for (int i = 0; i < n; i++)
        total += p[i];
    CHECK_EQ(total, n * (n + 1) / 2);
}

static void single_elements_and_empty_loops(int *result, int *nothing, int zero) {
#pragma acc serial
    *result = 5;
#pragma acc parallel loop
    for (int i = 0; i < zero; i++)
        nothing[i + 1] = 0;
    CHECK_EQ(*result, 5);
}

int main(void) {
    one_dimension(opaque(1 << 17));
    linearised(opaque(512), opaque(256));
    triangle(opaque(1024));
    read_only_memory_is_not_written_back(opaque(4));
    single_elements_and_empty_loops(fenced(1), fenced(0), opaque(0));
    guarded(opaque(1 << 14));
    return finish();
}
