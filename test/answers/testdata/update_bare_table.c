/* A pointer with no section in 'update' stands for its mapped target, and a table of pointers for its rows. */
#include "expect.h"
#include <openacc.h>

struct vector {
    int n, *data;
};

static int *on_device;
#pragma acc declare create(on_device)

static void table(void) {
    int **rows = malloc(3 * sizeof *rows), s = 0;
    for (int i = 0; i < 3; i++) {
        rows[i] = malloc(4 * sizeof(int));
        for (int j = 0; j < 4; j++) rows[i][j] = 1;
    }
#pragma acc data create(rows[0:3][0:4])
    {
#pragma acc update device(rows)
#pragma acc parallel loop reduction(+:s)
        for (int i = 0; i < 3; i++) s += rows[i][3]++;
#pragma acc update self(rows[0]) async
#pragma acc wait
        EXPECT(s == 3 && rows[0][3] == 2);
#pragma acc update self(rows)
        EXPECT(rows[2][3] == 2);
    }
}

static void rows_of_one_block(void) {
    int block[2][4] = {{0}}, *rows[2] = {block[0], block[1]};
#pragma acc data copyin(rows[0:2][0:4])
    {
#pragma acc serial present(rows[0:2][0:1])
        rows[0][0] = 1;
#pragma acc serial
        rows[0][3] = 2;
        block[1][3] = 3;
#pragma acc update self(rows[0])
        EXPECT(block[0][0] == 1 && block[0][3] == 2 && block[1][3] == 3);
#pragma acc update device(rows)
        int seen = 0;
#pragma acc serial copyout(seen)
        seen = rows[1][3];
        EXPECT(seen == 3);
    }
}

static void member(void) {
    struct vector v = {8, calloc(8, sizeof(int))}, *p = &v;
#pragma acc data copyin(v) create(v.data[2:6])
    {
        v.data[7] = 5;
#pragma acc update device(p->data)
#pragma acc serial
        v.data[2] = v.data[7];
#pragma acc update self(v.data)
        EXPECT(v.data[2] == 5 && v.data[1] == 0);
    }
#pragma acc update self(v.data) if_present
}

static void pointer_with_no_mapped_target(void) {
    int seen = 0;
    on_device = acc_malloc(sizeof(int));
    acc_memcpy_to_device(on_device, &(int){6}, sizeof(int));
#pragma acc update device(on_device)
#pragma acc serial copyout(seen)
    seen = *on_device++;
    EXPECT(seen == 6);
}

int main(void) {
    table();
    rows_of_one_block();
    member();
    pointer_with_no_mapped_target();
}
