#include "library.h"
#include "region_in_header.h"

double scale;
int offsets[4] = {10, 20, 30, 40};
#pragma acc declare create(scale) copyin(offsets)

static const int signs[2] = {1, -1};

/* The main file has a different function of this name. */
static int helper(int i) { return signs[i % 2] * offsets[i % 4]; }

double transform(int i) { return scale * i + helper(i); }

double total(const double *values, struct range range) {
    double sum = 0;
#pragma acc loop vector reduction(+ : sum)
    for (int i = 0; i < range.count; i++)
        sum += values[range.first + i];
    return sum;
}

void add_transformed(double *values, int count) {
#pragma acc loop gang
    for (int i = 0; i < count; i++)
        values[i] += transform(i);
}

void set_offset(int which, int value) { offsets[which] = value; }

long sum_in_library(const int *values, int count) { return sum_in_header(values, count); }
