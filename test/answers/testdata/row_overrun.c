// warnings: 1
/* A routine that is handed one row goes on into the next, as far as an argument says. */
enum { ROWS = 20000 };
static double a[ROWS][8], want[ROWS][8];

static void carry(double *row, int reach) {
    for (int i = 8; i < reach; i++) row[i] = row[i - 8] + 1;
}

static void carry_all(double *row) {
    for (int i = 8; i < 16; i++) row[i] = row[i - 8] + 1;
}

int main(int argc, char **argv) {
    int reach = 15 + argc;
    for (int j = 0; j < ROWS - 1; j++) carry(want[j], reach);
#pragma acc kernels
    for (int j = 0; j < ROWS - 1; j++) carry(a[j], reach);
    if (a[ROWS - 1][3] != want[ROWS - 1][3]) return 1;
    a[0][3] = 5;
#pragma acc kernels
    for (int j = 0; j < ROWS - 1; j++) carry_all(a[j]);
    return a[ROWS - 1][3] != want[ROWS - 1][3] + 5 ? 2 : 0;
}
