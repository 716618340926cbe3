struct s { int *p, n, v[4]; } s, table[4];
int grid[4][4], n, *p, g(void);
extern int elsewhere;
#pragma acc declare copy(n) // error: not allowed in a 'declare' at file scope
#pragma acc declare create(grid) copyin(grid) // error: more than once
#pragma acc declare create(s.n) // error: not a part of one
void f(void *raw) {
    static int own;
    int local[4];
#pragma acc declare link(own) // error: must be an extern variable
#pragma acc declare copy(elsewhere) // warning: extern variable
#pragma acc declare create(local[0:2]) // remark: only names
#pragma acc declare present(local) // warning: only one 'declare'
#pragma acc enter data copyin(p[1:]) // error: needs a length
#pragma acc enter data copyin(raw[0:1]) // error: have no size
#pragma acc enter data copyin(n[0:1]) // error: needs an array or a pointer
#pragma acc enter data copyin(p[0:-1]) // error: negative length
#pragma acc enter data copyin(p[0:1.5]) // error: expected an integer
#pragma acc enter data copyin(grid[2:3]) // warning: outside the bounds
#pragma acc enter data copyin(grid[0:2][1:2]) // warning: contiguous
#pragma acc enter data copyin(grid[1:1][1:2], grid[0:2][0:4])
#pragma acc update self(grid[0:2][1:2], s.v[1:2], table[1].p[0:n])
#pragma acc update self(table[0:2].n) // error: a member cannot follow a section
#pragma acc update self(table[0:2].v[0:2]) // error: a member cannot follow a section
#pragma acc enter data copyin(g()) // error: expected a variable
#pragma acc enter data attach(n) // error: must be a pointer
#pragma acc update self(n) if(s) // error: expected a number or a pointer
#pragma acc update self(n) if(0.5) // remark: integer condition
#pragma acc data deviceptr(n) // error: must be a pointer variable
#pragma acc host_data use_device(grid[1]) // error: must be the name of a variable
#pragma acc host_data use_device(p[0:n], s.p) // warning: applies it to 'p' // warning: spells 's.p'
    ;
}
