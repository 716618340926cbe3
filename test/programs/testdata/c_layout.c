/* Attributes and pragmas that change a layout change it in regions too. */
#include "check.h"
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

struct __attribute__((packed)) wire {
    char kind;
    int length;
    double value;
};

#pragma pack(push, 2)
struct halves {
    char kind;
    long long value;
};
#pragma pack(pop)

struct line {
    char kind;
    _Alignas(32) int value;
    short tail __attribute__((aligned(16)));
};

enum __attribute__((packed)) small { FIRST, LAST = 200 };

struct message {
    int count;
    short items[];
};

int main(void) {
    static struct wire wires[1000];
    static struct halves halves[1000];
    static struct line lines[1000];
    static enum small smalls[1000];
#pragma acc parallel loop
    for (int i = 0; i < 1000; i++) {
        wires[i].kind = 1;
        wires[i].length = i;
        wires[i].value = wires[i].length / 2.0;
        halves[i].value = -i;
        lines[i].value = i;
        lines[i].tail = 7;
        smalls[i] = i % 2 ? LAST : FIRST;
    }
    CHECK_EACH(i, 1000, wires[i].kind == 1 && wires[i].length == i && wires[i].value == i / 2.0);
    CHECK_EACH(i, 1000, halves[i].kind == 0 && halves[i].value == -i);
    CHECK_EACH(i, 1000, lines[i].value == i && lines[i].tail == 7);
    CHECK_EACH(i, 1000, smalls[i] == (i % 2 ? LAST : FIRST));

    size_t facts[6];
#pragma acc serial
    {
        _Alignas(64) char aligned[3];
        _Static_assert(sizeof(struct wire) == 13, "packed");
        facts[0] = sizeof(struct wire);
        facts[1] = offsetof(struct halves, value);
        facts[2] = _Alignof(struct line);
        facts[3] = offsetof(struct line, tail);
        facts[4] = sizeof(enum small);
        facts[5] = (uintptr_t)aligned % 64;
    }
    CHECK(facts[0] == 13 && facts[1] == 2 && facts[2] == 32);
    CHECK(facts[3] == 48 && facts[4] == 1 && facts[5] == 0);

    size_t bytes = sizeof(struct message) + 10 * sizeof(short);
    char *raw = calloc(1, bytes);
#pragma acc serial copy(raw[0 : bytes])
    {
        struct message *message = (struct message *)raw;
        while (message->count < 10)
            message->items[message->count++] = 9;
    }
    CHECK_EACH(i, 10, ((struct message *)raw)->items[i] == 9);
    free(raw);
    return finish();
}
