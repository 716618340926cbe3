// A region and a routine in another file name the same globals, so their accesses keep their order.
// says: 'previous' is inlined
extern double line[1000];
extern long total;
#pragma acc routine seq
double previous(int i);
#pragma acc routine seq
void count(void);

int main(void) {
    long seen[8];
#pragma acc kernels
    for (int i = 1; i < 1000; i++) line[i] = previous(i) + 1;
#pragma acc kernels copyout(seen)
    for (int i = 0; i < 8; i++) {
        total++;
        count();
        seen[i] = total;
    }
    for (int i = 0; i < 1000; i++)
        if (line[i] != i) return 1;
    for (int i = 0; i < 8; i++)
        if (seen[i] != 3 * (i + 1)) return 2;
    return 0;
}
