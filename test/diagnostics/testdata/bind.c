/* A function that a routine is bound to must be able to take its calls. */
#pragma acc routine seq
int takes_two(int x, int y) { return x + y; }
#pragma acc routine seq bind(takes_two)
int takes_one(int x);
void misbound(int *a) {
#pragma acc serial copy(a[0 : 1])
    a[0] = takes_one(1); // error: call of 'takes_one' does not match 'takes_two', to which it is bound
}
