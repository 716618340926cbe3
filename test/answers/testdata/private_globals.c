// warnings: 1
/* Routines see their callers' copies of globals, indices keep the values that later code reads, and gangs are
 * counted unless they surely race. */
#include <setjmp.h>
#include <stdio.h>

enum { N = 20000 };
static int i, t, w[4], out[N], wrong;
static long total;
#define EXPECT(holds) (void)((holds) || (wrong++, printf("line %d\n", __LINE__)))

static void fill(void) {
    for (int k = 0; k < 4; k++)
        w[k] = t + k;
}
static void store(void) {
    fill();
    out[i] = w[3];
}
static void add(int x) { total += x; }

static void globals(void) {
#pragma acc parallel loop private(t, w)
    for (i = 0; i < N; i++) {
        t = 2 * i;
        store();
    }
    for (int k = 0; k < N; k++)
        EXPECT(out[k] == 2 * k + 3);
#pragma acc parallel loop private(w[0:4]) firstprivate(t)
    for (i = 0; i < N; i++) {
        t = 3 * i;
        store();
    }
    for (int k = 0; k < N; k++)
        EXPECT(out[k] == 3 * k + 3);
#pragma acc parallel loop reduction(+ : total)
    for (int k = 0; k < N; k++)
        add(k);
    EXPECT(total == (long)N * (N - 1) / 2);
}

static void indices(int n) {
    int k = -1, m;
#pragma acc parallel loop
    for (int j = 0; j < N; j++) {
#pragma acc loop seq
        for (k = 0; k < j % 7; k++)
            out[j] += k;
        out[j] = k;
#pragma acc loop vector
        for (m = 0; m < n; m += 2)
            (void)m;
        out[j] += m;
    }
    for (int j = 0; j < N; j++)
        EXPECT(out[j] == j % 7 + 6);
#pragma acc kernels loop seq
    for (k = 0; k < n; k++)
        out[k] = 0;
    EXPECT(k == n);
}

static void gangs(int half, int last) {
    int sum = 0;
    out[last] = 1;
#pragma acc parallel num_gangs(4) reduction(+ : sum)
    {
        sum += out[last];
#pragma acc loop gang
        for (int k = 0; k < half; k++)
            out[k] = 1;
#pragma acc loop gang
        for (int k = half; k < 2 * half; k++)
            out[k] = 2;
    }
    EXPECT(sum == 4 && out[half - 1] == 1 && out[half] == 2);
}

static void after_longjmp(void) {
    static jmp_buf back;
    volatile int step = 0;
    if (setjmp(back)) {
        EXPECT(step == 3);
        return;
    }
#pragma acc kernels
    step = 3;
    longjmp(back, 1);
}

int main(int argc, char **argv) {
    (void)argv;
    globals();
    indices(4 + argc);
    gangs(100 * argc, N - argc);
    after_longjmp();
    return wrong != 0;
}
