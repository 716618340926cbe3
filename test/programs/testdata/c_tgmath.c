/* The macros of tgmath.h pick the same function in a region as outside it. */
#include "twin.h"
#include <tgmath.h>

int main(void) {
    TWIN(double, result = sqrt((float)i));
    TWIN(double, result = sqrt(i));
    if (ON_CPU)
        TWIN(long double, result = sqrt((long double)i));
    TWIN(double, result = fmax((float)i, 500.1) + fabs(-1.5f * i));
    TWIN(int, result = (int)round(fabs(3 * i + 4.0 * i * I)));
    TWIN(double complex, result = conj(i + 2.0f * I));
    TWIN(int, result = sizeof(pow(1.0f, 2.0f)) + 10 * sizeof(pow(1.0f, i)) + 100 * sizeof(exp(I)));
    return finish();
}
