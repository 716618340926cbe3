/* A region in a header, which several files of one program may include. */
static inline long sum_in_header(const int *values, int count) {
    long sum = 0;
#pragma acc parallel loop copyin(values[0 : count]) reduction(+ : sum)
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

static inline void never_called(int *values) {
#pragma acc serial copy(values[0 : 1])
    values[0] = 0;
}
