struct { int bits : 3; } s, t;
void f(int x, int y, int v, long double wide) {
#pragma acc atomic read write // error: cannot appear with 'read'
    v = x;
#pragma acc parallel
    {
#pragma acc atomic
        x = y; // error: must have the form
#pragma acc atomic
        { x++; y++; } // error: must have the form
#pragma acc atomic
        x++, y++; // error: must have the form
#pragma acc atomic read
        v = x + 1; // error: must have the form
#pragma acc atomic capture
        { v = y; x++; } // error: must have the form
#pragma acc atomic write
        s = t; // error: x is a scalar
#pragma acc atomic
        s.bits++; // error: x is a scalar
#pragma acc atomic
        x = x * x + 1; // warning: not one of the forms
#pragma acc atomic write
        x = x + 1; // warning: not one of the forms
#pragma acc atomic
        wide += 1; // remark: takes a lock
    }
}
