void row_maxima(int rows, int columns, const int *a, int *maxima) {
#pragma acc parallel loop gang worker copyin(a[0 : rows * columns]) copyout(maxima[0 : rows])
    for (int j = 0; j < rows; j++) {
        int most = 0;
#pragma acc loop vector reduction(max : most)
        for (int i = 0; i < columns; i++)
            most = a[j * columns + i] > most ? a[j * columns + i] : most;
        maxima[j] = most;
    }
}
