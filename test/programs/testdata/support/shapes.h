/* What shapes.c offers to whole gangs and workers in other files. */
enum { WIDTH = 45, HEIGHT = 6 };

struct summary {
    long total;
    short largest;
    const int *end;
};

struct filter {
    signed char weights[3];
    double bias;
};

extern int calls;
#pragma acc declare create(calls)

#pragma acc routine vector
struct summary summarize(const int *row, int count);

/* Doubles its own copy of the bias. */
#pragma acc routine vector
int *smooth(int *to, const int *from, struct filter filter);

#pragma acc routine worker
void total_rows(int rows, int columns, int plane[rows][columns], long *totals);

#pragma acc routine worker
float weigh(int (*plane)[WIDTH], char *heavy);

#pragma acc routine gang
void add_primes(int *values, int count);
