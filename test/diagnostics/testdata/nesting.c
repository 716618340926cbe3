#define EACH(i) for (int i = 0; i < 9; i++)
#pragma acc routine gang
void wide(void);
void f(int n, int sum) {
#pragma acc parallel loop gang(dim:1)
    EACH(i) {
#pragma acc loop gang(dim:2) // error: a gang loop cannot be inside
        EACH(j);
        wide(); // error: a call of the gang routine
    }
#pragma acc parallel loop reduction(+:sum)
    EACH(i) {
#pragma acc loop reduction(*:sum) // error: by an enclosing construct
        EACH(j) sum *= 2;
    }
#pragma acc parallel default(none)
    n++; // error: 'n' needs a data
#pragma acc parallel loop vector default(none) private(sum) reduction(+:sum) // warning: implicit one for 'n' // warning: both 'private' and
    EACH(i) {
#pragma acc loop vector // warning: Gangway ignores 'vector' here
        EACH(j) sum += n;
    }
#pragma acc compare(sum) // warning: Gangway ignores it
}
