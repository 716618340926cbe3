int a[9], n;
#pragma acc parallel // error: must be inside a function
void f(void) {
#pragma acc paralel // error: did you mean 'parallel'
#pragma acc enter copyin(a) // error: did you mean 'enter data'
#pragma acc // error: expected the name
#pragma acc parallel lop // error: did you mean 'loop'
    ;
#pragma acc parallel if(n) if(n) default(none) default(none) // error: 'if' may appear only once // error: 'default' may appear only once
    ;
#pragma acc parallel default(shared) // error: expected 'none' or 'present'
    ;
#pragma acc parallel if(a[0], 1) // error: too many arguments
    ;
#pragma acc parallel device_type(nvidia) async copy(a) // error: 'copy' cannot follow device_type
    ;
#pragma acc kernels num_gangs(2, 2) // error: takes only one argument
    ;
#pragma acc serial num_gangs(2) // error: not allowed on the 'serial' directive
    ;
#pragma acc data // warning: needs at least one
    ;
#pragma acc data copy(a) device_type(*) if(n) // error: 'if' cannot follow device_type
    ;
#pragma acc host_data // error: needs at least one
    ;
#pragma acc host_data use_device(a) if(n) if(n) // error: only once
    ;
#pragma acc enter data async // warning: needs at least one
#pragma acc exit data finalize // warning: needs at least one
#pragma acc update if_present // warning: needs at least one
#pragma acc update self(a) if(n) if(n) // error: only once
#pragma acc update device_type(host) self(a) // error: cannot follow device_type
#pragma acc declare // error: needs at least one
#pragma acc set if(n) // error: needs at least one
#pragma acc set device_num(1) device_num(2) // error: only once
#pragma acc set device_type(host) device_type(nvidia) // error: only one device type
#pragma acc enter data copyin(readonyl: a) // error: did you mean 'readonly'
#pragma acc enter data copyin(a // error: is not closed
    if (n)
#pragma acc update self(a) // error: cannot be the body of another statement
    n++;
again:
#pragma acc update self(a) // warning: straight after a label
    {
#pragma acc parallel // error: expected a statement
    }
}
