extern double factor;
void square(double *a, int n);

int main(void) {
    double other = 2;
    square(&other, 1);
    if (other != 6) return 0;
    square(&factor, 1);
    return 0;
}
