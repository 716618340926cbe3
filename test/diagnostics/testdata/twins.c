// The rules that every language shares. twins.f90 has the same cases, in the same order.
#include <openacc.h>

struct pair { int n; float *p; };

#pragma acc routine seq nohost
int only(int x) { return x + 1; }
#pragma acc routine(only) seq

#pragma acc routine seq nohost
int also(int x) { return only(x); }

int implied(int x) { return only(x); }

#pragma acc routine gang(dim:2)
void wide(float *a) {
#pragma acc loop gang(dim:3) // error: a 'gang\(dim:3\)' loop needs that dimension on the 'routine' directive of 'wide'
    for (int i = 0; i < 9; i++) a[i] = 0;
}

#pragma acc routine vector
void stated(float *a);
#pragma acc routine(stated)
#pragma acc routine(stated) seq // error: 'stated' already has a routine directive with another level

#pragma acc routine seq bind(other)
void bound(void);
#pragma acc routine(bound) seq bind(another) // error: 'bound' is already bound to 'other'
#pragma acc routine seq bind(bound) // error: 'chained' cannot be bound to 'bound', which has a 'bind' clause itself
void chained(void);

void calls(float *a, int n, int k) {
    k = only(1); // warning: 'only' is 'nohost', so OpenACC allows a call outside a compute construct only in another
#pragma acc parallel loop gang(dim:2) num_gangs(2, 2)
    for (int i = 0; i < n; i++) {
        wide(a); // error: the 'gang\(dim:2\)' routine 'wide' cannot be called inside a 'gang\(dim:2\)' loop
    }
#pragma acc serial copy(k)
    {
        k = only(k) + implied(k); // remark: 'only' is 'nohost', but Gangway compiles it for the host too
        k = acc_get_num_devices(acc_device_host); // warning: allows 'acc_get_num_devices' only in host code
        acc_init(acc_device_host); // warning: allows 'acc_init' only in host code
        k += acc_on_device(acc_device_host);
    }
}

void declares(void) {
    float a[9], b[9], c[9], own;
    struct pair s;
#pragma acc declare link(own) // error: inside a function, 'own' in 'link' must be an extern variable
#pragma acc declare create(s.n) // error: 's.n' in 'declare' must be a variable, not a part of one
#pragma acc declare create(a) copyin(a) // error: 'a' appears more than once in this 'declare'
#pragma acc declare create(b)
#pragma acc declare present(b) // warning: allows 'b' in only one 'declare' of a function
#pragma acc declare create(c[0:2]) // remark: allows only names in 'declare'
}

void constructs(float *a, struct pair s, int n) {
#pragma acc host_data use_device(a[0:n], s.p) // warning: applies it to 'a' // warning: wherever the body spells 's.p'
    n++;
    for (int j = 0; j < n; j++) {
#pragma acc data copy(a[0:n])
        {
            for (int i = 0; i < n; i++) {
                if (i > j) break;
            }
            if (n == 1) goto inside;
            if (n == 2) continue; // warning: does not allow a branch out of a 'data' construct
            if (n == 3) goto outside; // warning: does not allow a branch out of a 'data' construct
            if (n == 4) return; // warning: does not allow a branch out of a 'data' construct
        inside:;
        }
    }
outside:
#pragma acc parallel loop copy(a[0:n])
    for (int i = 0; i < n; i++) {
#pragma acc cache(a[i:n]) // remark: 'a\[i:n\]' is left to a GPU's own cache
        a[i] = 0;
    }
#pragma acc cache(a[0:2]) // remark: 'cache' needs no code on the CPU
}

void sections(int n) {
    float a[9], grid[4][6];
#pragma acc enter data copyin(a[5:5]) // warning: 'a\[5:5\]' is outside the bounds of its array, which has 9 elements
#pragma acc enter data copyin(grid[0:2][1:3]) // warning: requires a contiguous section here
#pragma acc enter data copyin(a[5:4], a[9:0], grid[1][1:3], grid[1:2][0:6], grid[0:2][0:n])
#pragma acc update self(grid[0:2][1:3])
}
