/* Only the second call needs one gang. */
enum { N = 500 };

static void set_and_count(int *set, int *counted) {
#pragma acc parallel loop present(set[0 : N], counted[0 : N])
    for (int i = 0; i < N; i++) {
        set[i] = i;
#pragma acc atomic
        counted[i]++;
    }
}

int main(void) {
    static int a[N], b[N];
#pragma acc data copy(a, b)
    {
        set_and_count(a, b);
        set_and_count(a, a);
    }
    return a[N - 1] != N || b[N - 1] != 1;
}
