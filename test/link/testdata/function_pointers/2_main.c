typedef struct { double low, high; } range;
typedef struct { double r; int (*inside)(double, double); } shape;

#pragma acc routine seq
double sum_of(double (*f)(double), int n);
double width_of_all(range (*widen)(range, const int *), int n);

static double scale = 1;

#pragma acc routine seq
static double scaled_square(double x) { return scale * x * x; }
#pragma acc routine seq
static double negate(double x) { return -x; }
#pragma acc routine seq
static range both_ways(range r, const int *by) { return (range){r.low - *by, r.high + *by}; }
#pragma acc routine seq
static int ball(double r, double x) { return x * x < r * r; }
#pragma acc routine seq
static int half(double r, double x) { return x > r; }

int main(void)
{
    shape shapes[2] = {{10, ball}, {89.5, &half}};
    int hits = 0;
#pragma acc parallel loop reduction(+ : hits) copyin(shapes)
    for (int i = 0; i < 100; i++)
        for (int k = 0; k < 2; k++)
            hits += shapes[k].inside(shapes[k].r, i);
    if (hits != 20)
        return 1;

    double sums[4];
    scale = 2;
#pragma acc parallel loop
    for (int i = 0; i < 4; i++)
        sums[i] = sum_of(i % 2 ? negate : scaled_square, i);
    if (sums[0] != 0 || sums[1] != -1 || sums[2] != 10 || sums[3] != -6)
        return 2;
    return width_of_all(both_ways, 10) == 100 ? 0 : 3;
}
