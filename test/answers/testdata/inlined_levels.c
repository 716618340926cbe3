/* The loops of an inlined routine keep to its level, and a gang routine's variables are each gang's own. */
enum { N = 30000, GANGS = 4 };
static int counts[64], out[N], cells[2];

#pragma acc routine vector
static void count_all(int *x, int n) {
#pragma acc loop
    for (int k = 0; k < n; k++) {
#pragma acc atomic
        x[k]++;
    }
}

#pragma acc routine gang
static void squares(int *x, int n) {
    int work[2];
#pragma acc loop gang
    for (int i = 0; i < n; i++) {
        work[i % 2] = i;
        work[1 - i % 2] = i % 100;
        x[i] = work[0] * work[1];
    }
}

/* Each gang has the same elements in both loops, so it needs no barrier between them. */
#pragma acc routine gang
static void two_steps(int *restrict x, int n, int *restrict gangs) {
#pragma acc atomic
    ++*gangs;
#pragma acc loop gang(static : 8)
    for (int i = 0; i < n; i++)
        x[i] = i;
#pragma acc loop gang(static : 8)
    for (int i = 0; i < n; i++)
        x[i] += 1;
}

static void bump(int *x) { *x += 1; }

int main(void) {
    /* Every gang makes every call, and runs all of its loop. */
#pragma acc parallel num_gangs(GANGS) copy(counts)
    for (int round = 0; round < 2; round++)
        count_all(counts, 64);
    for (int k = 0; k < 64; k++)
        if (counts[k] != 2 * GANGS)
            return 1;

#pragma acc kernels copyout(out)
    squares(out, N);
    for (int i = 0; i < N; i++)
        if (out[i] != i * (i % 100))
            return 2;

    int gangs = 0, half = N / 2 + (out[0] != 0);
#pragma acc parallel num_gangs(GANGS) copy(out, gangs)
    two_steps(out + half, half - 1, &gangs);
    if (gangs != GANGS || out[N - 2] != N / 2 - 1)
        return 4;

#pragma acc parallel num_gangs(GANGS) reduction(+ : cells)
    for (int k = 0; k < 2; k++)
        bump(&cells[k]);
    return cells[0] != GANGS || cells[1] != GANGS ? 3 : 0;
}
