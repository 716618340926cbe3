/* What library.c offers to regions in other files. */
extern double scale;
extern int offsets[4];
#pragma acc declare create(scale) copyin(offsets)

struct range {
    int first, count;
};

#pragma acc routine seq
double transform(int i);

#pragma acc routine vector
double total(const double *values, struct range range);

#pragma acc routine gang
void add_transformed(double *values, int count);

#pragma acc routine seq
void set_offset(int which, int value);

long sum_in_library(const int *values, int count);
