// The section starts long after the loop does.
// fix: widen the section

int main(void) {
    static int a[5000];
#ifndef FIXED
#pragma acc data copy(a[4000:1000]) // other
#else
#pragma acc data copy(a[0:5000])
#endif
#pragma acc parallel loop
    for (int i = 0; i < 5000; i++) a[i] = i; // outside-section: writes 'a[0]', which is before the start
}
