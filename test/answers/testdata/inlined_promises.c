// warnings: 2
/* A restrict parameter promises nothing beyond one call: the caller, and the next call, may use the same data. */
enum { N = 20000 };
static int a[N + 1], b[N + 1];

static void step(int *restrict to, const int *restrict from) { *to = *from + 1; }

static void add_row(int *restrict to, const int *restrict from, int n) {
    for (int k = 0; k < n; k++)
        to[k] += from[k];
}

#pragma acc routine gang
static void fill(int *restrict x, int n) {
#pragma acc loop gang vector
    for (int i = 0; i < n; i++)
        x[i] = i;
}

#pragma acc routine gang
static void double_into(int *restrict to, const int *restrict from, int n) {
#pragma acc loop gang vector
    for (int i = 0; i < n; i++)
        to[i] = 2 * from[i];
}

static int from_call_to_call(int *p) {
#pragma acc kernels copy(p[0 : N + 1])
    for (int i = 0; i < N; i++)
        step(&p[i + 1], &p[i]);
    return p[N] != N;
}

static int from_row_to_row(int *p) {
    for (int i = 0; i < N; i++)
        p[i] = 1;
#pragma acc kernels copy(p[0 : N])
    for (int j = 1; j < N / 100; j++)
        add_row(p + 100 * j, p + 100 * (j - 1), 100);
    return p[N - 1] != N / 100;
}

static int from_callee_to_caller(int *p, int *q) {
#pragma acc parallel loop copy(p[0 : N], q[0 : N])
    for (int i = 0; i < N; i++) {
        p[i] = 0;
        q[i] = i;
        step(&p[i], &q[i]);
        q[i] = p[i];
    }
    return q[N - 1] != N || q[0] != 1;
}

/* The second loop reads ahead of what the first has stored, so the two cannot be one. */
static int from_loop_to_loop(int *p, int *q, int n) {
    for (int i = 0; i <= n; i++)
        p[i] = -1;
#pragma acc parallel copy(p[0 : n + 1], q[0 : n])
    {
        fill(p, n);
        double_into(q, p + 1, n);
    }
    for (int i = 0; i < n - 1; i++)
        if (q[i] != 2 * (i + 1))
            return 1;
    return q[n - 1] != -2;
}

int main(void) {
    int failures = from_call_to_call(a);
    failures += 2 * from_row_to_row(a);
    failures += 4 * from_callee_to_caller(a, b);
    return failures + 8 * from_loop_to_loop(a, b, N);
}
