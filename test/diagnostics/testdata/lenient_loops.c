#define EACH(i) for (int i = 0; i < n; i++)
struct { int count; } s;
int a[9][9];
void f(int n, int sum) {
#pragma acc parallel loop
    for (double x = 0; x < 1; x += 0.5); // warning: trip count
#pragma acc parallel loop
    for (int i = 1; i < n; i *= 2); // warning: trip count
#pragma acc parallel loop
    for (int i = 1; i < n; i--); // warning: trip count
#pragma acc parallel loop collapse(2) // warning: not tightly nested
    EACH(i) { a[i][0] = 0; EACH(j) a[i][j]++; }
#pragma acc parallel loop collapse(force:2) // warning: more than one loop
    EACH(i) { EACH(j) a[i][j]++; EACH(j) a[i][j]++; }
#pragma acc parallel loop collapse(2) // warning: another directive
    EACH(i)
#pragma acc loop
        EACH(j) a[i][j]++;
#pragma acc kernels
    EACH(i) {
#pragma acc loop vector(i + 1) // warning: must not vary
        EACH(j) a[i][j]++;
    }
#pragma acc parallel loop reduction(+:s.count) // warning: member of a struct
    EACH(i) s.count++;
#pragma acc parallel num_gangs(2, 2) reduction(+:sum) // warning: several gang dimensions
    sum++;
#pragma acc parallel num_gangs(2, 2)
#pragma acc loop gang reduction(+:sum) // warning: several gang dimensions // remark: such as copy\(sum\)
    EACH(i) sum++;
#pragma acc parallel loop gang(dim:2) reduction(+:sum) // warning: several gang dimensions
    EACH(i) sum++;
#pragma acc parallel loop num_gangs[0](n / 8) gang[0] // warning: chooses this size // warning: chooses this loop
    EACH(i);
#pragma acc loop // warning: outside any compute construct
    EACH(i);
}
