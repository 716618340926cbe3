#pragma acc routine gang vector // error: cannot appear with 'gang'
void two_levels(void);
#pragma acc routine // remark: infers the level
void no_level(void);
#pragma acc routine seq device_type(host) nohost // error: cannot follow device_type
void misplaced(void);
#pragma acc routine(missing) seq // error: not a declared function
#pragma acc routine seq // error: just before a function
int variable;
#pragma acc routine(two_levels) seq // error: another level

#pragma acc routine seq
int counter(void) { static _Thread_local int calls; return calls++; } // warning: static variable 'calls'
#pragma acc routine seq
void starts(void) {
#pragma acc init // warning: it has a 'init' directive
}

void late(void) {}
#pragma acc routine(late) seq // warning: before the definition

#pragma acc routine seq bind(other)
void bound(void);
#pragma acc routine(bound) seq bind(another) // error: already bound to 'other'
#pragma acc routine seq bind(bound) // error: 'bind' clause itself
void chained(void);

#pragma acc routine gang(dim:2)
void plane(void) {
#pragma acc loop gang(dim:3) // error: needs that dimension
    for (int i = 0; i < 9; i++);
}
#pragma acc routine seq nohost
void device_only(void);
void caller(void) {
    device_only(); // warning: only in another 'nohost' routine
#pragma acc parallel loop gang(dim:2)
    for (int i = 0; i < 9; i++) {
        device_only(); // remark: for the host too
        plane(); // error: cannot be called inside
    }
}
