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

enum colour { RED };
enum shape { ROUND };
extern inline __attribute__((always_inline, gnu_inline)) int only_inline(int n, ...) { return n; } // error: exists only inline

int enumerations(enum colour c) {
    struct __attribute__((packed)) { char first; int second; } packed;
    int n;
#pragma acc serial copyout(n)
    {
        n = _Generic(c, enum shape: 1, default: 0); // error: one enumeration from another
        n = __builtin_types_compatible_p(enum colour, enum shape); // error: one enumeration from another
        n = __alignof__(packed.second); // error: the alignment of 'packed.second' is not known
        n = only_inline(1, 2);
    }
    return n;
}
