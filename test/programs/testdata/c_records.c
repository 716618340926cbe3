/* Structs, unions, bit-fields and enums have the host's layout and meaning in a region. */
#include "check.h"
#include <stddef.h>
#include <stdint.h>

typedef struct {
    float x, y;
} point;

struct particle {
    char tag;
    point position;
    double history[3];
    union {
        int id;
        unsigned char bytes[4];
    };
    struct {
        short charge;
    };
};

static point add(point p, point q) { return (point){p.x + q.x, p.y + q.y}; }

static void nested_and_anonymous(void) {
    static struct particle particles[BIG];
    point shift = {1, 2};
#pragma acc parallel loop
    for (int i = 0; i < BIG; i++) {
        struct particle p = {.tag = 'p', .position = {i, -i}, .history = {[2] = i}};
        p.position = add(p.position, shift);
        p.id = 0x01010101 * (i % 100);
        p.charge = p.bytes[2];
        particles[i] = p;
        (particles + i)->history[0] = add(shift, shift).y;
    }
    CHECK_EACH(i, BIG, particles[i].tag == 'p' && particles[i].position.y == 2 - i);
    CHECK_EACH(i, BIG, particles[i].history[0] == 4 && particles[i].history[1] == 0);
    CHECK_EACH(i, BIG, particles[i].history[2] == i && particles[i].charge == i % 100);
}

static void type_punning(void) {
    union word {
        float real;
        uint32_t bits;
    } one = {1.0f};
    uint32_t bits[2];
#pragma acc serial
    {
        union word two = {.bits = one.bits + (1u << 23)};
        bits[0] = one.bits;
        bits[1] = (uint32_t)two.real;
    }
    CHECK(bits[0] == 0x3f800000 && bits[1] == 2);
}

static void bit_fields(void) {
    static struct flags {
        unsigned low : 3;
        signed delta : 5;
        unsigned : 0;
        _Bool on : 1;
        unsigned long long wide : 40;
    } flags[1000];
    int promoted[1000];
#pragma acc parallel loop
    for (int i = 0; i < 1000; i++) {
        flags[i].low = i;
        flags[i].low++;
        flags[i].delta = i % 16 - 8;
        flags[i].on = i & 2;
        flags[i].wide = (1ull << 39) + i;
        promoted[i] = flags[i].low - 8 < 0;
    }
    CHECK_EACH(i, 1000, flags[i].low == (i + 1) % 8 && flags[i].delta == i % 16 - 8);
    CHECK_EACH(i, 1000, flags[i].on == (i / 2 % 2) && flags[i].wide == (1ull << 39) + i);
    CHECK_EACH(i, 1000, promoted[i] == 1);
}

static void enums(void) {
    enum sign { NEGATIVE = -1, ZERO, POSITIVE } signs[3];
    enum colour { RED, GREEN = 5, BLUE } colour = BLUE;
    long widened[2];
#pragma acc serial
    {
        enum { LOCAL = GREEN * 2 };
        for (int i = 0; i < 3; i++)
            signs[i] = i == 0 ? NEGATIVE : i == 1 ? ZERO : POSITIVE;
        widened[0] = signs[0];
        widened[1] = colour - LOCAL;
    }
    CHECK(signs[0] == NEGATIVE && signs[2] == POSITIVE);
    CHECK_EQ(widened[0], -1);
    CHECK_EQ(widened[1], colour - 10);
}

static void self_reference(void) {
    int total = 0;
#pragma acc serial copy(total)
    {
        struct node {
            struct node *next;
            int value;
        } last = {NULL, 3}, middle = {&last, 20}, first = {&middle, 100};
        for (const struct node *n = &first; n; n = n->next)
            total += n->value;
    }
    CHECK_EQ(total, 123);
}

int main(void) {
    nested_and_anonymous();
    type_punning();
    bit_fields();
    enums();
    self_reference();
    return finish();
}
