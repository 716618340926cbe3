// A neighbour's element is read through a table, which hides the dependence from the compiler.
// fix: write the results to another array

int main(void) {
    int next[16];
    float a[16], b[16];
    for (int i = 0; i < 16; i++) a[i] = i, next[i] = (i + 1) % 16;
#pragma acc parallel loop copy(a) copyin(next) create(b)
    for (int i = 0; i < 15; i++) {
        float neighbour = a[next[i]]; // other
#ifndef FIXED
        a[i] = neighbour; // race: writes 'a[1]'
#else
        b[i] = neighbour;
#endif
    }
}
