// warnings: 1
/* switch, goto and early exits inside regions. */
#include "twin.h"

static int out[BIG];

static void switches(void) {
    TWIN(int, switch (i % 6) {
        case 0: result += 1; __attribute__((fallthrough));
        case 1: result += 10; break;
        default: result = -1; break;
        case 2 + 2: { int twice = 2 * i; result = twice; }
    });
    TWIN(int, for (int k = 0; k < 8; k++) {
        switch ((k + i) % 4) {
        case 0: continue;
        case 1: break;
        case 2: switch (k) { case 3: result += 100; break; default: result += 7; } break;
        }
        result++;
    });
    TWIN(int, switch ((long long)i << 32) { case 1LL << 32: result = 5; });
    TWIN(int, int rounds = i / 2 % 5 + 1; switch (i % 2) {
        case 0: do { result += 1; __attribute__((fallthrough));
        case 1: result += 10; } while (--rounds > 0);
    });
}

static void early_exits(void) {
    TWIN(int, for (int k = 2;; k++) if ((i + 2) % k == 0) { result = k; break; });
    TWIN(int, int x = i + 1; while (1) { if (x == 1) break; x = x % 2 ? 3 * x + 1 : x / 2; result++; });
    TWIN(int, for (int k = 0; k < 10; k++) { if ((k + i) % 3) continue; result += k; });
    TWIN(int, if (i % 2) { if (i % 3) result = 1; } else result = 2);

#pragma acc parallel loop
    for (int i = 0; i < BIG; i++) {
        out[i] = -1;
        if (i % 3 == 0)
            continue;
#pragma acc loop seq
        for (int k = 0; k < 100; k++) {
            if (k > i % 7)
                break;
            out[i] = k;
        }
    }
    CHECK_EACH(i, BIG, out[i] == (i % 3 ? i % 7 : -1));
}

/* Several copies of a loop body, such as a vector one and its remainder, must not share labels. */
static void gotos(void) {
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++) {
        int j, k = 0;
        for (j = 0; j < 5; j++)
            for (k = 0; k < 5; k++)
                if (5 * j + k == i % 25)
                    goto found;
    found:
        out[i] = 10 * j + k;
    }
    CHECK_EACH(i, BIG, out[i] == i % 25 / 5 * 10 + i % 5);

#pragma acc kernels
    for (int i = 0; i < BIG; i++) {
        int rest = i, digits = 0;
    again:
        digits++;
        if ((rest /= 10) > 0)
            goto again;
        if (i % 2)
            goto next;
        digits = -digits;
    next:
        out[i] = digits;
    }
    CHECK(out[0] == -1 && out[99] == 2 && out[100] == -3 && out[BIG - 2] == SIZED(6, 4));
}

static void control_around_gang_loops(int passes) {
    FILL(out, BIG, i, 0);
#pragma acc parallel
    {
        int pass = 0;
        while (1) {
            if (++pass > passes)
                break;
            if (pass == 2)
                continue;
            switch (pass) {
            case 1:
#pragma acc loop gang(static : 64)
                for (int i = 0; i < BIG; i++)
                    out[i] += 100;
                break;
            default:
#pragma acc loop gang(static : 64)
                for (int i = 0; i < BIG; i++)
                    out[i] += pass;
            }
        }
        if (passes > 0)
            goto done;
#pragma acc loop gang(static : 64)
        for (int i = 0; i < BIG; i++)
            out[i] = -1;
    done:;
    }
    CHECK_EACH(i, BIG, out[i] == (passes ? 107 : -1));
}

int main(void) {
    switches();
    early_exits();
    gotos();
    control_around_gang_loops(opaque(4));
    control_around_gang_loops(opaque(0));
    return finish();
}
