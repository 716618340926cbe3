/* What a region writes through a pointer whose const was cast away comes back to the host. */
static void clear(const double *p) { *(double *)p = 0; }

static void fill(const double *a, int n) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++) ((double *)a)[i] = i;
}

static void clear_first(const double *a) {
#pragma acc serial
    clear(a);
}

int main(void) {
    double a[100] = {0};
    fill(a, 100);
    if (a[99] != 99) return 1;
    clear_first(a + 5);
    return a[5] != 0 ? 2 : 0;
}
