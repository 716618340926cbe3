/* The source of format*_library.s. It uses each kind of descriptor and call that an object can hold. */
#include <openacc.h>

struct vector {
    int n;
    double *values;
};

double library_offset;
#pragma acc declare create(library_offset)

#pragma acc routine seq
double library_shift(double x) { return x + library_offset; }

void library_set_offset(double offset)
{
    library_offset = offset;
#pragma acc update device(library_offset)
}

/* Leaves the vector on the device, with element i equal to i plus the offset. */
void library_fill(struct vector *v)
{
#pragma acc enter data copyin(v[0:1]) create(v->values[0:v->n])
#pragma acc parallel loop present(v[0:1]) async(3)
    for (int i = 0; i < v->n; i++)
        v->values[i] = library_shift(i);
#pragma acc wait(3)
}

void library_fetch(struct vector *v)
{
#pragma acc exit data copyout(v->values[0:v->n]) delete(v[0:1])
}

/* The range of x is inferred. */
double library_sum(const double *x, int n)
{
    double sum = 0;
#pragma acc kernels loop reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

/* Tells whether x has a copy of its own inside a data region, and the type of the device. */
int library_copies(double *x, int *type)
{
    double *seen;
#pragma acc data copyin(x[0:1])
#pragma acc host_data use_device(x)
    seen = x;
    *type = acc_get_device_type() == acc_device_host ? 'h' : acc_get_device_type() == acc_device_discrete ? 'd' : 'g';
    return seen != x;
}
