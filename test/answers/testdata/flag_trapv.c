// flags: -ftrapv; stops on opencl nvidia: GPUs do not trap overflow
// A device that cannot obey -ftrapv says so.
int main(void) {
    int a[100];
#pragma acc parallel loop
    for (int i = 0; i < 100; i++) a[i] = i * i;
    return a[99] != 99 * 99;
}
