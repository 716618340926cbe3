#define EACH(i) for (int i = 0; i < n; i++)
struct mixed { int count; double *p; } m;
int a[9], n, sum;
const int fixed = 1;
void f(double real, int *p) {
#pragma acc parallel loop seq independent // warning: does not allow 'seq' with 'independent'
    EACH(i);
#pragma acc parallel loop seq vector // error: cannot appear with 'seq'
    EACH(i);
#pragma acc parallel loop gang gang // error: only once
    EACH(i);
#pragma acc parallel loop device_type(host) private(n) // error: cannot follow device_type
    EACH(i);
#pragma acc parallel loop gang(dim:4) // error: from 1 to 3
    EACH(i);
#pragma acc kernels loop gang(dim:1) // error: not allowed in a kernels
    EACH(i);
#pragma acc parallel loop collapse(n) // error: must be a constant
    EACH(i);
#pragma acc parallel loop collapse(2) // error: only 1 deep
    EACH(i);
#pragma acc parallel loop tile(0) // error: must be positive
    EACH(i);
#pragma acc parallel loop // error: must be followed by a 'for'
    while (n);
#pragma acc parallel loop reduction(&:real) reduction(+:p, m, fixed) // error: '&' reduction // error: to 'p' // error: to 'm' // error: is constant
    EACH(i);
#pragma acc parallel loop reduction(+:sum + 1) reduction(%:sum) // error: unexpected '\+' // error: unknown reduction operator
    EACH(i);
#pragma acc parallel loop private(sum) reduction(+:sum) // warning: in both 'private' and 'reduction'
    EACH(i);
}

#pragma acc routine vector
void orphan(void) {
#pragma acc loop vector reduction(+:sum) // error: must be local to its routine
    EACH(i) sum++;
}
void twice(void) {
#pragma acc parallel firstprivate(sum) private(sum) // error: already in a 'firstprivate'
    ;
}
