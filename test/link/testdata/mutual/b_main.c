// Routines may call each other across files, back into the region's own, and on a queue.
// only on: host discrete nvidia
// says: 'is_even' is inlined
#pragma acc routine seq
int is_even(int n);
int odd_answer = 1;

#pragma acc routine seq
int is_odd(int n) { return n == 0 ? 1 - odd_answer : is_even(n - 1); }

int main(void) {
    int even[12];
#pragma acc parallel loop copyout(even) async(2)
    for (int i = 0; i < 12; i++) even[i] = is_even(i);
#pragma acc wait
    for (int i = 0; i < 12; i++)
        if (even[i] != (i % 2 == 0)) return 1;
    return 0;
}
