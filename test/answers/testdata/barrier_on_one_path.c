// env: POCL_EXTRA_BUILD_FLAGS=-cl-mad-enable
/* Lanes with no iteration run none, where only some calls of a vector routine reach its loop. The setting above
 * replaces the one that turns PoCL's optimiser off. */
enum { ROWS = 9, COLUMNS = 35 };

#pragma acc routine vector
static void by_return(double *row, int n, int steps, const int *skip) {
    if (*skip > steps)
        return;
#pragma acc loop vector
    for (int i = 0; i < n; i++)
        for (int s = 0; s < steps; s++)
            row[i] += i + s;
}

#pragma acc routine vector
static void by_branch(double *row, int n, int steps, const int *skip) {
    if (*skip <= steps) {
#pragma acc loop vector
        for (int i = 0; i < n; i++)
            for (int s = 0; s < steps; s++)
                row[i] += i + s;
    }
}

int main(int argc, char **argv) {
    (void)argv;
    double box[ROWS][COLUMNS] = {{0}};
    int steps = 2 + argc, n = COLUMNS - 1 + argc, skip[ROWS] = {0, 0, 9}, wrong = 0;
#pragma acc parallel loop gang
    for (int k = 0; k < ROWS; k++)
        by_return(box[k], n, steps, skip + k);
#pragma acc parallel loop gang
    for (int k = 0; k < ROWS; k++)
        by_branch(box[k], n, steps, skip + k);
    for (int k = 0; k < ROWS; k++)
        for (int i = 0; i < COLUMNS; i++)
            wrong += box[k][i] != (k == 2 ? 0 : 6 * i + 6);
    return wrong != 0;
}
