double scale = 2;
const double weights[3] = {0.25, 0.5, 0.25};

#pragma acc routine seq
double smooth(const double *x, long i) {
    static const int offsets[3] = {-1, 0, 1};
    double sum = 0;
    for (int k = 0; k < 3; k++) sum += weights[k] * x[i + offsets[k]];
    return scale * sum;
}
