double line[1000];
long total;

#pragma acc routine seq
double previous(int i) { return line[i - 1]; }

#pragma acc routine seq
void count(void) { total += 2; }
