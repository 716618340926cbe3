int count(int gangs, int n, const int *values) {
    int total = 0;
#pragma acc parallel num_gangs(gangs) reduction(+ : total) copyin(values[0 : n])
    {
        total += 1;
#pragma acc loop gang(static : 4)
        for (int i = n - 1; i >= 0; i -= 2)
            total += values[i];
    }
    return total;
}
