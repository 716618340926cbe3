/* A vector in which all lanes agree on a test of the index skips its masks. Every length and every place of the edge
 * must give what the same loops give outside a region, upwards and downwards, and beside a sum. */
#include <stdio.h>

enum { MOST = 70 };

#define UP(out, sum)                                                                                                   \
    for (int i = 0; i < n; i++) {                                                                                      \
        float s = a[i];                                                                                                \
        if (i > 0)                                                                                                     \
            s += a[i - 1];                                                                                             \
        if (i == edge || n - i <= 1 || edge < 0)                                                                       \
            s = -s;                                                                                                    \
        else                                                                                                           \
            s += 2 * a[i + 1];                                                                                         \
        if (2 * i != edge && i < n - edge) {                                                                           \
            if (a[i] > 3)                                                                                              \
                out[i] = a[i] + s;                                                                                     \
        }                                                                                                              \
        sum += s;                                                                                                      \
    }
#define PRODUCT(out, product)                                                                                          \
    for (int i = 0; i < n; i++)                                                                                        \
        if (i > edge) {                                                                                                \
            if (a[i] > 3) {                                                                                            \
                out[i] += 1;                                                                                           \
                product = product * (a[i] > 5 ? 2 : -1) * (a[i] > 4 ? -1 : 1) * (a[i] > 4 ? 1 : -1);                   \
            }                                                                                                          \
        }
#define DOWN(out)                                                                                                      \
    for (int i = n - 1; i >= 0; i -= 2)                                                                                \
        if (i >= edge && i != 2 * edge)                                                                                \
            out[i] += a[i];

int main(void)
{
    float a[MOST];
    int wrong = 0;
    for (int i = 0; i < MOST; i++)
        a[i] = (float)(i * 5 % 7);
    for (int n = 1; n <= MOST; n += n < 20 ? 1 : 10)
        for (int edge = -1; edge <= n; edge += edge < 18 ? 1 : 7) {
            float got[MOST] = {0}, expected[MOST] = {0}, sum = 0, expected_sum = 0;
#pragma acc parallel loop copyin(a) copy(got) reduction(+ : sum)
            UP(got, sum)
#pragma acc parallel loop copyin(a) copy(got)
            DOWN(got)
            double product = 1, expected_product = 1;
#pragma acc parallel loop copyin(a) copy(got) reduction(* : product)
            PRODUCT(got, product)
            UP(expected, expected_sum)
            DOWN(expected)
            PRODUCT(expected, expected_product)
            wrong += (sum != expected_sum) + (product != expected_product);
            for (int i = 0; i < MOST; i++)
                wrong += got[i] != expected[i];
        }
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
