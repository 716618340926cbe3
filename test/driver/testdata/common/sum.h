#define COUNT 1000

/* Adds the numbers below n, which is at most COUNT. */
double sum(int n);
