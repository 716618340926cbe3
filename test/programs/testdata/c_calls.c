/* Functions whose bodies are visible need no directive. */
#include "twin.h"

struct span {
    int low, high;
    double weights[4];
};

static inline int square(int x) { return x * x; }
static int sum_of_squares(int x, int y) { return square(x) + square(y); }
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static int is_odd(int n);
static int is_even(int n) { return n == 0 || is_odd(n - 1); }
static int is_odd(int n) { return n != 0 && is_even(n - 1); }

static struct span widen(struct span s, int by) {
    s.low -= by;
    s.weights[3] = by;
    return s;
}

static void swap(int *a, int *b) {
    int held = *a;
    *a = *b;
    *b = held;
}

static int first_above(const int *values, int count, int limit) {
    for (int k = 0; k < count; k++)
        if (values[k] > limit)
            return k;
    return -1;
}

static int lookup(int k) {
    static const int table[] = {3, 1, 4, 1, 5};
    return table[k % 5];
}

static const int file_table[] = {2, 7, 1, 8};
static int file_lookup(int k) { return file_table[k % 4]; }

static unsigned char narrow(float x) { return (int)x; }
static int defined_after_its_use(int x);

static void direct(void) {
    TWIN(int, result = sum_of_squares(i, square(i % 5)));
    if (CAN_RECURSE)
        TWIN(int, result = fibonacci(i % 12) + 1000 * is_even(i % 30));
    TWIN(double, struct span s = {i, i, {0}}; result = widen(s, 3).low + widen(s, i).weights[3] + s.low);
    TWIN(int, int x = i, y = 1; swap(&x, &y); result = x - y);
    TWIN(int, result = first_above((int[]){10, 200, 700}, 3, i));
    TWIN(int, result = lookup(i) + 10 * file_lookup(i));
    TWIN(int, result = narrow(i) + defined_after_its_use(i * 0.7));
}

static int defined_after_its_use(int x) { return x + 1; }

int main(void) {
    direct();
    return finish();
}
