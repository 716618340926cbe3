#include "shapes.h"

int calls;

static const int primes[5] = {2, 3, 5, 7, 11};

struct summary summarize(const int *row, int count) {
    long total = 0;
    short largest = -1;
#pragma acc atomic
    calls++;
#pragma acc loop vector reduction(+ : total) reduction(max : largest)
    for (int i = 0; i < count; i++) {
        total += row[i];
        largest = row[i] > largest ? row[i] : largest;
    }
    return (struct summary){total, largest, row + count};
}

int *smooth(int *to, const int *from, struct filter filter) {
    int padded[WIDTH + 2] = {0};
    filter.bias *= 2;
#pragma acc loop vector
    for (int i = 0; i < WIDTH; i++)
        padded[i + 1] = from[i];
#pragma acc loop vector
    for (int i = 0; i < WIDTH; i++) {
        to[i] = (int)filter.bias;
        for (int k = 0; k < 3; k++)
            to[i] += filter.weights[k] * padded[i + k];
    }
    return to + WIDTH - 1;
}

void total_rows(int rows, int columns, int plane[rows][columns], long *totals) {
#pragma acc loop worker
    for (int j = 0; j < rows; j++)
        totals[j] = summarize(plane[j], columns).total;
}

float weigh(int (*plane)[WIDTH], char *heavy) {
    static const char *const names[] = {"light", "heavy"};
    float weight = 0;
#pragma acc loop worker reduction(+ : weight)
    for (int j = 0; j < HEIGHT; j++) {
#pragma acc loop vector reduction(+ : weight)
        for (int i = 0; i < WIDTH; i++)
            weight += plane[j][i] * primes[j % 5];
    }
    *heavy = names[weight > 1000][0];
    return weight;
}

void add_primes(int *values, int count) {
#pragma acc loop gang vector
    for (int i = 0; i < count; i++)
        values[i] += primes[i % 5];
}
