// A routine keeps the meaning that its own file's options give it.
// says: 'overflows' is called as it was compiled, since its file was compiled with other options
#pragma acc routine seq
int overflows(int x);

int main(void) {
    int x[4] = {0, 2147483647, 1, 2147483647};
#pragma acc parallel loop copy(x)
    for (int i = 0; i < 4; i++) x[i] = overflows(x[i]);
    return x[0] || !x[1] || x[2] || !x[3];
}
