/* Scratch is private where each iteration provably stores what it reads, and the last value is known or unwanted. */
typedef struct { double x, y; } pair;
static void fill(double *f, int n, double x) {
    for (int k = 0; k < n; k++) f[k] = x;
}
double scratch(int n, int m, const int *count, const int *owner, double *out, double *work) {
    double column[64], rows[8][8], edge[9] = {0}, kept[4], sums[16] = {0};
    pair d;
#pragma acc parallel loop
    for (int i = 0; i < n; i++) { // warning: needs the clause 'private\(column\)'
        fill(column, count[i], i);
        for (int k = 1; k < count[i]; k++) out[i] += column[k - 1];
    }
#pragma acc parallel loop
    for (int i = 0; i < n; i++) { // warning: needs the clause 'private\(rows\)' // warning: needs the clause 'private\(edge\)'
        for (int j = 0; j < m; j++)
            for (int k = 0; k <= j; k++) rows[j][k] = edge[k + 1] = i;
        for (int j = 1; j < m; j++) out[i] += rows[j][j - 1] + edge[j] - edge[j - 1];
    }
#pragma acc kernels
    for (int i = 0; i < n; i++) { // remark: implicit private\(d\)
        if (count[i]) d.x = 1, d.y = i;
        else d.y = d.x = 0;
        out[i] = d.x * d.y;
    }
#pragma acc parallel loop
    for (int i = 0; i < n; i++) // warning: runs sequentially: different iterations write 'kept\[k\]'
#pragma acc loop seq
        for (int k = 0; k < count[i]; k++) kept[k] = i, out[i] += kept[k];
#pragma acc parallel loop
    for (int i = 0; i < n; i++) // warning: runs sequentially: different iterations write 'work\[k\]'
#pragma acc loop seq
        for (int k = 0; k < count[i]; k++) work[k] += out[i];
#pragma acc parallel loop
    for (int i = 0; i < n; i++) // warning: runs sequentially: different iterations write 'work\[k\]'
#pragma acc loop seq
        for (int k = count[i]; k >= 0; k--) work[k] = i, out[i] += work[k];
    /* Each element has one owner. */
#pragma acc parallel loop
    for (int i = 0; i < n; i++) // remark: gang
        for (int k = 0; k < 16; k++)
            if (owner[k] == i) sums[k] += out[i];
#pragma acc parallel loop
    for (int i = 0; i < n; i++) { // remark: gang
        int first = 0;
        for (int k = 0; k < i; k++) first += count[k];
        for (int k = 0; k < count[i]; k++) work[first + k] = i, out[i] += work[first + k];
    }
    return kept[3] + d.x + sums[0];
}
