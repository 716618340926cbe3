/* The modifiers of OpenACC 3.4 that move data even when it is present. */
#include "check.h"
#include <openacc.h>

int main(void) {
    int x[1] = {1}, seen = 0;
#pragma acc data copyin(x)
    {
        x[0] = 10;
#pragma acc serial copy(always : x)
        x[0]++;
        CHECK_EQ(x[0], 11);

        x[0] = 20;
#pragma acc serial copy(alwaysin : x) copyout(seen)
        seen = x[0]++;
        CHECK_EQ(seen, 20);
        CHECK_EQ(x[0], SEPARATE_MEMORY ? 20 : 21);

#pragma acc serial copy(alwaysout : x)
        x[0]++;
        CHECK_EQ(x[0], 22);

        x[0] = 30;
#pragma acc serial copyin(always, readonly : x) copyout(seen)
        seen = x[0];
        CHECK_EQ(seen, 30);
    }
    return finish();
}
