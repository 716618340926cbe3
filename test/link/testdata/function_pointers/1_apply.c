// Code that calls through pointers to functions that it never sees.
typedef struct { double low, high; } range;

#pragma acc routine seq
double sum_of(double (*f)(double), int n)
{
    double total = 0;
    for (int i = 1; i <= n; i++)
        total += f(i);
    return total;
}

double width_of_all(range (*widen)(range, const int *), int n)
{
    double total = 0;
#pragma acc parallel loop reduction(+ : total)
    for (int i = 0; i < n; i++) {
        int by = i;
        range wide = widen((range){0, 1}, &by);
        total += wide.high - wide.low;
    }
    return total;
}
