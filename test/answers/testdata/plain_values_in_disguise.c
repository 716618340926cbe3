/* An atomic update that adds nothing still names its target, and a subscript may be the first element of a member. */
struct order { int count, at[8]; };

static void touch(int *x) {
#pragma acc atomic
    x[1] = 0 + x[1];
}

static void raise_chosen(long *p, struct order chosen) {
#pragma acc kernels copy(chosen)
    p[0] = p[chosen.at[0]] + 1;
}

int main(void) {
    int x[2] = {1, 2};
    long p[4] = {0, 10, 20, 30};
    touch(x);
    raise_chosen(p, (struct order){1, {2}});
    return x[1] != 2 || p[0] != 21;
}
