enum { WIDTH = 128 };

void reverse_rows(int rows, float (*a)[WIDTH]) {
    float row[WIDTH];
#pragma acc parallel loop gang private(row) copy(a[0 : rows])
    for (int j = 0; j < rows; j++) {
#pragma acc loop vector
        for (int i = 0; i < WIDTH; i++)
            row[i] = a[j][i];
#pragma acc loop vector
        for (int i = 0; i < WIDTH; i++)
            a[j][i] = row[WIDTH - 1 - i];
    }
}
