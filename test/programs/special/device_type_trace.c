/* One loop, with a schedule of its own for the host and a vector length of its own for nvidia. */
enum { N = 1000 };

int main(void) {
    int a[N];
#pragma acc parallel loop copyout(a) vector_length(64) device_type(nvidia) vector_length(96) device_type(host) seq
    for (int i = 0; i < N; i++)
        a[i] = 3 * i;
    for (int i = 0; i < N; i++)
        if (a[i] != 3 * i)
            return 1;
    return 0;
}
