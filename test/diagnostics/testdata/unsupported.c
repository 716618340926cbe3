typedef int quad __attribute__((vector_size(16)));
int shadowed;
void release(int *);
void f(int n, void *label) {
    quad q;
    __auto_type shadowed = q + q;
    int nested(int x) { return x + n; }
#pragma acc serial
    {
        __asm__("nop"); // error: inline assembly
        goto *label; // error: computed goto
        n = q[0]; // error: attribute vector_size
        n = sizeof n + !&shadowed; // error: 'shadowed' is a nested function, or its declaration uses an extension
        n = nested(1); // error: 'nested' is a nested function
        __builtin_alloca(n); // error: not supported in device code
        n = ++(static int){1}; // error: must be const
        int guard __attribute__((cleanup(release))); // error: cleanup
    }
    char(*row)[n];
    typedef __typeof__(*row) line;
    for (int row = 0; row < 2; row++)
#pragma acc serial // error: another declaration hides
        n = sizeof(line);
    n = 1 +
#pragma acc wait // error: before this directive
        2;
}
