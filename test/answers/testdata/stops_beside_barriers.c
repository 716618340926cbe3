/* Code that only a gang's first thread runs stays that thread's, though it has several ways to stop the program. */
#include "expect.h"

enum { N = 40 };

int main(void) {
    long totals[N];
    int next[N], visits[N] = {0};
    for (int i = 0; i < N; i++) next[i] = i % 4 ? i - 1 : 0;
#pragma acc parallel loop gang copyout(totals) copy(visits)
    for (int i = 0; i < N; i++) {
        long total = 0;
        if (next[i] < 0) abort();
#pragma acc loop vector reduction(+ : total)
        for (int k = 0; k < 64; k++) total += k;
        for (int n = next[i]; n; n = next[n]) {
            int earlier;
            total += n;
#pragma acc atomic capture
            earlier = visits[i]++;
            if (earlier > 1000000) abort();
        }
        totals[i] = total;
        if (total < 0) abort();
    }
    EXPECT(totals[3] == 2019 && visits[3] == 2);
    return 0;
}
