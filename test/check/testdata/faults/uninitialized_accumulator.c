// An array that is added to is only copied out.
// fix: copyin(y)

int main(void) {
    double y[12] = {0};
#ifndef FIXED
#pragma acc kernels copyout(y) // other
#else
#pragma acc kernels copy(y)
#endif
    for (int i = 0; i < 12; i++) y[i] += i; // uninitialized: reads 'y[0]'
}
