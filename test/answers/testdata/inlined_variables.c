/* An inlined routine keeps its own variables: one of each local for each call, and one of each static for all. */
enum { N = 5000, M = 6 };
static int out[N], rows[N][M];

static int ticket(void) {
    static int next;
    int mine;
#pragma acc atomic capture
    mine = next++;
    return mine;
}

static int sum_of_ramp(int first, int n) {
    int ramp[n], sum = 0;
    for (int k = 0; k < n; k++)
        ramp[k] = first + k;
    for (int k = 0; k < n; k++)
        sum += ramp[n - 1 - k];
    return sum;
}

/* It has the value that its argument had at the call. */
static int before_and_after(int old, int *x) {
    *x += 1;
    return *x - old;
}

static int count_down(int n) {
    int steps = 0;
    while (n-- > 0)
        steps++;
    return steps;
}

static int corner(int n, int m, int x[n][m]) { return x[n - 1][m - 1]; }

int main(void) {
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++)
        out[i] = ticket() + ticket();
    long sum = 0;
    for (int i = 0; i < N; i++)
        sum += out[i];
    if (sum != (2L * N - 1) * N)
        return 1;

    int length = M + (sum < 0);
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++)
        out[i] = sum_of_ramp(i, length) - sum_of_ramp(i, 1 + i % 3) + sum_of_ramp(0, 4);
    for (int i = 0; i < N; i++) {
        int n = 1 + i % 3;
        if (out[i] != M * i + 15 - n * i - n * (n - 1) / 2 + 6)
            return 2;
    }

#pragma acc parallel loop copyout(out, rows)
    for (int i = 0; i < N; i++) {
        int x = i, n = 3;
        rows[i][M - 1] = 100;
        int change = before_and_after(x, &x);
        int steps = count_down(n);
        out[i] = change + steps + n + x + corner(1, length, &rows[i]);
    }
    for (int i = 0; i < N; i++)
        if (out[i] != 108 + i)
            return 3;
    return 0;
}
