#pragma acc routine seq
void elsewhere(int i, double *f) {
    for (int k = 0; k < 3; k++)
        f[k] = i + k;
}
