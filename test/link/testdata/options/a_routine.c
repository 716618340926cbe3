// flags: -fwrapv
#pragma acc routine seq
int overflows(int x) { return x + 1 < x; }
