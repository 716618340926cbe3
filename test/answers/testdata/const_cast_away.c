/* What a region writes through a pointer whose const was cast away comes back to the host. */
int main(void) {
    double a[100] = {0};
#pragma acc parallel loop
    for (int i = 0; i < 100; i++) ((double *)(const double *)a)[i] = i;
    return a[99] != 99;
}
