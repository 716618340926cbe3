/* Shares data and a routine with library.c, which an earlier release compiled. */
#include <stdio.h>

struct vector {
    int n;
    double *values;
};

#pragma acc routine seq
double library_shift(double x);
void library_set_offset(double offset);
void library_fill(struct vector *v);
void library_fetch(struct vector *v);
double library_sum(const double *x, int n);
int library_copies(double *x, int *type);

enum { N = 1000 };
static double values[N];

int main(void)
{
    struct vector v = {N, values};
    library_set_offset(0.5);
    library_fill(&v);
#pragma acc parallel loop present(values)
    for (int i = 0; i < N; i++)
        values[i] = 2 * library_shift(values[i]);
    library_fetch(&v);

    int type, copies = library_copies(values, &type);
    printf("sum %.0f, copies %d, type %c\n", library_sum(values, N), copies, type);
    return 0;
}
