/* Two arrays that are declared apart cannot overlap. */
enum { N = 1000 };
float from[N][N], to[N][N];

void smooth(void) {
#pragma acc kernels
    for (int j = 1; j < N - 1; j++)
        for (int i = 1; i < N - 1; i++)
            to[j][i] = from[j - 1][i] + from[j + 1][i] + from[j][i - 1] + from[j][i + 1];
}
