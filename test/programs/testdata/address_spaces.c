/* Pointers into a thread's, a gang's and global memory, which OpenCL keeps apart. */
#include "twin.h"
#include <string.h>

static int table[8] = {3, 1, 4, 1, 5, 9, 2, 6};

struct view {
    int *first;
    int length;
};

static int sum(const int *p, int n) {
    int total = 0;
    for (const int *end = p + n; p && p < end; p++)
        total += *p;
    return total;
}

static int *larger(int *x, int *y) { return y == 0 || *x > *y ? x : y; }
static void advance(int **cursor) { ++*cursor; }

static int own_or_given(int *given, int choose) {
    int own[2] = {choose, 1};
    return *(choose % 2 ? own : given);
}

static int last_of_run(int n) {
    int run[n + 1];
    run[0] = 1;
    for (int k = 1; k <= n; k++)
        run[k] = run[k - 1] * 3 % 1001;
    return run[n];
}

static void private_and_global(void) {
    TWIN(int, int v[3] = {i, 2, 3}; result = sum(v, 3) + sum(table, i % 8));
    TWIN(int, int x = i, y = 500; *larger(&x, &y) = 0; result = x + y + *larger(&x, 0) + *larger(table, table + 2));
    TWIN(int, int x = i % 9; result = *larger(&x, table + 4));
    TWIN(int, int v[2] = {i, 7}, *p = i % 2 ? v : table; result = p[1] + (p == v));
    TWIN(int, int v[2] = {i, 7}; struct view w = {v, 2}; result = sum(w.first, w.length));
    TWIN(int, int v[3] = {1, i, 3}, *p = v; advance(&p); result = *p + (int)(p - v));
    TWIN(int, int v[2] = {i, 7}; result = *(int *)((unsigned long)v + sizeof *v * (i % 2)));
    TWIN(int, int x = -i; result = own_or_given(&x, i) + own_or_given(table, i + 1));
    TWIN(int, const char *word = i % 2 ? "odd" : "even"; char copy[5]; memcpy(copy, word, strlen(word) + 1); result = strcmp(copy, "odd") == 0);
    TWIN(int, static const char *const names[] = {"a", "bc", "def"}; result = (int)strlen(names[i % 3]));
    TWIN(int, result = last_of_run(i % 50) + last_of_run(3));
    TWIN(int, for (int n = 1; n < 4; n++) { int v[n + i % 3]; v[n - 1] = i; result += v[n - 1] + last_of_run(n); });
    TWIN(int, int x = i; _Pragma("acc atomic") x += 2; result = x);
}

static void shared(void) {
    enum { GANGS = 3, LANES = 70 };
    static int totals[GANGS][3];
#pragma acc parallel loop gang
    for (int g = 0; g < GANGS; g++) {
        int mine[LANES], mixed[LANES], count = 0;
#pragma acc loop vector
        for (int v = 0; v < LANES; v++) {
            mine[v] = g + v;
            mixed[v] = 2;
#pragma acc atomic
            count++;
        }
        totals[g][0] = sum(mine, LANES);
        totals[g][1] = *larger(mixed, table + g);
        totals[g][2] = count;
    }
    CHECK_EACH(g, GANGS, totals[g][0] == LANES * g + LANES * (LANES - 1) / 2);
    CHECK_EACH(g, GANGS, totals[g][1] == (table[g] > 2 ? table[g] : 2) && totals[g][2] == LANES);
}

int main(void) {
    private_and_global();
    shared();
    return finish();
}
