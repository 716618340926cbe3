/* Values and jumps of every kind between the loops that a team shares. */
#include "check.h"
#include <complex.h>
#include <string.h>

enum { G = 3, V = 40 };
static double out[G][V], want[G][V], shift = 3;
static int line[V];

#define AS_SERIAL(body)                                                                            \
    do {                                                                                           \
        for (int g = 0; g < G; g++) {                                                              \
            double *row = want[g];                                                                 \
            FILL(row, V, v, out[g][v] = v % 7 + g);                                                \
            { STATEMENTS(, , body) }                                                               \
        }                                                                                          \
        _Pragma("acc parallel loop gang") for (int g = 0; g < G; g++) {                            \
            double *row = out[g];                                                                  \
            { STATEMENTS(_Pragma("acc loop vector"), _Pragma("acc loop vector reduction(+:sum)"), body) } \
        }                                                                                          \
        CHECK_EACH(i, G * V, out[i / V][i % V] == want[i / V][i % V]);                             \
    } while (0)
#define STATEMENTS(lanes, summing, body) body(lanes for (int v = 0; v < V; v++), summing for (int v = 0; v < V; v++))

struct view {
    double *data;
    unsigned step : 3, first : 5;
};

static double *middle(double *of) { return of + V / 2; }

#define COMPLEX(each, sum_each)                                                                    \
    double complex sum = row[0]++ * I;                                                             \
    sum_each sum += row[v] * (1 + 2 * I);                                                          \
    float complex narrow = (row[1] = 4) + sum;                                                     \
    each row[v] = crealf(narrow) * v - cimagf(narrow);

#define POINTERS(each, sum_each)                                                                   \
    double own[V], other[V];                                                                       \
    each own[v] = other[v] = row[v];                                                               \
    double *from = own, *to = other;                                                               \
    for (int round = 0; round < 3; round++) {                                                      \
        each to[v] = from[(v + 1) % V] + round;                                                    \
        double *swap = from;                                                                       \
        from = to, to = swap;                                                                      \
    }                                                                                              \
    *middle(from) = *middle(row);                                                                  \
    each row[v] = from[v];

#define STRUCTS(each, sum_each)                                                                    \
    double own[V];                                                                                 \
    struct view view = {g % 2 ? own : row, 3, g}, copy;                                            \
    each own[v] = -v;                                                                              \
    copy = view;                                                                                   \
    copy.first += 2;                                                                               \
    double sum = 0;                                                                                \
    sum_each sum += copy.data[(copy.first + v * copy.step) % V];                                   \
    each row[v] += sum;

#define JUMPS(each, sum_each)                                                                      \
    __label__ again, done;                                                                         \
    _Bool first = 1;                                                                               \
    again: {                                                                                       \
        char sum = 0;                                                                              \
        sum_each sum += row[v] > 2;                                                                \
        if (sum < 10 + g)                                                                          \
            goto done;                                                                             \
    }                                                                                              \
    do {                                                                                           \
        each row[v] -= first ? 2 : 1;                                                              \
    } while (row[6]-- > 5);                                                                        \
    first = row[0]++ > 100;                                                                        \
    goto again;                                                                                    \
    done:;

#define LENGTHS(each, sum_each)                                                                    \
    for (int n = 1; n < 4; n++) {                                                                  \
        int length = (int)row[n]++ + 1;                                                            \
        double table[length][V];                                                                   \
        memset(table, 0, sizeof table);                                                            \
        each table[length - 1][v] = row[V - 1 - v];                                                \
        if (n == g)                                                                                \
            continue;                                                                              \
        each row[v] = table[length - 1][v] + table[0][V - 1 - v] + sizeof table;                   \
        each row[v] = (int)row[v] % 9;                                                             \
    }

#define ADDRESSES(each, sum_each)                                                                  \
    int count = 0, *alias = &count;                                                                \
    for (count = 1; *alias < 4; ++*alias)                                                          \
        each row[v] += count * *alias;                                                             \
    const char *text = g ? "gang" : "first";                                                       \
    each row[v] += text[v % strlen(text)];

#pragma acc routine gang
static int fill_with_globals(int n, int grid[n][V / n]) {
    static const int steps[2] = {1, 10};
#pragma acc loop gang collapse(2)
    for (int j = 0; j < n; j++)
        for (int i = 0; i < V / n; i++)
            grid[j][i] += shift * steps[j % 2];
    n++;
    return grid[1][0] + n;
}

#pragma acc routine vector
static double halve_until(double *row, double limit) {
    double sum = 0;
#pragma acc loop vector reduction(+ : sum)
    for (int v = 0; v < V; v++)
        sum += row[v] /= 2;
    return sum < limit ? sum : halve_until(row, limit);
}

static void routines(int n) {
    int got[3];
#pragma acc parallel copyout(got)
    for (int round = 0; round < 3; round++)
        got[round] = fill_with_globals(n, (void *)line);
    CHECK_EACH(round, 3, got[round] == 30 * (round + 1) + n + 1);
    CHECK_EACH(v, V, line[v] == (v / (V / n) % 2 ? 90 : 9));

    if (!CAN_RECURSE)
        return;
    FILL(out[0], V, v, 64);
    FILL(out[1], V, v, 8);
#pragma acc parallel loop gang
    for (int g = 0; g < 2; g++)
        out[2][g] = halve_until(out[g], 50 + 40 * g);
    CHECK(out[2][0] == V && out[2][1] == 2 * V && out[0][V - 1] == 1);
}

int main(void) {
    AS_SERIAL(COMPLEX);
    AS_SERIAL(POINTERS);
    AS_SERIAL(STRUCTS);
    AS_SERIAL(JUMPS);
    AS_SERIAL(LENGTHS);
    AS_SERIAL(ADDRESSES);
    routines(opaque(4));
    return finish();
}
